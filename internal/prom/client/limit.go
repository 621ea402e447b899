package client

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/common/model"
)

const (
	maxSamples = 50_000_000

	probes     = 8
	probeWidth = 30 * time.Minute
	// probeMargin allows for the samples at a probe's edges.
	probeMargin = 1.1
)

// ErrTooMany is for samples that would not fit in memory.
var ErrTooMany = fmt.Errorf("over %d samples: choose a shorter range or fewer clusters", maxSamples)

// probe refuses a long range whose samples are too dense from end to end. Counting them all takes the server many seconds.
func (c *Client) probe(ctx context.Context, expr Template, from, to time.Time) error {
	length := to.Sub(from)
	if length < probes*widestWindow {
		return nil
	}
	allowed := model.SampleValue(probeMargin * maxSamples * probeWidth.Seconds() / length.Seconds())
	spacing := length / probes
	for start := from.Add(spacing / 2); start.Before(to); start = start.Add(spacing) {
		if found, err := c.count(ctx, expr, start, start.Add(probeWidth)); err != nil || found <= allowed {
			return err
		}
	}
	return tooMany(expr)
}

// count has the server count the samples, so that too many are refused before one is fetched.
func (c *Client) count(ctx context.Context, expr Template, from, to time.Time) (total model.SampleValue, err error) {
	counted := func(width string) string { return "sum(count_over_time(" + expr(width) + "))" }
	err = eachWindow(ctx, c, counted, from, to, func(window model.Vector) error {
		for _, sample := range window {
			total += sample.Value
		}
		if total > maxSamples {
			return tooMany(expr)
		}
		return nil
	})
	return total, err
}

func tooMany(expr Template) error {
	return fmt.Errorf("%s has %w", expr("..."), ErrTooMany)
}
