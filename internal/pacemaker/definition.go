package pacemaker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// Resource is how a primitive is set up, with all that it inherits.
type Resource struct {
	ID string
	// Parent is the id of the outermost group, clone or bundle, if any.
	Parent string
	Agent  Agent
	// Cloned is also true in a bundle.
	Cloned, Promotable  bool
	Disabled, Unmanaged bool
	// Requires is empty unless it is set.
	Requires             string
	Stickiness, Priority int
	// Monitored means that it has an enabled, recurring monitor, and MonitoredPromoted that one is for the promoted role.
	Monitored, MonitoredPromoted bool
	StopTimeout                  time.Duration
	// FileSystem is the type that a Filesystem mounts, in lower case.
	FileSystem string
}

// definition is a primitive with its settings resolved.
type definition struct {
	element          *etree.Element
	agent            Agent
	parameters, meta settings
	// parents are the group, clone and bundle around it, the nearest first.
	parents    []*etree.Element
	operations []operation
	// stopDefaults serve where it has no stop operation.
	stopDefaults settings
}

type operation struct {
	name     string
	role     Role
	interval time.Duration
	meta     settings
}

func define(e, configuration *etree.Element, refs references) definition {
	template := refs[attr(e, "template")]
	d := definition{element: e, agent: agentOf(cmp.Or(template, e))}
	about := subject{agent: d.agent}
	d.parameters, d.meta = refs.settings("instance_attributes", about, e, template), refs.settings("meta_attributes", about, e, template)
	for parent := e.Parent(); parent.Tag != "resources"; parent = parent.Parent() {
		d.parents = append(d.parents, parent)
		d.parameters = append(d.parameters, refs.settings("instance_attributes", about, parent)...)
		d.meta = append(d.meta, refs.settings("meta_attributes", about, parent)...)
	}
	d.meta = append(d.meta, refs.settings("meta_attributes", about, configuration.SelectElement("rsc_defaults"))...)

	defaults := func(name string, interval time.Duration) settings {
		return refs.settings("meta_attributes", subject{d.agent, name, interval}, configuration.SelectElement("op_defaults"))
	}
	d.stopDefaults = defaults("stop", 0)
	for _, owner := range []*etree.Element{e, template} {
		if owner == nil || owner.SelectElement("operations") == nil {
			continue
		}
		own := slices.Clone(d.operations)
		for _, op := range refs.follow(owner.SelectElement("operations")).SelectElements("op") {
			o := operation{name: attr(op, "name"), role: parseRole(cmp.Or(attr(op, "role"), string(Started))), interval: ParseDuration(attr(op, "interval"))}
			if o.role == Unpromoted {
				o.role = Started
			}
			for _, a := range op.Attr {
				o.meta = append(o.meta, setting{name: a.Key, value: a.Value})
			}
			o.meta = slices.Concat(o.meta, refs.settings("meta_attributes", about, op), defaults(o.name, o.interval))
			// A primitive's operation replaces its template's of that name and role.
			if !slices.ContainsFunc(own, func(other operation) bool { return other.name == o.name && other.role == o.role }) {
				d.operations = append(d.operations, o)
			}
		}
	}
	return d
}

func agentOf(e *etree.Element) Agent {
	parts := []string{attr(e, "class"), attr(e, "provider"), attr(e, "type")}
	if parts[0] != "ocf" {
		parts = slices.Delete(parts, 1, 2)
	}
	return Agent(strings.Join(parts, ":"))
}

func (d definition) resource() Resource {
	const defaultTimeout = 20 * time.Second
	r := Resource{
		ID: attr(d.element, "id"), Agent: d.agent,
		Disabled:  parseRole(d.meta.value("target-role")) == Stopped,
		Unmanaged: d.meta.isOff("is-managed") || d.meta.isOn("maintenance"), Requires: strings.ToLower(d.meta.value("requires")),
		Stickiness: parseScore(d.meta.value("resource-stickiness")), Priority: parseScore(d.meta.value("priority")),
		StopTimeout: cmp.Or(d.stopDefaults.duration("timeout"), defaultTimeout),
	}
	if d.agent.Type() == "Filesystem" {
		r.FileSystem = strings.ToLower(d.parameters.value("fstype"))
	}
	for _, parent := range d.parents {
		r.Parent, r.Cloned = attr(parent, "id"), r.Cloned || parent.Tag != "group"
		r.Promotable = r.Promotable || parent.Tag == "master" || parent.Tag == "clone" && d.meta.isOn("promotable") ||
			parent.Tag == "bundle" && slices.ContainsFunc(parent.ChildElements(), func(e *etree.Element) bool { return number(e, "promoted-max", "masters") > 0 })
	}
	for _, o := range d.operations {
		switch {
		case o.meta.isOff("enabled"):
		case o.name == "stop":
			r.StopTimeout = cmp.Or(o.meta.duration("timeout"), defaultTimeout)
		case (o.name == "monitor" || o.name == "status") && o.interval > 0 && o.role != Stopped:
			r.Monitored, r.MonitoredPromoted = r.Monitored || r.Promotable || o.role != Promoted, r.MonitoredPromoted || o.role == Promoted
		}
	}
	return r
}
