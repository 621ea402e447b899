package pacemaker

import (
	"slices"

	"github.com/beevik/etree"
)

// taintAgent is two-node OpenShift's alert agent that gives a fenced node the out-of-service taint.
const taintAgent = "/var/lib/pacemaker/alerts/tnf-taint-alert.sh"

// callsOnFencing reports whether Pacemaker runs the alert agent after a fencing. One that selects nothing gets that event too.
func callsOnFencing(configuration *etree.Element, refs references, agent string) bool {
	return slices.ContainsFunc(configuration.FindElements("alerts/alert"), func(e *etree.Element) bool {
		return attr(e, "path") == agent && !refs.settings("meta_attributes", subject{}, e).isOff("enabled") &&
			(e.FindElement("select/*") == nil || e.FindElement("select/select_fencing") != nil)
	})
}
