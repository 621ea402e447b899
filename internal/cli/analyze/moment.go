package analyze

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"
)

// Moment is a flag value: a time, or how long ago.
type Moment struct {
	given bool
	at    time.Time
	ago   time.Duration
}

// Set reads RFC 3339, Unix seconds, "now", or a duration such as 90m.
func (m *Moment) Set(text string) error {
	*m = Moment{given: true}
	if at, err := time.Parse(time.RFC3339, strings.Replace(text, " ", "T", 1)); err == nil {
		m.at = at
		return nil
	}
	// The bounds keep out years, dates without dashes, and milliseconds.
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 1e9 && seconds < 1e10 {
		m.at = time.UnixMilli(int64(seconds * 1000))
		return nil
	}
	if ago, err := model.ParseDuration(strings.TrimPrefix(strings.TrimPrefix(text, "now"), "-")); err == nil || text == "now" {
		m.ago = time.Duration(ago)
		return nil
	}
	return fmt.Errorf("%q is not a time with a zone (2026-01-31T09:00:00Z), Unix seconds, or a duration before now (90m)", text)
}

func (m *Moment) String() string {
	if m.at.IsZero() {
		return model.Duration(m.ago).String()
	}
	return m.at.Format(time.RFC3339)
}

// Given reports whether the flag was set.
func (m *Moment) Given() bool { return m.given }

// Resolve returns the time, or the fallback if none was given.
func (m *Moment) Resolve(now, fallback time.Time) time.Time {
	switch {
	case !m.given:
		return fallback
	case m.at.IsZero():
		return now.Add(-m.ago)
	default:
		return m.at.UTC().Truncate(time.Millisecond)
	}
}
