// Package statusobject keeps OpenShift's PacemakerCluster object current.
package statusobject

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Versions v1 and v1alpha1 have the same shape.
type (
	clusterStatus  = etcdv1alpha1.PacemakerClusterStatus
	nodeStatus     = etcdv1alpha1.PacemakerClusterNodeStatus
	resourceStatus = etcdv1alpha1.PacemakerClusterResourceStatus
	agentStatus    = etcdv1alpha1.PacemakerClusterFencingAgentStatus
)

// The CRD's limits.
const (
	maxNodes     = 5
	maxAddresses = 8
	maxAgents    = 8
)

// check is one condition. True is good, and its reason is then the type unless given.
type check struct {
	kind      string
	holds     bool
	good, bad string
}

// targetsUnknown is for a node that only a device with unknown targets might fence. As in the rules, that is neither fault nor proof.
const targetsUnknown = "FenceTargetsUnknown"

func noneFails(checks []check) bool {
	return !slices.ContainsFunc(checks, func(c check) bool { return !c.holds && c.bad != targetsUnknown })
}

// kubernetesNode is a member's name as Kubernetes spells it, and its InternalIPs.
type kubernetesNode struct {
	name      string
	addresses []string
}

// builder makes a status from one reading and the status before it.
type builder struct {
	pacemaker.Cluster
	previous clusterStatus
	// nodes is by Pacemaker's name.
	nodes map[string]kubernetesNode
	now   time.Time
	// needsAgent is set for v1alpha1, which refuses a node without a fencing agent.
	needsAgent bool
}

func (b builder) conditions(previous []metav1.Condition, checks ...check) []metav1.Condition {
	var conditions []metav1.Condition
	for _, c := range checks {
		next := metav1.Condition{Type: c.kind, Status: metav1.ConditionFalse, Reason: c.bad, LastTransitionTime: metav1.NewTime(b.now)}
		if c.holds {
			next.Status, next.Reason = metav1.ConditionTrue, cmp.Or(c.good, c.kind)
		} else if c.bad == targetsUnknown {
			next.Status = metav1.ConditionUnknown
		}
		if old := meta.FindStatusCondition(previous, c.kind); old != nil && old.Status == next.Status {
			next.LastTransitionTime = old.LastTransitionTime
		}
		conditions = append(conditions, next)
	}
	return conditions
}

func (b builder) inMaintenance() bool { return b.Options.Maintenance != nil && *b.Options.Maintenance }

func (b builder) build() clusterStatus {
	members, devices := b.Members(), b.FenceDevices()
	nodes := []nodeStatus{}
	// OpenShift's own collector leaves quorum out of Healthy. A cluster without it is not healthy.
	healthy := b.Quorate == nil || *b.Quorate
	// Nor is one with a fault in a service that the object has no place for.
	healthy = healthy && !collectors.HasUnhealthyService(b.Cluster, pacemaker.TwoNode)
	for _, member := range members {
		node := b.node(member, b.FencingOf(member, devices))
		healthy = healthy && meta.IsStatusConditionTrue(node.Conditions, "Healthy")
		// The CRD would refuse the whole status for one such node.
		if len(node.Addresses) > 0 && len(nodes) < maxNodes && len(validation.IsDNS1123Subdomain(node.NodeName)) == 0 {
			nodes = append(nodes, node)
		}
	}
	count := check{"NodeCountAsExpected", len(members) == 2, "AsExpected", "InsufficientNodes"}
	if len(members) > 2 {
		count.bad = "ExcessiveNodes"
	}
	return clusterStatus{
		LastUpdated: metav1.NewTime(b.now),
		Nodes:       &nodes,
		Conditions: b.conditions(b.previous.Conditions,
			check{"Healthy", healthy && count.holds && !b.inMaintenance(), "ClusterHealthy", "ClusterUnhealthy"},
			check{"InService", !b.inMaintenance(), "", "InMaintenance"},
			count),
	}
}

func (b builder) node(n pacemaker.Node, fencing pacemaker.Fencing) nodeStatus {
	out := nodeStatus{NodeName: cmp.Or(b.nodes[n.Name].name, strings.ToLower(n.Name))}
	var previous nodeStatus
	if b.previous.Nodes != nil {
		previous = find(*b.previous.Nodes, func(p nodeStatus) bool { return p.NodeName == out.NodeName })
	}
	out.Addresses = b.nodeAddresses(n, previous)

	resourcesHealthy := true
	for _, required := range []struct {
		name  etcdv1alpha1.PacemakerClusterResourceName
		agent string
	}{{"Kubelet", pacemaker.KubeletAgent}, {"Etcd", pacemaker.EtcdAgent}} {
		old := find(previous.Resources, func(r resourceStatus) bool { return r.Name == required.name })
		instance := b.instanceOn(n, required.agent)
		checks := b.resourceChecks(instance, required.agent == pacemaker.EtcdAgent && b.heartbeatStopped(n, instance, old))
		resourcesHealthy = resourcesHealthy && noneFails(checks)
		out.Resources = append(out.Resources, resourceStatus{Name: required.name, Conditions: b.conditions(old.Conditions, checks...)})
	}

	var agentsHealthy bool
	out.FencingAgents, agentsHealthy = b.agents(fencing.Devices, previous)
	enabled := b.Options.FencingEnabled == nil || *b.Options.FencingEnabled
	available := check{"FencingAvailable", enabled && fencing.Available(), "", "FencingUnavailable"}
	fencingHealthy := check{"FencingHealthy", available.holds && agentsHealthy, "", "FencingUnhealthy"}
	if enabled && !available.holds && fencing.Untargeted {
		available.bad, fencingHealthy.bad = targetsUnknown, targetsUnknown
	}
	checks := []check{
		{"Online", n.Online, "", "Offline"},
		{"InService", !n.Maintenance, "", "InMaintenance"},
		{"Active", !n.Standby && !n.StandbyOnFail, "", "Standby"},
		{"Ready", !n.Pending && (!n.Shutdown || !n.Online), "", "Pending"},
		{"Clean", !n.Unclean, "", "Unclean"},
		{"Member", n.Type == pacemaker.Member, "", "NotMember"},
		available,
	}
	healthy := check{"Healthy", noneFails(checks) && resourcesHealthy, "NodeHealthy", "NodeUnhealthy"}
	out.Conditions = b.conditions(previous.Conditions, slices.Concat([]check{healthy}, checks, []check{fencingHealthy})...)
	return out
}

