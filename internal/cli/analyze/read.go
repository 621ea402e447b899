package analyze

import (
	"cmp"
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
const Reads = `{__name__=~"outrigger:(condition|condition_exempt|fault|collector_exporters|service_up|service_excused|planned_work|site_expected)|` +
	`cluster_operator_conditions|ALERTS|kube_node_(role|status_condition)|outrigger_(collector_success|nodes|nodes_ready|remediator_decisions_total)|` +
	`outrigger_pacemaker_(last_fence|fence_ordered|service_since|service_halt)_timestamp_seconds"}`

const (
	faultMetric    = "outrigger:fault"
	upMetric       = "outrigger:service_up"
	excusedMetric  = "outrigger:service_excused"
	workMetric     = "outrigger:planned_work"
	expectedMetric = "outrigger:site_expected"
)

// recording is the samples that a report is made of. A string key is a cluster.
type recording struct {
	roster roster
	// usual is the cadence of each cluster's conditions, and cadences that of each one that has its own.
	usual              map[string]cadence
	cadences           map[siteSubject]cadence
	conditions, faults map[siteSubject][]trace
	up, excused, work  map[string][]trace

	// A hub has none of these but the alerts, and a ranking needs none.
	since, halts, orders                map[string]model.Matrix
	alerts, fencings, decisions         map[string]model.Matrix
	nodes, readyNodes                   map[string]model.Matrix
	kubeStateNodes, kubeStateReadyNodes map[string]model.Matrix
}

func (r *recording) usualOf(cluster string) cadence { return cmp.Or(r.usual[cluster], assumedCadence) }

func (r *recording) cadenceOf(key siteSubject) cadence {
	return cmp.Or(r.cadences[key], r.usualOf(key.cluster))
}

// addConditions keeps each subject's runs, and learns the cadences.
func (r *recording) addConditions(series map[siteSubject]model.Matrix) {
	byCluster := map[string]model.Matrix{}
	for key, own := range series {
		byCluster[key.cluster] = append(byCluster[key.cluster], own...)
	}
	for cluster, all := range byCluster {
		r.usual[cluster] = cadenceOf(all, assumedCadence)
	}
	for key, own := range series {
		r.cadences[key] = cadenceOf(own, r.usual[key.cluster])
		r.conditions[key] = r.cadences[key].traces(own)
	}
}

func newRecording(clusters []string) *recording {
	return &recording{
		roster: newRoster(clusters), usual: map[string]cadence{}, cadences: map[siteSubject]cadence{},
		conditions: map[siteSubject][]trace{}, faults: map[siteSubject][]trace{},
	}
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
	return r.selector(conditionMetrics[source], client.OneOf("condition", conditions))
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

// amendRoster adds the clusters that a hub expects, and takes out the conditions that a cluster is shown not to have.
func (r *reader) amendRoster(ctx context.Context, rec *recording, during ...Span) {
	for _, span := range during {
		for _, m := range r.labelSets(ctx, "cluster", "count_over_time", r.selector(expectedMetric), span) {
			if cluster := clusterOf(m); rec.roster[cluster] == nil {
				rec.roster[cluster] = map[Subject]bool{}
			}
		}
		for _, m := range r.labelSets(ctx, "cluster, name, condition", "count_over_time", r.selector(exemptMetric), span) {
			if key := Outrigger.siteSubjectOf(m); rec.conditions[key] == nil {
				delete(rec.roster[key.cluster], key.Subject)
			}
		}
	}
}

// padded has the samples that stand at the edges of a range.
func (o Options) padded(bounds Span) Span {
	pad := max(margin, o.MaxGap)
	return Span{bounds.Start.Add(-pad), bounds.End.Add(pad)}
}

func read(ctx context.Context, server Server, opts Options, bounds, remembered Span) (*recording, error) {
	r := &reader{server: server, clusters: client.OneOf("cluster", opts.Clusters)}
	span, rec, conditions := opts.padded(bounds), newRecording(opts.Clusters), map[siteSubject]model.Matrix{}
	for _, source := range opts.Sources {
		// The samples come first, so that too many are refused before the roster reads through them.
		maps.Copy(conditions, groupBy(r.samples(ctx, rangeOf(r.conditions(source)), span), source.siteSubjectOf))
		rec.roster.learn(ctx, r, source, remembered, bounds)
	}
	rec.addConditions(conditions)
	r.amendRoster(ctx, rec, span)
	for key, series := range groupBy(r.samples(ctx, rangeOf(r.selector(faultMetric)), span), Outrigger.siteSubjectOf) {
		rec.faults[key] = rec.cadenceOf(key).traces(series)
	}

	perCluster := func(expr client.Template) map[string]model.Matrix {
		return groupBy(r.samples(ctx, expr, span), clusterOf)
	}
	traces := func(metric string) map[string][]trace {
		all := map[string][]trace{}
		for cluster, series := range perCluster(rangeOf(r.selector(metric))) {
			all[cluster] = cadenceOf(series, rec.usualOf(cluster)).traces(series)
		}
		return all
	}
	if slices.Contains(opts.Sources, Outrigger) {
		rec.up, rec.excused, rec.work = traces(upMetric), traces(excusedMetric), traces(workMetric)
		rec.since = perCluster(rangeOf(r.selector("outrigger_pacemaker_service_since_timestamp_seconds")))
		rec.halts = perCluster(rangeOf(r.selector("outrigger_pacemaker_service_halt_timestamp_seconds")))
		rec.orders = perCluster(rangeOf(r.selector("outrigger_pacemaker_fence_ordered_timestamp_seconds")))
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
		rec.decisions = perCluster(rangeOf(r.selector(decisions, decided, client.OneOf("reason", reasons))))
	}
	return rec, r.err
}

// stepped counts on the server, which spares fetching a series for each node.
func stepped(expr string) client.Template {
	return func(width string) string { return "(" + expr + ")[" + width + ":30s]" }
}
