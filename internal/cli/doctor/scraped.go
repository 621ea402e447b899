package doctor

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	clusterLabel   = "cluster"
	exporterInfo   = "outrigger_exporter_build_info"
	remediatorInfo = "outrigger_remediator_build_info"
	startTime      = "process_start_time_seconds"

	reachPrometheus = "Start Prometheus, or give its URL with --prometheus. docs/alerting.md has the flags for each monitoring stack."
)

// target is one of our programs, as Prometheus scrapes it.
type target struct {
	labels model.Metric
	up     bool
	// Neither is set for a target that has not answered lately.
	exporter, remediator bool
	lastError            string
}

func (t target) String() string { return string(t.labels[model.InstanceLabel]) }

type targetID [5]model.LabelValue

func idOf(series model.Metric) targetID {
	return targetID{series[clusterLabel], series[model.JobLabel], series[model.InstanceLabel], series["namespace"], series["pod"]}
}

// is also knows a pod by its address, for a scrape that the chart did not set up.
func (t target) is(pod *corev1.Pod) bool {
	host, _, _ := net.SplitHostPort(t.String())
	return string(t.labels["pod"]) == pod.Name || (t.labels["pod"] == "" && host != "" && host == pod.Status.PodIP)
}

func (e *exam) query(ctx context.Context, expr string) (model.Vector, error) {
	return e.queries.Instant(ctx, expr, time.Time{})
}

// findTargets knows ours by what they have exported or, if they never answered, by their job or port.
func (e *exam) findTargets(ctx context.Context) (targets []target, err error) {
	seen := func(info string) string { return fmt.Sprintf("last_over_time(%s[6h])", info) }
	ups, err := e.query(ctx, fmt.Sprintf(`up{job=~".*outrigger.*"} or up{instance=~".+:979[01]"} or (up and on (cluster, job, instance) (%s or %s))`,
		seen(exporterInfo), seen(remediatorInfo)))
	if err != nil {
		return nil, err
	}
	infos, err := e.query(ctx, fmt.Sprintf(`{__name__=~"%s|%s"}`, exporterInfo, remediatorInfo))
	if err != nil {
		return nil, err
	}
	programs := map[targetID]model.LabelValue{}
	for _, info := range infos {
		programs[idOf(info.Metric)] = info.Metric[model.MetricNameLabel]
	}
	for _, up := range ups {
		program := programs[idOf(up.Metric)]
		t := target{labels: up.Metric, up: up.Value == 1, exporter: program == exporterInfo, remediator: program == remediatorInfo}
		if e.Cluster != "" && e.Cluster != string(t.labels[clusterLabel]) {
			continue
		}
		if e.chart == nil || slices.ContainsFunc(e.chart.workloads, func(w workload) bool { return slices.ContainsFunc(w.pods, t.is) }) {
			targets = append(targets, t)
		}
	}
	slices.SortFunc(targets, func(a, b target) int { x, y := idOf(a.labels), idOf(b.labels); return slices.Compare(x[:], y[:]) })
	e.explainFailures(ctx, targets)
	return targets, nil
}

// explainFailures does without where it must: not every store has the targets API.
func (e *exam) explainFailures(ctx context.Context, targets []target) {
	if !slices.ContainsFunc(targets, func(t target) bool { return !t.up }) {
		return
	}
	answer, _ := fetch[struct{ Data v1.TargetsResult }](ctx, e.prometheus, "/api/v1/targets")
	lastErrors := map[targetID]string{}
	for _, active := range answer.Data.Active {
		lastErrors[idOf(model.Metric(active.Labels))] = active.LastError
	}
	for i, t := range targets {
		if !t.up {
			targets[i].lastError = lastErrors[idOf(t.labels)]
		}
	}
}

// ownSeries keeps what an expression yields of this install's targets.
func (e *exam) ownSeries(ctx context.Context, expr string) (model.Vector, error) {
	targets, err := e.targets()
	if err != nil {
		return nil, err
	}
	ours := map[targetID]bool{}
	for _, t := range targets {
		ours[idOf(t.labels)] = true
	}
	samples, err := e.query(ctx, expr)
	slices.SortFunc(samples, func(a, b *model.Sample) int { return strings.Compare(a.Metric.String(), b.Metric.String()) })
	return slices.DeleteFunc(samples, func(s *model.Sample) bool { return !ours[idOf(s.Metric)] }), err
}

