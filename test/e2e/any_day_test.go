package e2e

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// happenedAt gives a CIB whose operations all took place at one time, and which the scheduler read a while later.
func happenedAt(t *testing.T, path string, then time.Time, later time.Duration) string {
	cib := regexp.MustCompile(` execution-date="\d+"`).ReplaceAllString(stack.ReadFile(t, "test/captures/"+path), "")
	cib = regexp.MustCompile(`"\d{10}"`).ReplaceAllString(cib, strconv.Quote(fmt.Sprint(then.Unix())))
	return strings.Replace(cib, "<cib ", fmt.Sprintf(`<cib execution-date="%d" `, then.Add(later).Unix()), 1)
}

// The clock cannot be set, so the file's age varies instead. Below zero, it is from a node whose clock is ahead.
func TestASavedStateGetsTheSameAnswerOnAnyDay(t *testing.T) {
	t.Parallel()
	for _, age := range []time.Duration{0, 4000 * 24 * time.Hour, -48 * time.Hour} {
		then := time.Now().Add(-age).UTC()
		failed := func(later time.Duration) string {
			return happenedAt(t, "real-clusters/old-scheduler-input/cib.xml", then, later)
		}
		banned := func(dates string) string {
			return strings.Replace(happenedAt(t, "failover/leftover-ban/cib.xml", then, 0), `node="beta" score="-INFINITY"/>`,
				`><rule id="r" score="-INFINITY"><expression id="e" attribute="#uname" operation="eq" value="beta"/><date_expression id="d" `+dates+`/></rule></rsc_location>`, 1)
		}
		in := func(d time.Duration) string { return strconv.Quote(then.Add(d).Format("2006-01-02 15:04:05Z")) }
		for name, c := range map[string]struct{ cib, want string }{
			"a failure within its timeout": {failed(5 * time.Second), "Degraded=True FailoverReady=False"},
			"a failure past its timeout":   {failed(time.Hour), "Degraded=False FailoverReady=False"},
			"a ban with an hour to go":     {banned(`operation="lt" end=` + in(time.Hour)), "Degraded=False FailoverReady=False"},
			"a ban that has ended":         {banned(`operation="lt" end=` + in(-time.Minute)), "Degraded=False FailoverReady=True"},
			"a ban that has yet to begin":  {banned(`operation="gt" start=` + in(time.Hour)), "Degraded=False FailoverReady=True"},
		} {
			r := runCheck(t, anyExitCode, c.cib, "-", stack.Path(t, "test/captures/failover/healthy-pair/corosync.conf"))
			got := fmt.Sprintf("Degraded=%s FailoverReady=%s", conditionOf(r, "pacemaker", "Degraded").Status, conditionOf(r, "pacemaker", "FailoverReady").Status)
			if got != c.want || len(r.Errors) > 0 {
				t.Errorf("%s, %s old: got %s, want %s: %+v", name, age, got, c.want, r)
			}
		}
	}
}

func randomDateRule(r *rand.Rand, around time.Time, id int) string {
	date := func() string {
		t := around.Add(time.Duration(r.NormFloat64() * float64(36*time.Hour))).In(time.FixedZone("", 1800*(r.IntN(21)-10)))
		year, week := t.ISOWeek()
		return strconv.Quote([]string{
			t.Format("2006-01-02 15:04:05 -07:00"), t.UTC().Format(time.RFC3339), t.Format(time.DateTime), t.Format(time.DateOnly), t.Format("2006-002"),
			fmt.Sprintf("%d-W%02d-%d", year, week, 1+r.IntN(7)),
		}[r.IntN(6)])
	}
	low := r.IntN(6) + 1
	return []string{
		`operation="lt" end=` + date() + `>`, `operation="gt" start=` + date() + `>`, `operation="in_range" start=` + date() + ` end=` + date() + `>`,
		fmt.Sprintf(`operation="in_range" start=%s><duration id="u%d" weeks="%d" hours="%d"/>`, date(), id, r.IntN(2), r.IntN(72)),
		fmt.Sprintf(`operation="date_spec"><date_spec id="u%d" weekdays="%d-%d" hours="%d-23"/>`, id, low, low+r.IntN(8-low), r.IntN(24)),
		fmt.Sprintf(`operation="date_spec"><date_spec id="u%d" months="%d-12" years="%d"/>`, id, 1+r.IntN(12), around.Year()+r.IntN(2)),
	}[r.IntN(6)]
}

