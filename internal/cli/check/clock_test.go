package check

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestATimeWithNoKnownZoneHasNoZ(t *testing.T) {
	t.Parallel()
	zoned := contents(t, captures+"etcd-start-failed-infinity.tz-new-york.crm_mon.xml")
	zoneless := regexp.MustCompile(`2026-12-25 (\S+) -05:00`).ReplaceAllString(zoned, "Fri Dec 25 $1 2026")
	at := defaults()
	at.At = time.Date(2026, 12, 26, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		status      string
		opts        Options
		since, foot string
		unknown     bool
	}{
		"a zone":              {zoned, defaults(), "at 2026-12-25T16:36:47Z, 5s before", "At 2026-12-25T16:36:52Z, from", false},
		"no zone":             {zoneless, defaults(), "at 2026-12-25T11:36:47, 5s before", "At 2026-12-25T11:36:52, from", true},
		"no zone, and a flag": {zoneless, at, "at 2026-12-25T11:36:47.", "At 2026-12-26T00:00:00Z, from", false},
	} {
		r := judge(t, c.opts, files{"status": c.status}.write(t))
		wantLine(t, r.Summary, c.since)
		wantLine(t, []string{r.Text()}, c.foot)
		var junit strings.Builder
		if must(t, r.JUnit(&junit)); r.ZoneUnknown != c.unknown || strings.Contains(junit.String(), "timestamp=") == c.unknown {
			t.Errorf("%s: the zone is unknown: %t, with\n%s", name, r.ZoneUnknown, junit.String())
		}
	}
}

func TestAnObjectsTimeMayBeSpelledAsYAMLAllows(t *testing.T) {
	t.Parallel()
	for _, spelled := range []string{"2026-10-01T08:00:00Z", "2026-10-01 08:00:00Z", "2026-10-01 08:00:00+00:00", "2026-10-01 10:00:00.000 +02:00", "2026-10-01T03:00:00-0500"} {
		r := judge(t, defaults(), files{"n": "apiVersion: v1\nkind: Node\nmetadata: {name: a, labels: {node-role.kubernetes.io/master: ''}}\n" +
			"status:\n  conditions:\n  - type: Ready\n    status: 'False'\n    lastTransitionTime: " + spelled + "\n"}.write(t))
		wantLine(t, r.Summary, "has not been Ready since 2026-10-01T08:00:00Z")
	}
}
