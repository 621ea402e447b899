package pacemaker

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Config is what is needed from the CIB. The rest, credentials included, is never kept.
type Config struct {
	Properties
	// Members are the full nodes that it lists. One that has never been applied may list none.
	Members []Node
	// Resources are the primitives, in the order of the document.
	Resources []Resource
	// Devices holds the fence devices by id.
	Devices map[string]Device
	// Levels are in the order in which they are tried.
	Levels []FenceLevel
	// EtcdLearner and EtcdStandalone name the nodes that the podman-etcd agent has marked.
	EtcdLearner, EtcdStandalone string
	// TaintsFenced means that a fenced node is given Kubernetes' out-of-service taint.
	TaintsFenced bool
	Placement
	Site Site

	scheduler reads
	// written is when it last changed, by the clock on the wall of the node that changed it.
	written  time.Time
	counters map[nodeAttribute]string
}

// Properties are the cluster's options, with Pacemaker's defaults.
type Properties struct {
	FencingEnabled, StartupFencing, ShutdownLock bool
	// FencesOff means that a fenced node is switched off, and not rebooted.
	FencesOff                            bool
	FencingTimeout, PriorityFencingDelay time.Duration
	NoQuorumPolicy                       string
	// RunsSBD is have-watchdog, which Pacemaker writes itself. It is nil in a configuration that has not been applied.
	RunsSBD *bool
	// WatchdogTimeout is how long Pacemaker waits for a lost node's watchdog. If negative, Pacemaker works it out from SBD's.
	WatchdogTimeout time.Duration
}

// Watchdog reports whether a lost node resets itself through SBD, with no fence device.
func (p Properties) Watchdog() bool { return p.RunsSBD != nil && *p.RunsSBD && p.WatchdogTimeout != 0 }

// FenceLevel is one entry of the fencing topology: every device in it must succeed.
type FenceLevel struct {
	Index                        int
	Target, TargetPattern        string
	TargetAttribute, TargetValue string
	Devices                      []string
}

// ParseConfig reads `cibadmin --query` output, whole or scoped to the configuration.
func ParseConfig(text []byte) (*Config, error) {
	root, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	if root.Tag != "configuration" {
		if root = root.FindElement(".//configuration"); root == nil {
			return nil, failure.Errorf(failure.BadXML, "no CIB configuration in the document")
		}
	}
	return readConfig(root), nil
}

func readConfig(root *etree.Element) *Config {
	refs := referencesOf(root)
	properties := refs.settings("cluster_property_set", subject{}, root.SelectElement("crm_config"))
	c := &Config{
		Properties: readProperties(properties), Devices: map[string]Device{},
		EtcdLearner: properties.value("learner_node"), EtcdStandalone: properties.value("standalone_node"),
		TaintsFenced: callsOnFencing(root, refs, taintAgent),
		Placement:    readPlacement(root, properties),
		Site:         newSite(),
		scheduler:    readsOf(root),
	}
	c.Site.Name, c.counters = properties.value("cluster-name"), readCounters(root, c.scheduler)
	c.written, _ = time.Parse(time.ANSIC, attr(root.Parent(), "cib-last-written")) // it stays zero
	for _, e := range root.FindElements("nodes/node") {
		c.addNode(e, refs.settings("instance_attributes", subject{}, e))
	}
	for _, e := range root.FindElements("resources//primitive") {
		d := define(e, root, refs)
		if c.Resources = append(c.Resources, d.resource()); d.agent.IsFenceDevice() {
			c.Devices[attr(e, "id")] = d.device(c.Properties)
			c.Site.addDevice(attr(e, "id"), d.parameters)
		}
	}
	for _, e := range root.FindElements("fencing-topology/fencing-level") {
		c.Levels = append(c.Levels, FenceLevel{
			Index: number(e, "index"), Target: attr(e, "target"), TargetPattern: attr(e, "target-pattern"),
			TargetAttribute: attr(e, "target-attribute"), TargetValue: attr(e, "target-value"),
			Devices: splitList(attr(e, "devices"), ","),
		})
	}
	slices.SortStableFunc(c.Levels, func(a, b FenceLevel) int { return a.Index - b.Index })
	return c
}

func readProperties(s settings) Properties {
	fencing := func(option string) []string { return []string{"fencing-" + option, "stonith-" + option} }
	p := Properties{
		FencingEnabled: !s.isOff(fencing("enabled")...), StartupFencing: !s.isOff("startup-fencing"), ShutdownLock: s.isOn("shutdown-lock"),
		FencesOff:      strings.HasSuffix(s.value(fencing("action")...), "off"),
		FencingTimeout: cmp.Or(s.duration(fencing("timeout")...), time.Minute), PriorityFencingDelay: s.duration("priority-fencing-delay"),
		NoQuorumPolicy:  cmp.Or(strings.ToLower(s.value("no-quorum-policy")), "stop"),
		WatchdogTimeout: s.duration(fencing("watchdog-timeout")...),
	}
	if s.value("have-watchdog") != "" {
		p.RunsSBD = new(s.isOn("have-watchdog"))
	}
	return p
}

// addNode keeps only the attributes that a rule or the fencing topology reads.
func (c *Config) addNode(e *etree.Element, attributes settings) {
	node := Node{Name: attr(e, "uname", "id"), id: attr(e, "id"), Type: Member, Attributes: map[string]string{}}
	c.Site.addNode(node.Name, node.id, func(name string) string { return attributes.value(name) })
	for _, a := range attributes {
		if c.scheduler.attributes[a.name] && !SecretName.MatchString(a.name) {
			node.Attributes[a.name] = attributes.value(a.name)
		}
	}
	if kind := NodeType(attr(e, "type")); kind != Remote && kind != Ping {
		c.Members = append(c.Members, node)
	}
}
