// Package audit finds the settings of a Pacemaker cluster that work today, and will fail it when it is needed.
package audit

import (
	"cmp"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
)

// Input is all that an audit reads. None of it is a secret.
type Input struct {
	Config *pacemaker.Config
	// Corosync is nil where its settings are not known.
	Corosync *corosync.Setup
	// SBD holds a reading for each node that has one.
	SBD []sbd.State
	// Agents holds the metadata that could be read.
	Agents map[pacemaker.Agent]Metadata
}

// Level says how much a risk matters.
type Level string

// A warning raises a ticket, and advice does not.
const (
	Warning Level = "warning"
	Advice  Level = "advice"
)

// Risk is one mistake in one object. No field is free text, so each can be a label.
type Risk struct {
	Check string `json:"check"`
	Level Level  `json:"level"`
	// Cause tells apart the mistakes that one check finds.
	Cause string `json:"cause"`
	// Object is a resource's id, or [Cluster].
	Object string `json:"object"`
	// Detail is a time or a name that the remedy needs. It may be empty.
	Detail string `json:"detail,omitempty"`
}

// Cluster is the object of a risk that lies in no resource.
const Cluster = "cluster"

// Same reports whether the two are one mistake, whatever its detail is.
func (r Risk) Same(other Risk) bool {
	return r.Check == other.Check && r.Cause == other.Cause && r.Object == other.Object
}

// Compare puts the worst first.
func Compare(a, b Risk) int {
	rank := func(r Risk) int { return slices.IndexFunc(Checks(), func(c Check) bool { return c.Name == r.Check }) }
	return cmp.Or(cmp.Compare(b.Level, a.Level), rank(a)-rank(b), cmp.Compare(a.Object, b.Object), cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Detail, b.Detail))
}

// finding is what a check returns.
type finding struct{ cause, object, detail string }

// cluster is the input, with every node up and nothing failed: a risk does not come and go with the cluster's health.
type cluster struct {
	Input
	members []pacemaker.Node
	// ways holds each member's ways that would fence it.
	ways [][]pacemaker.Way
	// devices are those that are enabled.
	devices []pacemaker.FenceDevice
}

var finders = map[string]func(cluster) []finding{
	"FenceRace": fenceRace, "FenceLoop": fenceLoop, "FenceUnconfirmed": fenceUnconfirmed, "FenceTimeout": fenceTimeout,
	"StartBeforeFencing": startBeforeFencing, "NotMonitored": notMonitored, "SBDSingleDisk": sbdSingleDisk, "QuorumPolicy": quorumPolicy,
	"SBDEarlyStart": sbdEarlyStart, "SingleLink": singleLink, "ShortStopTimeout": shortStopTimeout, "Failback": failback,
	"NotColocated": notColocated, "ShutdownLock": shutdownLock,
}

// Run returns the risks, the worst first. There are none with no configuration.
func Run(in Input) (risks []Risk) {
	if in.Config == nil {
		return nil
	}
	c := in.cluster()
	for _, check := range Checks() {
		for _, f := range finders[check.Name](c) {
			risks = append(risks, Risk{check.Name, cmp.Or(check.cause(f.cause).Level, check.Level), f.cause, f.object, f.detail})
		}
	}
	slices.SortFunc(risks, Compare)
	return slices.CompactFunc(risks, Risk.Same)
}

// AsDesigned is the cluster that the input describes.
func (in Input) AsDesigned() pacemaker.Cluster {
	return in.Config.AsDesigned(cmp.Or(in.Corosync, &corosync.Setup{}).Nodes)
}

func (in Input) cluster() cluster {
	designed := in.AsDesigned()
	c := cluster{Input: in, members: designed.Members()}
	if c.Config = designed.Config; !c.Config.FencingEnabled {
		return c
	}
	devices := designed.FenceDevices()
	for _, node := range c.members {
		c.ways = append(c.ways, slices.DeleteFunc(designed.FencingOf(node, devices).Ways, func(w pacemaker.Way) bool { return !w.Works || w.Flaw != "" }))
	}
	c.devices = slices.DeleteFunc(devices, func(d pacemaker.FenceDevice) bool { return d.Instances[0].Disabled })
	return c
}

// ofCluster is for a check that has one finding at most.
func ofCluster(holds bool, cause string) []finding {
	if !holds {
		return nil
	}
	return []finding{{cause: cause, object: Cluster}}
}
