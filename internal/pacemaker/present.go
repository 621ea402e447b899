package pacemaker

import (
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
		if holds, known := readDateRule(e).holds(then.UTC()); known {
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
