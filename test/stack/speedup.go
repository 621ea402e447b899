package stack

import (
	"regexp"
	"strconv"
	"time"

	"github.com/prometheus/common/model"
)

// Speedup is how many times faster than real time the rules run. It is the one thing that tests change in them.
type Speedup int

// DefaultSpeedup turns five minutes into ten seconds.
const DefaultSpeedup Speedup = 30

// A shorter interval would be missed on a busy machine.
const shortestInterval = time.Second

// Of returns how long a duration in the rules lasts in a test.
func (s Speedup) Of(d time.Duration) time.Duration {
	return (d / time.Duration(s)).Round(time.Millisecond)
}

func (s Speedup) interval(d time.Duration) time.Duration { return max(s.Of(d), shortestInterval) }

const durationPattern = `((?:\d+(?:ms|[smhdwy]))+)`

// The forms that durations take in the rule files. The groups are what comes before, the duration, and what comes after.
var (
	intervals = regexp.MustCompile(`(\binterval: +)` + durationPattern + `(\b)`)
	steps     = regexp.MustCompile(`(:)` + durationPattern + `(\])`)
	waits     = regexp.MustCompile(`(\b(?:for:|keep_firing_for:|offset) +)` + durationPattern + `(\b)`)
	ranges    = regexp.MustCompile(`(\[)` + durationPattern + `([:\]])`)
	minutes   = regexp.MustCompile(`\b\d+ \* 60\b`)
)

// Rules shortens every duration in the text of a rule file or a query.
func (s Speedup) Rules(text string) string {
	rewrite := func(form *regexp.Regexp, scale func(time.Duration) time.Duration) {
		text = form.ReplaceAllStringFunc(text, func(match string) string {
			groups := form.FindStringSubmatch(match)
			d, err := model.ParseDuration(groups[2])
			if err != nil {
				return match // for Prometheus to refuse
			}
			return groups[1] + model.Duration(scale(time.Duration(d))).String() + groups[3]
		})
	}
	rewrite(intervals, s.interval)
	rewrite(steps, s.interval)
	rewrite(waits, s.Of)
	rewrite(ranges, s.Of)
	return minutes.ReplaceAllString(text, "(${0} / "+strconv.Itoa(int(s))+")")
}
