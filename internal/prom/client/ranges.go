package client

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sort"
	"time"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
)

const (
	// Even at a sample a second, a window stays under Prometheus's 11,000 points a series.
	widestWindow    = 3 * time.Hour
	narrowestWindow = time.Minute
)

// Template is an expression in which the argument is the width of a range, such as 3h.
type Template func(width string) string

// Samples returns the samples in (from, to] of a range selector or subquery, sorted by labels.
// Unlike a range query it has no step that could miss a sample, and no lookback that could invent one.
func (c *Client) Samples(ctx context.Context, expr Template, from, to time.Time) (model.Matrix, error) {
	if err := c.probe(ctx, expr, from, to); err != nil {
		return nil, err
	}
	if total, err := c.count(ctx, expr, from, to); err != nil || total == 0 {
		return nil, err
	}
	return c.FewSamples(ctx, expr, from, to)
}

// FewSamples is [Client.Samples] for a caller that knows that they fit in memory, which spares the server counting them.
func (c *Client) FewSamples(ctx context.Context, expr Template, from, to time.Time) (model.Matrix, error) {
	found := map[model.Fingerprint]*model.SampleStream{}
	err := eachWindow(ctx, c, expr, from, to, func(window model.Matrix) error {
		for _, part := range window {
			id := part.Metric.Fingerprint()
			if found[id] == nil {
				found[id] = &model.SampleStream{Metric: part.Metric}
			}
			series := found[id]
			for _, sample := range part.Values {
				// Prometheus 2 returns a sample on the edge of two windows in both.
				if n := len(series.Values); n == 0 || sample.Timestamp > series.Values[n-1].Timestamp {
					series.Values = append(series.Values, sample)
				}
			}
		}
		return nil
	})
	sorted := model.Matrix(slices.Collect(maps.Values(found)))
	sort.Sort(sorted)
	return sorted, err
}

// LabelSets returns the label sets that an expression over a range yields anywhere in (from, to], in no order.
func (c *Client) LabelSets(ctx context.Context, expr Template, from, to time.Time) ([]model.Metric, error) {
	found := map[model.Fingerprint]model.Metric{}
	err := eachWindow(ctx, c, expr, from, to, func(window model.Vector) error {
		for _, sample := range window {
			found[sample.Metric.Fingerprint()] = sample.Metric
		}
		return nil
	})
	return slices.Collect(maps.Values(found)), err
}

// Windows evaluates a function of a range over some windows that follow each other. A sample bears the end of its window.
// A series may come in several parts.
func (c *Client) Windows(ctx context.Context, expr Template, from time.Time, width time.Duration, count int) (model.Matrix, error) {
	c.Progress.Show("summing up samples from %s on, for %s", from.Format(time.RFC3339), expr("..."))
	steps := Steps{Start: from.Add(width), End: from.Add(time.Duration(count) * width), Step: width}
	all, err := query[model.Matrix](ctx, c, expr(model.Duration(width).String()), steps)
	if half := count / 2; tooLarge(err) && half > 0 {
		if all, err = c.Windows(ctx, expr, from, width, half); err != nil {
			return nil, err
		}
		rest, err := c.Windows(ctx, expr, from.Add(time.Duration(half)*width), width, count-half)
		return append(all, rest...), err
	}
	return all, err
}

// eachWindow evaluates expr over consecutive windows, and narrows them when the server finds one too large.
func eachWindow[V model.Value](ctx context.Context, c *Client, expr Template, from, to time.Time, use func(V) error) error {
	from, to = from.Truncate(time.Millisecond), to.Truncate(time.Millisecond)
	for width := widestWindow; from.Before(to); {
		width = min(width, to.Sub(from))
		c.Progress.Show("reading samples from %s on, for %s", from.Format(time.RFC3339), expr("..."))
		result, err := query[V](ctx, c, expr(model.Duration(width).String()), Steps{End: from.Add(width)})
		if tooLarge(err) && width > narrowestWindow {
			width = (width / 2).Truncate(time.Millisecond)
			continue
		}
		if err != nil {
			return err
		}
		if err := use(result); err != nil {
			return err
		}
		from = from.Add(width)
	}
	return nil
}

// tooLarge is true of the error type under which servers report their limits on a query.
func tooLarge(err error) bool {
	answer, ok := errors.AsType[*v1.Error](err)
	return ok && answer.Type == v1.ErrExec
}
