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

func TestDigestIgnoresAPermanentAttributeThatNothingReads(t *testing.T) {
	digest := func(name, value string) [32]byte {
		c, err := ParseCIB(fmt.Appendf(nil, `<cib><configuration><nodes><node uname="a"><instance_attributes><nvpair name=%q value=%q/></instance_attributes></node></nodes>
			<constraints><rsc_location><rule score-attribute="%%1-score"/></rsc_location></constraints></configuration><status><node_state/></status></cib>`, name, value))
		if err != nil {
			t.Fatal(err)
		}
		return c.Digest
	}
	for attribute, counts := range map[string]bool{"revision": false, "standby": true, "web-score": true, "master-db": true} {
		equal(t, attribute, digest(attribute, "1") != digest(attribute, "2"), counts)
	}
}

func TestCIBPrintsNoCredential(t *testing.T) {
	c := wholeCIB(t, 1, "", "x", "1")
	equal(t, "kept for crm_mon", strings.Contains(string(c.text), "hunter2"), true)
	equal(t, "printed", fmt.Sprintf("%v%s%x", c.text, c.text, c.text), "")
}

func TestTheSchedulersInputHasNoSecret(t *testing.T) {
	const digest = "0123456789abcdef0123456789abcdef"
	c, err := ParseCIB([]byte(`<cib><configuration><!-- hunter2 -->
		<crm_config><cluster_property_set><nvpair name="api_token" value="hunter2"/><nvpair name="no-quorum-policy" value="kept-1"/></cluster_property_set></crm_config>
		<nodes><node uname="a"><instance_attributes><nvpair name="bmc" value="hunter2"/><nvpair name="rack" value="kept-2"/></instance_attributes></node></nodes>
		<resources>
			<template id="t"><instance_attributes><nvpair id="shared" name="snmp_priv" value="hunter2"/></instance_attributes></template>
			<primitive id="db" description="hunter2">
				<instance_attributes><nvpair name="url" value="pg://u:hunter2@h"/><nvpair id-ref="shared"/><nvpair name="zone" value="kept-3"/>
					<nvpair id="lent" name="priority" value="kept-4"/><nvpair name="reconnect_interval" value="kept-5"/></instance_attributes>
				<meta_attributes><nvpair id-ref="lent"/><nvpair name="db-password" value="hunter2"/><nvpair name="target-role" value="kept-6"/></meta_attributes>
				<operations><op name="monitor"><instance_attributes><nvpair name="login" value="hunter2"/></instance_attributes></op></operations>
			</primitive>
			<bundle id="box"><podman image="box" options="--env=KEY=hunter2" run-command="serve hunter2"/></bundle>
		</resources>
		<constraints><rsc_location><rule><expression attribute="rack" value-source="param" value="zone"/></rule></rsc_location></constraints>
		<alerts><alert><recipient value="https://chat/hunter2"/></alert></alerts></configuration>
		<status><node_state uname="a">
			<transient_attributes><instance_attributes><nvpair name="session" value="hunter2"/><nvpair name="#digests-all" value="f:fence_scsi:` + digest + `,"/></instance_attributes></transient_attributes>
			<lrm><lrm_resources><lrm_resource><lrm_rsc_op exit-reason="no login with hunter2" op-digest="` + digest + `" op-restart-digest="` + digest + `" op-secure-digest="` + digest + `"/></lrm_resource></lrm_resources></lrm>
		</node_state></status></cib>`))
	if err != nil {
		t.Fatal(err)
	}
	input := string(c.input)
	if strings.Contains(input, "hunter2") || strings.Contains(input, digest) || strings.Contains(input, `"shared"`) || strings.Count(input, "kept-") != 6 {
		t.Errorf("want no secret, no digest of one, no dangling reference, and all 6 values that the scheduler reads, in\n%s", input)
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
		h, err := s.ReadEtcdHeartbeat(root, c.node)
		equal(t, name, err, nil)
		equal(t, name, h != nil && h.Age >= time.Hour, c.want)
	}
}
