package pacemaker

import (
	"regexp"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func instant(t *testing.T, what string, got time.Time, want string) {
	t.Helper()
	equal(t, what, got.UTC().Format(time.RFC3339Nano), want)
}

func TestTimeLayouts(t *testing.T) {
	for text, want := range map[string]string{
		"Fri Jan  2 03:04:05 2026":          "2026-01-02T03:04:05Z",
		"Mon Jan 12 03:04:05 2026":          "2026-01-12T03:04:05Z",
		"2026-01-02 03:04:05Z":              "2026-01-02T03:04:05Z",
		"2026-01-02 03:04:05.123456Z":       "2026-01-02T03:04:05.123456Z",
		"2026-01-02 03:04:05 +01:00":        "2026-01-02T02:04:05Z",
		"2026-01-02 03:04:05.123456 -03:30": "2026-01-02T06:34:05.123456Z",
		"soon":                              "0001-01-01T00:00:00Z",
	} {
		s := parse(t, document("", `<fence_history><fence_event target="a" status="success" completed="`+text+`"/></fence_history>`))
		instant(t, text, s.FenceEvents[0].Completed, want)
	}
}

func TestTheDocumentsOwnZoneWins(t *testing.T) {
	s := parse(t, capture(t, "etcd-start-failed-infinity.tz-new-york.crm_mon.xml"))
	instant(t, "updated", s.Updated, "2026-12-25T16:36:52Z")
	instant(t, "failure", s.Failures[0].Time, "2026-12-25T16:36:47Z")
	instant(t, "last failure", s.Histories[len(s.Histories)-1].LastFailure, "2026-12-25T16:36:47Z")
	// The daemon stored this one in UTC, so in New York's zone it would be five hours ahead.
	equal(t, "a change in the future", s.ConfigChanged, time.Time{})
	instant(t, "a change in the same zone", parse(t, capture(t, "fencing-pending.xml")).ConfigChanged, "2026-12-25T16:37:36Z")
}

func TestZonelessTimes(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	text := []byte(document(`<last_update time="Fri Dec 25 12:00:00 2026"/><last_change time="Wed Jul  1 12:00:00 2026"/>`, ""))
	for name, c := range map[string]struct {
		zone             *time.Location
		printed          time.Time
		updated, changed string
	}{
		"our zone, with its summer time": {berlin, time.Time{}, "2026-12-25T11:00:00Z", "2026-07-01T10:00:00Z"},
		"just printed in our zone":       {berlin, time.Date(2026, 12, 25, 11, 0, 1, 0, time.UTC), "2026-12-25T11:00:00Z", "2026-07-01T10:00:00Z"},
		"just printed in Kathmandu":      {time.UTC, time.Date(2026, 12, 25, 6, 15, 2, 0, time.UTC), "2026-12-25T06:15:00Z", "2026-07-01T06:15:00Z"},
		"an old copy, printed again":     {time.UTC, time.Date(2026, 12, 25, 13, 7, 0, 0, time.UTC), "2026-12-25T12:00:00Z", "2026-07-01T12:00:00Z"},
	} {
		s, err := parseStatus(text, c.zone, c.printed)
		if err != nil {
			t.Fatal(err)
		}
		instant(t, name, s.Updated, c.updated)
		instant(t, name, s.ConfigChanged, c.changed)
	}
}

func TestTheZoneIsLearnedFromTheCIB(t *testing.T) {
	cib, err := ParseCIB([]byte(capture(t, "healthy.cib")))
	if err != nil {
		t.Fatal(err)
	}
	// Only the line on pacemakerd has a zone, and older releases lack it.
	zoneless := regexp.MustCompile(`<pacemakerd .*`).ReplaceAllString(capture(t, "healthy.xml"), "")
	for local, want := range map[string]string{"Dec 25 16:": "2026-12-25T16:35:42Z", "Dec 25 11:": "2026-12-25T11:35:42-05:00", "Dec 28 16:": ""} {
		s := parse(t, strings.ReplaceAll(zoneless, "Dec 25 16:", local))
		equal(t, "known with no CIB", s.ZoneKnown, false)
		if s.LearnZone(cib); want != "" {
			equal(t, local, s.Updated.Format(time.RFC3339), want)
			instant(t, local, s.Histories[0].Operations[0].Time, "2026-12-25T16:35:19Z")
		}
		equal(t, local+" is known", s.ZoneKnown, want != "")
	}
}
