package pacemaker

import (
	"fmt"
	"strings"
	"testing"
)

// agent takes a device's parameters as NAME=VALUE, with spaces between them.
func agent(id, kind, parameters string) string {
	var pairs []string
	for pair := range strings.FieldsSeq(parameters) {
		name, value, _ := strings.Cut(pair, "=")
		pairs = append(pairs, name, value)
	}
	return strings.Replace(configured(id, pairs...), `class="stonith"`, `class="stonith" type="`+kind+`"`, 1)
}

func TestADeviceThatRunsMayNotFence(t *testing.T) {
	const both = "pcmk_host_list=a,b"
	power, kdump, dummy, ping := agent("pdu", "fence_apc", both), agent("kdump", "fence_kdump", both), agent("dummy", "fence_dummy", both), agent("ping", "fence_heuristics_ping", both)
	bmcs := func(kind, a, b string) string {
		return agent("fa", kind, "pcmk_host_list=a "+a) + agent("fb", kind, "pcmk_host_list=b "+b)
	}
	for name, c := range map[string]struct {
		// levels has the devices of each, with spaces between them.
		devices, levels, haveWatchdog string
		// want is for node a.
		want string
	}{
		"kdump alone":                {devices: kdump, want: "needs_crash kdump"},
		"with no list of hosts":      {devices: agent("kdump", "fence_kdump", ""), want: "needs_crash kdump"},
		"kdump beside power":         {devices: kdump + power},
		"kdump, then power":          {devices: kdump + power, levels: "kdump pdu"},
		"kdump in the only level":    {devices: kdump + power, levels: "kdump,pdu", want: "needs_crash kdump"},
		"power is in no level":       {devices: kdump + power, levels: "kdump", want: "needs_crash kdump"},
		"a heuristic alone":          {devices: ping, want: "heuristic_only ping"},
		"a heuristic with power":     {devices: ping + power, levels: "ping,pdu"},
		"a heuristic before power":   {devices: ping + power, levels: "ping pdu", want: "heuristic_only ping"},
		"a test agent":               {devices: dummy, want: "test_agent dummy"},
		"Pacemaker may pick it":      {devices: dummy + power, want: "test_agent dummy"},
		"it is only the last resort": {devices: dummy + power, levels: "pdu dummy"},
		"ssh":                        {devices: agent("ssh", "external/ssh", both), want: "needs_login ssh"},
		"ssh, then power":            {devices: agent("ssh", "external/ssh", both) + power, levels: "ssh pdu"},
		"a login to the host":        {devices: agent("vm", "fence_virsh", both+" ip=host")},
		"two BMCs":                   {devices: bmcs("fence_ipmilan", "ip=x", "ip=y")},
		"one BMC twice":              {devices: bmcs("fence_ipmilan", "ip=X", "ipaddr=x ipport=623"), want: "shared_address fa"},
		"one BMC for both":           {devices: agent("bmc", "fence_ilo5", both+" ip=x"), want: "shared_address bmc"},
		"two ports":                  {devices: bmcs("fence_ipmilan", "ip=x ipport=6230", "ip=x ipport=6231")},
		"two systems":                {devices: bmcs("fence_redfish", "ip=x systems_uri=/1", "ip=x systems_uri=/2")},
		"one system":                 {devices: bmcs("fence_redfish", "ip=x systems_uri=/1", "ip=x systems_uri=/1/"), want: "shared_address fa"},
		"no address":                 {devices: bmcs("fence_ipmilan", "", "")},
		"plugs of one PDU":           {devices: bmcs("fence_apc", "ip=x", "ip=x")},
		"SBD":                        {devices: agent("sbd", "fence_sbd", ""), haveWatchdog: "true"},
		"SBD, before it is applied":  {devices: agent("sbd", "fence_sbd", "")},
		"SBD does not run":           {devices: agent("sbd", "fence_sbd", ""), haveWatchdog: "false", want: "no_watchdog sbd"},
		"it is a spare beside power": {devices: agent("sbd", "fence_sbd", "") + power, haveWatchdog: "false", levels: "pdu sbd"},
		"it comes before power":      {devices: agent("sbd", "fence_sbd", "") + power, haveWatchdog: "false", levels: "sbd pdu", want: "no_watchdog sbd"},
	} {
		topology := ""
		for n, devices := range strings.Fields(c.levels) {
			topology += fmt.Sprintf(`<fencing-level target="a" index="%d" devices="%s"/>`, n+1, devices)
		}
		cluster := parseConfig(t, fmt.Sprintf(`<configuration><crm_config><cluster_property_set><nvpair name="have-watchdog" value="%s"/></cluster_property_set></crm_config>`+
			`<resources>%s</resources><fencing-topology>%s</fencing-topology></configuration>`, c.haveWatchdog, c.devices, topology)).AsDesigned([]string{"a", "b"})
		f := cluster.FencingOf(cluster.Nodes[0], cluster.FenceDevices())
		if got := strings.TrimSpace(string(f.Flaw) + " " + f.Culprit); got != c.want || f.Available() != (c.want == "") {
			t.Errorf("%s: got %q, available: %t", name, got, f.Available())
		}
	}
}

func TestADeviceAtItsLimitOnEveryPeerDoesNotFence(t *testing.T) {
	for failedOn, want := range map[string]Flaw{"a": "", "b": "", "b c": FailsOnPeers} {
		cluster := parseConfig(t, "<configuration><resources>"+agent("fa", "fence_ipmilan", "pcmk_host_list=a")+"</resources></configuration>").AsDesigned([]string{"a", "b", "c"})
		for node := range strings.FieldsSeq(failedOn) {
			cluster.Histories = append(cluster.Histories, History{Resource: "fa", Node: node, FailCount: Infinity, MigrationThreshold: Infinity})
		}
		if got := cluster.FencingOf(cluster.Nodes[0], cluster.FenceDevices()).Flaw; got != want {
			t.Errorf("failed on %s: got %q", failedOn, got)
		}
	}
}
