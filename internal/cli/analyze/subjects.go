package analyze

import (
	"cmp"
	"context"
	"fmt"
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
	LabelSets(ctx context.Context, expr client.Template, from, to time.Time) ([]model.Metric, error)
	TakeWarnings() []string
}

var conditionMetrics = map[Source]string{Outrigger: "outrigger:condition", OpenShift: "cluster_operator_conditions"}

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

func (s Source) selector(clusters []string) string {
	return fmt.Sprintf("%s{%s,%s}", conditionMetrics[s], oneOf("cluster", clusters), oneOf("condition", conditions))
}

func (s Source) subjectOf(m model.Metric) Subject {
	return Subject{s, string(m["name"]), Condition(m["condition"])}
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

// learn adds what showed any sign of life in a span: a condition, or a collector, working or not.
func (r roster) learn(ctx context.Context, server Server, source Source, clusters []string, span Span) error {
	signs := []string{source.selector(clusters)}
	if source == Outrigger {
		signs = append(signs, fmt.Sprintf("outrigger_collector_success{%s}", oneOf("cluster", clusters)))
	}
	return r.learnFrom(ctx, server, source, span, signs...)
}

// expect adds the collectors that the rules expected in a span, though they may never have reported.
// A target that has since been taken away is no cause to wait for a day, so this has no longer memory.
func (r roster) expect(ctx context.Context, server Server, clusters []string, span Span) error {
	return r.learnFrom(ctx, server, Outrigger, span, fmt.Sprintf("outrigger:collector_exporters{%s}", oneOf("cluster", clusters)))
}

func (r roster) learnFrom(ctx context.Context, server Server, source Source, span Span, signs ...string) error {
	for _, selector := range signs {
		found, err := server.LabelSets(ctx, func(width string) string {
			return fmt.Sprintf("group by (cluster, name, condition, collector) (count_over_time(%s[%s]))", selector, width)
		}, span.Start, span.End)
		if err != nil {
			return err
		}
		for _, m := range found {
			if subject := source.subjectOf(m); subject.Condition != "" {
				r.add(clusterOf(m), source, subject.Name, subject.Condition)
			}
			for _, c := range verdict.ComponentsOf(verdict.EvidenceName(m["collector"])) {
				r.add(clusterOf(m), source, c.Name)
			}
		}
	}
	return nil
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
	return siteSubject{clusterOf(m), s.subjectOf(m)}
}

func rangeOf(selector string) client.Template {
	return func(width string) string { return selector + "[" + width + "]" }
}
