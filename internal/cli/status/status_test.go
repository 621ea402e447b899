package status

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/verdict"
)

// component has its collector, and each condition good unless it is left out.
func component(name string, leftOut ...string) []string {
	c := verdict.ComponentNamed(name)
	series := []string{fmt.Sprintf(`collector_exporters{collector=%q} 1`, c.Collectors[0])}
	for _, condition := range c.Conditions {
		if value := map[bool]int{true: 1}[condition != verdict.Degraded && condition != verdict.Progressing]; !slices.Contains(leftOut, condition) {
			series = append(series, fmt.Sprintf(`condition{name=%q, condition=%q, reason="AsExpected"} %d`, name, condition, value))
		}
	}
	return series
}

var healthy = component("pacemaker")

// broken is a Pacemaker that is Degraded by faults, each a reason and the labels of its object.
func broken(faults ...string) []string {
	series := append(component("pacemaker", "Degraded", "Upgradeable", "FailoverReady"),
		`condition{name="pacemaker", condition="Upgradeable", reason="PacemakerDegraded"} 0`)
	for _, fault := range faults {
		reason, object, _ := strings.Cut(fault, " ")
		for _, condition := range []string{"Degraded", "FailoverReady"} {
			series = append(series, fmt.Sprintf(`fault{name="pacemaker", condition=%q, reason=%q, %s} 1`, condition, reason, object))
		}
	}
	return series
}

func since(fault, precision string, age time.Duration) string {
	reason, object, _ := strings.Cut(fault, " ")
	return fmt.Sprintf(`fault_since_timestamp_seconds{name="pacemaker", condition="Degraded", precision=%q, reason=%q, %s} %d`, precision, reason, object, now.Add(-age).Unix())
}

var padding = regexp.MustCompile(`  +`)

// lines is the text without its heading, and with a bar between the columns.
func lines(r *Report) string {
	_, text, _ := strings.Cut(strings.TrimSpace(padding.ReplaceAllString(r.Text(false), "|")), "\n")
	return text
}

func exitOf(r *Report) int {
	if r.Bad() {
		return 1
	}
	return map[bool]int{true: 2}[r.Incomplete()]
}

func requireReport(t *testing.T, r *Report, exit int, want ...string) {
	t.Helper()
	if got := lines(r); got != strings.Join(want, "\n") || exitOf(r) != exit {
		t.Errorf("got exit code %d and\n%s\nwant %d and\n%s", exitOf(r), got, exit, strings.Join(want, "\n"))
	}
}

const (
	offline, dbDown = `NodeOffline node="b"`, `ServiceDown resource="db"`
	summary         = `site_good_seconds{condition="Degraded"} 30`
)

