package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/outrigger/outrigger/remediator/plan"
	"github.com/outrigger/outrigger/test/stack"
)

const floodSenders, floodBodyBytes = 16, 4 << 20

// largestBody repeats an alert until one more would be over the limit.
func largestBody(alert func(i int) string) string {
	const start, end = `{"version": "4", "alerts": [`, `]}`
	var alerts []string
	for size := len(start + end); ; {
		next := alert(len(alerts))
		if size += len(next) + 1; size > floodBodyBytes {
			return start + strings.Join(alerts, ",") + end
		}
		alerts = append(alerts, next)
	}
}

func floodAlert(name, labels string) string {
	return fmt.Sprintf(`{"status":"firing","startsAt":%q,"labels":{"alertname":%q,"node":%q,%s}}`, time.Now().Format(time.RFC3339), name, singleNode, labels)
}

func shortLabels(count int) string {
	labels := make([]string, count)
	for i := range labels {
		labels[i] = `"` + strconv.FormatInt(int64(i), 36) + `":"x"`
	}
	return strings.Join(labels, ",")
}

// BenchmarkWebhookFlood has as many senders as are admitted each deliver the largest body three times.
func BenchmarkWebhookFlood(b *testing.B) {
	installTools(b, "kubernetes")
	heading("Flood")
	for name, alert := range map[string]func(int) string{
		"Usual":       func(i int) string { return floodAlert("Limited", fmt.Sprintf(`"resource":"%d"`, i)) },
		"Jobs":        func(i int) string { return floodAlert("Unlimited", fmt.Sprintf(`"resource":"%0200d"`, i)) },
		"Empty":       func(int) string { return `{"status":"firing"}` },
		"ManyLabels":  func(int) string { return floodAlert("Limited", shortLabels(6000)) },
		"LongLabels":  func(i int) string { return floodAlert("Limited", fmt.Sprintf(`"resource":"%07000d"`, i)) },
		"OneHugeOnly": func(int) string { return floodAlert("Limited", shortLabels(370_000)) },
	} {
		b.Run(name, func(b *testing.B) { flood(b, name, startWebhookSite(b).remediator, largestBody(alert)) })
	}
	b.Run("Forecast", func(b *testing.B) {
		c := stack.StartCluster(b, stack.ClusterOptions{Etcd: installPeer(b, "etcd3.7"), APIServerArgs: []string{untainted}})
		objects := newApplications(100, plan.MaxForecastObjects-2)
		node := objects.Nodes[0].Name
		// The generated webhooks admit nothing after them.
		addCrowdedApplication(c, node)
		create(b, c, objects)
		remediator := stack.StartRemediator(b, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig})
		alert := stack.Firing("OutriggerWorkloadPodsColocated", stack.Labels{"workload": "default/Deployment/web", "node": node})
		site := webhookSite{remediator: remediator}
		limit("Forecast: one alert answered", time.Since(site.notify(b, alert)), 4*time.Second)
		site.wantDecisions(b, "Evicted", 1)
		text, err := json.Marshal(alert)
		stack.Must(b, err)
		flood(b, "Forecast", remediator, largestBody(func(int) string { return string(text) }))
	})
}

// addCrowdedApplication does the work of the controllers, which would otherwise change the generated pods.
func addCrowdedApplication(c *stack.Cluster, node string) {
	const spec = `spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}}`
	ownedBy := func(kind string) string {
		uid := c.Kubectl("get", kind, "web", "--output=jsonpath={.metadata.uid}")
		return `labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ` + kind + `, name: web, controller: true, uid: ` + uid + `}]`
	}
	c.Apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, annotations: {outrigger.local/spread: "true"}}, ` + spec + `}`)
	c.Apply(`{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web, ` + ownedBy("Deployment") + `}, ` + spec + `}`)
	for _, name := range []string{"web-0", "web-1"} {
		c.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: ` + name + `, ` + ownedBy("ReplicaSet") + `}, spec: {nodeName: ` + node + `, containers: [{name: web, image: web}]}}`)
		c.Kubectl("patch", "pod", name, "--subresource=status",
			`--patch={"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2020-01-01T00:00:00Z"}]}}`)
	}
}

func flood(b *testing.B, name string, remediator *stack.Server, body string) {
	before := memoryOf(b, remediator.PID()).peak
	var sending sync.WaitGroup
	for range floodSenders {
		sending.Go(func() {
			for range 3 {
				if status, err := remediator.Post(stack.Token, body); status != http.StatusOK && status != http.StatusServiceUnavailable {
					b.Errorf("the webhook answered %d: %v", status, err)
				}
			}
		})
	}
	sending.Wait()
	limit(name+": peak RSS", memoryOf(b, remediator.PID()).peak, 128<<20)
	detail("before the flood", before)
	limit(name+": log", size(len(remediator.Log())), 5<<20)
	taken, err := remediator.Sum("outrigger_remediator_webhook_requests_total", stack.Labels{"code": "200"})
	stack.Must(b, err)
	detail("answered with 200", int(taken))
}
