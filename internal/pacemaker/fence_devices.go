package pacemaker

import (
	"cmp"
	"crypto/sha256"
	"maps"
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
	// Device is zero where the configuration was not read.
	Device
	// sharesMachine means that the one machine at its address is taken for two nodes.
	sharesMachine bool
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
		d := FenceDevice{ID: id, Agent: instances[id][0].Agent, Instances: instances[id], Users: c.users(instances[id][0])}
		d.Healthy = slices.ContainsFunc(d.Instances, func(i Instance) bool {
			return !i.Failed && !i.Blocked && !i.Disabled && (len(c.RunningOn(i)) > 0 || c.displaced(i))
		})
		if c.Config != nil {
			d.Device = c.Config.Devices[id]
		}
		d.Targets, d.TargetsKnown = c.targets(d)
		devices = append(devices, d)
	}
	markSharedMachines(devices)
	return devices
}

func markSharedMachines(devices []FenceDevice) {
	targets := map[[sha256.Size]byte][]string{}
	for _, d := range devices {
		if d.machine != [sha256.Size]byte{} && !d.Instances[0].Disabled {
			targets[d.machine] = append(targets[d.machine], d.Targets...)
		}
	}
	for i, d := range devices {
		devices[i].sharesMachine = slices.ContainsFunc(targets[d.machine], func(node string) bool { return node != targets[d.machine][0] })
	}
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
	reach, known := *cmp.Or(d.Reach, &Reach{}), d.Reach != nil
	if (!known || reach.Dynamic) && (d.Agent.IsSBD() || d.Agent.IsWatchdog()) {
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

// failsOnPeers reports whether the device has reached its failure limit on every other member that may use it.
func (c Cluster) failsOnPeers(d FenceDevice, node Node) bool {
	return len(c.Members()) > 1 && !slices.ContainsFunc(d.Users, func(user string) bool {
		return user != node.Name && !slices.ContainsFunc(c.Histories, func(h History) bool { return h.Resource == d.ID && h.Node == user && h.AtLimit() })
	})
}
