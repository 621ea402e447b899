package pacemaker

import (
	"testing"
	"time"
)

func TestWhenATimeBasedRuleMayChangeTheAnswer(t *testing.T) {
	const never = "0001-01-01 00:00:00"
	// It is a Friday, and 17:30 in India.
	now, india := time.Date(2026, 3, 13, 12, 0, 30, 0, time.UTC), time.FixedZone("", 5*3600+1800)
	spec := func(parts string) string { return `operation="date_spec"><date_spec ` + parts + `/` }
	for _, c := range []struct {
		expression string
		zone       *time.Location
		want       string
	}{
		{`end="2026-03-13 15:00:00 +02:00"`, nil, "2026-03-13 13:00:01"},
		{`operation="lt" end="2026-03-13 15:00:00Z"`, india, "2026-03-13 15:00:00"},
		{`operation="gt" start="2026-03-13 11:00:00Z"`, india, never},
		{`start="2026-04-01"`, india, "2026-04-01 00:00:00"},
		{`start="2026-03-13 23:00"`, india, "2026-03-13 17:30:00"},
		{`start="2026-03-13 23:00"`, nil, "2026-03-13 12:15:00"},
		{`start="2026-03-13T23:00:00+10:00"`, india, "2026-03-13 13:00:00"},
		{`start="2026-03-13 23:00"`, time.FixedZone("", -3*3600-1800), "2026-03-14 01:30:00"},
		{`start="09:00:00" end="18:00:00"`, india, "2026-03-13 12:30:01"},
		{`start="09:00:00" end="17:00:00"`, india, "2026-03-13 18:30:00"},
		{`start="2026-01-31"><duration months="2"/`, india, "2026-03-31 00:00:01"},
		{`start="2026-01-31"><duration months="2-3"/`, india, "2026-03-13 12:01:00"},
		{`start="next week"`, india, "2026-03-13 12:01:00"},
		{spec(`hours="9-16" weekdays="1-5"`), time.UTC, "2026-03-13 17:00:00"},
		{spec(`hours="9-16" weekdays="1-5"`), india, "2026-03-16 03:30:00"},
		{spec(`hours="9-16" weekdays="1-5"`), nil, "2026-03-13 12:15:00"},
		{spec(`moon="4"`), india, "2026-03-13 18:30:00"},
		{spec(`hours="9,12" months="3"`), india, "2026-03-13 12:30:00"},
		{spec(``), india, never},
	} {
		cib := wholeCIB(t, 1, "<rsc_location><rule><date_expression "+c.expression+"></date_expression></rule></rsc_location>", "x", "1")
		equal(t, c.expression, cib.HoldsUntil(now, c.zone).UTC().Format(time.DateTime), c.want)
	}
	equal(t, "with no rule", wholeCIB(t, 1, "", "x", "1").HoldsUntil(now, nil).IsZero(), true)
}
