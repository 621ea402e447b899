package analyze

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

// margin is read on both sides of a range, for the samples that stand at its edges.
const margin = 5 * time.Minute

// Reads selects every series that this package asks for.
const Reads = `{__name__=~"outrigger:(condition|fault|collector_exporters)|cluster_operator_conditions|ALERTS|kube_node_(role|status_condition)|` +
	`outrigger_(collector_success|pacemaker_last_fence_timestamp_seconds|nodes|nodes_ready|remediator_decisions_total)"}`

// recording is the samples that a report is made of. A string key is a cluster.
type recording struct {
	roster                              roster
	conditions, faults                  map[siteSubject]model.Matrix
	alerts, fencings, decisions         map[string]model.Matrix
	nodes, readyNodes                   map[string]model.Matrix
	kubeStateNodes, kubeStateReadyNodes map[string]model.Matrix
}

// reader keeps the first error, so that a list of queries reads as a list.
type reader struct {
	server Server
	span   Span
	err    error
}

func (r *reader) samples(ctx context.Context, expr client.Template) model.Matrix {
	if r.err != nil {
		return nil
	}
	var series model.Matrix
	series, r.err = r.server.Samples(ctx, expr, r.span.Start, r.span.End)
	return series
}

func read(ctx context.Context, server Server, opts Options, bounds, remembered Span) (*recording, error) {
	pad := max(margin, opts.MaxGap)
	r := reader{server: server, span: Span{bounds.Start.Add(-pad), bounds.End.Add(pad)}}
	rec := &recording{roster: newRoster(opts.Clusters), conditions: map[siteSubject]model.Matrix{}}
	for _, source := range opts.Sources {
		// The samples come first, so that too many are refused before the roster reads through them.
		for key, series := range groupBy(r.samples(ctx, rangeOf(source.selector(opts.Clusters))), source.siteSubjectOf) {
			rec.conditions[key] = series
		}
		if r.err != nil {
			return nil, r.err
		}
		if err := rec.roster.learn(ctx, server, source, opts.Clusters, remembered); err != nil {
			return nil, err
		}
	}
	if slices.Contains(opts.Sources, Outrigger) {
		if err := rec.roster.expect(ctx, server, opts.Clusters, bounds); err != nil {
			return nil, err
		}
	}

	clusters := oneOf("cluster", opts.Clusters)
	perCluster := func(expr client.Template) map[string]model.Matrix { return groupBy(r.samples(ctx, expr), clusterOf) }
	rec.faults = groupBy(r.samples(ctx, rangeOf("outrigger:fault{"+clusters+"}")), Outrigger.siteSubjectOf)
	rec.alerts = perCluster(rangeOf(fmt.Sprintf(`ALERTS{%s,alertstate="firing",alertname=~%q,alertname!~"Watchdog|InfoInhibitor|OutriggerHeartbeat"}`, clusters, opts.Alerts)))
	rec.fencings = perCluster(rangeOf("outrigger_pacemaker_last_fence_timestamp_seconds{" + clusters + "}"))
	rec.nodes = perCluster(rangeOf("outrigger_nodes{" + clusters + "}"))
	rec.readyNodes = perCluster(rangeOf("outrigger_nodes_ready{" + clusters + "}"))

	roles := "group by (cluster, node, role) (kube_node_role{" + clusters + "})"
	ready := `max by (cluster, node) (kube_node_status_condition{` + clusters + `,condition="Ready",status="true"})`
	rec.kubeStateNodes = perCluster(stepped("count by (cluster, role) (" + roles + ")"))
	rec.kubeStateReadyNodes = perCluster(stepped("sum by (cluster, role) (" + roles + " * on (cluster, node) group_left () " + ready + ")"))
	rec.decisions = groupBy(r.decisions(ctx, clusters), clusterOf)
	return rec, r.err
}

// stepped counts on the server, which spares fetching a series for each node.
func stepped(expr string) client.Template {
	return func(width string) string { return "(" + expr + ")[" + width + ":30s]" }
}

// decisions fetches only the reasons that occurred: most of the remediator's counters stay at 0.
func (r *reader) decisions(ctx context.Context, clusters string) model.Matrix {
	if r.err != nil {
		return nil
	}
	counters := `outrigger_remediator_decisions_total{` + clusters + `,result!="waiting"`
	var used []model.Metric
	used, r.err = r.server.LabelSets(ctx, func(width string) string {
		return "group by (reason) (max_over_time(" + counters + "}[" + width + "]) > 0)"
	}, r.span.Start, r.span.End)
	if len(used) == 0 {
		return nil
	}
	var reasons []model.LabelValue
	for _, m := range used {
		reasons = append(reasons, m["reason"])
	}
	return r.samples(ctx, rangeOf(counters+","+oneOf("reason", reasons)+"}"))
}
