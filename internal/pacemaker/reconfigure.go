package pacemaker

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Changes holds, for each resource or bundle, the sorted names of the parameters that get another value.
type Changes map[string][]string

// WithConfiguration returns the CIB with the configuration of another document, whose status is ignored.
// The receiver must be as it was read, since a new rule may read an attribute that the old ones did not.
func (c *CIB) WithConfiguration(text []byte) (*CIB, Changes, error) {
	document, err := parseDocument(text)
	if err != nil {
		return nil, nil, err
	}
	next := document
	if next.Tag != "configuration" {
		next = document.FindElement(".//configuration")
	}
	if next == nil || next.SelectElement("resources") == nil {
		return nil, nil, failure.Errorf(failure.BadXML, "no whole CIB configuration in the document; `pcs cluster cib` and `cibadmin --query` print one")
	}
	current, err := parseDocument(c.text)
	if err != nil {
		return nil, nil, err
	}
	old := current.FindElement(".//configuration")
	root, changes := old.Parent(), changesBetween(parametersOf(old), parametersOf(next))
	if schema := attr(next.Parent(), "validate-with"); schema != "" {
		root.CreateAttr("validate-with", schema)
	}
	keepWhatTheClusterWrites(old, next)
	root.InsertChildAt(old.Index(), next)
	remove(old)
	if text, err = serialize(root); err != nil {
		return nil, nil, err
	}
	merged, err := ParseCIB(text)
	if err != nil {
		return nil, nil, err
	}
	marked, err := merged.edit(changes.mark)
	return marked, changes, err
}

// keepWhatTheClusterWrites adds the members and the watchdog's property, which a file from a repository does not have.
func keepWhatTheClusterWrites(old, next *etree.Element) {
	for _, node := range old.FindElements("nodes/node") {
		nodes := ensure(next, "nodes")
		if !slices.ContainsFunc(nodes.ChildElements(), func(n *etree.Element) bool { return strings.EqualFold(attr(n, "uname"), attr(node, "uname")) }) {
			nodes.AddChild(node.Copy())
		}
	}
	if pair := old.FindElement("crm_config/cluster_property_set/nvpair[@name='have-watchdog']"); pair != nil {
		setProperty(next, "have-watchdog", attr(pair, "value"))
	}
}

// parameters holds, by resource and name, every value that is given anywhere, with the rule that selects it.
// Two that are equal are equal on every node.
type parameters map[string]map[string]string

// containerDefinition stands for all of a bundle's settings that end up in its containers.
const containerDefinition = "container"

func parametersOf(configuration *etree.Element) parameters {
	refs, all := referencesOf(configuration), parameters{}
	for _, primitive := range configuration.FindElements("resources//primitive") {
		sets := primitive.FindElements("operations/op[@name='start']/instance_attributes")
		for _, owner := range []*etree.Element{primitive, refs[attr(primitive, "template")], primitive.Parent(), primitive.Parent().Parent()} {
			if owner != nil {
				sets = append(sets, owner.SelectElements("instance_attributes")...)
			}
		}
		own := map[string]string{}
		for _, set := range sets {
			var rule strings.Builder
			for _, e := range refs.follow(set).SelectElements("rule") {
				writeEssence(&rule, refs.follow(e), "id")
			}
			for _, pair := range refs.follow(set).SelectElements("nvpair") {
				name := attr(pair, "name")
				if pair = refs.follow(pair); name == "" {
					name = attr(pair, "name")
				}
				own[name] += rule.String() + "\x00" + pair.SelectAttrValue("value", "") + "\x00"
			}
		}
		all[attr(primitive, "id")] = own
	}
	for _, bundle := range configuration.FindElements("resources/bundle") {
		var definition strings.Builder
		for part := range bundle.ChildElementsSeq() {
			if part.Tag != "primitive" && part.Tag != "meta_attributes" {
				writeEssence(&definition, part, "id", "replicas", "replicas-per-host", "promoted-max", "masters")
			}
		}
		all[attr(bundle, "id")] = map[string]string{containerDefinition: definition.String()}
	}
	return all
}

func changesBetween(old, next parameters) Changes {
	changes := Changes{}
	for id, was := range old {
		is, kept := next[id]
		for _, name := range slices.Concat(slices.Collect(maps.Keys(was)), slices.Collect(maps.Keys(is))) {
			if kept && was[name] != is[name] && !slices.Contains(changes[id], name) {
				changes[id] = append(changes[id], name)
			}
		}
		slices.Sort(changes[id])
	}
	return changes
}

var containerSuffix = regexp.MustCompile(`-(docker|podman|rkt)-\d+\z`)

// mark spoils the digests of what has changed, so the scheduler reacts to parameters that it is never shown.
func (changes Changes) mark(root *etree.Element) {
	for _, op := range root.FindElements("status/node_state/" + histories + "/lrm_rsc_op") {
		id := resourceID(op.Parent())
		changed := slices.Concat(changes[id], changes[containerSuffix.ReplaceAllString(id, "")])
		if len(changed) == 0 {
			continue
		}
		op.RemoveAttr("op-secure-digest")
		op.CreateAttr("op-digest", "changed")
		// Only an agent that can reload has a list of the parameters for which that is not enough.
		list := op.SelectAttr("op-force-restart")
		if list != nil && !slices.ContainsFunc(strings.Fields(list.Value), func(name string) bool { return slices.Contains(changed, name) }) {
			list.Value = " "
			op.CreateAttr("op-restart-digest", noParameters)
		}
	}
}
