package bench

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/test/stack"
)

const trials, batchSize = 300, 1000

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

func startWebhookSite(b *testing.B) webhookSite {
	// Unlike in the tests, etcd waits for the disk.
	c := stack.StartCluster(b, stack.ClusterOptions{Etcd: installPeer(b, "etcd"), EtcdArgs: []string{"--unsafe-no-fsync=false"}, AuditPolicy: auditRemediator})
	c.AddNode(singleNode, stack.ControlPlane)
	c.SetTopology(cluster.SingleReplica)
	site := webhookSite{Cluster: c, pools: c.MachineConfig()}
	site.remediator = stack.StartRemediator(b, stack.RemediatorOptions{
		Kubeconfig: c.UserKubeconfig("remediator", stack.Admins), Config: remediatorConfig, Act: []string{"cordon", "job"},
	})
	return site
}

// BenchmarkWebhook times the remediator against a real API server.
func BenchmarkWebhook(b *testing.B) {
	installTools(b, "kubernetes")
	heading("Webhook")
	b.Run("Cordon", func(b *testing.B) {
		site := startWebhookSite(b)
		var sent []time.Time
		for range trials {
			site.pools.Render("master")
			site.pools.Assign(singleNode)
			sent = append(sent, site.notify(b, stack.Firing("OutriggerSingleNodeRebootPending", stack.Labels{"node": singleNode})))
			if !site.Node(singleNode).Spec.Unschedulable {
				b.Fatal("the node was not cordoned")
			}
			site.pools.Done(singleNode)
			stack.Eventually(b, "the cordon is lifted", func() error {
				if site.Node(singleNode).Spec.Unschedulable {
					return fmt.Errorf("%s is unschedulable", singleNode)
				}
				return nil
			})
		}
		site.reportWrites(b, "alert until the node is cordoned", sent, "nodes")
	})
	b.Run("Job", func(b *testing.B) {
		site := startWebhookSite(b)
		var sent []time.Time
		for _, alert := range jobAlerts("Unlimited", trials) {
			sent = append(sent, site.notify(b, alert))
			time.Sleep(100 * time.Millisecond)
		}
		site.reportWrites(b, "alert until its Job is created", sent, "jobs")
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
		detail("time until 200 OK", time.Since(began))
		site.wantDecisions(b, "JobCreated", batchSize)
	})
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
func (s webhookSite) reportWrites(b *testing.B, work string, sent []time.Time, resource string) {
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
	limit(work+", p99", quantile(delays, 0.99), 50*time.Millisecond)
	detail("median", median(delays))
}
