package eval

import (
	"math"
	"slices"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/model/value"
	"github.com/prometheus/prometheus/promql"
	"github.com/prometheus/prometheus/promql/parser"
)

// lookback is Prometheus's default for how long a sample stays current.
const lookback = 5 * time.Minute

// dependencies is what an expression's result depends on.
type dependencies struct {
	selectors [][]*labels.Matcher
	// timed means that it depends on more than the current values of its series.
	timed bool
	// spontaneous means that it can have a result when it reads no series.
	spontaneous bool
}

func dependenciesOf(expr parser.Expr) dependencies {
	d := dependencies{selectors: parser.ExtractSelectors(expr), spontaneous: expr.Type() != parser.ValueTypeVector}
	parser.Inspect(expr, func(node parser.Node, _ []parser.Node) error {
		switch n := node.(type) {
		case *parser.VectorSelector:
			d.timed = d.timed || n.OriginalOffset != 0 || n.OriginalOffsetExpr != nil || n.Timestamp != nil || n.StartOrEnd != 0
		case *parser.Call:
			// Only a function can take a range, so this covers ranges too. One that is not listed is assumed the worst of.
			d.timed = d.timed || n.Func.Name != "label_replace"
			fromNothing := n.Func.Name == "vector" || n.Func.Name == "absent" || n.Func.Name == "absent_over_time" || len(n.Args) == 0
			d.spontaneous = d.spontaneous || fromNothing && n.Type() == parser.ValueTypeVector
		}
		return nil
	})
	return d
}

// inputs follows the series that one rule reads. Most rules read the same at most steps, and are spared their query.
type inputs struct {
	series []*promql.Series
	// values are the bits of each series' value at the last step, and scanned how much of the store has been matched.
	values  []uint64
	scanned int
	started bool
}

// unchanged reports whether the rule's query is sure to give at t what it gave at the step before.
func (in *inputs) unchanged(rule *Rule, store *Store, t int64) bool {
	for _, series := range store.all[in.scanned:] {
		if slices.ContainsFunc(rule.selectors, func(m []*labels.Matcher) bool { return labels.Selector(m).Matches(series.Metric) }) {
			in.series, in.values = append(in.series, series), append(in.values, value.StaleNaN)
		}
	}
	in.scanned = len(store.all)
	same := in.started && !rule.timed || len(in.series) == 0 && !rule.spontaneous
	in.started = true
	for i, series := range in.series {
		current := value.StaleNaN
		if after, _ := search(series.Floats, t+1); after > 0 && series.Floats[after-1].T > t-lookback.Milliseconds() {
			current = math.Float64bits(series.Floats[after-1].F)
		}
		same, in.values[i] = same && current == in.values[i], current
	}
	return same
}
