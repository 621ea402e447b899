package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// CIB is one in the making, with every member online and nothing started. Its parts are XML.
type CIB struct {
	Nodes                              []Node
	Properties, Resources, Constraints []string
	// Defaults are meta attributes for every resource, as NAME=VALUE.
	Defaults []string
}

// Node is a member. Attributes are transient, and they and Capacity are NAME=VALUE.
type Node struct {
	Name                 string
	Attributes, Capacity []string
	// History is its lrm_resource elements.
	History string
}

// NewCIB has members node-0 and so on, and one fence device that serves them all.
func NewCIB(members int) *CIB {
	c := &CIB{Resources: []string{
		`<primitive id="fence" class="stonith" type="fence_ipmilan">` + Pairs("instance_attributes", "fence-parameters", "pcmk_host_check=none", "password=hunter2") + `</primitive>`,
	}}
	for n := range members {
		c.Nodes = append(c.Nodes, Node{Name: fmt.Sprint("node-", n)})
	}
	return c
}

// Pairs is a set of NAME=VALUE pairs.
func Pairs(tag, id string, pairs ...string) string {
	text := fmt.Sprintf(`<%s id="%s">`, tag, id)
	for n, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		text += fmt.Sprintf(`<nvpair id="%s-%d" name="%s" value="%s"/>`, id, n, name, value)
	}
	return text + "</" + tag + ">"
}

// Primitive is an ordinary resource.
func Primitive(id string, inside ...string) string {
	return fmt.Sprintf(`<primitive id="%s" class="ocf" provider="heartbeat" type="service">%s</primitive>`, id, strings.Join(inside, ""))
}

// Clone is ID-clone around a primitive, with meta attributes.
func Clone(id string, meta ...string) string {
	return fmt.Sprintf(`<clone id="%s-clone">%s%s</clone>`, id, Pairs("meta_attributes", id+"-meta", meta...), Primitive(id))
}

// Constrain adds a constraint, given as its tag and all but its id.
func (c *CIB) Constrain(tag, format string, args ...any) {
	c.Constraints = append(c.Constraints, fmt.Sprintf(`<%s id="constraint-%d" %s/>`, tag, len(c.Constraints), fmt.Sprintf(format, args...)))
}

// XML is the CIB.
func (c *CIB) XML() string {
	var nodes, states strings.Builder
	for n, node := range c.Nodes {
		fmt.Fprintf(&nodes, `<node id="%d" uname="%s">%s</node>`, n+1, node.Name, Pairs("utilization", node.Name+"-capacity", node.Capacity...))
		fmt.Fprintf(&states, `<node_state id="%d" uname="%s" in_ccm="true" crmd="online" join="member" expected="member"><transient_attributes id="%[1]d">%[3]s</transient_attributes>`+
			`<lrm id="%[1]d"><lrm_resources>%[4]s</lrm_resources></lrm></node_state>`,
			n+1, node.Name, Pairs("instance_attributes", node.Name+"-status", node.Attributes...), node.History)
	}
	var defaults string
	if len(c.Defaults) > 0 {
		defaults = "<rsc_defaults>" + Pairs("meta_attributes", "defaults", c.Defaults...) + "</rsc_defaults>"
	}
	return fmt.Sprintf(`<cib validate-with="pacemaker-3.5" crm_feature_set="3.10.2" admin_epoch="0" epoch="1" num_updates="1" have-quorum="1" dc-uuid="1"><configuration>
<crm_config>%s</crm_config><nodes>%s</nodes>
<resources>%s</resources>
<constraints>%s</constraints>%s
</configuration><status>%s</status></cib>`,
		Pairs("cluster_property_set", "options", c.Properties...), &nodes, strings.Join(c.Resources, "\n"), strings.Join(c.Constraints, "\n"), defaults, &states)
}

