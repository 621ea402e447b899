package pacemaker

import "github.com/beevik/etree"

// dropProbes takes out each history that says only that the resource was not found on the node, and has the scheduler
// ask for no new probes. On a large cluster that is nineteen twentieths of the CIB.
func dropProbes(root *etree.Element) {
	// Only a node that has been probed gets its promotion score counted, or is taken for the other end of a migration.
	needed := map[string]bool{}
	for _, path := range []string{"clone//primitive", "master//primitive", "bundle/primitive"} {
		for _, primitive := range root.FindElements("configuration/resources/" + path) {
			needed[attr(primitive, "id")] = true
		}
	}
	for _, op := range root.FindElements("status/node_state/" + histories + "/lrm_rsc_op[@migrate_source]") {
		needed[resourceID(op.Parent())] = true
	}
	for _, all := range root.FindElements("status/node_state/lrm/lrm_resources") {
		removeChildren(all, func(history *etree.Element) bool {
			ops := history.ChildElements()
			return len(ops) == 1 && foundNothing(ops[0]) && !needed[resourceID(history)]
		})
	}
	setProperty(root.SelectElement("configuration"), "enable-startup-probes", "false")
}

func foundNothing(op *etree.Element) bool {
	return attr(op, "operation") == "monitor" && attr(op, "interval") == "0" && attr(op, "op-status") == "0" && number(op, "rc-code") == ocfNotRunning
}