func TestOneSite(t *testing.T) {
	with := func(series []string, more ...string) []string { return slices.Concat(series, more) }
	kubernetes := slices.Concat(component("control-plane", "FailoverReady"), component("nodes"))
	for name, c := range map[string]struct {
		series []string
		exit   int
		want   string
	}{
		"healthy":       {healthy, 0, "no|yes|yes|-|-"},
		"a single node": {with(kubernetes, `condition_exempt{name="control-plane", condition="FailoverReady"} 1`), 0, "no|n/a|yes|-|-"},
		"a rollout":     {with(healthy, with(component("machine-config", "Progressing"), `condition{name="machine-config", condition="Progressing", reason="Rollout"} 1`)...), 0, "no|yes|yes|-|-"},

		"one layer is not judged": {with(healthy, kubernetes...), 2, "no|unknown|yes|-|No verdict on control-plane"},
		"a collector fails":       {with(healthy, `collector_exporters{collector="routers"} 1`), 2, "unknown|yes|unknown|-|No verdict on ingress"},
		"a collector is lost":     {with(healthy, summary, `collector_exporters{collector="routers"} 0`), 2, "unknown|yes|unknown|-|No verdict on ingress"},
		"nothing has a condition": {[]string{`collector_exporters{collector="sbd"} 1`}, 2, "unknown|unknown|unknown|-|No verdict on part of the cluster"},
		"a fault beside a doubt":  {with(broken(offline), `collector_exporters{collector="routers"} 0`), 1, "yes|no|no|-|Node b is offline in Pacemaker. No verdict on ingress"},
		"a doubt beside a lesser fault": {
			with(component("pacemaker", "FailoverReady", "Upgradeable"), `condition{name="pacemaker", condition="Upgradeable", reason="FromALaterRelease"} 0`),
			1, "no|unknown|no|-|No verdict on pacemaker. pacemaker FromALaterRelease",
		},

		"the cause, not what follows": {
			with(broken(`ResourceUnhealthy resource="web", node="b"`, offline), since(offline, "exact", 125*time.Minute), since(`ResourceUnhealthy resource="web", node="b"`, "exact", day)),
			1, "yes|no|no|2h5m ago|Node b is offline in Pacemaker",
		},
		"the worst, not the oldest": {
			with(broken(dbDown, `FencingUnavailable node="a"`), `service_up{resource="db"} 0`, `service_up{resource="ip"} 1`,
				since(dbDown, "at_least", 90*time.Second), since(`FencingUnavailable node="a"`, "exact", day)),
			1, "yes|no|no|at least 1m ago|Service db is down (and 1 other problem)",
		},
		"what is down for a cause": {
			with(broken(dbDown, "NoQuorum "), `service_up{resource="db"} 0`, `service_up{resource="web"} 0`), 1, "yes|no|no|-|Pacemaker has no quorum. Down: db, web",
		},
		"replicas are one site, and the worse is believed": {
			with(healthy, with(broken(offline+`, replica="0"`, offline+`, replica="1"`),
				since(offline+`, replica="0"`, "at_least", time.Minute), since(offline+`, replica="1"`, "exact", 50*time.Hour))...),
			1, "yes|no|no|2d2h ago|Node b is offline in Pacemaker",
		},

		"planned": {
			with(broken(offline), `planned_work{node="B.example.com"} 1`, `fault{name="workloads", condition="FailoverReady", reason="WorkloadWouldStop", node="a"} 1`,
				`condition{name="workloads", condition="Upgradeable", reason="AsExpected"} 1`),
			1, "yes|no|no|-|Planned: Node b is offline in Pacemaker (and 1 other problem)",
		},
		"maintenance mode":          {with(broken("InMaintenance "), `planned_work 1`), 1, "yes|no|no|-|Planned: Pacemaker is in maintenance mode, and recovers nothing"},
		"another node was planned":  {with(broken(offline), `planned_work{node="a"} 1`, `planned_work 1`), 1, "yes|no|no|-|Node b is offline in Pacemaker"},
		"a fencing is never a plan": {with(broken(`FencingFailed node="b"`), `planned_work{node="b"} 1`), 1, "yes|no|no|-|Fencing of b failed"},
		"a fault during planned work": {
			with(broken(offline, `ResourceUnhealthy resource="web", node="a"`), `planned_work{node="b"} 1`), 1, "yes|no|no|-|Resource web is not healthy on a (and 1 other problem)",
		},
	} {
		for _, cluster := range []string{"", "edge"} {
			h := &hub{t: t}
			h.receive(cluster, 6*time.Minute, 0, c.series...)
			r := h.status()
			if _, got, _ := strings.Cut(strings.Split(lines(r), "\n")[0], "|"); got != c.want || exitOf(r) != c.exit || len(r.Sites) != 1 {
				t.Errorf("%s, as %q: got exit code %d and\n%s\nwant %d and %s", name, cluster, exitOf(r), lines(r), c.exit, c.want)
			}
		}
	}
}

func TestTheWorstComesFirst(t *testing.T) {
	h := &hub{t: t}
	for cluster, series := range map[string][]string{
		"a": healthy,
		"b": append(broken(offline), `planned_work{node="b"} 1`),
		"c": append(component("pacemaker", "Upgradeable"), `fault{name="pacemaker", condition="Upgradeable", reason="EtcdRecovering"} 1`),
		"d": component("pacemaker", "Degraded"),
		"e": append(component("pacemaker", "FailoverReady"), `fault{name="pacemaker", condition="FailoverReady", reason="QuorumWouldBeLost"} 1`),
		"h": broken(`FencingUnavailable node="a"`),
		"i": broken(`FencingFailed node="a"`),
		"j": broken(dbDown),
	} {
		h.receive(cluster, 20*time.Minute, 0, series...)
	}
	h.receive("g", 20*time.Minute, 15*time.Minute, healthy...)
	h.receive("rebooting", 20*time.Minute, 15*time.Minute, append(component("nodes"), `single_node_updating{node="a"} 1`)...)
	h.run("rules: {sites: {expected: [f, a]}}", 20*time.Minute, 0, "")
	requireReport(t, h.status(), 1,
		"j|yes|no|no|-|Service db is down",
		"i|yes|no|no|-|Fencing of a failed",
		"h|yes|no|no|-|Node a cannot be fenced",
		"f|unknown|unknown|unknown|-|The site is expected, and does not report",
		"g|unknown|unknown|unknown|at least 13m ago|No exporter reports: the site or its link is down",
		"e|no|no|yes|-|Quorum would be lost with one node",
		"d|unknown|yes|yes|-|No verdict on pacemaker",
		"c|no|yes|no|-|An etcd member is still recovering",
		"rebooting|unknown|unknown|unknown|at least 13m ago|Planned: its only node is rebooting for an update",
		"b|yes|no|no|-|Planned: Node b is offline in Pacemaker",
		"a|no|yes|yes|-|-",
		"11 sites: 1 with a service down, 2 degraded, 2 silent, 1 unable to lose a node, 1 unknown, 1 not upgradeable, 2 in planned work, 1 healthy.")
	requireReport(t, h.status("a"), 0, "a|no|yes|yes|-|-", "1 site: 1 healthy.")
	requireReport(t, h.status("a", ".*"), 2, ".*|unknown|unknown|unknown|-|This server knows of no such site", "a|no|yes|yes|-|-", "2 sites: 1 unknown, 1 healthy.")
}

