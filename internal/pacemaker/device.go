package pacemaker

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Device is how a fence device is set up.
type Device struct {
	// Reach is nil unless the configuration states the targets.
	Reach *Reach
	// Timeout is how long Pacemaker waits for it. TimeoutOption names the parameter that sets that, and OwnTimeout is whether it does.
	Timeout       time.Duration
	TimeoutOption string
	OwnTimeout    bool
	// RaisesTimeout means that the agent lengthens a cluster's timeout that is too short for SBD.
	RaisesTimeout bool
	// LeavesOff means that its target does not boot again by itself.
	LeavesOff bool
	// Method is onoff or cycle. It is empty where it is not set.
	Method string
	// AgentDelay counts against the timeout. Each of the two waits is nil where it is not set.
	AgentDelay              time.Duration
	PowerTimeout, PowerWait *time.Duration
	// Disks counts those that it reserves, where they are listed.
	Disks int
	// UnevenDelay means that a delay is random, or depends on the node that fences.
	UnevenDelay bool

	// delays holds pcmk_delay_base by target. That for every target is under the empty name.
	delays   map[string]time.Duration
	maxDelay time.Duration
	// machine is equal for two devices that switch one machine. It is zero where the address does not name one.
	machine [sha256.Size]byte
}

// Reach is the set of nodes that a fence device serves.
type Reach struct {
	Nodes []string
	// All is pcmk_host_check=none. Dynamic means that Pacemaker asks the device when it needs to know.
	All, Dynamic bool
}

// Delay is the fixed time for which the device waits before it fences the node.
func (d Device) Delay(node string) time.Duration {
	base := d.delays[""] + d.delays[strings.ToLower(node)]
	return min(base, cmp.Or(d.maxDelay, base)) + d.AgentDelay
}

func (d definition) device(cluster Properties) Device {
	p := d.parameters
	optional := func(name string) *time.Duration {
		if p.value(name) == "" {
			return nil
		}
		return new(p.duration(name))
	}
	cutsOff := strings.EqualFold(d.meta.value("provides"), "unfencing") || d.agent.ReservesDisks()
	device := Device{
		Reach: readReach(d.agent, p), TimeoutOption: "pcmk_reboot_timeout", Method: strings.ToLower(p.value("method")),
		LeavesOff:  cluster.FencesOff || cutsOff || p.value("pcmk_reboot_action") == "off",
		AgentDelay: p.duration("delay"), PowerTimeout: optional("power_timeout"), PowerWait: optional("power_wait"),
		Disks:  len(splitList(p.value("devices"), ",")),
		delays: map[string]time.Duration{}, maxDelay: p.duration("pcmk_delay_max"),
		UnevenDelay: p.varies("delay", "pcmk_delay_base", "pcmk_delay_max"), machine: machineOf(d.agent, p),
	}
	if d.agent.AwaitsCrash() {
		device.PowerTimeout = optional("timeout")
	}
	// These agents cannot reboot, so Pacemaker asks for off.
	if cluster.FencesOff || d.agent.ReservesDisks() || d.agent.AwaitsCrash() {
		device.TimeoutOption = "pcmk_off_timeout"
	}
	own := p.duration(device.TimeoutOption)
	device.Timeout, device.OwnTimeout = cmp.Or(own, cluster.FencingTimeout), own > 0
	device.RaisesTimeout = d.agent == "stonith:external/sbd" && !device.OwnTimeout && !p.isOn("timeout_bypass")

	for _, entry := range splitList(p.value("pcmk_delay_base"), ";") {
		at := strings.LastIndexByte(entry, ':')
		device.delays[strings.ToLower(entry[:max(at, 0)])] = ParseDuration(entry[at+1:])
	}
	device.UnevenDelay = device.UnevenDelay || device.maxDelay > device.delays[""]
	return device
}

func readReach(agent Agent, p settings) *Reach {
	reach := Reach{Nodes: splitList(p.value("pcmk_host_list"), ",;")}
	for _, entry := range splitList(p.value("pcmk_host_map"), ";") {
		if end := strings.IndexAny(entry, ":="); end > 0 {
			reach.Nodes = append(reach.Nodes, entry[:end])
		}
	}
	switch check := strings.ToLower(p.value("pcmk_host_check")); {
	case check == "none":
		return &Reach{All: true}
	case check == "dynamic-list", check == "status":
		return &Reach{Dynamic: true}
	case check == "static-list", len(reach.Nodes) > 0:
		return &reach
	// Asked for its targets, this agent repeats the parameter.
	case agent == "stonith:external/ipmi" && p.value("hostname") != "":
		return &Reach{Nodes: []string{p.value("hostname")}}
	default:
		return nil
	}
}

// machineOf is hashed, since an address may hold a login.
func machineOf(agent Agent, p settings) (machine [sha256.Size]byte) {
	address := strings.ToLower(p.value("ip", "ipaddr"))
	if !agent.IsBMC() || address == "" || p.varies("ip", "ipaddr", "ipport", "systems_uri", "target") {
		return machine
	}
	const ipmi, https = 623, 443
	port, _ := strconv.Atoi(p.value("ipport"))
	if slices.Contains([]int{ipmi, https}, port) {
		port = 0
	}
	system := strings.TrimRight(p.value("systems_uri", "systems-uri", "target"), "/")
	return sha256.Sum256([]byte(strings.Join([]string{address, strconv.Itoa(port), system}, "\x00")))
}
