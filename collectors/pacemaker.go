package collectors

import (
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	pacemakerCatalog = &metric.Catalog{Title: "Pacemaker: cluster and nodes"}

	pacemakerInfo = pacemakerCatalog.Gauge("outrigger_pacemaker_info",
		"Always 1. The profile in force, two-node or generic, and the no-quorum policy.", "profile", "no_quorum_policy")
	statusTime = pacemakerCatalog.Gauge("outrigger_pacemaker_status_timestamp_seconds",
		"When Pacemaker printed the status.")
	configChanged = pacemakerCatalog.Gauge("outrigger_pacemaker_config_change_timestamp_seconds",
		"When the configuration last changed. Pacemaker stores this without a zone, so it is right only if crm_mon runs in the daemon's.")
	configSuccess = pacemakerCatalog.Gauge("outrigger_pacemaker_config_success",
		"Whether the configuration could be read. Absent when only a status is given.")
	quorate = pacemakerCatalog.Gauge("outrigger_pacemaker_quorate",
		"Whether this partition has a coordinator and quorum. Absent when the status does not say.")
	coordinator = pacemakerCatalog.Gauge("outrigger_pacemaker_coordinator",
		"1 for the node that this partition takes for its coordinator (DC).", "node")
	option = pacemakerCatalog.Gauge("outrigger_pacemaker_option_enabled",
		"Whether a cluster option is on: fencing, maintenance_mode, stop_all_resources or symmetric_cluster. Absent when the status does not say.", "option")
	members = pacemakerCatalog.Gauge("outrigger_pacemaker_members",
		"Configured full cluster nodes, online or not.")
	membersExpected = pacemakerCatalog.Gauge("outrigger_pacemaker_members_expected",
		"The number of members that the profile expects. Absent in the generic profile.")
	nodeInfo = pacemakerCatalog.Gauge("outrigger_pacemaker_node_info",
		"Always 1. The type is member, remote, guest, ping or unknown.", "node", "type")
	nodeStatus = pacemakerCatalog.Gauge("outrigger_pacemaker_node_status",
		"0 or 1 for each of online, standby, standby_onfail, maintenance, pending, unclean, shutdown, expected_up, and for a remote or guest node disabled.",
		"node", "status")
	nodeHealth = pacemakerCatalog.Gauge("outrigger_pacemaker_node_health",
		"0 or 1 for each of green, yellow and red. Always green with no node-health-strategy, and absent before Pacemaker 2.1.3.", "node", "health")
	nodeAttribute = pacemakerCatalog.Gauge("outrigger_pacemaker_node_attribute",
		"The value of a node attribute that is a number or a boolean.", "node", "attribute")
	nodeAttributeInfo = pacemakerCatalog.Gauge("outrigger_pacemaker_node_attribute_info",
		"1 for a node attribute that is text. The value label is empty unless --pacemaker.attribute-label names the attribute.", "node", "attribute", "value")
	etcdMark = pacemakerCatalog.Gauge("outrigger_pacemaker_etcd_mark",
		"1 while the etcd agent has marked a node as learner, standalone or force_new_cluster.", "node", "mark")
	etcdHeartbeat = pacemakerCatalog.Gauge("outrigger_pacemaker_etcd_heartbeat_age_seconds",
		"How long ago the etcd agent last found its container alive on this node. Absent unless its file can be seen, and etcd is monitored here.", "resource", "node")
	ticketStatus = pacemakerCatalog.Gauge("outrigger_pacemaker_ticket_status",
		"0 or 1 for each of granted and standby.", "ticket", "status")
)

// PacemakerOptions is what the user may choose.
type PacemakerOptions struct {
	Profile pacemaker.Profile
	// AttributeLabels names the text attributes whose values are few enough to be labels.
	AttributeLabels []string
	Accepted        audit.Accepted
	// NodeLocal, if set, matches the resources, or their parents, that are meant to stop with their node.
	NodeLocal *regexp.Regexp
}

