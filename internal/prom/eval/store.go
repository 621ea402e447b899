package eval

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql"
	"github.com/prometheus/prometheus/storage"
	"github.com/prometheus/prometheus/util/annotations"
)

// Store holds float samples in memory, as a storage.Queryable. The zero value is empty and ready.
// It must not be written to while it is read.
type Store struct {
	// all is in order of arrival.
	all      []*promql.Series
	byLabels map[string]*promql.Series
	byName   map[string][]*promql.Series
}

// Add stores a sample, in any order. As in Prometheus, the first value for a series and time stands.
func (s *Store) Add(series labels.Labels, t time.Time, value float64) {
	insert(s.series(series), t.UnixMilli(), value)
}

// Repeat stores the same value at every step of a schedule.
func (s *Store) Repeat(series labels.Labels, schedule Schedule, value float64) {
	stored := s.series(series)
	for t := schedule.Start; !t.After(schedule.End); t = t.Add(schedule.Step) {
		insert(stored, t.UnixMilli(), value)
	}
}

func (s *Store) series(set labels.Labels) *promql.Series {
	if s.byLabels == nil {
		s.byLabels, s.byName = map[string]*promql.Series{}, map[string][]*promql.Series{}
	}
	set = set.WithoutEmpty()
	key := string(set.Bytes(nil))
	found := s.byLabels[key]
	if found == nil {
		found = &promql.Series{Metric: set}
		name := set.Get(nameLabel)
		s.byLabels[key], s.byName[name] = found, append(s.byName[name], found)
		s.all = append(s.all, found)
	}
	return found
}

func insert(series *promql.Series, t int64, value float64) {
	if i, exists := search(series.Floats, t); !exists {
		series.Floats = slices.Insert(series.Floats, i, promql.FPoint{T: t, F: value})
	}
}

func search(points []promql.FPoint, t int64) (index int, exists bool) {
	if n := len(points); n == 0 || points[n-1].T < t {
		return n, false
	}
	return slices.BinarySearchFunc(points, t, func(p promql.FPoint, t int64) int { return cmp.Compare(p.T, t) })
}

// Querier serves the samples from mint to maxt. It lists no label names or values, which PromQL never asks for.
func (s *Store) Querier(mint, maxt int64) (storage.Querier, error) {
	return querier{storage.NoopQuerier(), s, mint, maxt}, nil
}

type querier struct {
	storage.LabelQuerier
	store      *Store
	mint, maxt int64
}

func (q querier) Select(_ context.Context, _ bool, hints *storage.SelectHints, matchers ...*labels.Matcher) storage.SeriesSet {
	if hints != nil {
		q.mint, q.maxt = hints.Start, hints.End
	}
	set := &seriesSet{}
	for _, series := range q.store.candidates(matchers) {
		from, _ := search(series.Floats, q.mint)
		to, _ := search(series.Floats, q.maxt+1)
		if from < to && labels.Selector(matchers).Matches(series.Metric) {
			set.rest = append(set.rest, promql.Series{Metric: series.Metric, Floats: series.Floats[from:to]})
		}
	}
	slices.SortFunc(set.rest, func(a, b promql.Series) int { return labels.Compare(a.Metric, b.Metric) })
	return set
}

func (s *Store) candidates(matchers []*labels.Matcher) []*promql.Series {
	for _, m := range matchers {
		if m.Name == nameLabel && m.Type == labels.MatchEqual {
			return s.byName[m.Value]
		}
	}
	return s.all
}

type seriesSet struct {
	current promql.Series
	rest    []promql.Series
}

func (s *seriesSet) Next() bool {
	if len(s.rest) == 0 {
		return false
	}
	s.current, s.rest = s.rest[0], s.rest[1:]
	return true
}

func (s *seriesSet) At() storage.Series              { return promql.NewStorageSeries(s.current) }
func (*seriesSet) Err() error                        { return nil }
func (*seriesSet) Warnings() annotations.Annotations { return nil }
