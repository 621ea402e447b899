package analyze

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/verdict"
)

// memory is how long a source that has fallen silent is still expected to report.
const memory = 24 * time.Hour

// Server is what this package needs of Prometheus.
type Server interface {
	Address() string
	Now(ctx context.Context) (time.Time, error)
	Instant(ctx context.Context, expr string, at time.Time) (model.Vector, error)
	Samples(ctx context.Context, expr client.Template, from, to time.Time) (model.Matrix, error)
	FewSamples(ctx context.Context, expr client.Template, from, to time.Time) (model.Matrix, error)
	LabelSets(ctx context.Context, expr client.Template, from, to time.Time) ([]model.Metric, error)
	Windows(ctx context.Context, expr client.Template, from time.Time, width time.Duration, count int) (model.Matrix, error)
	TakeWarnings() []string
}

var conditionMetrics = map[Source]string{Outrigger: "outrigger:condition", OpenShift: "cluster_operator_conditions"}

const exemptMetric = "outrigger:condition_exempt"

// conditionsOf lists the conditions that a component reports whenever it works.
func conditionsOf(source Source, name string) []Condition {
	switch {
	case source == OpenShift && name == "version":
		return nil // The ClusterVersion, which is not an operator.
	case source == OpenShift:
		return []Condition{Available, Degraded, Progressing}
	}
	var listed []Condition
	for _, condition := range verdict.ComponentNamed(name).Conditions {
		listed = append(listed, Condition(condition))
	}
	return listed
}

// roster is the subjects that each cluster should report. One with no samples is Unknown, not absent.
type roster map[string]map[Subject]bool

func newRoster(clusters []string) roster {
	r := roster{}
	for _, cluster := range clusters {
		r[cluster] = map[Subject]bool{}
	}
	return r
}

func (r roster) add(cluster string, source Source, name string, seen ...Condition) {
	if r[cluster] == nil {
		r[cluster] = map[Subject]bool{}
	}
	for _, condition := range append(conditionsOf(source, name), seen...) {
		r[cluster][Subject{source, name, condition}] = true
	}
}

// learn adds what showed any sign of life in the remembered span: a condition, or a collector, working or not.
// It also adds the collectors that the rules expected recently, though they may never have reported.
// A target that has since been taken away is no cause to wait for a day, so those have no longer memory.
func (r roster) learn(ctx context.Context, from *reader, source Source, remembered, recently Span) {
	signs := func(selector string, span Span) []model.Metric {
		return from.labelSets(ctx, "cluster, name, condition, collector", "count_over_time", selector, span)
	}
	found := signs(from.conditions(source), remembered)
	if source == Outrigger {
		found = append(found, signs(from.selector("outrigger_collector_success"), remembered)...)
		found = append(found, signs(from.selector("outrigger:collector_exporters"), recently)...)
	}
	for _, m := range found {
		if s := source.siteSubjectOf(m); s.Condition != "" {
			r.add(s.cluster, source, s.Name, s.Condition)
		}
		for _, c := range verdict.ComponentsOf(verdict.EvidenceName(m["collector"])) {
			r.add(clusterOf(m), source, c.Name)
		}
	}
}

// subjects lists a cluster's subjects, ours first.
func (r roster) subjects(cluster string) []Subject {
	return slices.SortedFunc(maps.Keys(r[cluster]), func(a, b Subject) int {
		return cmp.Or(cmp.Compare(b.Source, a.Source), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Condition, b.Condition))
	})
}

// siteSubject is a subject in one cluster.
type siteSubject struct {
	cluster string
	Subject
}

func (s Source) siteSubjectOf(m model.Metric) siteSubject {
	return siteSubject{clusterOf(m), Subject{s, string(m["name"]), Condition(m["condition"])}}
}

func rangeOf(selector string) client.Template {
	return func(width string) string { return selector + "[" + width + "]" }
}