func TestWhatLingersWithoutAStalenessMarker(t *testing.T) {
	h := &hub{t: t}
	const began = 10 * time.Minute
	for cluster, ended := range map[string]time.Duration{"on-its-way": step, "withdrawn": 2 * step} {
		h.receive(cluster, began, ended, healthy...)
		h.receive(cluster, began, 0, healthy[0])
	}
	h.receive("stale", began, 3*time.Minute, healthy...)
	h.receive("mended", began, 2*step, broken(offline)...)
	h.receive("mended", step, 0, healthy...)
	h.receive("again", began, 0, broken(offline)...)
	h.receive("again", began, 3*step, since(offline, "at_least", day))
	h.receive("again", step, 0, since(offline, "exact", step))
	h.receive("exporters-died", began, step, healthy...)
	h.receive("exporters-died", 0, 0, `collector_exporters{collector="pacemaker"} 0`)
	requireReport(t, h.status(), 1,
		"again|yes|no|no|30s ago|Node b is offline in Pacemaker",
		"exporters-died|unknown|unknown|unknown|-|No exporter reports: the site or its link is down",
		"stale|unknown|unknown|unknown|-|No exporter reports: the site or its link is down",
		"withdrawn|unknown|unknown|unknown|-|No verdict on pacemaker",
		"mended|no|yes|yes|-|-",
		"on-its-way|no|yes|yes|-|-",
		"6 sites: 1 degraded, 2 silent, 1 unknown, 2 healthy.")
}

func TestASiteWithEarlierRulesDoesNotSayWhatItHasLost(t *testing.T) {
	h := &hub{t: t}
	for cluster, lost := range map[string]time.Duration{"lately": 20 * time.Hour, "long-ago": 25 * time.Hour} {
		h.receive(cluster, time.Minute, 0, healthy...)
		h.receive(cluster, lost, lost, component("ingress")...)
	}
	requireReport(t, h.status(), 2, "lately|unknown|yes|unknown|-|No verdict on ingress", "long-ago|no|yes|yes|-|-", "2 sites: 1 unknown, 1 healthy.")
}

func TestAHubRemembersTheCollectorsOfASiteThatLostItsData(t *testing.T) {
	h := &hub{t: t}
	h.receive("site", 20*time.Minute, 0, append(component("pacemaker"), summary)...)
	h.receive("site", 20*time.Minute, 15*time.Minute, component("ingress")...)
	h.run("", 20*time.Minute, 0, "")
	requireReport(t, h.status(), 2, "site|unknown|yes|unknown|-|No verdict on ingress", "1 site: 1 unknown.")
}

func TestAHubRemembersAcrossItsOwnOutage(t *testing.T) {
	const (
		values = "rules: {sites: {expected: [listed], retired: {closed: 2026-03-20}}}"
		unseen = "|unknown|unknown|unknown|-|The site is expected, and does not report"
		well   = "well|no|yes|yes|-|-"
		outage = 20 * day
	)
	h := &hub{t: t}
	h.receive("dead", outage+20*time.Minute, outage+15*time.Minute, healthy...)
	h.receive("closed", outage+20*time.Minute, outage+15*time.Minute, healthy...)
	h.receive("died-unseen", outage+20*time.Minute, outage, healthy...)
	h.receive("well", 10*time.Minute, 0, healthy...)
	h.run(values, outage+20*time.Minute, outage, "")

	r := h.status()
	requireReport(t, r, 2, "dead"+unseen, "died-unseen"+unseen, "listed"+unseen, well, "4 sites: 3 silent, 1 healthy.")
	if len(r.Errors) != 1 || !strings.Contains(r.Errors[0], "have stopped") {
		t.Errorf("while the rules do not run, the errors are %q", r.Errors)
	}

	h.run(values, 2*time.Minute, time.Minute, "outrigger-fleet.")
	if r = h.status(); len(r.Errors) > 0 {
		t.Errorf("before the slow group has run, the errors are %q", r.Errors)
	}
	requireReport(t, r, 2, "dead"+unseen, "died-unseen"+unseen, "listed"+unseen, well, "4 sites: 3 silent, 1 healthy.")

	h.run(values, step, 0, "")
	requireReport(t, h.status(), 2,
		"dead|unknown|unknown|unknown|at least 20d ago|No exporter reports: the site or its link is down",
		"died-unseen|unknown|unknown|unknown|at least 30s ago|No exporter reports: the site or its link is down",
		"listed"+unseen, well, "4 sites: 3 silent, 1 healthy.")
	requireReport(t, h.status("closed"), 2, "closed|unknown|unknown|unknown|at least 20d ago|The site is retired", "1 site: 1 unknown.")
}

