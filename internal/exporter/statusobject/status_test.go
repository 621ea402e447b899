package statusobject

import (
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/samples"
)

// describe has a line for the cluster and each node, resource and agent that has a condition to which keep applies.
func describe(s clusterStatus, keep func(metav1.Condition) bool) []string {
	var lines []string
	add := func(owner string, conditions []metav1.Condition) {
		line := owner
		for _, c := range conditions {
			if keep(c) {
				line += " " + c.Reason
			}
		}
		if line != owner {
			lines = append(lines, line)
		}
	}
	add("cluster", s.Conditions)
	for _, n := range *s.Nodes {
		add(n.NodeName, n.Conditions)
		for _, r := range n.Resources {
			add(n.NodeName+"/"+string(r.Name), r.Conditions)
		}
		for _, a := range n.FencingAgents {
			add(n.NodeName+"/"+a.Name, a.Conditions)
		}
	}
	return lines
}

func isFalse(c metav1.Condition) bool { return c.Status == metav1.ConditionFalse }

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func TestFalseConditions(t *testing.T) {
	const unhealthy, stopped = "cluster ClusterUnhealthy", " ResourceUnhealthy Inactive Stopped"
	healthy := builder{Cluster: samples.Capture(t, "healthy.xml")}.build()
	for file, want := range map[string][]string{
		"healthy.xml":                       nil,
		"etcd-monitor-failed-recovered.xml": nil,
		"etcd-start-failed-infinity.xml":    {unhealthy, "master-1 NodeUnhealthy", "master-1/Etcd" + stopped},
		"node-standby.xml":                  {unhealthy, "master-1 NodeUnhealthy Standby", "master-1/Kubelet" + stopped, "master-1/Etcd" + stopped},
		"etcd-unmanaged.xml": {
			unhealthy, "master-0 NodeUnhealthy", "master-0/Etcd ResourceUnhealthy Unmanaged", "master-1 NodeUnhealthy", "master-1/Etcd ResourceUnhealthy Unmanaged",
		},
		"stonith-disabled.xml": {unhealthy, "master-0 NodeUnhealthy FencingUnavailable FencingUnhealthy", "master-1 NodeUnhealthy FencingUnavailable FencingUnhealthy"},
		"fence-device-disabled.xml": {
			unhealthy, "master-1 NodeUnhealthy FencingUnavailable FencingUnhealthy", "master-1/master-1_redfish ResourceUnhealthy Disabled Inactive Stopped",
		},
		// Pacemaker still lists the dead node's resources as started.
		"fencing-pending.xml": {
			unhealthy, "master-1 NodeUnhealthy Offline Unclean FencingUnhealthy",
			"master-1/Kubelet" + stopped, "master-1/Etcd" + stopped, "master-1/master-1_redfish" + stopped,
		},
	} {
		expect(t, file, describe(builder{Cluster: samples.Capture(t, file), previous: healthy}.build(), isFalse), want...)
	}
	for want, c := range map[string]pacemaker.Cluster{
		unhealthy:                        samples.Capture(t, "healthy.xml", `with_quorum="true"`, `with_quorum="false"`),
		unhealthy + " InMaintenance":     samples.Capture(t, "cluster-maintenance.xml"),
		unhealthy + " ExcessiveNodes":    samples.Capture(t, "healthy.xml", "<nodes>", `<nodes><node name="third" type="member"/>`),
		unhealthy + " InsufficientNodes": samples.Capture(t, "healthy.xml", `<node name="master-1" id="2" online`, `<gone online`),
	} {
		expect(t, "the cluster", describe(builder{Cluster: c}.build(), isFalse)[:1], want)
	}
}

func TestUnknownFenceTargetsAreNoFaultAndNoProof(t *testing.T) {
	untargeted := samples.Capture(t, "healthy.xml", "master-1_redfish", "bmc")
	first := builder{Cluster: untargeted, now: time.Unix(1, 0)}.build()
	expect(t, "not True", describe(builder{Cluster: untargeted, previous: first, now: time.Unix(2, 0)}.build(), func(c metav1.Condition) bool {
		return c.Status != metav1.ConditionTrue || c.LastTransitionTime.Unix() != 1
	}), "master-1 FenceTargetsUnknown FenceTargetsUnknown")
}

func TestTransitionTimesMoveOnlyOnATransition(t *testing.T) {
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	status := builder{Cluster: samples.Capture(t, "healthy.xml"), now: start}.build()
	for step, c := range []struct {
		file string
		want []string
	}{
		{"healthy.from-master-1.xml", nil},
		{"etcd-start-failed-infinity.xml", []string{"cluster ClusterUnhealthy", "master-1 NodeUnhealthy", "master-1/Etcd ResourceUnhealthy Inactive Stopped"}},
		{"etcd-start-failed-infinity.xml", nil},
		{"rejoined.xml", []string{"cluster ClusterHealthy", "master-1 NodeHealthy", "master-1/Etcd ResourceHealthy Active Started"}},
	} {
		now := start.Add(time.Duration(step+1) * time.Minute)
		status = builder{Cluster: samples.Capture(t, c.file), previous: status, now: now}.build()
		expect(t, c.file, describe(status, func(c metav1.Condition) bool { return c.LastTransitionTime.Time.Equal(now) }), c.want...)
	}
}

func TestAddresses(t *testing.T) {
	listed := func(b builder) (lines []string) {
		for _, n := range *b.build().Nodes {
			lines = append(lines, fmt.Sprint(n.NodeName, n.Addresses))
		}
		return lines
	}
	const first = "master-0[{InternalIP 192.0.2.10}]"
	offline := samples.Capture(t, "fenced-offline.xml")
	expect(t, "none known", listed(builder{Cluster: offline}), first)
	expect(t, "remembered", listed(builder{Cluster: offline, previous: builder{Cluster: samples.Capture(t, "healthy.xml")}.build()}), first, "master-1[{InternalIP 192.0.2.11}]")
	expect(t, "from the Node", listed(builder{Cluster: offline, nodes: map[string]kubernetesNode{
		"master-0": {addresses: []string{"192.0.2.10"}}, "master-1": {addresses: []string{"127.0.0.1", "fe80::1", "host", "2001:DB8:0::1"}},
	}}), first, "master-1[{InternalIP 2001:db8::1}]")
	expect(t, "a name that the CRD refuses", listed(builder{Cluster: samples.Capture(t, "healthy.xml", "master-1", "master_1")}), first)
}
