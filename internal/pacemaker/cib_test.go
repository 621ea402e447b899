package pacemaker

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func wholeCIB(t *testing.T, epoch int, constraints, attribute, value string) *CIB {
	t.Helper()
	c, err := ParseCIB(fmt.Appendf(nil, `<cib epoch="%d"><configuration><resources>%s</resources><constraints>%s</constraints></configuration><status><node_state uname="a">
		<transient_attributes><instance_attributes><nvpair name=%q value=%q/></instance_attributes></transient_attributes></node_state></status></cib>`,
		epoch, configured("bmc", "password", "hunter2"), constraints, attribute, value))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestDigestChangesOnlyWithWhatTheSchedulerReads(t *testing.T) {
	const rule = `<rsc_location><rule><expression attribute="pingd"/></rule></rsc_location>`
	for attribute, counts := range map[string]bool{
		"revision": false, "pingd": true, "master-db": true, "#health-disk": true, "fail-count-db#start_0": true, "standby": true,
	} {
		equal(t, attribute, wholeCIB(t, 1, rule, attribute, "1").Digest != wholeCIB(t, 2, rule, attribute, "2").Digest, counts)
	}
}

func TestCIBPrintsNoCredential(t *testing.T) {
	text := wholeCIB(t, 1, "", "x", "1").text
	equal(t, "kept for the scheduler", strings.Contains(string(text), "hunter2"), true)
	equal(t, "printed", fmt.Sprintf("%v%s%x", text, text, text), "")
}

func TestWhenATimeBasedRuleMayChangeTheAnswer(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 30, 0, time.UTC)
	for expression, want := range map[string]string{
		`<date_expression end="2026-03-10 15:00:00 +02:00"/>`:          "2026-03-10 13:00:01",
		`<date_expression end="2026-03-10 11:00:00Z"/>`:                "0001-01-01 00:00:00",
		`<date_expression start="2026-04-01"/>`:                        "2026-03-31 10:00:00",
		`<date_expression end="2026-03-10 23:00"/>`:                    "2026-03-10 12:01:00",
		`<date_expression start="2026-W20-1"/>`:                        "2026-03-10 12:01:00",
		`<date_expression><date_spec hours="9-16"/></date_expression>`: "2026-03-10 12:01:00",
		``: "0001-01-01 00:00:00",
	} {
		cib := wholeCIB(t, 1, "<rsc_location><rule>"+expression+"</rule></rsc_location>", "x", "1")
		equal(t, expression, cib.HoldsUntil(now).UTC().Format(time.DateTime), want)
	}
}

func TestWhatAwaitsATicket(t *testing.T) {
	const resources = `<resources><group id="g"><primitive id="disk"/><primitive id="web"/></group><primitive id="proxy"/><primitive id="other"/></resources>
		<constraints><rsc_ticket rsc="disk" ticket="site"/><rsc_order first="web" then="proxy"/></constraints>`
	for ticket, want := range map[string][]bool{
		`status="revoked"`: {true, true, true, false}, `status="granted" standby="true"`: {true, true, true, false}, `status="granted"`: {false, false, false, false},
	} {
		c := Cluster{Status: parse(t, document("", `<tickets><ticket id="site" `+ticket+`/></tickets>`)), Config: parseConfig(t, "<configuration>"+resources+"</configuration>")}
		var got []bool
		for _, id := range []string{"disk", "web", "proxy", "other"} {
			got = append(got, c.AwaitsTicket(Instance{Resource: id}))
		}
		equal(t, ticket, got, want)
	}
}

func TestEtcdHeartbeatCountsOnlyWhileEtcdIsMonitoredHere(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Dir(root+heartbeatFile), 0o700); err != nil {
		t.Fatal(err)
	}
	old := fmt.Sprintln(time.Now().Add(-time.Hour).Unix())
	for name, c := range map[string]struct {
		state, node, text string
		want              bool
	}{
		"monitored":        {`managed="true"`, "a", old, true},
		"on the other one": {`managed="true"`, "b", old, false},
		"unmanaged":        {`managed="false"`, "a", old, false},
		"being rewritten":  {`managed="true"`, "a", "", false},
	} {
		write(t, root+heartbeatFile, c.text)
		s := parse(t, document("", `<resources><resource id="etcd" resource_agent="ocf:heartbeat:podman-etcd" role="Started" active="true" `+c.state+`><node name="a"/></resource></resources>`))
		h := s.ReadEtcdHeartbeat(root, c.node)
		equal(t, name, h != nil && h.Age >= time.Hour, c.want)
	}
}
