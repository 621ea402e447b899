package analyze

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

const longestRange = 366 * 24 * time.Hour

// Options says what to analyze.
type Options struct {
	// End defaults to now, and Start to the first condition in the day before End.
	Start, End Moment
	// Clusters narrows the report, and each of them must have data.
	Clusters []string
	Sources  []Source
	// Alerts is a regular expression for the names of the alerts to show.
	Alerts        string
	ReplicaLabels []string
	// MaxGap is how far apart two samples may be. With zero, one missing sample is a gap.
	MaxGap     time.Duration
	Assertions []Assertion
}

// Run reads a range and judges it.
func Run(ctx context.Context, server Server, opts Options) (*Report, error) {
	if _, err := regexp.Compile(opts.Alerts); err != nil {
		return nil, fmt.Errorf("the pattern for alerts: %w", err)
	}
	now, err := server.Now(ctx)
	if err != nil {
		return nil, err
	}
	end := opts.End.Resolve(now, now)
	bounds := Span{opts.Start.Resolve(now, end.Add(-memory)), end}
	if err := bounds.check(); err != nil {
		return nil, err
	}
	if bounds.Duration() > longestRange {
		return nil, fmt.Errorf("the time range that starts at %s is longer than the limit of %s",
			bounds.Start.Format(time.RFC3339), model.Duration(longestRange))
	}
	remembered := bounds
	if opts.Start.given {
		remembered.Start = bounds.Start.Add(-memory)
	}
	rec, err := read(ctx, server, opts, bounds, remembered)
	if err != nil {
		return nil, err
	}
	if first := rec.firstCondition(end); !opts.Start.given && first.Before(end) {
		bounds.Start = later(bounds.Start, first)
	}

	report := &Report{Prometheus: server.Address(), Span: bounds, Clusters: []*Cluster{}, Notes: []string{}, Warnings: append([]string{}, server.TakeWarnings()...)}
	// The roster has the clusters that report conditions or were asked for. Alerts alone do not make one: a hub has its own.
	for _, name := range slices.Sorted(maps.Keys(rec.roster)) {
		report.Clusters = append(report.Clusters, rec.cluster(name, bounds, opts))
	}
	doubt := ""
	if len(report.Warnings) > 0 {
		doubt = "the server warned that its answers may be partial"
	}
	report.judge(opts.Assertions, doubt)
	return report, nil
}

func (r *recording) firstCondition(limit time.Time) time.Time {
	for _, series := range r.conditions {
		for _, s := range series {
			limit = earlier(limit, timeOf(s.Values[0]))
		}
	}
	return limit
}

func (r *recording) cluster(name string, bounds Span, opts Options) *Cluster {
	c := &Cluster{Name: name, Conditions: []Track{}}
	subjects := r.roster.subjects(name)
	var all model.Matrix
	for _, subject := range subjects {
		all = append(all, r.conditions[siteSubject{name, subject}]...)
	}
	usual := cadenceOf(all, assumedCadence)
	for _, subject := range subjects {
		key := siteSubject{name, subject}
		every := cadenceOf(r.conditions[key], usual)
		faults := faultsOf(r.faults[key], every, opts.ReplicaLabels)
		c.Conditions = append(c.Conditions, newTrack(subject, r.conditions[key], faults, bounds, every, opts.MaxGap))
	}

	c.Events = append([]Event{}, alertEvents(r.alerts[name], bounds, usual, opts.ReplicaLabels)...)
	c.Events = append(c.Events, fencingEvents(r.fencings[name], bounds)...)
	c.Events = append(c.Events, remediationEvents(r.decisions[name], bounds, usual, opts.ReplicaLabels)...)
	slices.SortStableFunc(c.Events, func(a, b Event) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Status, b.Status))
	})

	c.Incidents = incidentsOf(c)

	nodes, ready := r.nodes[name], r.readyNodes[name]
	if len(nodes) == 0 {
		nodes, ready = r.kubeStateNodes[name], r.kubeStateReadyNodes[name]
	}
	c.Nodes = append([]NodeCount{}, nodeCounts(nodes, false, bounds, usual)...)
	c.Nodes = append(c.Nodes, nodeCounts(ready, true, bounds, usual)...)
	return c
}

// HasData reports whether any condition was known at any time.
func (r *Report) HasData() bool {
	for _, c := range r.Clusters {
		for _, t := range c.Conditions {
			if len(t.Intervals) > 1 || t.Intervals[0].Status != Unknown {
				return true
			}
		}
	}
	return false
}
