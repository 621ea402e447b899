package analyze

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// staleness is how old an exporter's reading may be when it is scraped.
const staleness = 5 * time.Second

// tenure is a time for which a service served without a break. Its Turn is how that began.
type tenure struct {
	pacemaker.Turn
	// seen runs from the first report of it to the last.
	seen Span
	// vouched is when the first of several exporters last reported it. A survivor goes on for as long as it has not missed the node.
	vouched time.Time
}

// tenuresOf reads one service's times. All exporters and replicas name a tenure alike, so one that lags adds no move.
func tenuresOf(series model.Matrix) (tenures []tenure) {
	reports := map[pacemaker.Turn]map[model.LabelValue]Span{}
	for _, s := range series {
		first := 0
		for i, sample := range s.Values {
			if i+1 < len(s.Values) && s.Values[i+1].Value == sample.Value {
				continue
			}
			turn, exporter := turnOf(s.Metric, momentOf(sample)), s.Metric[model.InstanceLabel]
			seen := Span{timeOf(s.Values[first]), timeOf(sample)}
			if reports[turn] == nil {
				reports[turn] = map[model.LabelValue]Span{}
			}
			reports[turn][exporter], first = seen.hull(reports[turn][exporter]), i+1
		}
	}
	for turn, exporters := range reports {
		t := tenure{Turn: turn}
		for _, seen := range exporters {
			t.seen = seen.hull(t.seen)
		}
		var lasts []time.Time
		for _, seen := range exporters {
			if t.seen.End.Sub(seen.End) <= margin {
				lasts = append(lasts, seen.End)
			}
		}
		if len(lasts) > 1 {
			t.vouched = slices.MinFunc(lasts, time.Time.Compare)
		}
		tenures = append(tenures, t)
	}
	slices.SortFunc(tenures, func(a, b tenure) int {
		return cmp.Or(a.seen.Start.Compare(b.seen.Start), a.At.Compare(b.At), cmp.Compare(a.Node, b.Node))
	})
	return tenures
}

func turnOf(m model.Metric, at time.Time) pacemaker.Turn {
	return pacemaker.Turn{Node: string(m["node"]), Task: pacemaker.Verb(m["task"]), At: at}
}

// handover is the time between two tenures. The first has no previous one, and the last no next.
type handover struct {
	previous, next *tenure
	// after is when the previous one surely still served.
	after time.Time
}

func (h history) handovers() iter.Seq[handover] {
	return func(yield func(handover) bool) {
		over := handover{after: h.bounds.Start}
		for i := range h.record.tenures {
			t := &h.record.tenures[i]
			if over.next = t; !yield(over) {
				return
			}
			over = handover{previous: t, after: cmp.Or(t.vouched, t.seen.End)}
			if h.every > 0 {
				over.after = over.after.Add(-staleness)
			}
		}
		yield(over)
	}
}

// timed reports whether Pacemaker's time for the next tenure fits the samples. A node's clock or zone may be wrong.
func (o handover) timed() bool {
	return o.next != nil && o.next.Task != pacemaker.Probe && o.next.At.After(o.after.Add(-grain)) && o.next.At.Before(o.next.seen.Start.Add(grain))
}

// began is when the next tenure did.
func (o handover) began() time.Time {
	if o.timed() {
		return o.next.At
	}
	return o.next.seen.Start
}

// changed reports whether the service began anew. A clean-up changes only its record, and a clone's oldest instance may just have left.
func (o handover) changed() bool {
	switch {
	case o.previous == nil, o.previous.Node == "", o.next.Node == "":
		return o.timed()
	case o.previous.Node != o.next.Node:
		return true
	default:
		// Two exporters that read one time in different zones report both at once.
		return o.timed() || o.next.Task != pacemaker.Probe && o.next.seen.Start.After(o.after)
	}
}
