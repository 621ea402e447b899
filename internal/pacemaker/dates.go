package pacemaker

import (
	"fmt"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// Every zone is a whole number of quarter hours from UTC, and at most this far.
const (
	zoneStep   = 15 * time.Minute
	widestZone = 14 * time.Hour
)

// dateRule is a date_expression. The zone of a time that it is given stands for the scheduler's.
type dateRule interface {
	// holds answers as Pacemaker does, if the rule is understood.
	holds(t time.Time) (holds, understood bool)
	// nextChange returns a time after now before which its value stays the same, or zero if it always will.
	nextChange(now time.Time) time.Time
}

func readDateRule(e *etree.Element) dateRule {
	operation := strings.ToLower(attr(e, "operation"))
	if spec := e.SelectElement("date_spec"); spec != nil && operation == "date_spec" {
		return readDateSpec(spec)
	}
	return readDateRange(e, operation)
}

// HoldsUntil returns when a time-based rule may next change the scheduler's answer. It is zero if none can.
// The zone is the scheduler's, and nil if that may be any. Like the scheduler, it takes the zone's present offset for
// all times, so the answer lapses when the clocks change.
func (c *CIB) HoldsUntil(now time.Time, zone *time.Location) (until time.Time) {
	first, last := -widestZone, widestZone
	if zone != nil {
		_, seconds := now.In(zone).Zone()
		first = time.Duration(seconds) * time.Second
		last = first
	}
	for _, rule := range c.dates {
		for offset := first; offset <= last; offset += zoneStep {
			until = sooner(until, rule.nextChange(now.Truncate(time.Second).In(time.FixedZone("", int(offset.Seconds())))))
		}
	}
	return until
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Zone returns the node's offset from UTC when the status was printed, named as TZ would have it. It is nil if the status does not show that.
func (s *Status) Zone() *time.Location {
	if !s.ZoneKnown || s.Updated.IsZero() {
		return nil
	}
	_, east := s.Updated.Zone()
	// POSIX counts westwards.
	sign, minutes := '-', east/60
	if east < 0 {
		sign, minutes = '+', -minutes
	}
	return time.FixedZone(fmt.Sprintf("NODE%c%02d:%02d", sign, minutes/60, minutes%60), east)
}
