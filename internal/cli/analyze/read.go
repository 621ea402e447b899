package analyze

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

// margin is read on both sides of a range, for the samples that stand at its edges.
const margin = 5 * time.Minute

// Reads selects every series that this package asks for.
const Reads = `{__name__=~"outrigger:(condition|condition_exempt|fault|collector_exporters)|cluster_operator_conditions|ALERTS|kube_node_(role|status_condition)|` +
	`outrigger_(collector_success|pacemaker_last_fence_timestamp_seconds|nodes|nodes_ready|remediator_decisions_total)"}`

// recording is the samples that a report is made of. A string key is a cluster.
type recording struct {
	roster                              roster
	conditions, faults                  map[siteSubject]model.Matrix
	alerts, fencings, decisions         map[string]model.Matrix
	nodes, readyNodes                   map[string]model.Matrix
	kubeStateNodes, kubeStateReadyNodes map[string]model.Matrix
}

// reader keeps the first error and asks nothing after it, so that a list of queries reads as a list.
type reader struct {
	server Server
	// clusters is a matcher for those that were asked for.
	clusters string
	err      error
}

func (r *reader) selector(metric string, matchers ...string) string {
	return metric + "{" + strings.Join(append([]string{r.clusters}, matchers...), ",") + "}"
}

func (r *reader) conditions(source Source) string {
	return r.selector(conditionMetrics[source], oneOf("condition", conditions))
}

func (r *reader) samples(ctx context.Context, expr client.Template, span Span) (series model.Matrix) {
	if r.err == nil {
		series, r.err = r.server.Samples(ctx, expr, span.Start, span.End)
	}
	return series
}

func (r *reader) instant(ctx context.Context, expr string, at time.Time) map[siteSubject]model.Vector {
	var samples model.Vector
	if r.err == nil {
		samples, r.err = r.server.Instant(ctx, expr, at)
	}
	bySubject := map[siteSubject]model.Vector{}
	for _, sample := range samples {
		key := Outrigger.siteSubjectOf(sample.Metric)
		bySubject[key] = append(bySubject[key], sample)
	}
	return bySubject
}

// labelSets finds the values of some labels for which a function of a selector's range is above zero.
func (r *reader) labelSets(ctx context.Context, labels, function, selector string, span Span) (sets []model.Metric) {
	if r.err == nil {
		sets, r.err = r.server.LabelSets(ctx, func(width string) string {
			return fmt.Sprintf("group by (%s) (%s(%s[%s]) > 0)", labels, function, selector, width)
		}, span.Start, span.End)
	}
	return sets
}

func read(ctx context.Context, server Server, opts Options, bounds, remembered Span) (*recording, error) {
	r := &reader{server: server, clusters: oneOf("cluster", opts.Clusters)}
	pad := max(margin, opts.MaxGap)
	span := Span{bounds.Start.Add(-pad), bounds.End.Add(pad)}
	rec := &recording{roster: newRoster(opts.Clusters), conditions: map[siteSubject]model.Matrix{}}
	for _, source := range opts.Sources {
		// The samples come first, so that too many are refused before the roster reads through them.
		maps.Copy(rec.conditions, groupBy(r.samples(ctx, rangeOf(r.conditions(source)), span), source.siteSubjectOf))
		rec.roster.learn(ctx, r, source, remembered, bounds)
	}
	for _, m := range r.labelSets(ctx, "cluster, name, condition", "count_over_time", r.selector(exemptMetric), span) {
		if key := Outrigger.siteSubjectOf(m); rec.conditions[key] == nil {
			delete(rec.roster[key.cluster], key.Subject)
		}
	}
	rec.faults = groupBy(r.samples(ctx, rangeOf(r.selector("outrigger:fault")), span), Outrigger.siteSubjectOf)

	perCluster := func(expr client.Template) map[string]model.Matrix {
		return groupBy(r.samples(ctx, expr, span), clusterOf)
	}
	rec.alerts = perCluster(rangeOf(r.selector("ALERTS",
		`alertstate="firing"`, fmt.Sprintf("alertname=~%q", opts.Alerts), `alertname!~"Watchdog|InfoInhibitor|OutriggerHeartbeat"`)))
	rec.fencings = perCluster(rangeOf(r.selector("outrigger_pacemaker_last_fence_timestamp_seconds")))
	rec.nodes = perCluster(rangeOf(r.selector("outrigger_nodes")))
	rec.readyNodes = perCluster(rangeOf(r.selector("outrigger_nodes_ready")))

	roles := "group by (cluster, node, role) (" + r.selector("kube_node_role") + ")"
	ready := "max by (cluster, node) (" + r.selector("kube_node_status_condition", `condition="Ready"`, `status="true"`) + ")"
	rec.kubeStateNodes = perCluster(stepped("count by (cluster, role) (" + roles + ")"))
	rec.kubeStateReadyNodes = perCluster(stepped("sum by (cluster, role) (" + roles + " * on (cluster, node) group_left () " + ready + ")"))

	// Most of the remediator's counters stay at 0, so only the reasons that occurred are fetched.
	const decisions, decided = "outrigger_remediator_decisions_total", `result!="waiting"`
	var reasons []model.LabelValue
	for _, m := range r.labelSets(ctx, "reason", "max_over_time", r.selector(decisions, decided), span) {
		reasons = append(reasons, m["reason"])
	}
	if len(reasons) > 0 {
		slices.Sort(reasons)
		rec.decisions = perCluster(rangeOf(r.selector(decisions, decided, oneOf("reason", reasons))))
	}
	return rec, r.err
}

// stepped counts on the server, which spares fetching a series for each node.
func stepped(expr string) client.Template {
	return func(width string) string { return "(" + expr + ")[" + width + ":30s]" }
}
