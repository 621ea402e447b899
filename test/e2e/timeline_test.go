package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/exporter/timeline"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/test/stack"
)

func TestFencingWhileTheAPIServerIsDownLeavesOneEvent(t *testing.T) {
	t.Parallel()
	lab, c := stack.StartLab(t), stack.StartCluster(t, stack.ClusterOptions{})
	start := func(args ...string) *stack.Server {
		return stack.StartExporter(t, append(args, "--kubeconfig="+c.Kubeconfig, "--pacemaker.timeline", "--pacemaker.timeout=1m")...)
	}
	throughPCS := strings.Replace(lab.ExporterArgs(stack.Master1)[0], "crm_mon --one-shot --inactive --output-as=xml", "pcs status xml", 1)
	survivor, victim := start(lab.ExporterArgs(stack.Master0)...), start(throughPCS)
	stack.Eventually(t, "pcs gives the status and the configuration", stack.All(
		victim.Shows("outrigger_pacemaker_resource_running", stack.Labels{"resource": "etcd"}, 2),
		victim.Shows("outrigger_pacemaker_config_success", nil, 1),
		timelineDelivered(survivor, "PacemakerResourceStarted"), timelineDelivered(victim, "PacemakerResourceStarted")))

	c.APIServer.Kill()
	victim.Kill()
	lab.Kill(stack.Master1)
	fenced := stack.Labels{"target": stack.Master1, "status": "success"}
	stack.Eventually(t, "the survivor reports the fencing with no API server", survivor.Shows("outrigger_pacemaker_fence_events", fenced, 1))
	lab.Boot(stack.Master1)
	rebooted := start(throughPCS)
	stack.Eventually(t, "the rebooted node knows of its fencing", rebooted.Shows("outrigger_pacemaker_fence_events", fenced, 1))
	c.APIServer.Start()
	stack.Eventually(t, "both exporters have caught up",
		stack.All(timelineDelivered(survivor, "PacemakerNodeHealthy"), timelineDelivered(rebooted, "PacemakerNodeFenced")))

	events, err := kube.List(t.Context(), c.Events(timeline.Namespace), kube.Query[*corev1.Event]{Labels: "outrigger.local/timeline"})
	stack.Must(t, err)
	fencedAt, err := survivor.Sum("outrigger_pacemaker_last_fence_timestamp_seconds", fenced)
	stack.Must(t, err)
	var story []string
	for _, e := range events {
		if strings.HasPrefix(e.Reason, "PacemakerNode") {
			story = append(story, e.InvolvedObject.Name+" "+e.Reason)
		}
		if e.Reason == "PacemakerNodeFenced" && e.FirstTimestamp.Unix() != int64(fencedAt) {
			t.Errorf("the Event says %v, and Pacemaker %v", e.FirstTimestamp.Unix(), fencedAt)
		}
	}
	slices.Sort(story)
	if want := []string{"master-1 PacemakerNodeFenced", "master-1 PacemakerNodeHealthy", "master-1 PacemakerNodeUnhealthy"}; !slices.Equal(story, want) {
		t.Errorf("got %q, want %q", story, want)
	}
	c.AddNode(stack.Master1)
	if described := c.Kubectl("describe", "node", stack.Master1); !strings.Contains(described, "PacemakerNodeFenced") {
		t.Errorf("the node's description lacks the fencing:\n%s", described)
	}
}

// timelineDelivered holds once the exporter has logged an entry of that reason, and the API server has every entry that it logged.
func timelineDelivered(exporter *stack.Server, reason string) stack.Check {
	return func() error {
		posted, err := exporter.Sum("outrigger_timeline_entries_total", stack.Labels{"result": "posted"})
		duplicates, _ := exporter.Sum("outrigger_timeline_entries_total", stack.Labels{"result": "already_posted"})
		log := exporter.Log()
		if logged := strings.Count(log, "msg=Timeline"); err == nil && (!strings.Contains(log, reason) || int(posted+duplicates) < logged) {
			return fmt.Errorf("%v of %d entries are delivered, or none is a %s", posted+duplicates, logged, reason)
		}
		return err
	}
}
