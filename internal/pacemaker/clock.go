package pacemaker

import (
	"time"

	"github.com/beevik/etree"
)

// clock reads a document's times. Some carry their zone; the rest are in the zone of whoever ran crm_mon.
type clock struct {
	zone *time.Location
	// known is false where nothing shows the zone, which is then assumed.
	known bool
}

// newClock takes the zone from the document's own zoned times, which crm_mon prints in that same zone,
// or from the time at which it was printed. The newest of them counts.
func newClock(root *etree.Element, fallback *time.Location, printedAt time.Time) clock {
	var sample time.Time
	for _, path := range []string{"pacemakerd", "failures/failure", "fence_history/fence_event"} {
		for _, e := range root.FindElements(path) {
			if t, ok := parseZoned(attr(e, "last_updated", "last-rc-change", "completed")); ok && t.After(sample) {
				sample = t
			}
		}
	}
	if t, ok := inPrintedZone(root, printedAt); ok && t.After(sample) {
		sample = t
	}
	_, printed := sample.Zone()
	// A named zone that agrees is better than an offset: it knows about daylight saving.
	if _, assumed := sample.In(fallback).Zone(); sample.IsZero() || assumed == printed {
		return clock{fallback, !sample.IsZero()}
	}
	return clock{time.FixedZone("", printed), true}
}

// inPrintedZone returns printedAt in the zone that makes it the document's last_update. A command behind
// nsenter or sudo prints the host's time, which a container's own zone says nothing about.
func inPrintedZone(root *etree.Element, printedAt time.Time) (time.Time, bool) {
	for _, e := range root.FindElements("summary/last_update") {
		shown, err := time.Parse(time.ANSIC, attr(e, "time"))
		gap := shown.Sub(printedAt)
		// Every zone is a whole number of quarter hours, and at most 14 hours, from UTC.
		if offset := gap.Round(15 * time.Minute); err == nil && offset.Abs() <= 14*time.Hour && (gap-offset).Abs() < 10*time.Second {
			return printedAt.In(time.FixedZone("", int(offset.Seconds()))), true
		}
	}
	return time.Time{}, false
}

// parse returns the zero time for text that is no time.
func (c clock) parse(text string) time.Time {
	if t, err := time.ParseInLocation(time.ANSIC, text, c.zone); err == nil {
		return t
	}
	if t, ok := parseZoned(text); ok {
		return t
	}
	t, _ := time.ParseInLocation(time.DateTime, text, c.zone)
	return t
}

func parseZoned(text string) (time.Time, bool) {
	// time.Parse accepts a fraction after the seconds of any layout.
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
