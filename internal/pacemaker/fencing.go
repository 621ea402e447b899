package pacemaker

import (
	"regexp"
	"slices"
	"strings"
)

// Flaw is why devices that work do not fence a node.
type Flaw string

// The flaws.
const (
	NeedsCrash    Flaw = "needs_crash"
	HeuristicOnly Flaw = "heuristic_only"
	TestAgent     Flaw = "test_agent"
	NeedsLogin    Flaw = "needs_login"
	SharedAddress Flaw = "shared_address"
	FailsOnPeers  Flaw = "fails_on_peers"
	NoWatchdog    Flaw = "no_watchdog"
)

// Way is one thing that Pacemaker tries in order to fence a node: a level of its topology, or with none a single device.
type Way struct {
	Devices []FenceDevice
	// Level is 0 with no topology.
	Level int
	// Works means that each of its devices is healthy, and that another member may use it.
	Works bool
	// Flaw is empty if it would fence the node, given that it works. Culprit is the device at fault.
	Flaw    Flaw
	Culprit string
}

// misleads reports whether the way can count as a fencing, with the node still running, before Pacemaker tries the other.
func (w Way) misleads(other Way) bool {
	// SBD with no watchdog still stops a node that is not hung, so it is a fair spare.
	return w.Works && (slices.Contains([]Flaw{HeuristicOnly, TestAgent, SharedAddress}, w.Flaw) && w.Level <= other.Level || w.Flaw == NoWatchdog && w.Level < other.Level)
}

func (w Way) sound() bool { return w.Works && w.Flaw == "" }

func (w Way) usesSBD() bool {
	return slices.ContainsFunc(w.Devices, func(d FenceDevice) bool { return d.Agent.IsSBD() })
}

// Fencing is the means of fencing one node.
type Fencing struct {
	// Ways are in the order of their levels.
	Ways    []Way
	Devices []FenceDevice
	// Usable counts the devices in a way that works.
	Usable   int
	Watchdog bool
	// Flaw is set where the node would not be fenced though nothing that could do it is broken. Culprit is the device at fault.
	Flaw    Flaw
	Culprit string
	// Untargeted means that there is a sound device whose targets are unknown. It may well be the node's.
	Untargeted bool
}

// Available reports whether something is known to be able to fence the node.
func (f Fencing) Available() bool {
	return f.Flaw == "" && (f.Watchdog || slices.ContainsFunc(f.Ways, Way.sound))
}

// NeedsWatchdog reports whether only the node's own watchdog can fence it.
func (f Fencing) NeedsWatchdog() bool {
	return f.Available() && !slices.ContainsFunc(f.Ways, Way.sound)
}

// NeedsSBDDisks reports whether something can fence the node, but nothing without SBD's shared disks.
func (f Fencing) NeedsSBDDisks() bool {
	return f.Available() && !f.Watchdog && !slices.ContainsFunc(f.Ways, func(w Way) bool { return w.sound() && !w.usesSBD() })
}

// FencingOf works out which of the cluster's devices can fence a node.
func (c Cluster) FencingOf(node Node, devices []FenceDevice) Fencing {
	f := Fencing{Watchdog: c.Config != nil && c.Config.Watchdog()}
	var guessed []Way
	for _, d := range devices {
		if d.Agent.IsWatchdog() {
			f.Watchdog = f.Watchdog && !d.Instances[0].Disabled && slices.Contains(d.Targets, node.Name)
		} else if !d.TargetsKnown {
			guessed = append(guessed, c.way(node, d))
		}
	}
	f.Ways, f.Untargeted = c.ways(node, devices, f.Watchdog), slices.ContainsFunc(guessed, Way.sound)
	for _, d := range devices {
		in := slices.DeleteFunc(slices.Clone(f.Ways), func(w Way) bool {
			return !slices.ContainsFunc(w.Devices, func(other FenceDevice) bool { return other.ID == d.ID })
		})
		if len(in) > 0 {
			f.Devices = append(f.Devices, d)
		}
		if slices.ContainsFunc(in, func(w Way) bool { return w.Works }) {
			f.Usable++
		}
	}
	flawed := f.flawedWay(guessed)
	f.Flaw, f.Culprit = flawed.Flaw, flawed.Culprit
	return f
}

