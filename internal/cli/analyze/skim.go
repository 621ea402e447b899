package analyze

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sort"
	"time"

	"github.com/prometheus/common/model"
	"golang.org/x/sync/errgroup"

	"github.com/outrigger/outrigger/internal/prom/client"
)

const (
	// window is the time that the server sums up at once, and windowsAtOnce how many of them one query has.
	window        = time.Hour
	windowsAtOnce = 48
	// Fewer samples than this do not show their cadence.
	enoughSamples = 20
)

// skimmer reads the traces of a selector without fetching most of their samples.
//
// The server gives one figure for each series and window. A window is fetched unless its figure is that of an earlier one in which
// the series had one value and no gap. So the traces are those that all samples give, and only change costs time.
type skimmer struct {
	server Server
	// selector takes a matcher for clusters.
	selector func(clusters string) string
	// function gives the figure. Any other value or any missing sample must lower it.
	function string
	// cadences are by cluster.
	cadences map[string]cadence
	series   map[model.Fingerprint]*skimmed
}

type skimmed struct {
	trace
	// figure is that of the last steady window, and steady its run, which began at offset into the window.
	figure model.SampleValue
	steady run
	offset time.Duration
}

// figure is what the server said of one series in one window.
type figure struct {
	*skimmed
	value model.SampleValue
}

// skim returns the traces in (span.Start, span.End], sorted by labels.
func (s *skimmer) skim(ctx context.Context, clusters string, span Span) ([]trace, error) {
	s.series = map[model.Fingerprint]*skimmed{}
	expr := func(width string) string { return s.function + "(" + s.selector(clusters) + "[" + width + "])" }
	reading, ctx := errgroup.WithContext(ctx)
	reading.SetLimit(1)
	var err error
	for from := span.Start; from.Before(span.End) && err == nil; from = from.Add(windowsAtOnce * window) {
		count := min(windowsAtOnce, int((span.End.Sub(from)+window-1)/window))
		var summed model.Matrix
		// The server sums up the next windows while these are read.
		if summed, err = s.server.Windows(ctx, expr, from, window, count); err == nil {
			reading.Go(func() error { return s.readAll(ctx, from, count, summed) })
		}
	}
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return nil, err
	}
	var traces []trace
	for _, known := range s.series {
		if len(known.runs) > 0 {
			traces = append(traces, known.trace)
		}
	}
	sort.Slice(traces, func(i, j int) bool { return traces[i].labels.Before(traces[j].labels) })
	return traces, nil
}

// find ignores the metric's name, which a function drops.
func (s *skimmer) find(labels model.Metric) *skimmed {
	delete(labels, model.MetricNameLabel)
	id := labels.Fingerprint()
	if s.series[id] == nil {
		s.series[id] = &skimmed{trace: trace{labels: labels}}
	}
	return s.series[id]
}

// readAll adds some windows that follow each other.
func (s *skimmer) readAll(ctx context.Context, from time.Time, count int, summed model.Matrix) error {
	figures := make([][]figure, count)
	for _, series := range summed {
		known := s.find(series.Metric)
		for _, sample := range series.Values {
			if n := int(timeOf(sample).Sub(from).Round(window)/window) - 1; n >= 0 && n < count {
				figures[n] = append(figures[n], figure{known, sample.Value})
			}
		}
	}
	for n := range figures {
		if err := s.read(ctx, from.Add(time.Duration(n)*window), figures[n]); err != nil {
			return err
		}
	}
	return nil
}

// read adds one window to the traces.
func (s *skimmer) read(ctx context.Context, start time.Time, figures []figure) error {
	changed, clusters := map[*skimmed]model.SampleValue{}, map[string]bool{}
	for _, f := range figures {
		if f.value > 0 && f.value == f.figure {
			begin := start.Add(f.offset)
			f.runs = s.cadences[clusterOf(f.labels)].extend(f.runs, run{Span{begin, begin.Add(f.steady.Duration())}, f.steady.value})
		} else {
			changed[f.skimmed], clusters[clusterOf(f.labels)] = f.value, true
		}
	}
	if len(changed) == 0 {
		return nil
	}
	fetched, err := s.server.FewSamples(ctx, rangeOf(s.selector(client.OneOf("cluster", slices.Sorted(maps.Keys(clusters))))), start, start.Add(window))
	for cluster, series := range groupBy(fetched, clusterOf) {
		every := s.learnCadence(cluster, series)
		for _, one := range series {
			known := s.find(one.Metric)
			value, wanted := changed[known]
			if !wanted {
				continue
			}
			// Prometheus 2 includes the sample at which the window begins.
			runs := every.runs(slices.DeleteFunc(one.Values, func(sample model.SamplePair) bool { return !timeOf(sample).After(start) }))
			for _, r := range runs {
				known.runs = every.extend(known.runs, r)
			}
			if len(runs) == 1 && (runs[0].Duration()-window).Abs() < time.Duration(every)/10 {
				known.figure, known.steady, known.offset = value, runs[0], runs[0].Start.Sub(start)
			}
		}
	}
	return err
}

func (s *skimmer) learnCadence(cluster string, series model.Matrix) cadence {
	known, learned := s.cadences[cluster]
	if !learned {
		known = assumedCadence
	}
	if !learned || slices.ContainsFunc(series, func(one *model.SampleStream) bool { return len(one.Values) >= enoughSamples }) {
		s.cadences[cluster] = cadenceOf(series, known)
	}
	return s.cadences[cluster]
}
