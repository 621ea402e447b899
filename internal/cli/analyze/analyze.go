package analyze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

const longestRange = 366 * 24 * time.Hour

const onlyRanked = "The time range has too many samples for more than the ranking. For a site's incidents, give --cluster."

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
	Extent     Extent
}

// Extent is how much a report tells.
type Extent int

// The extents. Only a full report judges assertions.
const (
	Full Extent = iota
	// FullOrRanking gives the ranking alone where there are too many samples for more.
	FullOrRanking
	RankingOnly
)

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
	report := &Report{Prometheus: server.Address(), Clusters: []*Cluster{}, Notes: []string{}, RankingOnly: opts.Extent == RankingOnly}
	var rec *recording
	if !report.RankingOnly {
		rec, err = read(ctx, server, opts, bounds, remembered)
		if report.RankingOnly = errors.Is(err, client.ErrTooMany) && opts.Extent == FullOrRanking; report.RankingOnly {
			report.Notes = append(report.Notes, onlyRanked)
		}
	}
	if report.RankingOnly {
		rec, err = readRanking(ctx, server, opts, bounds)
	}
	if err != nil {
		return nil, err
	}
	if first := rec.firstCondition(end); !opts.Start.given && first.Before(end) {
		bounds.Start = later(bounds.Start, first)
	}

	// The roster has the clusters that report conditions, are expected or were asked for. Alerts alone do not make one: a hub has its own.
	var clusters []*Cluster
	for _, name := range slices.Sorted(maps.Keys(rec.roster)) {
		clusters = append(clusters, rec.cluster(name, bounds, opts))
	}
	report.Span, report.Ranking, report.Warnings = bounds, rank(clusters, bounds), append([]string{}, server.TakeWarnings()...)
	if !report.RankingOnly {
		report.Clusters = append(report.Clusters, clusters...)
	} else if opts.Extent == FullOrRanking && !report.HasData() {
		// The conditions are there, but none of them is ranked.
		return nil, client.ErrTooMany
	}
	doubt := ""
	if len(report.Warnings) > 0 {
		doubt = "the server warned that its answers may be partial"
	}
	report.judge(opts.Assertions, doubt)
	return report, nil
}

func (r *recording) firstCondition(limit time.Time) time.Time {
	for _, traces := range r.conditions {
		for _, t := range traces {
			limit = earlier(limit, t.runs[0].Start)
		}
	}
	return limit
}

func (r *recording) cluster(name string, bounds Span, opts Options) *Cluster {
	c, usual := &Cluster{Name: name, Conditions: []Track{}}, r.usualOf(name)
	for _, subject := range r.roster.subjects(name) {
		key := siteSubject{name, subject}
		every := r.cadenceOf(key)
		c.Conditions = append(c.Conditions, trackFrom(subject, claimsOf(r.conditions[key]), faultsOf(r.faults[key], every), bounds, every, opts.MaxGap))
	}

	c.Events = append([]Event{}, alertEvents(r.alerts[name], bounds, usual, opts.ReplicaLabels)...)
	c.Events = append(c.Events, fencingEvents(r.fencings[name], bounds)...)
	c.Events = append(c.Events, remediationEvents(r.decisions[name], bounds, usual, opts.ReplicaLabels)...)
	slices.SortStableFunc(c.Events, func(a, b Event) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Status, b.Status))
	})

	facts := serviceFacts{records: r.serviceRecords(name), work: map[string]spans{}}
	for node, traces := range grouped(r.work[name], func(t trace) string { return string(t.labels["node"]) }) {
		facts.work[node] = usual.presence(traces)
	}
	for _, s := range r.orders[name] {
		for _, at := range momentsIn(s) {
			facts.losses = append(facts.losses, loss{string(s.Metric["target"]), at, true})
		}
	}
	c.interpret(facts, bounds, sampling{usual, opts.MaxGap})

	nodes, ready := r.nodes[name], r.readyNodes[name]
	if len(nodes) == 0 {
		nodes, ready = r.kubeStateNodes[name], r.kubeStateReadyNodes[name]
	}
	c.Nodes = append([]NodeCount{}, nodeCounts(nodes, false, bounds, usual)...)
	c.Nodes = append(c.Nodes, nodeCounts(ready, true, bounds, usual)...)
	return c
}

func (r *recording) serviceRecords(cluster string) serviceRecords {
	records, resource := serviceRecords{}, func(m model.Metric) string { return string(m["resource"]) }
	for _, t := range r.up[cluster] {
		record := records.of(resource(t.labels))
		record.up = append(record.up, claimsOf([]trace{t})...)
	}
	for _, t := range r.excused[cluster] {
		record := records.of(resource(t.labels))
		record.excused = append(record.excused, claimsOf([]trace{t})...)
	}
	for name, series := range groupBy(r.since[cluster], resource) {
		records.of(name).tenures = tenuresOf(series)
	}
	for _, s := range r.halts[cluster] {
		for _, at := range momentsIn(s) {
			records.of(resource(s.Metric)).halts[turnOf(s.Metric, at)] = true
		}
	}
	return records
}

// HasData reports whether any condition was known at any time.
func (r *Report) HasData() bool {
	if r.RankingOnly {
		known := func(s Share) bool { return s.Up+s.Down() > 0 }
		return slices.ContainsFunc(r.Ranking, func(s Site) bool {
			return known(s.Availability) || s.FailoverReady != nil && known(*s.FailoverReady)
		})
	}
	for _, c := range r.Clusters {
		for _, t := range c.Conditions {
			if len(t.Intervals) > 1 || t.Intervals[0].Status != Unknown {
				return true
			}
		}
	}
	return false
}

// Wanted names what a report with no data lacks.
func (r *Report) Wanted() string {
	if r.RankingOnly {
		return "any service or on FailoverReady"
	}
	return "any condition"
}
