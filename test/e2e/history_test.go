package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

// The stored history is made up, to hold what a live run cannot: hours, replicas, and OpenShift's series.
const (
	historyMinutes = 240
	// markupCluster is special to HTML, to PromQL's strings and to regular expressions.
	markupCluster = `<b>edge</b> "1".*\`
)

// Like real ones, these samples do not fall on the round times at which a subquery steps.
func historyAt(minutes float64) time.Time {
	return time.Date(2026, 1, 10, 8, 0, 7, 0, time.UTC).Add(time.Duration(minutes * float64(time.Minute))).Round(time.Second)
}

// historyWriter writes series of one cluster as OpenMetrics.
type historyWriter struct {
	out    *strings.Builder
	labels string
	every  time.Duration
}

func (w historyWriter) hold(metric, labels string, value, from, to float64) {
	for at := historyAt(from); at.Before(historyAt(to)); at = at.Add(w.every) {
		fmt.Fprintf(w.out, "%s{%s,%s} %.0f %d\n", metric, w.labels, labels, value, at.Unix())
	}
}

func (w historyWriter) condition(metric, name, condition, reason string, value, from, to float64) {
	w.hold(metric, fmt.Sprintf("name=%q,condition=%q,reason=%q", name, condition, reason), value, from, to)
}

// edge loses a node for 6 minutes, under two reasons, and then has its routers spread.
func (w historyWriter) edge(from, to float64) {
	hold := func(metric, labels string, value, start, end float64) {
		w.hold(metric, labels, value, max(from, start), min(to, end))
	}
	condition := func(condition, reason string, value, start, end float64) {
		w.condition("outrigger:condition", "pacemaker", condition, reason, value, max(from, start), min(to, end))
	}
	for name, normal := range map[string]float64{"Degraded": 0, "Upgradeable": 1, "FailoverReady": 1} {
		condition(name, "AsExpected", normal, 0, 100)
		condition(name, "AsExpected", normal, 106, to)
	}
	condition("Degraded", "NodeUnclean", 1, 100, 103)
	condition("Degraded", "NodeOffline", 1, 103, 106)
	condition("Upgradeable", "PacemakerDegraded", 0, 100, 106)
	condition("FailoverReady", "NodeOffline", 0, 100, 106)
	hold("outrigger:fault", `name="pacemaker",condition="Degraded",reason="NodeOffline",node="<img src=x onerror=alert(1)>"`, 1, 103, 106)
	hold("ALERTS", `alertname="OutriggerPacemakerNodeOffline",alertstate="pending",severity="critical"`, 1, 103, 104)
	hold("ALERTS", `alertname="OutriggerPacemakerNodeOffline",alertstate="firing",severity="critical"`, 1, 104, 106)
	hold("ALERTS", `alertname="Watchdog",alertstate="firing"`, 1, 0, to)
	for _, instance := range []string{"a", "b"} {
		fenced := fmt.Sprintf(`instance=%q,target="master-1",status="success"`, instance)
		hold("outrigger_pacemaker_last_fence_timestamp_seconds", fenced, float64(historyAt(-500).Unix()), 0, 103)
		hold("outrigger_pacemaker_last_fence_timestamp_seconds", fenced, float64(historyAt(102.75).Unix()), 103, to)
	}
	const evicted = `action="evict-duplicate",result="acted",reason="Evicted"`
	hold("outrigger_remediator_decisions_total", evicted, 0, 0, 115)
	hold("outrigger_remediator_decisions_total", evicted, 1, 115, to)
	hold("outrigger_nodes", `role="control-plane"`, 2, 0, to)
	hold("outrigger_nodes", `role="worker"`, 1, 0, 150)
	hold("outrigger_nodes", `role="worker"`, 3, 150, to)
	hold("outrigger_nodes_ready", `role="worker"`, 1, 0, 160)
	hold("outrigger_nodes_ready", `role="worker"`, 3, 160, to)
	hold("outrigger_nodes_ready", `role="control-plane"`, 2, 0, 101)
	hold("outrigger_nodes_ready", `role="control-plane"`, 1, 101, 107)
	hold("outrigger_nodes_ready", `role="control-plane"`, 2, 107, to)
}

// openShift has no exporter. A scale-up blocks upgrades for 8 minutes, and the version operator's pod is replaced.
func (w historyWriter) openShift(end float64) {
	const metric = "cluster_operator_conditions"
	first, second := w, w
	first.labels, second.labels = w.labels+`,pod="cvo-1"`, w.labels+`,pod="cvo-2"`
	for _, name := range []string{"machine-config", "etcd"} {
		for condition, normal := range map[string]float64{"Available": 1, "Progressing": 0} {
			first.condition(metric, name, condition, "AsExpected", normal, 0, 30)
			second.condition(metric, name, condition, "AsExpected", normal, 30, end)
		}
	}
	w.condition(metric, "machine-config", "Degraded", "", 0, 0, end)
	w.condition(metric, "machine-config", "Upgradeable", "AsExpected", 1, 0, 120)
	w.condition(metric, "machine-config", "Upgradeable", "PoolUpdating", 0, 120, 128)
	w.condition(metric, "machine-config", "Upgradeable", "AsExpected", 1, 128, end)
	w.condition(metric, "etcd", "Degraded", "", 0, 0, 140)
	w.condition(metric, "etcd", "Degraded", "", 1, 140, 142)
	w.condition(metric, "etcd", "Degraded", "", 0, 142, end)
	for node, joined := range map[string]float64{"worker-0": 0, "worker-1": 120} {
		w.hold("kube_node_role", fmt.Sprintf(`node=%q,role="worker"`, node), 1, joined, end)
		w.hold("kube_node_status_condition", fmt.Sprintf(`node=%q,condition="Ready",status="true"`, node), 1, joined*1.05, end)
	}
}

func historyText() string {
	const end, metric = historyMinutes + 1, "outrigger:condition"
	var out strings.Builder
	cluster := func(name, more string, every time.Duration) historyWriter {
		return historyWriter{&out, fmt.Sprintf("cluster=%q%s", name, more), every}
	}
	// Each replica misses a stretch that the other has.
	cluster(markupCluster, `,prometheus_replica="0"`, 30*time.Second).edge(0, 200)
	cluster(markupCluster, `,prometheus_replica="1"`, 30*time.Second).edge(90, end)
	cluster("openshift", "", 30*time.Second).openShift(end)

	// A gap that Prometheus's lookback would hide.
	gap := cluster("gap", "", 30*time.Second)
	for condition, normal := range map[string]float64{"Degraded": 0, "Upgradeable": 1} {
		gap.condition(metric, "ingress", condition, "AsExpected", normal, 0, 70)
		gap.condition(metric, "ingress", condition, "AsExpected", normal, 72, end)
	}

	// Over 11,000 samples, of which one is bad.
	fast, blip := cluster("fast", "", time.Second), 200.25
	fast.condition(metric, "ingress", "Degraded", "AsExpected", 0, 0, blip)
	fast.condition(metric, "ingress", "Degraded", "RoutersColocated", 1, blip, blip+1.0/60)
	fast.condition(metric, "ingress", "Degraded", "AsExpected", 0, blip+1.0/60, end)

	cluster("silent", "", 30*time.Second).hold("outrigger_collector_success", `collector="pools"`, 1, -60, -50)
	return out.String() + "# EOF\n"
}

func writeHistory(t *testing.T) string {
	t.Helper()
	return backfill(t, historyText())
}

// backfill stores OpenMetrics in blocks, and returns their folder.
func backfill(t *testing.T, text string) string {
	t.Helper()
	dir := stack.Dir(t, "history")
	data := filepath.Join(dir, "data")
	promtool := stack.Exec(t, stack.Tool(t, "promtool"), "tsdb", "create-blocks-from", "openmetrics", stack.WriteFile(t, dir, "history", text), data)
	if output, err := promtool.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return data
}

// startHistory serves the stored history from a real Prometheus, and returns its URL.
func startHistory(t *testing.T, args ...string) string {
	t.Helper()
	return serveHistory(t, writeHistory(t), args...)
}

func serveHistory(t *testing.T, data string, args ...string) string {
	t.Helper()
	dir, address := filepath.Dir(data), stack.FreeAddress(t)
	stack.Start(t, stack.Command{
		Path: stack.Tool(t, "prometheus"), Ready: stack.Answers("http://" + address + "/-/ready"),
		Args: append([]string{
			"--config.file=" + stack.WriteFile(t, dir, "prometheus.yml", "{}"), "--web.listen-address=" + address,
			"--storage.tsdb.path=" + data, "--storage.tsdb.retention.time=100y",
		}, args...),
	})
	return "http://" + address
}
