package pacemaker

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// crm_mon has only the wall clock. To have it judge a CIB at another time, each time in the CIB is moved to lie as far from
// the present as it did from then, and each rule on the date is replaced by the answer that it gave then.

func moveToPresent(root *etree.Element, then time.Time, by time.Duration) {
	move := func(e *etree.Element, names ...string) {
		for _, name := range names {
			// 0 and 1 are booleans.
			if seconds := number(e, name); seconds > 1 {
				e.CreateAttr(name, strconv.Itoa(seconds+int(by.Seconds())))
			}
		}
	}
	for _, e := range root.FindElements("status//*") {
		move(e, "last-rc-change", "last-run", "shutdown-lock", "in_ccm", "crmd")
		if name := attr(e, "name"); name == "shutdown" || strings.HasPrefix(name, "last-failure-") {
			move(e, "value")
		}
	}
	for _, e := range root.FindElements("configuration//date_expression") {
		if holds, known := dateHolds(e, then.UTC()); known {
			id := attr(e, "id")
			e.Attr, e.Child = nil, nil
			e.CreateAttr("id", id)
			e.CreateAttr("operation", "lt")
			e.CreateAttr("end", map[bool]string{true: "9999-01-01", false: "1971-01-01"}[holds])
		}
	}
}

// moveBack undoes that in what crm_mon has printed.
func (s *Status) moveBack(by time.Duration) {
	move := func(t *time.Time) {
		if !t.IsZero() {
			*t = t.Add(-by)
		}
	}
	for i := range s.Failures {
		move(&s.Failures[i].Time)
	}
	for i := range s.Histories {
		move(&s.Histories[i].LastFailure)
		for j := range s.Histories[i].Operations {
			move(&s.Histories[i].Operations[j].Time)
		}
	}
}

// dateHolds answers a date expression as Pacemaker does. A time with no zone is taken for UTC.
func dateHolds(e *etree.Element, t time.Time) (holds, known bool) {
	start, hasStart := parseISO(attr(e, "start"))
	end, hasEnd := parseISO(attr(e, "end"))
	switch operation, duration := cmp.Or(attr(e, "operation"), "in_range"), e.SelectElement("duration"); {
	case hasStart != (attr(e, "start") != "") || hasEnd != (attr(e, "end") != ""):
		return false, false
	case operation == "gt":
		return t.After(start), hasStart
	case operation == "lt":
		return t.Before(end), hasEnd
	case operation == "date_spec":
		return specHolds(e.SelectElement("date_spec"), t)
	case hasStart && !hasEnd && duration != nil:
		n := func(name string) int { return number(duration, name) }
		end = start.AddDate(n("years"), n("months"), 7*n("weeks")+n("days")).Add(time.Duration(3600*n("hours")+60*n("minutes")+n("seconds")) * time.Second)
		hasEnd = true
	}
	return (!hasStart || !t.Before(start)) && (!hasEnd || !t.After(end)), hasStart || hasEnd
}

var numberRange = regexp.MustCompile(`\A(\d*)(-?)(\d*)\z`)

func specHolds(spec *etree.Element, t time.Time) (holds, known bool) {
	if spec == nil || attr(spec, "moon") != "" {
		return false, false
	}
	weekYear, week := t.ISOWeek()
	holds = true
	for name, value := range map[string]int{
		"years": t.Year(), "months": int(t.Month()), "monthdays": t.Day(), "hours": t.Hour(), "minutes": t.Minute(), "seconds": t.Second(),
		"yeardays": t.YearDay(), "weekyears": weekYear, "weeks": week, "weekdays": (int(t.Weekday())+6)%7 + 1,
	} {
		m := numberRange.FindStringSubmatch(attr(spec, name))
		if m == nil {
			return false, false
		}
		if m[2] == "" {
			m[3] = m[1]
		}
		low, _ := strconv.Atoi(m[1])
		high, open := strconv.Atoi(m[3])
		holds = holds && value >= low && (open != nil || value <= high)
	}
	return holds, true
}

var isoTime = regexp.MustCompile(`\A(\d{4})-?(?:(\d\d)-?(\d\d)|(\d{3})|W(\d\d)-?(\d))(?:[T ] *(\d\d?)(?::?(\d\d))?(?::?(\d\d))?(?:\.\d+)? *(?:Z|([-+])(\d\d):?(\d\d)?)?)?\z`)

// parseISO reads the three forms of an ISO 8601 date, of which Go knows only two.
func parseISO(text string) (time.Time, bool) {
	m := isoTime.FindStringSubmatch(text)
	if m == nil {
		return time.Time{}, false
	}
	n := func(group int) int {
		value, _ := strconv.Atoi(m[group]) // a part that is left out is 0
		return value
	}
	month, day := max(n(2), 1), n(3)+n(4)
	if m[5] != "" {
		// Week 1 has the 4th of January in it.
		day = 4 - (int(time.Date(n(1), 1, 4, 0, 0, 0, 0, time.UTC).Weekday())+6)%7 + 7*(n(5)-1) + n(6) - 1
	}
	offset := 3600*n(11) + 60*n(12)
	if m[10] == "-" {
		offset = -offset
	}
	return time.Date(n(1), time.Month(month), day, n(7), n(8), n(9), 0, time.FixedZone("", offset)), true
}
