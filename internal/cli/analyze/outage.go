package analyze

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

const (
	// grain is how far off Pacemaker's times are, as it keeps only whole seconds.
	grain = time.Second
	// detection is how long Corosync 3 takes by default to miss a node: its token, and then its consensus.
	detection = 6600 * time.Millisecond
)

// Onset is how an outage began. It is empty where the data does not say.
type Onset string

// The onsets.
const (
	Stopped  Onset = "stopped"
	Crashed  Onset = "failed"
	NodeLost Onset = "nodeLost"
)

// Outage is a time in which a service should have served, and did not. Its span is the best estimate.
type Outage struct {
	Span
	Downtime
	Onset Onset `json:"onset"`
	// Node is where the service had served, if that is known.
	Node string `json:"node"`
	// Back means that it was seen to serve again.
	Back    bool `json:"back"`
	Planned bool `json:"planned"`

	// noticed is when recorded series show it, or would have.
	noticed time.Time
	// certain is false for a move or restart that was too quick to tell from a reload.
	certain bool
}

// loss is a time at which a node was known to be gone.
type loss struct {
	node string
	at   time.Time
	// missed means that the cluster found it out, which takes a while. Otherwise the time is that of its fencing.
	missed bool
}

// edge is when an outage began or ended. A limit that is not known is zero.
type edge struct{ earliest, at, latest time.Time }

// draft is an outage whose edges Pacemaker's times may yet improve.
type draft struct {
	Outage
	begin, end edge
	// sudden means that samples show the service up just before.
	sudden bool
}

func (h history) outages() []Outage {
	drafts := h.sampled()
	var unseen []draft
	rest := drafts
	for over := range h.handovers() {
		window := Span{over.after, h.bounds.End}
		if over.next != nil {
			// Another exporter may show the outage for a cadence more, but what follows the next tenure is not this handover's.
			window.End = over.next.seen.Start.Add(time.Duration(h.every))
			if over.next.seen.End.Before(h.bounds.End.Add(-time.Duration(h.every))) {
				window.End = earlier(window.End, over.next.seen.End)
			}
		}
		before := func(t time.Time) (taken []draft) {
			n := sort.Search(len(rest), func(i int) bool { return !rest[i].noticed.Before(t) })
			taken, rest = rest[:n], rest[n:]
			return taken
		}
		before(window.Start)
		seen := before(window.End)
		switch last := len(seen) - 1; {
		case last >= 0:
			if seen[last].Back && over.timed() {
				seen[last].end = edge{over.next.At, over.next.At, over.next.At.Add(grain)}
			}
			if seen[0].sudden {
				h.findOnset(&seen[0], over)
			}
		case over.previous != nil && over.next != nil && over.changed() && !h.seamless(over) && len(h.excused.during(window)) == 0:
			if d, known := h.between(over); known {
				unseen = append(unseen, d)
			}
		}
	}
	drafts = append(drafts, unseen...)
	slices.SortFunc(drafts, func(a, b draft) int { return a.begin.at.Compare(b.begin.at) })

	outages, free := []Outage{}, h.bounds
	for _, d := range drafts {
		if o, inRange := d.finish(free); inRange {
			outages, free.Start = append(outages, o), o.End
		}
	}
	return outages
}

