package pacemaker

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// Each of these methods returns a copy of the CIB in which something has happened, and the scheduler has yet to react.

// At returns the CIB as the scheduler would read it at another time.
func (c *CIB) At(t time.Time) (*CIB, error) {
	return c.edit(func(root *etree.Element) { root.CreateAttr("execution-date", strconv.FormatInt(t.Unix(), 10)) })
}

// AfterLoss returns the CIB as it is when the node has dropped out without warning.
func (c *CIB) AfterLoss(node Node) (*CIB, error) {
	return c.edit(func(root *etree.Element) {
		if node.Type == Member {
			state := nodeState(root, node.Name)
			markUp(state)
			state.CreateAttr("in_ccm", "false")
			return
		}
		// A remote node that is merely fenced would be reconnected at once.
		cutOff(root, node.Name)
	})
}

// AfterShutdown returns the CIB as it is when the node has left cleanly.
func (c *CIB) AfterShutdown(node Node) (*CIB, error) {
	return c.edit(func(root *etree.Element) {
		if markDown(nodeState(root, node.Name)); node.Type != Member {
			cutOff(root, node.Name)
		}
	})
}

// cutOff leaves no member able to reach a remote node.
func cutOff(root *etree.Element, remote string) {
	for n, member := range root.FindElements("configuration/nodes/node") {
		ban := ensure(root.SelectElement("configuration"), "constraints").CreateElement("rsc_location")
		ban.CreateAttr("id", fmt.Sprint("outrigger-unreachable-", n))
		ban.CreateAttr("rsc", remote)
		ban.CreateAttr("node", attr(member, "uname"))
		ban.CreateAttr("score", "-INFINITY")
	}
}

// AfterStandby returns the CIB with the node in standby.
func (c *CIB) AfterStandby(node Node) (*CIB, error) {
	return c.edit(func(root *etree.Element) { setAttribute(root, node.Name, "standby", "on") })
}

// AfterReturn returns the CIB with a member online and out of standby. Agents such as ping have yet to give it the
// attributes that rules read, so it gets those of a peer, which are named.
func (c *CIB) AfterReturn(node Node) (_ *CIB, assumed []string, err error) {
	next, err := c.edit(func(root *etree.Element) {
		state := nodeState(root, node.Name)
		// A node is pending while only its Corosync runs.
		if !node.Up() || node.Pending {
			markDown(state)
			markUp(state)
			for _, pair := range root.FindElements("status/node_state/" + transientPairs) {
				if name := attr(pair, "name"); c.scheduler.attributes[name] && !strings.HasPrefix(name, "master-") && !slices.Contains(assumed, name) {
					assumed = append(assumed, name)
					setAttribute(root, node.Name, name, attr(pair, "value"))
				}
			}
		}
		setAttribute(root, node.Name, "standby", "off")
	})
	return next, assumed, err
}

// WithQuorum returns the CIB with quorum held or lost.
func (c *CIB) WithQuorum(held bool) (*CIB, error) {
	return c.edit(func(root *etree.Element) { root.CreateAttr("have-quorum", strconv.FormatBool(held)) })
}

const transientPairs = "transient_attributes/instance_attributes/nvpair"

// nodeState makes the node's entry if there is none, as for a remote node that has never been connected.
func nodeState(root *etree.Element, name string) *etree.Element {
	status := ensure(root, "status")
	for state := range status.ChildElementsSeq() {
		if strings.EqualFold(attr(state, "uname"), name) {
			return state
		}
	}
	state := status.CreateElement("node_state")
	state.CreateAttr("uname", name)
	if node := configuredNode(root, name); node != nil && attr(node, "type") != "remote" {
		state.CreateAttr("id", attr(node, "id"))
	} else {
		state.CreateAttr("id", name)
		state.CreateAttr("remote_node", "true")
	}
	return state
}

func configuredNode(root *etree.Element, name string) *etree.Element {
	for _, node := range root.FindElements("configuration/nodes/node") {
		if strings.EqualFold(attr(node, "uname"), name) {
			return node
		}
	}
	return nil
}

func markUp(state *etree.Element) { setMembership(state, "true", "online", "member") }

// markDown also erases what the cluster forgets of a node that is gone.
func markDown(state *etree.Element) {
	setMembership(state, "false", "offline", "down")
	state.Child = nil
}

func setMembership(state *etree.Element, inCluster, controller, joined string) {
	state.CreateAttr("in_ccm", inCluster)
	state.CreateAttr("crmd", controller)
	state.CreateAttr("join", joined)
	state.CreateAttr("expected", joined)
}

// setAttribute gives a node a transient attribute in the place of any other by that name.
func setAttribute(root *etree.Element, node, name, value string) {
	state := nodeState(root, node)
	pairs := state.FindElements(transientPairs)
	if configured := configuredNode(root, node); configured != nil {
		pairs = append(pairs, configured.FindElements("instance_attributes/nvpair")...)
	}
	setPair(pairs, ensure(ensure(state, "transient_attributes"), "instance_attributes"), name, value)
}

func setProperty(configuration *etree.Element, name, value string) {
	properties := ensure(configuration, "crm_config")
	set := properties.CreateElement("cluster_property_set")
	set.CreateAttr("id", "outrigger-set-"+name)
	setPair(properties.FindElements("cluster_property_set/nvpair"), set, name, value)
}

// setPair adds a pair to a set, and has any rivals that could take precedence agree with it.
func setPair(rivals []*etree.Element, set *etree.Element, name, value string) {
	for _, pair := range rivals {
		if attr(pair, "name") == name {
			pair.CreateAttr("value", value)
		}
	}
	pair := set.CreateElement("nvpair")
	pair.CreateAttr("id", "outrigger-"+strings.TrimPrefix(name, "#"))
	pair.CreateAttr("name", name)
	pair.CreateAttr("value", value)
}
