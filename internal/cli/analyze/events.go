package analyze

import (
	"math"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

const (
	// Nodes can differ a little on when one fencing finished.
	sameFencing = 2 * time.Second
	// The remediator repeats a decision that changes nothing whenever it is asked again.
	sameDecision = 10 * time.Minute
)

func alertEvents(series model.Matrix, bounds Span, fallback cadence, replicaLabels []string) []Event {
	var events []Event
	for _, copies := range byIdentity(series, replicaLabels) {
		m := copies[0].Metric
		every := cadenceOf(copies, fallback)
		for _, span := range every.presence(every.traces(copies)) {
			if span, ok := span.within(bounds); ok {
				events = append(events, Event{
					Kind: Alert, Name: string(m["alertname"]), Span: span, Status: string(m["severity"]), Count: 1,
					Labels: labelsOf(m, replicaLabels, "alertname", "alertstate", "severity"),
				})
			}
		}
	}
	return events
}

// fencingEvents reads the times from the samples' values, which every node reports.
func fencingEvents(series model.Matrix, bounds Span) []Event {
	type outcome struct{ target, status model.LabelValue }
	var events []Event
	for o, reports := range groupBy(series, func(m model.Metric) outcome { return outcome{m["target"], m["status"]} }) {
		var times []Span
		for _, s := range reports {
			for _, at := range momentsIn(s) {
				times = append(times, Span{at, at})
			}
		}
		for _, t := range union(times, sameFencing) {
			if bounds.contains(t.Start) {
				events = append(events, Event{
					Kind: Fencing, Name: string(o.target), Span: Span{t.Start, t.Start}, Status: string(o.status), Labels: Labels{}, Count: 1,
				})
			}
		}
	}
	return events
}

// momentsIn reads a series whose values are Unix times.
func momentsIn(s *model.SampleStream) (moments []time.Time) {
	for i, sample := range s.Values {
		if i == 0 || sample.Value != s.Values[i-1].Value {
			moments = append(moments, momentOf(sample))
		}
	}
	return moments
}

func momentOf(sample model.SamplePair) time.Time {
	return time.UnixMilli(int64(math.Round(float64(sample.Value) * 1000))).UTC()
}

// The remediator counts these as refusals: the end of an alert, and an alert that is not meant for it.
var noRepairAskedFor = []model.LabelValue{"NotFiring", "NoAction", "OtherCluster"}

// remediationEvents reads decisions from their counters. Of a counter's replicas it believes the one that saw most.
func remediationEvents(series model.Matrix, bounds Span, fallback cadence, replicaLabels []string) []Event {
	total := func(events []Event) (n int) {
		for _, e := range events {
			n += e.Count
		}
		return n
	}
	var events []Event
	for _, copies := range byIdentity(series, replicaLabels) {
		if slices.Contains(noRepairAskedFor, copies[0].Metric["reason"]) {
			continue
		}
		every := cadenceOf(copies, fallback)
		// A replica that began late did not see the decisions that its first sample counts.
		first := slices.MinFunc(copies, func(a, b *model.SampleStream) int { return timeOf(a.Values[0]).Compare(timeOf(b.Values[0])) })
		best := increases(first, 0, bounds, every)
		for _, s := range copies {
			if seen := increases(s, s.Values[0].Value, bounds, every); total(seen) > total(best) {
				best = seen
			}
		}
		events = append(events, best...)
	}
	return events
}

func increases(counter *model.SampleStream, previous model.SampleValue, bounds Span, every cadence) []Event {
	m := counter.Metric
	repeats := m["result"] != "acted" && m["result"] != "completed"
	var events []Event
	for i, sample := range counter.Values {
		if sample.Value < previous {
			previous = 0 // The remediator restarted.
		}
		count, at := int(sample.Value-previous), timeOf(sample)
		previous = sample.Value
		if count <= 0 || !bounds.contains(at) {
			continue
		}
		if last := len(events) - 1; repeats && last >= 0 && at.Sub(events[last].End) <= sameDecision {
			events[last].End = at
			events[last].Count += count
			continue
		}
		events = append(events, Event{
			Kind: Remediation, Name: string(m["action"]), Span: Span{at, at}, Status: string(m["result"]),
			Labels: Labels{"reason": string(m["reason"])}, Count: count,
			OrEarlier: i == 0 || at.Sub(timeOf(counter.Values[i-1])) > time.Duration(every)+every.jitter(),
		})
	}
	return events
}
