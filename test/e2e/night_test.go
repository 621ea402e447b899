package e2e

import (
	"flag"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

var nightSpeedup = flag.Int("night-speedup", 15, "How many times faster the rules of TestANightOnPlainHosts run. At 1 it takes half an hour.")

// night is a pair of plain hosts with the shipped Prometheus and Alertmanager, and whoever is on call for it.
type night struct {
	t          *testing.T
	lab        *stack.Lab
	exporters  map[string]*stack.Server
	prometheus *stack.Prometheus
	inbox      *chart.Inbox
	// heard counts the messages that have been accounted for.
	heard int
	// These are by the test's own clock. An outage ends when the test saw the services run again.
	outage, work, powerCut analyze.Span
}

// startNight runs a database with an address and a web server, which prefer master-1.
func startNight(t *testing.T) *night {
	n := &night{t: t, lab: stack.StartLab(t), exporters: map[string]*stack.Server{}, inbox: chart.StartInbox(t)}
	monitored := func(id, roles string) string {
		return generate.Primitive(id, fmt.Sprintf(`<operations><op id="%s-monitor" name="monitor" interval="2s"/>%s</operations>`, id, roles))
	}
	n.lab.Exec(stack.Master0, "sh", "-ec", `cibadmin --delete-all --force --xpath='//constraints/* | //resources/clone'`)
	n.lab.Exec(stack.Master0, "cibadmin", "--modify", "--allow-create", "--scope=configuration", `--xml-text=<configuration><resources>
		<clone id="db-clone">`+generate.Pairs("meta_attributes", "db-meta", "promotable=true", "migration-threshold=3")+
		monitored("db", `<op id="db-promoted" name="monitor" interval="1s" role="Master"/>`)+`</clone>
		<group id="shop">`+monitored("vip", "")+monitored("web", "")+`</group></resources><constraints>
		<rsc_colocation id="with-db" rsc="shop" with-rsc="db-clone" with-rsc-role="Master" score="INFINITY"/>
		<rsc_order id="after-db" first="db-clone" first-action="promote" then="shop" then-action="start"/>
		<rsc_location id="home" rsc="db-clone" role="Master" node="master-1" score="100"/></constraints></configuration>`)
	n.servesOn(stack.Master1)
	n.lab.Exec(stack.Master0, "crm_resource", "--refresh")
	n.servesOn(stack.Master1)

	for _, node := range labNodes {
		n.exporters[node] = stack.StartExporter(t, append(n.lab.ExporterArgs(node), "--pacemaker.profile=generic")...)
	}
	speedup := stack.Speedup(*nightSpeedup)
	alertmanager := n.inbox.Behind(chart.HostBase(t), chart.People, "tickets").Faster(t, speedup).Start(t)
	// A real failover does not get faster with the rules.
	host := chart.Host{Speedup: speedup, AsShipped: []string{"services.yaml"}}
	n.prometheus = chart.StartPlainPrometheus(t, host.Config(t, "deploy/host/prometheus.yml", []*stack.Server{n.exporters[stack.Master0], n.exporters[stack.Master1]}, alertmanager), speedup)
	n.awaitHealth()
	return n
}

func (n *night) servesOn(node string) {
	n.t.Helper()
	stack.Eventually(n.t, "the services run on "+node, stack.All(atRest(n.lab, stack.Master0), serves(n.lab, node, []string{"db.promoted", "db.running", "vip.running", "web.running"})))
}

func (n *night) awaitHealth() {
	n.t.Helper()
	stack.Eventually(n.t, "the pair is healthy", n.prometheus.Has(`outrigger:condition{condition="FailoverReady"} == 1 and on (cluster) outrigger:collector_exporters{collector="pacemaker"} == 2`))
}

// unheard gives the new messages as "RECEIVER STATUS ALERT: TEXT", sorted. A resolved alert's text says nothing new.
func (n *night) unheard() (texts []string) {
	for _, m := range n.inbox.Messages(chart.People, "tickets")[n.heard:] {
		for _, a := range m.Alerts {
			text := fmt.Sprintf("%s %s %s", m.Receiver, a.Status, strings.TrimPrefix(a.Labels["alertname"], "OutriggerPacemaker"))
			if a.Status == "firing" {
				text += ": " + regexp.MustCompile(`\d{4}-.* UTC`).ReplaceAllString(a.Annotations["description"], "TIME")
			}
			texts = append(texts, text)
		}
	}
	return slices.Sorted(slices.Values(texts))
}

// hears waits for exactly these messages, and returns when the last page came.
func (n *night) hears(want ...string) (paged time.Time) {
	n.t.Helper()
	slices.Sort(want)
	stack.EventuallyWithin(n.t, stack.Patience+n.prometheus.Speedup.Of(10*time.Minute), "the messages have come", func() error {
		got := n.unheard()
		err := fmt.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		if slices.ContainsFunc(got, func(text string) bool { return !slices.Contains(want, text) }) {
			n.t.Fatal(err)
		}
		if !slices.Equal(got, want) {
			return err
		}
		return nil
	})
	n.heard += len(want)
	n.t.Log(strings.Join(want, "\n"))
	for _, m := range n.inbox.Messages(chart.People) {
		paged = m.At
	}
	return paged
}

func (n *night) hearsNothingFor(ruleTime time.Duration) {
	n.t.Helper()
	stack.Consistently(n.t, n.prometheus.Speedup.Of(ruleTime), "nothing is sent", func() error {
		if got := n.unheard(); len(got) > 0 {
			return fmt.Errorf("got %q", got)
		}
		return nil
	})
}

func (n *night) powerOff(node string) {
	n.exporters[node].Kill()
	n.lab.Kill(node)
}

func (n *night) powerOn(node string) {
	n.lab.Boot(node)
	n.exporters[node].Start()
}

func (n *night) databaseCannotStart() {
	for _, node := range labNodes {
		n.lab.Exec(node, "touch", "/run/lab/db.fail-start")
	}
	failed := time.Now()
	for _, node := range labNodes {
		n.lab.Exec(node, "rm", "/run/lab/db.running")
	}
	const limit = "tickets firing FailureLimitReached: Resource db has reached its failure limit on %s, and cannot run there until its failures expire or are cleaned up."
	paged := n.hears(fmt.Sprintf(limit, stack.Master0), fmt.Sprintf(limit, stack.Master1), `people firing ServiceDown: Service db is down. `+
		`Its start failed on master-0 with the result "error". Its start failed on master-1 with the result "error". This also stops vip, web.`)
	// These are the rule's and Alertmanager's waits, which load hardly changes.
	if took := paged.Sub(failed); took < time.Minute || took > 90*time.Second {
		n.t.Errorf("the page came after %v", took)
	}
	n.t.Logf("the page came after %v", paged.Sub(failed).Round(time.Second))
	n.hearsNothingFor(max(0, 7*time.Minute-time.Since(failed)*time.Duration(n.prometheus.Speedup)))

	for _, node := range labNodes {
		n.lab.Exec(node, "rm", "/run/lab/db.fail-start")
	}
	n.lab.Exec(stack.Master0, "crm_resource", "--cleanup", "--resource=db")
	n.servesOn(stack.Master1)
	n.outage = analyze.Span{Start: failed, End: time.Now()}
	n.hears("people resolved ServiceDown", "tickets resolved FailureLimitReached", "tickets resolved FailureLimitReached")
	n.awaitHealth()
}

func (n *night) patch() {
	n.work.Start = time.Now()
	n.lab.Exec(stack.Master0, "crm_standby", "--node="+stack.Master1, "--update=on")
	n.servesOn(stack.Master0)
	n.hears("tickets firing NodeOutOfService: Node master-1 is in standby or maintenance, or is stuck joining or leaving. It cannot take over from another node.")

	n.lab.Exec(stack.Master1, "sh", "-c", `kill "$(cat /run/lab/pacemakerd.pid)"`)
	stack.Eventually(n.t, "Pacemaker has stopped", labSucceeds(story.LabPair{Lab: n.lab}, stack.Master1, `! kill -0 "$(cat /run/lab/pacemakerd.pid)"`))
	n.powerOff(stack.Master1)
	n.hearsNothingFor(7 * time.Minute)

	n.powerOn(stack.Master1)
	n.lab.Exec(stack.Master0, "crm_standby", "--node="+stack.Master1, "--update=off")
	n.servesOn(stack.Master1)
	n.awaitHealth()
	n.work.End = time.Now()
	n.hears("tickets resolved NodeOutOfService")
}

func (n *night) cutPower() {
	n.powerCut.Start = time.Now()
	n.powerOff(stack.Master1)
	n.servesOn(stack.Master0)
	n.powerCut.End = time.Now()
	n.hears("tickets firing NodeFenced: Node master-1 was fenced at TIME.", "people firing NodeOffline: Node master-1 is offline. It was fenced at TIME. No service is down. "+
		"Service db is now promoted on master-0. Service vip has moved to master-0. Service web has moved to master-0. "+
		"A two-node cluster cannot survive another failure until the node is back.")
	n.powerOn(stack.Master1)
	n.hears("people resolved NodeOffline")
	n.servesOn(stack.Master1)
	n.awaitHealth()
}

// morningAfter holds the report against what the test did.
func (n *night) morningAfter(began time.Time) {
	t, ended := n.t, time.Now()
	// A busy machine misses evaluations. Gaps are tested on stored history.
	const gap = "--max-gap=1m"
	table, _ := runOutrigger(t, 0, "analyze", gap, "--prometheus", n.prometheus.URL, "--start", began.Format(time.RFC3339Nano), "--end", ended.Format(time.RFC3339Nano))
	requireText(t, strings.Join(strings.Fields(table), " "), "There were 3 incidents", "1 of them planned", "No fault remains", "service db promoted from master-1 to master-0")

	incidents := runAnalyze(t, 0, n.prometheus.URL, began, ended, gap).Clusters[0].Incidents
	var got []string
	for _, in := range incidents {
		var away []string
		for _, node := range in.Nodes {
			away = append(away, fmt.Sprint(node.Name, " back ", node.Back))
		}
		got = append(got, fmt.Sprintf("planned %v, fencings %d, away %v", in.Planned, len(in.Fencings), away))
	}
	want := []string{"planned false, fencings 0, away []", "planned true, fencings 0, away [master-1 back true]", "planned false, fencings 1, away [master-1 back true]"}
	if !slices.Equal(got, want) {
		t.Fatalf("got the incidents %q, want %q", got, want)
	}
	// The test notices a recovery late, and Pacemaker a failure.
	const slack = 15 * time.Second
	for i, truth := range []analyze.Span{n.outage, n.work, n.powerCut} {
		in := incidents[i]
		if in.Start.Sub(truth.Start).Abs() > slack {
			t.Errorf("incident %d began at %v, not at %v", i, truth.Start, in.Start)
		}
		db := slices.IndexFunc(in.Services, func(s analyze.Interruption) bool { return s.Name == "db" && s.Back })
		if !in.Planned && (db < 0 || math.Abs(in.Services[db].Seconds-truth.Duration().Seconds()) > slack.Seconds()) {
			t.Errorf("in incident %d db was down for %v, but the report has %+v", i, truth.Duration(), in.Services)
		}
	}
	if cut := incidents[2]; cut.Fencings[0].Start.After(n.powerCut.End) || !cut.Nodes[0].End.After(n.powerCut.End) {
		t.Errorf("the services were back at %v, after the fencing and before the node, but the report has %+v", n.powerCut.End, cut)
	}
}

func TestANightOnPlainHosts(t *testing.T) {
	t.Parallel()
	n := startNight(t)
	began := time.Now()
	n.databaseCannotStart()
	n.patch()
	n.cutPower()
	n.hearsNothingFor(2 * time.Minute)
	n.morningAfter(began)
}
