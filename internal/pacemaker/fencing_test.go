package pacemaker

import (
	"fmt"
	"strings"
	"testing"
)

func device(id, state string) string {
	return fmt.Sprintf(`<resource id="%s" resource_agent="stonith:fence_x" %s><node name="a"/></resource>`, id, state)
}

func configured(id string, pairs ...string) string {
	text := `<primitive id="` + id + `" class="stonith"><instance_attributes>`
	for i := 0; i < len(pairs); i += 2 {
		text += fmt.Sprintf(`<nvpair name="%s" value="%s"/>`, pairs[i], pairs[i+1])
	}
	return text + `</instance_attributes><operations><op interval="29s" timeout="0s"/></operations></primitive>`
}

func parseConfig(t *testing.T, text string) *Config {
	t.Helper()
	c, err := ParseConfig([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWhoCanFenceANode(t *testing.T) {
	const works, failed = `role="Started" active="true"`, `role="Started" active="true" failed="true"`
	const watchdog = `<crm_config><cluster_property_set><nvpair name="have-watchdog" value="true"/><nvpair name="stonith-watchdog-timeout" value="%s"/></cluster_property_set></crm_config>`
	pair := configured("x", "pcmk_host_list", "a b") + configured("y", "pcmk_host_list", "a b")
	for name, c := range map[string]struct {
		devices, resources, rest string
		// want is usable/all devices for a and for b, and the number whose targets are unknown.
		want string
	}{
		"by id":                    {device("a_redfish", works) + device("b_redfish", failed), "", "", "1/1 0/1 0"},
		"an id that names no node": {device("ipmi_main", works), "", "", "0/0 0/0 1"},
		"disabled":                 {device("b_redfish", works+` target_role="Stopped"`), "", "", "0/0 0/1 0"},
		"stopped":                  {device("b_redfish", `role="Stopped" active="false"`), "", "", "0/0 0/1 0"},
		"deleted":                  {device("b_redfish", works+` orphaned="true"`), "", "", "0/0 0/0 0"},
		"a clone is one device":    {`<clone id="c">` + device("b_ipmi", failed) + device("b_ipmi", works) + `</clone>`, "", "", "0/0 1/1 0"},
		"the list beats the id":    {device("a_redfish", works), configured("a_redfish", "pcmk_host_list", "b"), "", "0/0 1/1 0"},
		"a list with commas":       {device("x", works), configured("x", "pcmk_host_list", "a,B"), "", "1/1 1/1 0"},
		"a map":                    {device("x", works), configured("x", "pcmk_host_map", "a:1,2;b=3"), "", "1/1 1/1 0"},
		"a port is no node":        {device("x", works), configured("x", "pcmk_host_map", "a:b"), "", "1/1 0/0 0"},
		"in a group":               {device("x", works), `<group id="g">` + configured("x", "pcmk_host_list", "a") + `</group>`, "", "1/1 0/0 0"},
		"from a template": {
			device("x", works), `<primitive id="x" template="t"/>` + strings.ReplaceAll(configured("t", "pcmk_host_list", "b"), "primitive", "template"), "", "0/0 1/1 0",
		},
		"no check":             {device("x", works), configured("x", "pcmk_host_check", "none"), "", "1/1 1/1 0"},
		"asks the device":      {device("a_x", works), configured("a_x", "pcmk_host_check", "dynamic-list"), "", "0/0 0/0 1"},
		"no list, so the id":   {device("a_x", works), configured("a_x", "ip", "192.0.2.1"), "", "1/1 0/0 0"},
		"a watchdog":           {"", "", fmt.Sprintf(watchdog, "10s"), "0/0+watchdog 0/0+watchdog 0"},
		"a watchdog unused":    {"", "", fmt.Sprintf(watchdog, "0s"), "0/0 0/0 0"},
		"a level needs all":    {device("x", works) + device("y", failed), pair, `<fencing-topology><fencing-level target="a" devices="x,y"/></fencing-topology>`, "0/2 1/2 0"},
		"a level shuts others": {device("x", works) + device("y", failed), pair, `<fencing-topology><fencing-level target-pattern="^b" devices="y"/></fencing-topology>`, "1/2 0/1 0"},
		"a second level": {
			device("x", works) + device("y", failed), pair, `<fencing-topology><fencing-level target="a" devices="y"/><fencing-level target="a" devices="x"/></fencing-topology>`, "1/2 1/2 0",
		},
	} {
		cluster := Cluster{Status: parse(t, document("", "<resources>"+c.devices+"</resources>"))}
		if c.resources+c.rest != "" {
			cluster.Config = parseConfig(t, "<configuration><resources>"+c.resources+"</resources>"+c.rest+"</configuration>")
		}
		got, devices, unknown := "", cluster.FenceDevices(), 0
		for _, node := range cluster.Nodes {
			f := cluster.FencingOf(node, devices)
			got += fmt.Sprintf("%d/%d%s ", f.Usable, len(f.Devices), map[bool]string{true: "+watchdog"}[f.Watchdog])
		}
		for _, d := range devices {
			if !d.TargetsKnown {
				unknown++
			}
		}
		equal(t, name, fmt.Sprint(got, unknown), c.want)
	}
}

func TestDeviceIdMayNameAHostWithoutItsDomain(t *testing.T) {
	text := strings.ReplaceAll(document("", "<resources>"+device("a_redfish", "")+"</resources>"), `name="a"`, `name="a.example.com"`)
	equal(t, "targets", Cluster{Status: parse(t, text)}.FenceDevices()[0].Targets, []string{"a.example.com"})
}

func TestConfigKeepsNoCredential(t *testing.T) {
	cib := capture(t, "shapes.cib")
	config := parseConfig(t, cib)
	equal(t, "reach", *config.Devices["fence"].Reach, Reach{Nodes: []string{"a", "b"}})
	if all := fmt.Sprintf("%#v", config); strings.Contains(all, "hunter2") {
		t.Errorf("the configuration holds a credential: %s", all)
	}
	for _, broken := range []string{
		cib[:strings.Index(cib, "hunter2")+len("hunter2")], strings.Replace(cib, `"hunter2"`, `"&hunter2;"`, 1), strings.Replace(cib, `"hunter2"`, `"" hunter2`, 1),
	} {
		if _, err := ParseConfig([]byte(broken)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an error that quotes nothing", err)
		}
	}
}

func TestDeviceCountsOnlyIfAnotherMemberMayUseIt(t *testing.T) {
	const works, stopped = `role="Started" active="true"`, `role="Stopped" active="false"`
	const optIn = `<crm_config><cluster_property_set><nvpair name="symmetric-cluster" value="false"/></cluster_property_set></crm_config>`
	banned := func(node string) string { return `<bans><ban resource="b_ipmi" node="` + node + `"/></bans>` }
	invited := func(node string) string {
		return optIn + `<resources><primitive id="b_ipmi"/></resources><constraints><rsc_location rsc="b_ipmi" node="` + node + `" score="0"/></constraints>`
	}
	failedOnce := `<node_history><node name="a"><resource_history id="b_ipmi" fail-count="1"/></node></node_history>`
	for name, c := range map[string]struct {
		device, sections, config string
		aIsAway, want            bool
	}{
		"kept off its target":           {device: device("b_ipmi", works), sections: banned("b"), want: true},
		"kept off the survivor":         {device: device("b_ipmi", works), sections: banned("a")},
		"invited to the survivor":       {device: device("b_ipmi", works), config: invited("a"), want: true},
		"invited only to its target":    {device: device("b_ipmi", works), config: invited("b")},
		"its node is being fenced":      {device: device("b_ipmi", stopped), aIsAway: true, want: true},
		"the same, after it has failed": {device: device("b_ipmi", stopped), sections: failedOnce, aIsAway: true},
		"SBD names no target":           {device: strings.Replace(device("disk", works), "fence_x", "external/sbd", 1), want: true},
	} {
		cluster := Cluster{Status: parse(t, document("", "<resources>"+c.device+"</resources>"+c.sections))}
		if c.config != "" {
			cluster.Config = parseConfig(t, "<configuration>"+c.config+"</configuration>")
		}
		cluster.Nodes[0].Online = !c.aIsAway
		equal(t, name, cluster.FencingOf(cluster.Nodes[1], cluster.FenceDevices()).Available(), c.want)
	}
}