// Vary adds what makes one transition's choices differ from the next one's: stickiness, and preferences that compete with it.
func (c *CIB) Vary(seed uint64) *CIB {
	r := rand.New(rand.NewPCG(seed, 1))
	c.Defaults = append(c.Defaults, "resource-stickiness="+[]string{"0", "1", "100"}[r.IntN(3)])
	for n := range r.IntN(4) {
		id := fmt.Sprint("v", n)
		c.Resources = append(c.Resources, Primitive(id))
		c.Constrain("rsc_location", `rsc="%s" node="%s" score="%d"`, id, c.Nodes[r.IntN(len(c.Nodes))].Name, 30*r.IntN(5))
		if score := []string{"", "", "INFINITY", "60", "-60"}[r.IntN(5)]; n > 0 && score != "" {
			c.Constrain("rsc_colocation", `rsc="%s" with-rsc="v%d" score="%s"`, id, r.IntN(n), score)
		}
	}
	return c
}

// RandomCIB has two to four members, and groups, clones, promotion, capacity, old failures and constraints between them.
func RandomCIB(seed uint64) *CIB {
	r := rand.New(rand.NewPCG(seed, 0))
	c := NewCIB(2 + r.IntN(3)*r.IntN(2))
	if r.IntN(3) == 0 {
		c.Properties = append(c.Properties, "placement-strategy=utilization")
	}
	for n := range c.Nodes {
		c.Nodes[n].Capacity = []string{fmt.Sprint("cpu=", 2+r.IntN(5))}
	}
	type placed struct {
		id         string
		promotable bool
	}
	var all []placed
	for n := range 2 + r.IntN(5) {
		id, node := fmt.Sprint("r", n), &c.Nodes[r.IntN(len(c.Nodes))]
		p := placed{id: id}
		switch r.IntN(5) {
		case 0:
			c.Resources = append(c.Resources, fmt.Sprintf(`<group id="%s-group">%s%s</group>`, id, Primitive(id+"-first"), Primitive(id)))
			p.id += "-group"
		case 1:
			c.Resources = append(c.Resources, Clone(id, fmt.Sprint("clone-max=", 1+r.IntN(len(c.Nodes))), fmt.Sprint("globally-unique=", r.IntN(4) == 0)))
			p.id += "-clone"
		case 2:
			c.Resources, p = append(c.Resources, Clone(id, "promotable=true")), placed{id + "-clone", true}
			for m := range c.Nodes {
				c.Nodes[m].Attributes = append(c.Nodes[m].Attributes, "master-"+id+"="+[]string{"10", "100", "5", "-INFINITY"}[r.IntN(4)])
			}
		default:
			c.Resources = append(c.Resources, Primitive(id, Pairs("instance_attributes", id+"-parameters", "port=80"), Pairs("utilization", id+"-use", fmt.Sprint("cpu=", 1+r.IntN(3)))))
		}
		switch r.IntN(8) {
		case 0:
			c.Constrain("rsc_location", `rsc="%s" node="%s" score="-INFINITY"`, p.id, node.Name)
		case 1:
			c.Constrain("rsc_location", `rsc="%s" node="%s" score="INFINITY"`, p.id, node.Name)
		case 2:
			node.Attributes = append(node.Attributes, "fail-count-"+id+"#start_0=INFINITY")
		}
		if len(all) > 0 {
			switch other := all[r.IntN(len(all))]; r.IntN(6) {
			case 0, 1:
				role := map[bool]string{true: `with-rsc-role="Master"`}[other.promotable]
				c.Constrain("rsc_colocation", `rsc="%s" with-rsc="%s" %s score="INFINITY"`, p.id, other.id, role)
			case 2:
				c.Constrain("rsc_colocation", `rsc="%s" with-rsc="%s" score="-INFINITY"`, p.id, other.id)
			case 3:
				c.Constrain("rsc_order", `first="%s" then="%s"`, other.id, p.id)
			}
		}
		all = append(all, p)
	}
	return c
}