// instanceOn returns the agent's instance on the node, else one that is nowhere and so could be this node's.
func (b builder) instanceOn(n pacemaker.Node, agent string) pacemaker.Instance {
	var unplaced pacemaker.Instance
	for _, i := range b.Instances {
		switch {
		case i.Agent.Type() != agent:
		case slices.Contains(i.Nodes, n.Name):
			i.Nodes = []string{n.Name}
			return i
		case len(i.Nodes) == 0:
			unplaced = i
		}
	}
	return unplaced
}

const noHeartbeat = "HeartbeatStopped"

// heartbeatStopped can be seen only on the node itself. So its peer, which writes the object too, keeps what that node last said.
func (b builder) heartbeatStopped(n pacemaker.Node, etcd pacemaker.Instance, previous resourceStatus) bool {
	if h := b.EtcdHeartbeat; h != nil && h.Node == n.Name {
		return h.Stopped()
	}
	said := meta.FindStatusCondition(previous.Conditions, "Operational")
	return said != nil && said.Reason == noHeartbeat && etcd.Role == pacemaker.Started && len(b.RunningOn(etcd)) > 0
}

func (b builder) resourceChecks(i pacemaker.Instance, heartbeatStopped bool) []check {
	configured, running := i.Resource != "", len(b.RunningOn(i)) > 0
	operational := check{"Operational", configured && !i.Failed, "", "Failed"}
	if heartbeatStopped {
		operational.holds, operational.bad = false, noHeartbeat
	}
	checks := []check{
		{"InService", !i.Maintenance && !b.inMaintenance(), "", "InMaintenance"},
		{"Managed", i.Managed, "", "Unmanaged"},
		{"Enabled", configured && !i.Disabled, "", "Disabled"},
		operational,
		{"Active", running, "", "Inactive"},
		{"Started", running && i.Role == pacemaker.Started, "", "Stopped"},
		{"Schedulable", configured && !i.Blocked, "", "Unschedulable"},
	}
	return append([]check{{"Healthy", noneFails(checks), "ResourceHealthy", "ResourceUnhealthy"}}, checks...)
}

var notInAgentName = regexp.MustCompile(`[^a-zA-Z0-9._-]`)

func (b builder) agents(devices []pacemaker.FenceDevice, previous nodeStatus) (agents []agentStatus, healthy bool) {
	if len(devices) == 0 && b.needsAgent {
		devices = []pacemaker.FenceDevice{{ID: "none", Instances: []pacemaker.Instance{{}}}}
	}
	healthy = true
	for _, d := range devices {
		agent := agentStatus{Name: notInAgentName.ReplaceAllString(d.ID, "-"), Method: etcdv1alpha1.FencingMethodRedfish}
		if strings.Contains(d.Agent.Type(), "ipmi") || strings.Contains(d.ID[strings.LastIndexByte(d.ID, '_')+1:], "ipmi") {
			agent.Method = etcdv1alpha1.FencingMethodIPMI
		}
		best := slices.MaxFunc(d.Instances, func(x, y pacemaker.Instance) int { return len(b.RunningOn(x)) - len(b.RunningOn(y)) })
		checks := b.resourceChecks(best, false)
		old := find(previous.FencingAgents, func(a agentStatus) bool { return a.Name == agent.Name })
		agent.Conditions, healthy = b.conditions(old.Conditions, checks...), healthy && noneFails(checks)
		agents = append(agents, agent)
	}
	return agents[:min(len(agents), maxAgents)], healthy
}

// nodeAddresses falls back on the last known ones, because Pacemaker prints no attributes for an offline node.
func (b builder) nodeAddresses(n pacemaker.Node, previous nodeStatus) []etcdv1alpha1.PacemakerNodeAddress {
	var addresses []etcdv1alpha1.PacemakerNodeAddress
	for _, text := range append([]string{n.Attributes["node_ip"]}, b.nodes[n.Name].addresses...) {
		if ip, err := netip.ParseAddr(text); err == nil && ip.IsGlobalUnicast() {
			address := etcdv1alpha1.PacemakerNodeAddress{Type: etcdv1alpha1.PacemakerNodeInternalIP, Address: ip.Unmap().WithZone("").String()}
			if !slices.Contains(addresses, address) {
				addresses = append(addresses, address)
			}
		}
	}
	if len(addresses) == 0 {
		return previous.Addresses
	}
	return addresses[:min(len(addresses), maxAddresses)]
}

// find returns the first match, or the zero value.
func find[T any](items []T, matches func(T) bool) (found T) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return found
}
