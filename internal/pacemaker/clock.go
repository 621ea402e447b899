package pacemaker

import (
	"time"

	"github.com/beevik/etree"
)

// clock reads a document's times. Some carry their zone; the rest are in the zone of whoever ran crm_mon.
type clock struct{ zone *time.Location }

// newClock takes the zone from the document's own zoned times, which crm_mon prints in that same zone.
func newClock(root *etree.Element, fallback *time.Location) clock {
	var sample time.Time
	for _, source := range []struct {
		elements  []*etree.Element
		attribute string
	}{
		{children(root, "pacemakerd"), "last_updated"},
		{children(root, "failures", "failure"), "last-rc-change"},
		{children(root, "fence_history", "fence_event"), "completed"},
	} {
		for _, e := range source.elements {
			if t, ok := parseZoned(attr(e, source.attribute)); ok && t.After(sample) {
				sample = t
			}
		}
	}
	_, printed := sample.Zone()
	// A named zone that agrees is better than an offset: it knows about daylight saving.
	if _, assumed := sample.In(fallback).Zone(); sample.IsZero() || assumed == printed {
		return clock{fallback}
	}
	return clock{time.FixedZone("", printed)}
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