// Pacemaker states the facts of one reading.
func Pacemaker(c pacemaker.Cluster, opts PacemakerOptions) metric.Metrics {
	var out metric.Set
	profile := opts.Profile.Resolve(c.Status)
	putSummary(&out, c, profile)
	var names []string
	for _, node := range c.Nodes {
		putNode(&out, node, opts)
		names = append(names, node.Name)
	}
	putAliases(&out, PacemakerName, names)
	putResources(&out, c)
	putFailures(&out, c.Status)
	putFencing(&out, c)
	services := c.Services(opts.NodeLocal)
	putServiceStates(&out, c.Status, services)
	putServiceTimes(&out, c, services)
	putProblems(&out, c, profile, services, opts.Accepted.VoteOnlyNodes)
	if profile == pacemaker.TwoNode {
		out.Put(membersExpected, 2)
		putEtcdMarks(&out, c)
	}
	if h := c.EtcdHeartbeat; h != nil {
		out.Put(etcdHeartbeat, h.Age.Seconds(), h.Resource, h.Node)
	}
	for _, t := range c.Tickets {
		out.PutBool(ticketStatus, t.Granted, t.ID, "granted")
		out.PutBool(ticketStatus, t.Standby, t.ID, "standby")
	}
	return out.Metrics()
}

func putSummary(out *metric.Set, c pacemaker.Cluster, profile pacemaker.Profile) {
	out.Put(pacemakerInfo, 1, string(profile), c.Options.NoQuorumPolicy)
	out.PutTime(statusTime, c.Updated)
	out.PutTime(configChanged, c.ConfigChanged)
	out.Put(members, float64(len(c.Members())))
	if c.Config != nil || c.ConfigErr != nil {
		out.PutBool(configSuccess, c.ConfigErr == nil)
	}
	if c.Quorate != nil {
		out.PutBool(quorate, *c.Quorate)
	}
	if c.Coordinator != "" {
		out.Put(coordinator, 1, c.Coordinator)
	}
	for name, enabled := range map[string]*bool{
		"fencing": c.Options.FencingEnabled, "maintenance_mode": c.Options.Maintenance,
		"stop_all_resources": c.Options.StopAllResources, "symmetric_cluster": c.Options.Symmetric,
	} {
		if enabled != nil {
			out.PutBool(option, *enabled, name)
		}
	}
}

func putNode(out *metric.Set, n pacemaker.Node, opts PacemakerOptions) {
	out.Put(nodeInfo, 1, n.Name, string(n.Type))
	for status, holds := range map[string]bool{
		"online": n.Online, "standby": n.Standby, "standby_onfail": n.StandbyOnFail, "maintenance": n.Maintenance,
		"pending": n.Pending, "unclean": n.Unclean, "shutdown": n.Shutdown, "expected_up": n.ExpectedUp,
	} {
		out.PutBool(nodeStatus, holds, n.Name, status)
	}
	if n.Type == pacemaker.Remote || n.Type == pacemaker.Guest {
		out.PutBool(nodeStatus, n.Disabled, n.Name, "disabled")
	}
	if n.Health != "" {
		for _, health := range []pacemaker.Health{pacemaker.Green, pacemaker.Yellow, pacemaker.Red} {
			out.PutBool(nodeHealth, n.Health == health, n.Name, string(health))
		}
	}
	for name, text := range n.Attributes {
		switch value, numeric := attributeValue(text); {
		case pacemaker.SecretName.MatchString(name):
		case slices.Contains(opts.AttributeLabels, name):
			out.Put(nodeAttributeInfo, 1, n.Name, name, text)
		case numeric:
			out.Put(nodeAttribute, value, n.Name, name)
		default:
			out.Put(nodeAttributeInfo, 1, n.Name, name, "")
		}
	}
}

func attributeValue(text string) (float64, bool) {
	// ParseFloat reads Pacemaker's INFINITY too.
	if value, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(value) {
		return value, true
	}
	if pacemaker.IsTrue(text) {
		return 1, true
	}
	return 0, pacemaker.IsFalse(text)
}

func putEtcdMarks(out *metric.Set, c pacemaker.Cluster) {
	for _, n := range c.Nodes {
		if n.Attributes[pacemaker.EtcdForcedAttribute] != "" {
			out.Put(etcdMark, 1, n.Name, "force_new_cluster")
		}
	}
	if c.Config == nil {
		return
	}
	for mark, node := range map[string]string{"learner": c.Config.EtcdLearner, "standalone": c.Config.EtcdStandalone} {
		if node != "" {
			out.Put(etcdMark, 1, node, mark)
		}
	}
}
