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
	// Healthy means that the device answers Pacemaker's monitor, or did until its node went away.
	Healthy bool
	// Targets are the nodes it can fence. They mean nothing unless TargetsKnown.
	Targets      []string
	TargetsKnown bool
	// Users are the members that no constraint keeps from using it.
	Users []string
}

// IsSBD reports whether the agent fences through SBD's shared disks, which have a slot for every member.
func (a Agent) IsSBD() bool { return a == "stonith:fence_sbd" || a == "stonith:external/sbd" }

// watchdogAgent fences nothing. Its targets are the nodes that watchdog fencing is limited to.
const watchdogAgent Agent = "stonith:fence_watchdog"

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
		d := FenceDevice{ID: id, Agent: instances[id][0].Agent, Instances: instances[id], Users: c.users(instances[id][0])}
		d.Healthy = slices.ContainsFunc(d.Instances, func(i Instance) bool {
			return !i.Failed && !i.Blocked && !i.Disabled && (len(c.RunningOn(i)) > 0 || c.displaced(i))
		})
		d.Targets, d.TargetsKnown = c.targets(d)
		devices = append(devices, d)
	}
	return devices
}

// displaced reports whether a device is not running only because it is on its way, or a member is away.
// Pacemaker fences with a device wherever it is allowed, started or not.
func (c Cluster) displaced(i Instance) bool {
	moving := i.Role == Starting || slices.ContainsFunc(c.Members(), func(n Node) bool { return !n.InService() })
	return moving && !slices.ContainsFunc(c.Histories, func(h History) bool { return h.Resource == i.Resource && h.FailCount > 0 })
}

// users follows the fencer, which drops a device on a node where its location score is negative or missing.
func (c Cluster) users(device Instance) (users []string) {
	for _, n := range c.Members() {
		banned := slices.ContainsFunc(c.Bans, func(b Ban) bool { return b.Node == n.Name && c.BanCovers(b, device) })
		if !banned && (c.Config == nil || c.Config.Admits(device.Resource, n.Name)) {
			users = append(users, n.Name)
		}
	}
	return users
}

// BanCovers reports whether the ban is on the instance's primitive, or on something that holds it.
func (c Cluster) BanCovers(b Ban, i Instance) bool {
	return b.Resource == i.Resource || b.Resource == i.Parent || c.Config != nil && c.Config.Covers(b.Resource, i.Resource)
}

func (c Cluster) targets(d FenceDevice) (targets []string, known bool) {
	var reach Reach
	if c.Config != nil {
		reach, known = c.Config.Reach[d.ID]
	}
	if (!known || reach.Dynamic) && (d.Agent.IsSBD() || d.Agent == watchdogAgent) {
		reach, known = Reach{All: true}, true
	}
	if reach.Dynamic {
		return nil, false
	}
	named := d.ID[:max(strings.LastIndexByte(d.ID, '_'), 0)]
	for _, n := range c.Nodes {
		short, _, _ := strings.Cut(n.Name, ".")
		listed := slices.ContainsFunc(reach.Nodes, func(name string) bool { return strings.EqualFold(name, n.Name) })
		if reach.All || listed || !known && named != "" && (named == n.Name || named == short) {
			targets = append(targets, n.Name)
		}
	}
	return targets, known || len(targets) > 0
}

// UsableAgainst reports whether some other member may use the device: a node that has failed cannot fence itself.
func (c Cluster) UsableAgainst(d FenceDevice, node Node) bool {
	return slices.ContainsFunc(d.Users, func(user string) bool { return user != node.Name }) || len(c.Members()) < 2
}

// Fencing is the means of fencing one node.
type Fencing struct {
	Devices []FenceDevice
	// Usable counts the healthy devices that another member may use, less those whose topology level has a broken one.
	Usable   int
	Watchdog bool
	// NeedsSBDDisks means that something can fence the node, but nothing without SBD's shared disks.
	NeedsSBDDisks bool
	// Untargeted means that there is a healthy device whose targets are unknown. It may well be the node's.
	Untargeted bool
}

// Available reports whether something is known to be able to fence the node.
func (f Fencing) Available() bool { return f.Usable > 0 || f.Watchdog }

// FencingOf works out which of the cluster's devices can fence a node.
func (c Cluster) FencingOf(node Node, devices []FenceDevice) Fencing {
	f := c.fencingWith(node, devices, func(FenceDevice) bool { return true })
	f.NeedsSBDDisks = f.Available() && !c.fencingWith(node, devices, func(d FenceDevice) bool { return !d.Agent.IsSBD() }).Available()
	f.Untargeted = slices.ContainsFunc(devices, func(d FenceDevice) bool { return d.Healthy && !d.TargetsKnown && c.UsableAgainst(d, node) })
	return f
}

func (c Cluster) fencingWith(node Node, devices []FenceDevice, trusted func(FenceDevice) bool) Fencing {
	var f Fencing
	var levels []FenceLevel
	if c.Config != nil {
		f.Watchdog = c.Config.Watchdog
		levels = c.Config.levelsFor(node)
	}
	works := map[string]bool{}
	for _, d := range devices {
		works[d.ID] = trusted(d) && d.Healthy && c.UsableAgainst(d, node) && (!d.TargetsKnown || slices.Contains(d.Targets, node.Name))
		if d.Agent == watchdogAgent {
			f.Watchdog = f.Watchdog && !d.Instances[0].Disabled && slices.Contains(d.Targets, node.Name)
		}
	}
	works["watchdog"] = f.Watchdog
	for _, d := range devices {
		serves, usable := slices.Contains(d.Targets, node.Name), works[d.ID]
		if len(levels) > 0 {
			// With a topology, Pacemaker uses its levels and nothing else.
			serves, usable = false, false
			for _, level := range levels {
				if slices.Contains(level.Devices, d.ID) {
					serves = true
					usable = usable || !slices.ContainsFunc(level.Devices, func(id string) bool { return !works[id] })
				}
			}
		}
		if serves && d.Agent != watchdogAgent {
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