// crm_simulate can be told the date, so it says which rules held then.
func TestDateRulesAreAnsweredAsPacemakerDid(t *testing.T) {
	t.Parallel()
	const rules = 60
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 0))
		then := time.Unix(1.5e9+r.Int64N(2e8), 0).UTC()
		var resources, bans strings.Builder
		for i := range rules {
			fmt.Fprintf(&resources, `<primitive id="r%d" class="ocf" provider="pacemaker" type="Dummy"/>`, i)
			fmt.Fprintf(&bans, `<rsc_location id="l%d" rsc="r%[1]d"><rule id="b%[1]d" score="-INFINITY"><date_expression id="d%[1]d" %s</date_expression></rule></rsc_location>`+"\n",
				i, randomDateRule(r, then, i))
		}
		text := `<cib validate-with="pacemaker-3.7" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1" dc-uuid="1"><configuration><crm_config>
			<cluster_property_set id="o"><nvpair id="f" name="stonith-enabled" value="false"/></cluster_property_set></crm_config>
			<nodes><node id="1" uname="a"/></nodes><resources>` + resources.String() + `</resources><constraints>` + bans.String() + `</constraints></configuration>
			<status><node_state id="1" uname="a" in_ccm="true" crmd="online" join="member" expected="member"/></status></cib>`

		simulate := stack.Exec(t, stack.SystemTool(t, "crm_simulate"), "--run", "--xml-file="+stack.WriteFile(t, stack.Dir(t, "cib"), "cib.xml", text), "--set-datetime="+then.Format(time.RFC3339))
		simulate.Env = append(simulate.Env, "TZ=UTC")
		plan, err := simulate.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, plan)
		}
		cib, err := pacemaker.ParseCIB([]byte(text))
		stack.Must(t, err)
		status, err := cib.Rebuild(t.Context(), exec.Limits{Timeout: stack.Patience, MaxBytes: 1 << 20}, then)
		stack.Must(t, err)
		for i, rule := range strings.SplitN(bans.String(), "\n", rules) {
			name := fmt.Sprint("r", i)
			starts := regexp.MustCompile(`Start +` + name + `\b`).Match(plan)
			if banned := slices.ContainsFunc(status.Bans, func(b pacemaker.Ban) bool { return b.Resource == name }); banned == starts {
				t.Errorf("at %s, banned is %t for %s", then, banned, rule)
			}
		}
	}
}

func TestARuleOnTheHourIsReadInTheNodesZone(t *testing.T) {
	t.Parallel()
	c := webAtHome(2, generate.Primitive("web"))
	c.Constraints = append(c.Constraints, `<rsc_location id="by-day" rsc="web"><rule id="r" score="-INFINITY"><expression id="e" attribute="#uname" operation="eq" value="node-1"/>`+
		`<date_expression id="d" operation="date_spec"><date_spec id="s" hours="9-16"/></date_expression></rule></rsc_location>`)
	saved := stack.SaveCluster(t, c.XML(), 1)
	inTokyo := stack.Exec(t, stack.SystemTool(t, "crm_mon"), "--xml-file="+saved.CIB, "--one-shot", "--inactive", "--output-as=xml")
	inTokyo.Env = append(inTokyo.Env, "TZ=JST-9")
	status, err := inTokyo.Output()
	stack.Must(t, err)
	stack.WriteFile(t, saved.Dir, "status.xml", string(status))
	wantAnswer(t, check.False, []string{"web STOPS"}, "--fail=node-0", "--at=2030-06-01T01:00:00Z", saved.Dir)
	wantAnswer(t, check.True, []string{"web moves"}, "--fail=node-0", "--at=2030-06-01T12:00:00Z", saved.Dir)
}
