package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// randomDateExpression is one whose value changes at some time after now.
func randomDateExpression(r *rand.Rand, now time.Time) string {
	oneOf := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	written := func(t time.Time) string {
		year, week := t.ISOWeek()
		date := oneOf(t.Format(time.DateOnly), t.Format("20060102"), t.Format("2006-002"), fmt.Sprintf("%d-W%02d-%d", year, week, (t.Weekday()+6)%7+1))
		return date + t.Format(oneOf("", " 15:04", " 15:04:05", "T150405", "T15:04:05Z", " 15:04:05 -07:00"))
	}
	days := func(least, most int) time.Duration {
		return time.Duration(least*86400+r.IntN((most-least)*86400)) * time.Second
	}
	past, future := written(now.Add(-days(2, 20))), written(now.Add(days(2, 400)))
	switch r.IntN(8) {
	case 0:
		return oneOf(`operation="gt" start="`, `operation="lt" end="`, `operation="in_range" start="`) + future + `">`
	case 1:
		return `operation="in_range" start="` + past + `" end="` + future + `">`
	case 2, 3:
		return fmt.Sprintf(`operation="in_range" start="%s"><duration id="d" years="%d" months="%d" weeks="%d" days="%d" hours="%d" minutes="%d" seconds="%d"/>`,
			past, r.IntN(3), 1+r.IntN(14), r.IntN(3), r.IntN(40), r.IntN(30), r.IntN(90), r.IntN(90))
	}
	span := func(name string, least, most int) string {
		low := least + 1 + r.IntN(most-least-1)
		high := low + r.IntN(most-low)
		return " " + name + `="` + oneOf(fmt.Sprint(low), fmt.Sprint(low, "-", high), fmt.Sprint(low, "-"), fmt.Sprint("-", high)) + `"`
	}
	clock := oneOf(span("hours", 0, 23), span("minutes", 0, 59), span("hours", 0, 23)+span("seconds", 0, 59))
	date := oneOf(span("weekdays", 1, 7), span("monthdays", 1, 28), span("yeardays", 1, 365), span("weeks", 1, 52)+span("weekdays", 1, 7), span("months", 1, 12),
		fmt.Sprintf(` years="%d"`, now.Year()+1), fmt.Sprintf(` weekyears="%d"`, now.Year()+1))
	return `operation="date_spec"><date_spec id="s"` + oneOf(clock, date, clock+date) + "/>"
}

// By a route that pipes its input, the scheduler runs on the exporter's machine.
func TestTheForecastGoesByTheNodesClock(t *testing.T) {
	t.Parallel()
	hour, east := time.Now().UTC().Hour(), 10
	if hour >= 12 {
		east = -10
	}
	c := generate.NewCIB(2)
	c.Resources = append(c.Resources, generate.Primitive("web"))
	c.Constraints = []string{fmt.Sprintf(`<rsc_location id="l" rsc="web"><rule id="r" score="-INFINITY"><expression id="n" attribute="#uname" operation="eq" value="node-1"/>
		<date_expression id="e" operation="date_spec"><date_spec id="s" hours="%d-%d"/></date_expression></rule></rsc_location>`, hour+east, hour+east+1)}
	saved := stack.SaveCluster(t, c.XML(), 1)
	route := wrapped(t, saved, "ssh", fmt.Sprintf("export TZ=FAR%d\n", -east)+piping(saved.Dir+"/log"))
	forecastOf(t, route).Expect(t, stopSeries("node-0", "web", "started"))
}

func TestAForecastExpiresWhenTheSchedulerChangesItsMind(t *testing.T) {
	t.Parallel()
	dir := stack.Dir(t, "dates")
	for seed := range *generatedClusters {
		r := rand.New(rand.NewPCG(seed, 0))
		offset := []int{0, -5 * 3600, 3600, 5*3600 + 2700, -8 * 3600, 13 * 3600}[r.IntN(6)]
		now := time.Unix(1798761600+r.Int64N(4*365*86400), 0).In(time.FixedZone("", offset))
		zone, expression := (&pacemaker.Status{Updated: now, ZoneKnown: true}).Zone(), randomDateExpression(r, now)
		c := generate.NewCIB(1)
		c.Resources = append(c.Resources, generate.Primitive("web"))
		c.Constraints = []string{`<rsc_location id="l" rsc="web"><rule id="r" score="-INFINITY"><date_expression id="e" ` + expression + `</date_expression></rule></rsc_location>`}
		banned := func(at time.Time) bool {
			// Older schemas lack some of the parts that the scheduler knows.
			text := strings.Replace(c.XML(), `validate-with="pacemaker-3.5"`, fmt.Sprintf(`validate-with="none" execution-date="%d"`, at.Unix()), 1)
			path := stack.WriteFile(t, dir, "cib.xml", text)
			cmd := stack.Exec(t, stack.SystemTool(t, "crm_simulate"), "--run", "--xml-file="+path)
			cmd.Env = append(cmd.Environ(), "TZ="+zone.String())
			plan, err := cmd.Output()
			stack.Must(t, err)
			return !strings.Contains(strings.Join(strings.Fields(string(plan)), " "), "Start web")
		}
		cib, err := pacemaker.ParseCIB([]byte(c.XML()))
		stack.Must(t, err)
		until := cib.HoldsUntil(now, zone)
		if anywhere := cib.HoldsUntil(now, nil); !anywhere.After(now) || anywhere.After(until) {
			t.Fatalf("seed %d: at %v, %s holds until %v, and in an unknown zone until %v", seed, now, expression, until, anywhere)
		}
		between := now.Add(time.Duration(r.Int64N(int64(until.Sub(now)))))
		if was := banned(now); banned(between) != was || banned(until.Add(-time.Second)) != was || banned(until) == was {
			t.Errorf("seed %d: at %v, the scheduler finds %s to be %t, and does not first change its mind at %v", seed, now, expression, was, until)
		}
	}
}
