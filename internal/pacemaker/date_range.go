package pacemaker

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// dateRange is a date_expression with the operation in_range, gt or lt. Its times are text, because they may depend on the scheduler's zone.
type dateRange struct {
	operation, start, end string
	// duration is by unit, and nil if there is none.
	duration map[string]string
}

func readDateRange(e *etree.Element, operation string) dateRange {
	r := dateRange{operation: operation, start: attr(e, "start"), end: attr(e, "end")}
	if duration := e.SelectElement("duration"); duration != nil && r.start != "" && r.end == "" {
		r.duration = map[string]string{}
		for _, a := range duration.Attr {
			r.duration[a.Key] = a.Value
		}
	}
	return r
}

// edges returns the first second in which the rule is true, and the first in which it no longer is. Either is missing where
// the range is open. Each has all its readings, as from [parseRuleTime].
func (r dateRange) edges(now time.Time) (opens, closes []time.Time, understood bool) {
	understood = true
	edge := func(text string, duration map[string]string, late time.Duration) []time.Time {
		readings := parseRuleTime(text, now)
		understood = understood && (text == "" || len(readings) > 0)
		for i, t := range readings {
			t, ok := addDuration(t, duration)
			readings[i], understood = t.Add(late), understood && ok
		}
		return readings
	}
	switch inRange := r.operation == "in_range" || r.operation == ""; {
	case r.operation == "gt":
		opens = edge(r.start, nil, time.Second)
	case r.operation == "lt":
		closes = edge(r.end, nil, 0)
	case inRange && r.duration != nil:
		opens, closes = edge(r.start, nil, 0), edge(r.start, r.duration, time.Second)
	case inRange:
		opens, closes = edge(r.start, nil, 0), edge(r.end, nil, time.Second)
	}
	return opens, closes, understood && len(opens)+len(closes) > 0
}

func (r dateRange) holds(t time.Time) (holds, understood bool) {
	opens, closes, understood := r.edges(t)
	return (opens == nil || !t.Before(opens[0])) && (closes == nil || t.Before(closes[0])), understood
}

func (r dateRange) nextChange(now time.Time) (next time.Time) {
	opens, closes, understood := r.edges(now)
	switch undated := func(text string) bool { return text != "" && !ruleDate.MatchString(text) }; {
	case !understood:
		next = startOfNext(time.Minute, now)
	case undated(r.start), undated(r.end):
		next = startOfNext(day, now)
	}
	for _, t := range slices.Concat(opens, closes) {
		if t.After(now) {
			next = sooner(next, t)
		}
	}
	return next
}

var (
	// A date is by month, by week or by the day of the year.
	ruleDate  = regexp.MustCompile(`\A(\d{4})(?:-(\d\d?)-(\d\d?)|(\d\d)(\d\d)|-W(\d\d?)-(\d)|-(\d{3}))(?:[ T]|\z)`)
	ruleClock = regexp.MustCompile(`\A(\d\d?)(?::?(\d\d)(?::?(\d\d)(?:\.\d+)?)?)?(?:( *)(?:(Z)|([+-])(\d\d)(?::?(\d\d))?))?\z`)
)

// parseRuleTime returns the time that Pacemaker up to 3.0.0 takes the text for. Where that is by a flaw, which a later release
// may mend, the time that was meant follows. A time of day alone is today's. It returns nil for a text that is not understood.
func parseRuleTime(text string, now time.Time) []time.Time {
	date, clock := now, strings.TrimPrefix(text, "T")
	if m := ruleDate.FindStringSubmatch(text); m != nil {
		// A date alone is in UTC, whatever the scheduler's zone.
		if date, clock = ruleDay(m), text[len(m[0]):]; clock == "" {
			return []time.Time{date}
		}
	}
	m := ruleClock.FindStringSubmatch(clock)
	if m == nil {
		return nil
	}
	at := func(offset int) time.Time {
		return time.Date(date.Year(), date.Month(), date.Day(), digits(m[1]), digits(m[2]), digits(m[3]), 0, time.FixedZone("", offset))
	}
	_, local := now.Zone()
	// Pacemaker takes the minutes of its own offset for positive, so -03:30 becomes -02:30.
	taken := local - 2*min(local%3600, 0)
	stated := digits(m[6]+"1") * (3600*digits(m[7]) + 60*digits(m[8]))
	switch spaced, utc, signed := m[4] != "", m[5] != "", m[6] != ""; {
	case utc, signed && spaced:
		return []time.Time{at(stated)}
	// It overlooks an offset that follows no space.
	case signed:
		return []time.Time{at(taken), at(stated), at(local)}
	default:
		return []time.Time{at(taken), at(local)}
	}
}

// ruleDay takes a match of ruleDate.
func ruleDay(m []string) time.Time {
	year := digits(m[1])
	switch week, weekday, ordinal := m[6], m[7], m[8]; {
	case week != "":
		// The first week is the one with 4 January.
		fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
		return fourth.AddDate(0, 0, 7*(digits(week)-1)+digits(weekday)-isoWeekday(fourth))
	case ordinal != "":
		return time.Date(year, time.January, digits(ordinal), 0, 0, 0, 0, time.UTC)
	default:
		return time.Date(year, time.Month(digits(m[2]+m[4])), digits(m[3]+m[5]), 0, 0, 0, 0, time.UTC)
	}
}

// digits is 0 for a part that was left out.
func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// addDuration counts as Pacemaker does: years keep the day of the year, and months keep the day of the month as far as they can.
func addDuration(t time.Time, duration map[string]string) (_ time.Time, understood bool) {
	understood = true
	count := func(unit string) int {
		text, given := duration[unit]
		n, err := strconv.ParseInt(text, 10, 32)
		understood = understood && (!given || err == nil)
		return int(n)
	}
	year := t.Year() + count("years")
	date := time.Date(year, time.January, t.YearDay(), 0, 0, 0, 0, time.UTC)
	// It has no answer for the 366th day of a common year.
	understood = understood && date.Year() == year
	month := date.Month() + time.Month(count("months"))
	lastDay := time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
	end := time.Date(year, month, min(date.Day(), lastDay)+7*count("weeks")+count("days"),
		t.Hour()+count("hours"), t.Minute()+count("minutes"), t.Second()+count("seconds"), 0, t.Location())
	return end, understood
}