func TestAHubRemembersLongerThanItReadsBack(t *testing.T) {
	h := &hub{t: t}
	h.receive("dead", 75*day, 75*day, healthy...)
	for age := 75 * day; age >= 0; age -= 25 * day {
		h.run("", age+5*time.Minute, max(0, age-5*time.Minute), "")
	}
	requireReport(t, h.status(), 2, "dead|unknown|unknown|unknown|at least 74d23h ago|No exporter reports: the site or its link is down", "1 site: 1 silent.")
}

func TestASiteThatFellSilentBeforeTheRulesWereLoaded(t *testing.T) {
	h := &hub{t: t}
	h.receive("dead", 3*time.Hour, 3*time.Hour, healthy...)
	h.receive("well", time.Minute, 0, healthy...)
	for _, notes := range []int{1, 0} {
		r := h.status()
		requireReport(t, r, 2, "dead|unknown|unknown|unknown|-|No exporter reports: the site or its link is down", "well|no|yes|yes|-|-", "2 sites: 1 silent, 1 healthy.")
		if len(r.Notes) != notes {
			t.Errorf("want %d notes, got %q", notes, r.Notes)
		}
		h.run("", time.Minute, 0, "")
	}
}

func TestNeitherAnEmptyNorAPartialAnswerIsGood(t *testing.T) {
	h := &hub{t: t}
	r := h.status()
	requireReport(t, r, 2)
	if text, err := json.Marshal(r); err != nil || strings.Contains(string(text), "null") {
		t.Errorf("the JSON is %s: %v", text, err)
	}

	h.warnings = []string{"store 2 is down"}
	h.receive("well", time.Minute, 0, healthy...)
	requireReport(t, h.status(), 2, "well|unknown|unknown|unknown|-|No verdict on pacemaker", "1 site: 1 unknown.")
	h.receive("ill", time.Minute, 0, broken(offline)...)
	requireReport(t, h.status("ill"), 1, "ill|yes|no|no|-|Node b is offline in Pacemaker", "1 site: 1 degraded.")
}

func TestNamesStayText(t *testing.T) {
	h := &hub{t: t}
	const name = "a\x1b[2J\n\"b\"\t(\\"
	h.receive(name, time.Minute, 0, broken(`NodeOffline node="\x1b]0;x\a\r"`)...)
	r := h.status(name)
	requireReport(t, r, 1, `a\x1b[2J\n"b"\t(\|yes|no|no|-|Node \x1b]0;x\a\r is offline in Pacemaker`, "1 site: 1 degraded.")
	if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(r.Text(true), ""); plain != r.Text(false) || plain == r.Text(true) {
		t.Errorf("colour moves the columns, or there is none:\n%s", r.Text(true))
	}
}

func TestJSON(t *testing.T) {
	h := &hub{t: t}
	h.receive("ill", time.Minute, 0, append(broken(offline), since(offline, "at_least", time.Hour))...)
	h.run("", time.Minute, 0, "")
	const onset = `"since":"2026-03-31T11:00:00Z","sinceAtLeast":true`
	const want = `{"at":"2026-03-31T12:00:00Z","sites":[{"cluster":"ill","state":"Degraded","degraded":"True","failoverReady":"False","upgradeable":"False",` +
		`"cause":"Node b is offline in Pacemaker",` + onset + `,"problems":[{"name":"pacemaker","reason":"NodeOffline","labels":{"node":"b"},` +
		`"says":"Node b is offline in Pacemaker","state":"Degraded",` + onset + `}],"servicesDown":[],"unknown":[]}],"totals":{"Degraded":1},"notes":[],"errors":[]}`
	if got, err := json.Marshal(h.status()); string(got) != want {
		t.Errorf("got  %s\nwant %s\n%v", got, want, err)
	}
}

func TestTheReasonsThatAreNamedHereExist(t *testing.T) {
	for _, reason := range slices.Concat(takenOut, secondLoss, []string{serviceDownReason}) {
		if (verdict.Fault{Reason: reason}).Alert() == "" {
			t.Errorf("no runbook declares %s", reason)
		}
	}
}
