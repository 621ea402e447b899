package bench

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const trials, batchSize = 300, 1000

var otherRemediator = flag.String("remediator", "", "Path of another release's remediator, to time in place of this one.")

const auditRemediator = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - {level: Metadata, users: [remediator], verbs: [create, patch]}
`

// The rule Limited has the default budget. The others have the largest that is allowed.
const remediatorConfig = `
cordon: {budget: {max: 1000, window: 1h}}
jobs:
  - name: limited
    alert: Limited
    nodeLabel: node
    template: &template
      spec: {template: {spec: {containers: [{name: repair, image: registry.example.com/repair}]}}}
  - {name: unlimited, alert: Unlimited, nodeLabel: node, template: *template, budget: {max: 1000, window: 1h}}
`

// webhookSite is a single-node cluster with an acting remediator.
type webhookSite struct {
	*stack.Cluster
	remediator *stack.Server
	pools      *stack.MachineConfig
}

const singleNode = "node-0"

func startWebhookSite(b *testing.B, args ...string) webhookSite {
	// Unlike in the tests, etcd waits for the disk.
	c := stack.StartCluster(b, stack.ClusterOptions{Etcd: installPeer(b, "etcd3.7"), EtcdArgs: []string{"--unsafe-no-fsync=false"}, AuditPolicy: auditRemediator})
	c.AddNode(singleNode, stack.ControlPlane)
	c.SetTopology(nodes.SingleReplica)
	site := webhookSite{Cluster: c, pools: c.MachineConfig()}
	site.remediator = stack.StartRemediator(b, stack.RemediatorOptions{
		Kubeconfig: c.UserKubeconfig("remediator", stack.Admins), Config: remediatorConfig, Act: []string{"cordon", "job"}, Args: args,
		Path: *otherRemediator,
	})
	return site
}

// BenchmarkWebhook times the remediator against a real API server.
func BenchmarkWebhook(b *testing.B) {
	installTools(b, "kubernetes")
	heading("Webhook")
	b.Run("Cordon", func(b *testing.B) {
		site := startWebhookSite(b)
		sent := site.updates(b, func() time.Time {
			site.pools.Assign(singleNode)
			return site.notify(b, stack.Firing("OutriggerSingleNodeRebootPending", stack.Labels{"node": singleNode}))
		})
		site.reportWrites(b, "alert until the node is cordoned", sent, "nodes", 50*time.Millisecond)
	})
	b.Run("WatchedCordon", func(b *testing.B) {
		site := startWebhookSite(b, "--cordon.watch")
		annotated := site.updates(b, func() time.Time {
			// The time of the annotation's own request counts too.
			patch := fmt.Sprintf(`{"metadata": {"annotations": {"%sdesiredConfig": "next-%d"}}}`, stack.MachineConfigPrefix, time.Now().UnixNano())
			began := time.Now()
			site.PatchNode(singleNode, "machine-config-controller", patch)
			return began
		})
		site.reportWrites(b, "annotation until the node is cordoned", annotated, "nodes", 100*time.Millisecond)
	})
	b.Run("Job", func(b *testing.B) {
		site := startWebhookSite(b)
		var sent []time.Time
		for _, alert := range jobAlerts("Unlimited", trials) {
			sent = append(sent, site.notify(b, alert))
			time.Sleep(100 * time.Millisecond)
		}
		site.reportWrites(b, "alert until its Job is created", sent, "jobs", 50*time.Millisecond)
	})
	b.Run("Batch", func(b *testing.B) {
		site := startWebhookSite(b)
		limit("1,000 alerts answered, default budget", time.Since(site.notify(b, jobAlerts("Limited", batchSize)...)), 5*time.Second)
		site.wantDecisions(b, "JobCreated", 3)

		strangers := jobAlerts("Limited", batchSize)
		for i, alert := range strangers {
			alert.Labels["node"] = nodeName(i)
		}
		limit("1,000 alerts answered, each about another node", time.Since(site.notify(b, strangers...)), 5*time.Second)
		site.wantDecisions(b, "NodeNotFound", batchSize)
	})
	b.Run("BatchOfJobs", func(b *testing.B) {
		site := startWebhookSite(b)
		alerts, began := jobAlerts("Unlimited", batchSize), time.Now()
		var answers []time.Duration
		// Alertmanager sends a batch again after a 503.
		stack.EventuallyWithin(b, 5*time.Minute, "the whole batch is taken", func() error {
			sent := time.Now()
			status, err := site.remediator.Notify(alerts...)
			stack.Must(b, err)
			if answers = append(answers, time.Since(sent)); status != http.StatusOK {
				return fmt.Errorf("status %d", status)
			}
			return nil
		})
		limit("1,000 alerts answered, each allowed a Job", slices.Max(answers), 5*time.Second)
		detail("deliveries until 200 OK", len(answers))
		limit("1,000 alerts until each has its Job", time.Since(began), 10*time.Second)
		site.wantDecisions(b, "JobCreated", batchSize)
	})
}

// updates takes the node through many updates, and returns the times that begin gives.
func (s webhookSite) updates(b *testing.B, begin func() time.Time) (began []time.Time) {
	for range trials {
		s.pools.Render("master")
		began = append(began, begin())
		stack.Eventually(b, "the node is cordoned", s.Cordoned(singleNode, true))
		s.pools.Done(singleNode)
		stack.Eventually(b, "the cordon is lifted", s.Cordoned(singleNode, false))
	}
	return began
}

func jobAlerts(name string, count int) []stack.Alert {
	alerts := make([]stack.Alert, count)
	for i := range alerts {
		alerts[i] = stack.Firing(name, stack.Labels{"node": singleNode, "resource": strconv.Itoa(i), "severity": "critical"})
	}
	return alerts
}

// notify returns when the request began.
func (s webhookSite) notify(b *testing.B, alerts ...stack.Alert) time.Time {
	b.Helper()
	began := time.Now()
	if status, err := s.remediator.Notify(alerts...); status != http.StatusOK {
		b.Fatalf("the webhook answered %d: %v", status, err)
	}
	return began
}

func (s webhookSite) wantDecisions(b *testing.B, reason string, count float64) {
	b.Helper()
	stack.Eventually(b, "each alert has its outcome", s.remediator.Shows("outrigger_remediator_decisions_total", stack.Labels{"reason": reason}, count))
}

// reportWrites times each alert to the end of the first write to the resource after it, by the API server's audit log.
func (s webhookSite) reportWrites(b *testing.B, work string, sent []time.Time, resource string, target time.Duration) {
	audit := s.Audit()
	var delays []time.Duration
	for i, began := range sent {
		first := slices.IndexFunc(audit, func(e stack.AuditEvent) bool {
			return e.ObjectRef.Resource == resource && e.Succeeded() && e.RequestReceivedTimestamp.After(began)
		})
		if first < 0 || i+1 < len(sent) && audit[first].RequestReceivedTimestamp.After(sent[i+1]) {
			b.Fatalf("alert %d led to no write", i)
		}
		delays = append(delays, audit[first].StageTimestamp.Sub(began))
	}
	limit(work+", p99", quantile(delays, 0.99), target)
	detail("median", median(delays))
}
