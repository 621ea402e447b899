package pacemaker

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Config is the little that is needed from the CIB. The rest, credentials included, is never kept.
type Config struct {
	// Reach holds the fence devices whose targets the configuration states.
	Reach  map[string]Reach
	Levels []FenceLevel
	// DeviceTimeouts holds the fence devices that have a timeout of their own.
	DeviceTimeouts map[string]time.Duration
	// Watchdog means that a lost node resets itself through SBD, with no fence device.
	Watchdog bool
	// WatchdogTimeout is how long Pacemaker waits for that. If negative, Pacemaker works it out from SBD's.
	WatchdogTimeout time.Duration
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

// Reach is the set of nodes that a fence device serves.
type Reach struct {
	Nodes []string
	// All is pcmk_host_check=none. Dynamic means that Pacemaker asks the device when it needs to know.
	All, Dynamic bool
}

// FenceLevel is one entry of the fencing topology: every device in it must succeed.
type FenceLevel struct {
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
	properties := root.FindElements("crm_config/cluster_property_set/nvpair")
	c := &Config{
		Reach: map[string]Reach{}, DeviceTimeouts: map[string]time.Duration{},
		EtcdLearner:     pairValue(properties, "learner_node"),
		EtcdStandalone:  pairValue(properties, "standalone_node"),
		WatchdogTimeout: parseDuration(pairValue(properties, "fencing-watchdog-timeout", "stonith-watchdog-timeout")),
		TaintsFenced:    callsOnFencing(root, taintAgent),
		Placement:       readPlacement(root, properties),
		Site:            readSite(root, properties),
		scheduler:       readsOf(root),
	}
	c.counters = readCounters(root, c.scheduler)
	c.written, _ = time.Parse(time.ANSIC, attr(root.Parent(), "cib-last-written")) // it stays zero
	c.Watchdog = IsTrue(pairValue(properties, "have-watchdog")) && c.WatchdogTimeout != 0
	timeoutName := "pcmk_reboot_timeout"
	if strings.HasSuffix(pairValue(properties, "fencing-action", "stonith-action"), "off") {
		timeoutName = "pcmk_off_timeout"
	}
	templates := map[string][]*etree.Element{}
	for _, e := range root.FindElements("resources/template") {
		templates[attr(e, "id")] = e.FindElements("instance_attributes/nvpair")
	}
	for _, e := range root.FindElements("resources//primitive") {
		parameters := append(e.FindElements("instance_attributes/nvpair"), templates[attr(e, "template")]...)
		if reach, stated := readReach(parameters); stated {
			c.Reach[attr(e, "id")] = reach
		}
		if timeout := parseDuration(pairValue(parameters, timeoutName)); timeout > 0 {
			c.DeviceTimeouts[attr(e, "id")] = timeout
		}
	}
	for _, e := range root.FindElements("fencing-topology/fencing-level") {
		c.Levels = append(c.Levels, FenceLevel{
			Target: attr(e, "target"), TargetPattern: attr(e, "target-pattern"),
			TargetAttribute: attr(e, "target-attribute"), TargetValue: attr(e, "target-value"),
			Devices: splitList(attr(e, "devices"), ","),
		})
	}
	return c
}

func readReach(parameters []*etree.Element) (reach Reach, stated bool) {
	switch strings.ToLower(pairValue(parameters, "pcmk_host_check")) {
	case "none":
		return Reach{All: true}, true
	case "dynamic-list", "status":
		return Reach{Dynamic: true}, true
	case "static-list":
		stated = true
	}
	reach.Nodes = splitList(pairValue(parameters, "pcmk_host_list"), ",;")
	for _, entry := range splitList(pairValue(parameters, "pcmk_host_map"), ";") {
		if end := strings.IndexAny(entry, ":="); end > 0 {
			reach.Nodes = append(reach.Nodes, entry[:end])
		}
	}
	return reach, stated || len(reach.Nodes) > 0
}

func pairValue(pairs []*etree.Element, spellings ...string) string {
	for _, name := range spellings {
		for _, e := range pairs {
			if attr(e, "name") == name {
				return attr(e, "value")
			}
		}
	}
	return ""
}

func splitList(list, separators string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(separators, r) })
}

var durationUnits = map[string]time.Duration{
	"": time.Second, "s": time.Second, "sec": time.Second, "ms": time.Millisecond, "msec": time.Millisecond,
	"us": time.Microsecond, "usec": time.Microsecond, "m": time.Minute, "min": time.Minute, "h": time.Hour, "hr": time.Hour,
}

// parseDuration reads a number with one of Pacemaker's units. Anything else is 0.
func parseDuration(text string) time.Duration {
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	n, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	return time.Duration(n * float64(durationUnits[strings.ToLower(text[len(digits):])]))
}
