package pacemaker

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// FenceDevice is a fence resource, however many instances it has.
type FenceDevice struct {
	ID        string
	Agent     Agent
	Instances []Instance
	// Healthy means that Pacemaker is monitoring the device from a live node, and it answers.
	Healthy bool
	// Targets are the nodes it can fence. They mean nothing unless TargetsKnown.
	Targets      []string
	TargetsKnown bool
}

// FenceDevices returns the configured fence devices, sorted by id.
func (c Cluster) FenceDevices() []FenceDevice {
	instances := map[string][]Instance{}
	for _, i := range c.Instances {
		if i.Agent.IsFenceDevice() && !i.Orphaned {
			instances[i.Resource] = append(instances[i.Resource], i)
		}
	}
	var devices []FenceDevice
	for _, id := range slices.Sorted(maps.Keys(instances)) {
		d := FenceDevice{ID: id, Agent: instances[id][0].Agent, Instances: instances[id]}
		d.Healthy = slices.ContainsFunc(d.Instances, func(i Instance) bool {
			return len(c.RunningOn(i)) > 0 && !i.Failed && !i.Blocked && !i.Disabled
		})
		d.Targets, d.TargetsKnown = c.targets(id)
		devices = append(devices, d)
	}
	return devices
}

func (c Cluster) targets(device string) (targets []string, known bool) {
	var reach Reach
	if c.Config != nil {
		reach, known = c.Config.Reach[device]
	}
	if reach.Dynamic {
		return nil, false
	}
	named := device[:max(strings.LastIndexByte(device, '_'), 0)]
	for _, n := range c.Nodes {
		short, _, _ := strings.Cut(n.Name, ".")
		listed := slices.ContainsFunc(reach.Nodes, func(name string) bool { return strings.EqualFold(name, n.Name) })
		if reach.All || listed || !known && named != "" && (named == n.Name || named == short) {
			targets = append(targets, n.Name)
		}
	}
	return targets, known || len(targets) > 0
}

// Fencing is the means of fencing one node.
type Fencing struct {
	Devices []FenceDevice
	// Usable counts the healthy devices, less those whose topology level has a broken one.
	Usable   int
	Watchdog bool
}

// Available reports whether something is known to be able to fence the node.
func (f Fencing) Available() bool { return f.Usable > 0 || f.Watchdog }

// FencingOf works out which of the cluster's devices can fence a node.
func (c Cluster) FencingOf(node Node, devices []FenceDevice) Fencing {
	var f Fencing
	var levels []FenceLevel
	if c.Config != nil {
		f.Watchdog = c.Config.Watchdog
		levels = c.Config.levelsFor(node)
	}
	healthy := map[string]bool{"watchdog": f.Watchdog}
	for _, d := range devices {
		healthy[d.ID] = d.Healthy && (!d.TargetsKnown || slices.Contains(d.Targets, node.Name))
	}
	for _, d := range devices {
		serves, usable := slices.Contains(d.Targets, node.Name), d.Healthy
		if len(levels) > 0 {
			// With a topology, Pacemaker uses its levels and nothing else.
			serves, usable = false, false
			for _, level := range levels {
				if slices.Contains(level.Devices, d.ID) {
					serves = true
					usable = usable || !slices.ContainsFunc(level.Devices, func(id string) bool { return !healthy[id] })
				}
			}
		}
		if serves {
			f.Devices = append(f.Devices, d)
			if usable {
				f.Usable++
			}
		}
	}
	return f
}

// levelsFor returns the node's topology. Levels that name it win over those that match it.
func (c *Config) levelsFor(node Node) []FenceLevel {
	var named, matched []FenceLevel
	for _, level := range c.Levels {
		switch {
		case strings.EqualFold(level.Target, node.Name):
			named = append(named, level)
		case level.TargetPattern != "":
			if ok, _ := regexp.MatchString(level.TargetPattern, node.Name); ok {
				matched = append(matched, level)
			}
		case level.TargetAttribute != "" && node.Attributes[level.TargetAttribute] == level.TargetValue:
			matched = append(matched, level)
		}
	}
	if len(named) > 0 {
		return named
	}
	return matched
}
