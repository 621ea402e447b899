package client

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

// evenHistory has its samples spread evenly from one moment to another, and notes how much was asked of it.
type evenHistory struct {
	samples          float64
	from, to         time.Time
	counted, fetched time.Duration
	queries          []string
}

func (h *evenHistory) Evaluate(_ context.Context, expr string, at Steps) (model.Value, []string, error) {
	h.queries = append(h.queries, expr)
	_, text, _ := strings.Cut(strings.TrimRight(expr, "])"), "[")
	parsed, err := model.ParseDuration(text)
	width := time.Duration(parsed)
	if !strings.Contains(expr, "count_over_time") {
		h.fetched += width
		return model.Matrix{}, nil, err
	}
	h.counted += width
	overlap := max(0, min(h.to.Unix(), at.End.Unix())-max(h.from.Unix(), at.End.Add(-width).Unix()))
	return model.Vector{{Value: model.SampleValue(h.samples * float64(overlap) / h.to.Sub(h.from).Seconds())}}, nil, err
}

func TestTooManySamplesAreRefusedBeforeOneIsFetched(t *testing.T) {
	const day = 24 * time.Hour
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		samples               float64
		lasted, asked, counts time.Duration
		refused               bool
		queries               []string
	}{
		"dense throughout":              {samples: 60e6, lasted: 30 * day, asked: 30 * day, counts: 4 * time.Hour, refused: true, queries: slices.Repeat([]string{"sum(count_over_time(up[30m]))"}, 8)},
		"just over the limit":           {samples: 51e6, lasted: 30 * day, asked: 30 * day, counts: 30 * day, refused: true},
		"just under the limit":          {samples: 49e6, lasted: 30 * day, asked: 30 * day, counts: 31 * day},
		"dense for half, and too many":  {samples: 150e6, lasted: 15 * day, asked: 30 * day, counts: 6 * day, refused: true},
		"dense for half, and few":       {samples: 49e6, lasted: 15 * day, asked: 30 * day, counts: 31 * day},
		"a short range that is crowded": {samples: 120e6, lasted: 12 * time.Hour, asked: 12 * time.Hour, counts: 6 * time.Hour, refused: true, queries: slices.Repeat([]string{"sum(count_over_time(up[3h]))"}, 2)},
	} {
		t.Run(name, func(t *testing.T) {
			history := evenHistory{samples: c.samples, from: start, to: start.Add(c.lasted)}
			_, err := Over(&history, "history", time.Minute).Samples(t.Context(), func(width string) string { return "up[" + width + "]" }, start, start.Add(c.asked))
			switch {
			case c.refused && (err == nil || !strings.Contains(err.Error(), "over 50000000 samples") || history.fetched > 0):
				t.Errorf("got %v after fetching %s, want a refusal first", err, history.fetched)
			case !c.refused && (err != nil || history.fetched != c.asked):
				t.Errorf("got %v after fetching %s, want all %s", err, history.fetched, c.asked)
			case history.counted > c.counts:
				t.Errorf("counted the samples of %s, want at most %s", history.counted, c.counts)
			case c.queries != nil && !slices.Equal(history.queries, c.queries):
				t.Errorf("asked %q, want %q", history.queries, c.queries)
			}
		})
	}
}