// flawedWay is the zero value if there is none to blame.
func (f Fencing) flawedWay(guessed []Way) Way {
	first := func(ways []Way, test func(Way) bool) (Way, bool) {
		if at := slices.IndexFunc(ways, test); at >= 0 {
			return ways[at], true
		}
		return Way{}, false
	}
	sound, canFence := first(f.Ways, Way.sound)
	if !canFence {
		sound.Level = Infinity
	}
	if misleading, found := first(f.Ways, func(w Way) bool { return w.misleads(sound) && (w.Flaw != NoWatchdog || canFence) }); found {
		return misleading
	}
	_, broken := first(f.Ways, func(w Way) bool { return w.Flaw == "" })
	if broken || f.Watchdog || f.Untargeted {
		return Way{}
	}
	// The last resort says most: that a crash dump comes first is no fault.
	all := slices.Concat(guessed, f.Ways)
	slices.Reverse(all)
	flawed, found := first(all, func(w Way) bool { return w.Works && w.Flaw != NeedsCrash })
	if !found {
		flawed, _ = first(all, func(w Way) bool { return w.Works })
	}
	return flawed
}

// ways follows the fencer: with a topology, it uses the node's levels and nothing else.
func (c Cluster) ways(node Node, devices []FenceDevice, watchdog bool) (ways []Way) {
	levels := c.levelsFor(node)
	for _, d := range devices {
		if len(levels) == 0 && slices.Contains(d.Targets, node.Name) && !d.Agent.IsWatchdog() {
			ways = append(ways, c.way(node, d))
		}
	}
	for _, level := range levels {
		own := slices.DeleteFunc(slices.Clone(devices), func(d FenceDevice) bool { return !slices.Contains(level.Devices, d.ID) || d.Agent.IsWatchdog() })
		if len(own) == 0 {
			continue
		}
		w := c.way(node, own...)
		w.Level = level.Index
		for _, id := range level.Devices {
			w.Works = w.Works && (slices.ContainsFunc(own, func(d FenceDevice) bool { return d.ID == id }) || id == "watchdog" && watchdog)
		}
		ways = append(ways, w)
	}
	return ways
}

// way takes at least one device.
func (c Cluster) way(node Node, devices ...FenceDevice) Way {
	w, fences := Way{Devices: devices, Works: true}, false
	for _, d := range devices {
		w.Works = w.Works && d.Healthy && c.UsableAgainst(d, node) && (!d.TargetsKnown || slices.Contains(d.Targets, node.Name))
		// These two succeed, and so do no harm beside a device that fences.
		switch flaw := c.flawOf(d, node); {
		case flaw == "":
			fences = true
		case flaw != HeuristicOnly && flaw != TestAgent && w.Flaw == "":
			w.Flaw, w.Culprit = flaw, d.ID
		}
	}
	if w.Flaw == "" && !fences {
		w.Flaw, w.Culprit = c.flawOf(devices[0], node), devices[0].ID
	}
	return w
}

func (c Cluster) flawOf(d FenceDevice, node Node) Flaw {
	switch {
	case d.Agent.AwaitsCrash():
		return NeedsCrash
	case d.Agent.IsHeuristic():
		return HeuristicOnly
	case d.Agent.isForTests():
		return TestAgent
	case d.Agent.logsInToTarget():
		return NeedsLogin
	case d.sharesMachine:
		return SharedAddress
	case d.Agent.IsSBD() && c.Config != nil && c.Config.RunsSBD != nil && !*c.Config.RunsSBD:
		return NoWatchdog
	case d.Healthy && c.UsableAgainst(d, node) && c.failsOnPeers(d, node):
		return FailsOnPeers
	default:
		return ""
	}
}

// levelsFor returns the node's topology. Levels that name it win over those that match it.
func (c Cluster) levelsFor(node Node) []FenceLevel {
	if c.Config == nil {
		return nil
	}
	var named, matched []FenceLevel
	for _, level := range c.Config.Levels {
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