func (e *exam) scraped(ctx context.Context) Finding {
	targets, err := e.targets()
	if err != nil {
		return unknown("%v", err).fix(reachPrometheus)
	}
	for _, t := range targets {
		if !t.up {
			return broken("Prometheus cannot scrape %s of job %s: %s", t, t.labels[model.JobLabel], t.lastError).fix(e.either(
				"For a timeout, add Prometheus's namespace to the chart's networkPolicy.monitoringNamespaces. For a certificate, check the chart's tls values.",
				"Open the exporter's port to Prometheus, and check the target's name, scheme and credentials in prometheus.yml."))
		}
		if !t.exporter && !t.remediator {
			e.note("%s of job %s exports none of Outrigger's metrics", t, t.labels[model.JobLabel])
		}
	}
	unscraped := e.unscrapedHost
	if e.chart != nil {
		unscraped = e.unscrapedPod
	}
	if fault := unscraped(ctx, targets); fault.found() {
		return fault
	}
	if !slices.ContainsFunc(targets, func(t target) bool { return t.exporter }) {
		return broken("none of Prometheus's targets is an Outrigger exporter").
			fix("Add the exporters as targets, as the shipped prometheus.yml does, with no relabelling that drops their series. Check --cluster if you gave it.")
	}
	return sound("targets up: %d", len(targets))
}

func (e *exam) unscrapedPod(ctx context.Context, targets []target) Finding {
	for _, w := range e.chart.workloads {
		for _, pod := range w.pods {
			if slices.ContainsFunc(targets, func(t target) bool { return t.is(pod) }) {
				continue
			}
			fault := broken("Prometheus has no target for pod %s", pod.Name)
			monitors, err := listOwn[metav1.PartialObjectMetadata](ctx, e.Kube, operatorGroup, e.chart.namespace, "servicemonitors")
			if err == nil && !slices.ContainsFunc(monitors, func(m metav1.PartialObjectMetadata) bool { return m.Name == w.Name }) {
				return fault.fix("There is no ServiceMonitor " + w.Name + ". Set the chart's monitoring.enabled, or scrape the pods yourself.")
			}
			return fault.fix("A new pod needs a minute. Otherwise Prometheus does not select the ServiceMonitor: " + selectOurObjects)
		}
	}
	return Finding{}
}

const selectOurObjects = "set the chart's monitoring.labels to the labels that Prometheus selects or, " +
	"on OpenShift, apply deploy/monitoring/openshift.yaml."

func (e *exam) unscrapedHost(ctx context.Context, _ []target) Finding {
	series, err := e.ownSeries(ctx, fmt.Sprintf(`{__name__=~"%s|outrigger_pacemaker_members"} or %s{collector="pacemaker"}`, startTime, collectorSuccess))
	if err != nil {
		return unknown("%v", err).fix(reachPrometheus)
	}
	for _, p := range e.pages {
		// Prometheus may know a host by another name, but not its process by another start.
		if !slices.ContainsFunc(named(series, startTime), func(s *model.Sample) bool {
			return string(s.Metric[model.InstanceLabel]) == p.from.base.Host ||
				slices.ContainsFunc(named(p.samples, startTime), func(own *model.Sample) bool { return own.Value == s.Value })
		}) {
			return broken("Prometheus does not scrape the exporter at %s", p.from).fix("Add it to its cluster's targets in prometheus.yml, and reload Prometheus.")
		}
	}
	exporters := map[model.LabelValue]model.SampleValue{}
	for _, sample := range named(series, collectorSuccess) {
		exporters[sample.Metric[clusterLabel]]++
	}
	for _, members := range named(series, "outrigger_pacemaker_members") {
		cluster := members.Metric[clusterLabel]
		switch count := exporters[cluster]; {
		case count < members.Value:
			return broken("cluster %q has %v members, and %v of them are scraped", cluster, members.Value, count).
				fix("Run the exporter on every member, and list them all under one cluster label in prometheus.yml. " +
					"Otherwise a split brain cannot be detected.")
		case count > members.Value:
			e.note("cluster %q has %v members and %v exporters: if those are of several clusters, give each its own cluster label", cluster, members.Value, count)
		case cluster == "":
			e.note("the targets have no cluster label, without which OutriggerSiteSilent cannot fire")
		}
	}
	return Finding{}
}
