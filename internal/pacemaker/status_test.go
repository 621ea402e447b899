package pacemaker

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

const captures = "../../test/captures/"

func capture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(captures + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parse(t *testing.T, text string) *Status {
	t.Helper()
	s, err := ParseStatus([]byte(text), time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// document is a status of the online members a and b, with further sections.
func document(summary, sections string) string {
	return fmt.Sprintf(`<pacemaker-result><summary>%s</summary>
		<nodes><node name="a" online="true" type="member"/><node name="b" online="true" type="member"/></nodes>%s</pacemaker-result>`, summary, sections)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestOldAndNewSpellingsReadAlike(t *testing.T) {
	const template = `<ROOT><summary><current_dc present="true" name="a" with_quorum="true"/>
		<cluster_options FENCING-enabled="true" FENCING-timeout-ms="60000"/></summary>
		<nodes><node name="a" online="true" type="member"/><node name="b" online="true" type="member"/></nodes>
		<resources><clone id="db-clone" multi_state="true">
			<resource id="db" resource_agent="AGENT" role="UPPER" active="true"><node name="a"/></resource>
			<resource id="db" resource_agent="AGENT" role="LOWER" active="true" GONE="true"><node name="b"/></resource>
		</clone></resources>
		<fence_history><fence_event action="off" target="b" origin="a" RESULT="success" completed="WHEN"/></fence_history>
		<bans><ban resource="db-clone" node="b" ONLY="true"/></bans></ROOT>`
	db := Instance{Resource: "db", Parent: "db-clone", Agent: "ocf:heartbeat:pgsql", Active: true, Managed: true, Promotable: true}
	onA, onB := db, db
	onA.Role, onA.Nodes = Promoted, []string{"a"}
	onB.Role, onB.Nodes, onB.Orphaned = Unpromoted, []string{"b"}, true
	want := &Status{
		Quorate: new(true), Coordinator: "a", Options: Options{FencingEnabled: new(true), FencingTimeout: time.Minute},
		Nodes:       []Node{{Name: "a", Type: Member, Online: true}, {Name: "b", Type: Member, Online: true}},
		Instances:   []Instance{onA, onB},
		FenceEvents: []FenceEvent{{Target: "b", Action: "off", Origin: "a", Status: FenceSucceeded, Completed: time.Date(2020, 5, 5, 12, 4, 36, 0, time.UTC)}},
		Bans:        []Ban{{Resource: "db-clone", Node: "b", PromotedOnly: true}},
	}
	for release, words := range map[string][]string{
		"2.0.0": {"crm_mon", "stonith", "ocf::heartbeat:pgsql", "Master", "Slave", "orphaned", "state", "Tue May  5 12:04:36 2020", "master_only"},
		"2.0.3": {"pacemaker-result", "stonith", "ocf::heartbeat:pgsql", "Master", "Slave", "orphaned", "status", "2020-05-05 12:04:36Z", "master_only"},
		"2.1.6": {"pacemaker-result", "stonith", "ocf:heartbeat:pgsql", "Promoted", "Unpromoted", "orphaned", "status", "2020-05-05 12:04:36.000000Z", "promoted-only"},
		"3.0.2": {"pacemaker-result", "fencing", "ocf:heartbeat:pgsql", "Promoted", "Unpromoted", "removed", "status", "2020-05-05 12:04:36.000000Z", "promoted-only"},
		"case":  {"crm_mon", "fencing", "ocf:heartbeat:pgsql", "MASTER", "unpromoted", "removed", "status", "2020-05-05T12:04:36Z", "promoted-only"},
	} {
		text := template
		for i, placeholder := range []string{"ROOT", "FENCING", "AGENT", "UPPER", "LOWER", "GONE", "RESULT", "WHEN", "ONLY"} {
			text = strings.ReplaceAll(text, placeholder, words[i])
		}
		want.ZoneKnown = release != "2.0.0"
		equal(t, release, parse(t, text), want)
	}
}

func TestInputThatHoldsNoStatus(t *testing.T) {
	healthy := capture(t, "healthy.xml")
	for name, c := range map[string]struct {
		text string
		want failure.Reason
	}{
		"stopped":                {capture(t, "error-pacemaker-down.crm_mon.xml"), failure.NotRunning},
		"stopped, old root":      {capture(t, "error-pacemaker-down.legacy-as-xml.xml"), failure.NotRunning},
		"disconnected":           {`<crm-mon-disconnected description="x"/>`, failure.NotRunning},
		"starting, yet exit 0":   {`<pacemaker-result><pacemakerd state="starting_daemons"/><status code="0"/></pacemaker-result>`, failure.NotRunning},
		"a summary and no nodes": {`<pacemaker-result><summary/><nodes/></pacemaker-result>`, failure.NotRunning},
		"no privileges":          {`<pacemaker-result><status code="4"/></pacemaker-result>`, failure.NoPermission},
		"timeout":                {`<pacemaker-result><status code="124"/></pacemaker-result>`, failure.Timeout},
		"a CIB schema too new":   {`<pacemaker-result><status code="78"/></pacemaker-result>`, failure.BadSchema},
		"the same, yet exit 0":   {reported("Could not connect to the CIB: Update does not conform to the configured schema"), failure.BadSchema},
		"no rights, yet exit 0":  {reported("Could not connect to the CIB: Permission denied"), failure.NoPermission},
		"stopping, and exit 0":   {reported("Could not connect to the CIB: Transport endpoint is not connected"), failure.NotRunning},
		"an unknown error":       {reported("hunter2 is no integer"), failure.Other},
		"an error after status":  {strings.Replace(healthy, `code="0"`, `code="102"`, 1), failure.NotRunning},
		"empty":                  {"", failure.BadXML},
		"plain text":             {"Cluster Summary:\n * password=hunter2", failure.BadXML},
		"cut short":              {healthy[:len(healthy)/2], failure.BadXML},
		"cut between elements":   {healthy[:strings.Index(healthy, "<resources>")], failure.BadXML},
		"two documents":          {healthy + healthy, failure.BadXML},
		"a CIB":                  {capture(t, "shapes.cib"), failure.BadXML},
		"another root":           {`<hunter2/>`, failure.BadXML},
		"a mismatched tag":       {`<crm_mon><hunter2></crm_mon>`, failure.BadXML},
		"an entity":              {`<!DOCTYPE a [<!ENTITY hunter2 "x">]><crm_mon>&hunter2;</crm_mon>`, failure.BadXML},
		"absurd nesting":         {strings.Repeat("<group>", 1_000_000), failure.TooLarge},
	} {
		_, err := ParseStatus([]byte(c.text), time.UTC)
		if err == nil || failure.ReasonOf(err) != c.want || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v (%s), want %s and nothing quoted", name, err, failure.ReasonOf(err), c.want)
		}
	}
}

func TestQuorum(t *testing.T) {
	for summary, want := range map[string]*bool{
		`<current_dc present="true" name="a" with_quorum="true"/>`:  new(true),
		`<current_dc present="true" name="a" with_quorum="false"/>`: new(false),
		`<current_dc present="false"/>`:                             new(false),
		``:                                                          nil,
	} {
		equal(t, summary, parse(t, document(summary, "")).Quorate, want)
	}
}

func TestNodeListedTwiceCountsOnceAsItsLiveEntry(t *testing.T) {
	s := parse(t, `<crm_mon><summary/><nodes><node name="a" id="1" online="false"/><node name="a" id="3" online="true"/></nodes></crm_mon>`)
	equal(t, "nodes", s.Nodes, []Node{{Name: "a", id: "3", Type: Member, Online: true}})
}

func TestFailCounts(t *testing.T) {
	for text, want := range map[string]int{"": 0, "2": 2, "1000000": Infinity, "1000003": Infinity, "INFINITY": Infinity, "+infinity": Infinity, "29s": 0} {
		s := parse(t, document("", `<node_history><node name="a"><resource_history id="r" fail-count="`+text+`"/></node></node_history>`))
		equal(t, text, s.Histories[0].FailCount, want)
	}
}

func TestFailureNamesItsResourceAndTask(t *testing.T) {
	for attributes, want := range map[string][2]string{
		`op_key="my_db_monitor_10000" task="monitor"`: {"my_db", "monitor"},
		`op_key="my_db_start_0"`:                      {"my_db", "start"},
		`op_key="vm_migrate_to_0"`:                    {"vm", "migrate_to"},
		`op_key="ip:1_stop_0"`:                        {"ip", "stop"},
		`id="my_db_last_failure_0" task="start"`:      {"my_db", "start"},
	} {
		f := parse(t, document("", `<failures><failure node="a" `+attributes+`/></failures>`)).Failures[0]
		equal(t, attributes, [2]string{f.Resource, f.Task}, want)
	}
}

func TestOnlyAServiceIsQuoted(t *testing.T) {
	s := parse(t, document("", `<resources><resource id="db" resource_agent="ocf:heartbeat:pgsql"/><resource id="bmc" resource_agent="stonith:fence_redfish"/></resources>
		<failures><failure op_key="db_start_0" exitreason="disk full"/><failure op_key="bmc_start_0" exitreason="bad login admin:hunter2"/>
		<failure op_key="deleted_start_0" exitreason="hunter2"/></failures>
		<fence_history><fence_event target="a" status="failed" exit-reason="hunter2"/></fence_history>`))
	equal(t, "reason", s.Failures[0].ExitReason, "disk full")
	if all := fmt.Sprintf("%+v", s); strings.Contains(all, "hunter2") {
		t.Errorf("the model holds a credential: %s", all)
	}
}

func TestFenceHistory(t *testing.T) {
	s := parse(t, document("", `<fence_history><fence_event action="on" target="a" status="success"/><fence_event action="reboot" target="b" status="pending"/></fence_history>`))
	equal(t, "unfencing is no fencing", s.FenceEvents, []FenceEvent{{Target: "b", Action: "reboot", Status: FencePending}})
	equal(t, "lost", s.FenceHistoryLost, false)
	equal(t, "lost", parse(t, document("", `<fence_history status="102"/>`)).FenceHistoryLost, true)
}

func reported(message string) string {
	return `<pacemaker-result><status code="0" message="OK"><errors><error>` + message + `</error></errors></status></pacemaker-result>`
}