// sampled drafts an outage for each time that the service was seen down.
func (h history) sampled() (drafts []draft) {
	intervals := h.track.Intervals
	for n, i := range intervals {
		if i.Status != False {
			continue
		}
		d := draft{begin: edge{at: i.Start, latest: i.Start}, end: edge{at: i.End}, sudden: n > 0 && intervals[n-1].Status == True}
		d.noticed, d.certain = i.Start, true
		if d.Back = n+1 < len(intervals) && intervals[n+1].Status == True; d.Back {
			d.end.latest = i.End
		}
		// A snapshot may come any time later.
		if h.every > 0 {
			d.end.earliest = i.End.Add(-h.late())
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// seamless reports whether the next tenure began before the previous one ended: in a live migration, or as one of a clone's instances.
func (h history) seamless(over handover) bool {
	if over.previous.Node != "" {
		return over.next.Task == pacemaker.MigrateFrom
	}
	// A scheduler input has the very second of the halt that caused it.
	since := Span{over.next.At, over.next.seen.Start.Add(time.Millisecond)}
	return len(h.haltsIn(since)) > 0 || slices.ContainsFunc(h.losses, func(l loss) bool { return since.contains(l.at.Add(-detection)) })
}

func (h history) haltsIn(span Span) []pacemaker.Turn {
	from := func(t time.Time) int {
		return sort.Search(len(h.halts), func(i int) bool { return !h.halts[i].At.Before(t) })
	}
	return h.halts[from(span.Start):from(later(span.Start, span.End))]
}

// between drafts the outage of a handover that no sample saw.
func (h history) between(over handover) (_ draft, known bool) {
	end := over.began()
	d := draft{begin: edge{over.after, over.after, end}, end: edge{over.after, end, end.Add(grain)}}
	d.Back, d.Node, d.noticed = true, over.previous.Node, over.previous.seen.End.Add(2*time.Duration(h.every))
	if over.timed() {
		d.end.earliest = end
		h.findOnset(&d, over)
	}
	// In a gap the service may have served somewhere that has forgotten it since.
	if gaps := h.unseen.during(Span{d.begin.at, end}); len(gaps) > 0 {
		d.end.earliest = time.Time{}
		return d, d.Onset != ""
	}
	return d, true
}

// findOnset moves the beginning to the stop, failure or loss that ended the previous tenure, if one is on record.
func (h history) findOnset(d *draft, over handover) {
	if over.previous == nil {
		return
	}
	type onset struct {
		Onset
		edge
	}
	previous := over.previous
	// A clone's instances come and go, so only what follows its last sighting counts.
	window := Span{over.after, earlier(d.begin.latest, d.end.at).Add(grain)}
	if previous.Node != "" {
		window.Start = later(previous.At.Add(time.Millisecond), over.after.Add(-slowestCadence))
	}
	var found []onset
	consider := func(node string, o onset) {
		if node == previous.Node || previous.Node == "" {
			found = append(found, o)
		}
	}
	for _, halt := range h.haltsIn(window) {
		o := onset{Stopped, edge{halt.At, halt.At, halt.At.Add(grain)}}
		switch {
		case halt.Task == pacemaker.Failure:
			o.Onset, o.earliest = Crashed, time.Time{}
		// The stop has overwritten the record of the demotion before it, or of another instance's start.
		case previous.Task == pacemaker.Promote && halt.Task == pacemaker.Stop, previous.Node == "":
			o.earliest = over.after
		}
		consider(halt.Node, o)
	}
	for _, l := range h.losses {
		o := onset{NodeLost, edge{at: l.at, latest: l.at}}
		if l.missed {
			o.at = l.at.Add(-detection)
		}
		if !previous.vouched.IsZero() {
			o.earliest = over.after
		}
		if window.contains(l.at) {
			consider(l.node, o)
		}
	}
	d.Node = previous.Node
	if len(found) == 0 {
		return
	}
	// A failure comes before the stop that it brings. A clone is down once its last instance is.
	slices.SortStableFunc(found, func(a, b onset) int {
		return cmp.Or(a.latest.Compare(b.latest), a.at.Compare(b.at), cmp.Compare(a.Onset, b.Onset))
	})
	if previous.Node == "" {
		last := found[len(found)-1].latest
		found = slices.DeleteFunc(found, func(o onset) bool { return last.Sub(o.latest) > detection })
	}
	first := found[0]
	if mishap := slices.IndexFunc(found, func(o onset) bool { return o.Onset != Stopped }); mishap >= 0 && !found[mishap].at.After(first.at) {
		first = found[mishap]
	}
	d.Onset, d.begin, d.certain = first.Onset, first.edge, d.certain || first.Onset != Stopped
}

// finish cuts the outage to the bounds, and works out its length.
func (d draft) finish(bounds Span) (_ Outage, inRange bool) {
	o := d.Outage
	// A move within one second still has a place on the timeline.
	whole := Span{d.begin.at, later(d.end.at, d.begin.at.Add(time.Millisecond))}
	if o.Span, inRange = whole.within(bounds); !inRange {
		return o, false
	}
	o.Seconds = o.Duration().Seconds()
	if sure, some := (Span{d.begin.latest, d.end.earliest}).within(o.Span); some {
		o.AtLeast = sure.Duration().Seconds()
	}
	if !d.begin.earliest.IsZero() && !d.end.latest.IsZero() {
		o.AtMost = new(max(o.Seconds, d.end.latest.Sub(d.begin.earliest).Seconds()))
	}
	o.certain = o.certain || o.AtLeast > 0
	return o, true
}
