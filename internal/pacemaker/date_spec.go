package pacemaker

import (
	"math"
	"regexp"
	"strconv"
	"time"

	"github.com/beevik/etree"
)

// dateSpec recurs. It is true while each of its parts is.
type dateSpec struct {
	parts []specPart
	// unknown is the shortest unit of a part that is not understood, and so may change with each. It is 0 if there is none.
	unknown time.Duration
}

type specPart struct {
	calendarField
	low, high int
}

// calendarField has a value that changes only at the start of a unit.
type calendarField struct {
	unit  time.Duration
	value func(time.Time) int
}

const day = 24 * time.Hour

var calendarFields = map[string]calendarField{
	"seconds":   {time.Second, time.Time.Second},
	"minutes":   {time.Minute, time.Time.Minute},
	"hours":     {time.Hour, time.Time.Hour},
	"monthdays": {day, time.Time.Day},
	"yeardays":  {day, time.Time.YearDay},
	"weekdays":  {day, isoWeekday},
	"weeks":     {day, func(t time.Time) int { _, week := t.ISOWeek(); return week }},
	"weekyears": {day, func(t time.Time) int { year, _ := t.ISOWeek(); return year }},
	"months":    {day, func(t time.Time) int { return int(t.Month()) }},
	"years":     {day, time.Time.Year},
	// Pacemaker 2 works the phase out from the date, and 3 ignores it.
	"moon": {unit: day},
}

func isoWeekday(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }

var specRange = regexp.MustCompile(`\A(\d{0,9})(-?)(\d{0,9})\z`)

func readDateSpec(e *etree.Element) (spec dateSpec) {
	for name, field := range calendarFields {
		text := attr(e, name)
		switch low, high, ok := parseRange(text); {
		case text == "":
		case ok && field.value != nil:
			spec.parts = append(spec.parts, specPart{field, low, high})
		case spec.unknown == 0 || field.unit < spec.unknown:
			spec.unknown = field.unit
		}
	}
	return spec
}

// parseRange reads 9, 9-16, 9- or -16.
func parseRange(text string) (low, high int, ok bool) {
	m := specRange.FindStringSubmatch(text)
	if m == nil || text == "-" {
		return 0, 0, false
	}
	low, _ = strconv.Atoi(m[1])
	high, _ = strconv.Atoi(m[3])
	switch {
	case m[2] == "":
		return low, low, m[3] == ""
	case m[3] == "":
		return low, math.MaxInt, true
	default:
		return low, high, low <= high
	}
}

func (s dateSpec) holds(t time.Time) (holds, understood bool) {
	holds, _ = s.at(t)
	return holds, s.unknown == 0
}

// maxSpecSteps ends the search in a spec that may never change, such as one for a past year.
const maxSpecSteps = 1000

func (s dateSpec) nextChange(now time.Time) (limit time.Time) {
	if s.unknown != 0 {
		limit = startOfNext(s.unknown, now)
	}
	if len(s.parts) == 0 {
		return limit
	}
	was, unit := s.at(now)
	for is, steps := was, 0; is == was && steps < maxSpecSteps; steps++ {
		now = startOfNext(unit, now)
		is, unit = s.at(now)
	}
	return sooner(limit, now)
}

// at also returns the unit to whose end the value must last.
func (s dateSpec) at(t time.Time) (holds bool, unit time.Duration) {
	shortest, longestFalse := day, time.Duration(0)
	for _, p := range s.parts {
		shortest = min(shortest, p.unit)
		if value := p.value(t); value < p.low || value > p.high {
			longestFalse = max(longestFalse, p.unit)
		}
	}
	return longestFalse == 0, max(shortest, longestFalse)
}

// startOfNext goes by the clock in the zone of t.
func startOfNext(unit time.Duration, t time.Time) time.Time {
	_, seconds := t.Zone()
	offset := time.Duration(seconds) * time.Second
	return t.Add(offset).Truncate(unit).Add(unit - offset)
}
