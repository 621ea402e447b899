package pacemaker

import (
	"slices"
	"strings"
)

// AsDesigned is the cluster that the configuration describes, with every node up and nothing failed. Its members are
// those that the configuration lists, or else the given ones, or else the targets of its fence devices.
func (c *Config) AsDesigned(members []string) Cluster {
	config := *c
	if config.RunsSBD == nil && c.WatchdogTimeout != 0 {
		config.RunsSBD = new(true)
	}
	s := &Status{Nodes: slices.Clone(c.Members), Options: Options{FencingEnabled: &config.FencingEnabled, NoQuorumPolicy: c.NoQuorumPolicy, FencingTimeout: c.FencingTimeout}}
	if len(members) == 0 {
		members = c.fenceTargets()
	}
	for _, name := range members {
		if len(c.Members) == 0 {
			s.Nodes = append(s.Nodes, Node{Name: name, Type: Member})
		}
	}
	var names []string
	for i, n := range s.Nodes {
		s.Nodes[i].Online, names = true, append(names, n.Name)
	}
	for _, r := range c.Resources {
		s.Instances = append(s.Instances, Instance{
			Resource: r.ID, Parent: r.Parent, Agent: r.Agent, Role: Started, Nodes: names, Active: !r.Disabled, Disabled: r.Disabled, Managed: true,
		})
		for _, score := range c.Scores[r.ID] {
			if score.Value == -Infinity {
				s.Bans = append(s.Bans, Ban{Resource: r.ID, Node: score.Node})
			}
		}
	}
	return Cluster{Status: s, Config: &config}
}

func (c *Config) fenceTargets() (names []string) {
	for _, d := range c.Devices {
		if d.Reach != nil {
			names = append(names, d.Reach.Nodes...)
		}
	}
	slices.Sort(names)
	// A remote node has the id of its connection.
	return slices.DeleteFunc(slices.CompactFunc(names, strings.EqualFold), func(name string) bool {
		return slices.ContainsFunc(c.Resources, func(r Resource) bool { return r.ID == name && r.Agent.IsConnection() })
	})
}
