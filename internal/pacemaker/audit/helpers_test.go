package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/test/generate"
)

// example is a cluster, and what one check must find in it. Lists of NAME=VALUE are split at spaces.
type example struct {
	// members are a and b unless it says otherwise, and devices are a BMC for each.
	members, devices             string
	properties, resources        string
	constraints, rest            string
	quorum, sbdSettings, msgwait string
	oneLink, withoutCorosync     bool
	agents                       map[pacemaker.Agent]Metadata
	// want is CAUSE OBJECT DETAIL for each risk, with commas between them.
	want string
}

func pairs(tag, id, list string) string { return generate.Pairs(tag, id, strings.Fields(list)...) }
func meta(id, list string) string       { return pairs("meta_attributes", id+"-meta", list) }
func params(id, list string) string     { return pairs("instance_attributes", id+"-params", list) }

func ops(attributes ...string) string {
	return "<operations><op " + strings.Join(attributes, "/><op ") + "/></operations>"
}

const monitor = `name="monitor" interval="10s"`

func primitive(id, agent string, inside ...string) string {
	return fmt.Sprintf(`<primitive id="%s" class="ocf" provider="heartbeat" type="%s">%s</primitive>`, id, agent, strings.Join(inside, ""))
}

func device(id, agent, parameters string, inside ...string) string {
	return fmt.Sprintf(`<primitive id="%s" class="stonith" type="%s">%s%s</primitive>`, id, agent, params(id, parameters), strings.Join(inside, ""))
}

func holding(tag, id, metaList string, inside ...string) string {
	return fmt.Sprintf(`<%s id="%s">%s%s</%[1]s>`, tag, id, meta(id, metaList), strings.Join(inside, ""))
}

// bmcs gives a and b a device each, with more parameters.
func bmcs(a, b string) string {
	return device("fa", "fence_ipmilan", "ip=192.0.2.1 pcmk_host_list=a "+a, ops(monitor)) + device("fb", "fence_ipmilan", "ip=192.0.2.2 pcmk_host_list=b "+b, ops(monitor))
}

// levels takes TARGET:DEVICES for each, in order.
func levels(all ...string) string {
	text := "<fencing-topology>"
	for n, level := range all {
		target, devices, _ := strings.Cut(level, ":")
		text += fmt.Sprintf(`<fencing-level target="%s" index="%d" devices="%s"/>`, target, 1+n/2, devices)
	}
	return text + "</fencing-topology>"
}

func (e example) input(t *testing.T) Input {
	t.Helper()
	var nodes, nodeList string
	for n, name := range strings.Fields(cmp.Or(e.members, "a b")) {
		nodes += fmt.Sprintf(`<node id="%d" uname="%s"/>`, n+1, name)
		nodeList += fmt.Sprintf("node {\nname: %s\nring0_addr: 192.0.2.%d\n%s}\n", name, n+10, map[bool]string{false: "ring1_addr: ::1\n"}[e.oneLink])
	}
	config, err := pacemaker.ParseConfig(fmt.Appendf(nil,
		`<configuration><crm_config>%s</crm_config><nodes>%s</nodes><resources>%s%s</resources><constraints>%s</constraints>%s</configuration>`,
		pairs("cluster_property_set", "options", e.properties), nodes, cmp.Or(e.devices, bmcs("", "")), e.resources, e.constraints, e.rest))
	settings, _, corosyncErr := corosync.ParseSettings("nodelist {\n" + nodeList + "}\nquorum {\n" + strings.ReplaceAll(cmp.Or(e.quorum, "two_node: 1"), ";", "\n") + "\n}\n")
	state, sbdErr := sbd.ParseSettings(strings.ReplaceAll(e.sbdSettings, " ", "\n"))
	if err = cmp.Or(err, corosyncErr, sbdErr); err != nil {
		t.Fatal(err)
	}
	for i := range state.Disks {
		state.Disks[i].Timeouts = &sbd.Timeouts{MessageWait: pacemaker.ParseDuration(e.msgwait)}
	}
	in := Input{Config: config, Corosync: settings.Setup, SBD: []sbd.State{state}, Agents: e.agents}
	if e.withoutCorosync {
		in.Corosync = nil
	}
	return in
}

// verify also requires that the examples show each cause of the check, and something sound.
func verify(t *testing.T, check string, examples map[string]example) {
	t.Helper()
	shown := map[string]bool{}
	for name, e := range examples {
		var got []string
		for _, r := range Run(e.input(t)) {
			if r.Check == check {
				got, shown[r.Cause] = append(got, strings.TrimSpace(r.Cause+" "+r.Object+" "+r.Detail)), true
			}
		}
		if shown[""] = shown[""] || got == nil; strings.Join(got, ", ") != e.want {
			t.Errorf("%s: got %q, want %q", name, got, e.want)
		}
	}
	declared := Checks()[slices.IndexFunc(Checks(), func(c Check) bool { return c.Name == check })].Causes
	if len(shown) != len(declared)+1 || slices.ContainsFunc(declared, func(c Cause) bool { return !shown[c.Name] }) {
		t.Errorf("the examples show %v, and %s has the causes %+v", shown, check, declared)
	}
}
