package pacemaker

import (
	"time"

	"github.com/beevik/etree"
)

// dateRule is the spans of time in which a rule's date expression may change its answer. With none, it always may.
type dateRule []span

type span struct{ from, to time.Time }

// A time with no zone is in the node's, which is at most this far from UTC.
const widestZone = 14 * time.Hour

func readDateRule(e *etree.Element) (rule dateRule) {
	// A date_spec recurs, and a duration moves the end.
	if len(e.ChildElements()) > 0 {
		return nil
	}
	for _, name := range []string{"start", "end"} {
		text := attr(e, name)
		exact, zoned := parseZoned(text)
		switch local, err := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))]); {
		case text == "":
		case zoned:
			// The comparisons are strict and count whole seconds.
			rule = append(rule, span{exact.Add(time.Second), exact.Add(time.Second)})
		case err == nil:
			rule = append(rule, span{local.Add(-widestZone), local.Add(24*time.Hour + widestZone)})
		default:
			return nil
		}
	}
	return rule
}

// HoldsUntil returns when a time-based rule may next change the scheduler's answer. It is zero if none can.
func (c *CIB) HoldsUntil(now time.Time) (until time.Time) {
	nextMinute := now.Truncate(time.Minute).Add(time.Minute)
	consider := func(t time.Time) {
		if until.IsZero() || t.Before(until) {
			until = t
		}
	}
	for _, rule := range c.dates {
		if len(rule) == 0 {
			consider(nextMinute)
		}
		for _, s := range rule {
			if now.Before(s.from) {
				consider(s.from)
			} else if now.Before(s.to) {
				consider(nextMinute)
			}
		}
	}
	return until
}
