package collectors

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/samples"
)

const captures = "../test/captures/"

func capture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(captures + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// scrape returns the samples of a status and a CIB, which may be empty, without their prefix "pacemaker_".
func scrape(t *testing.T, status, cib string, opts PacemakerOptions) samples.Lines {
	t.Helper()
	var c pacemaker.Cluster
	var err error
	if c.Status, err = pacemaker.ParseStatus([]byte(status), time.UTC); err != nil {
		t.Fatal(err)
	}
	if cib != "" {
		c.Config, c.ConfigErr = pacemaker.ParseConfig([]byte(cib))
	}
	lines := samples.Of(t, Pacemaker(c, opts))
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "pacemaker_")
	}
	return lines
}

func TestCaptures(t *testing.T) {
	failedAt := fmt.Sprint(float64(time.Date(2026, 12, 25, 16, 36, 47, 0, time.UTC).Unix()))
	startFailed := []string{
		`resource_running{node="master-0",resource="etcd"} 1`, `resource_running{node="master-1",resource="etcd"} 0`,
		`resource_fail_count{node="master-1",resource="etcd"} +Inf`, `resource_migration_threshold{node="master-1",resource="etcd"} +Inf`,
		`failed_actions{node="master-1",resource="etcd",task="start"} 1`, `resource_instances{resource="etcd",state="stopped"} 1`,
		`resource_last_failure_timestamp_seconds{node="master-1",resource="etcd"} ` + failedAt,
	}
	healthy := []string{
		`info{no_quorum_policy="stop",profile="two-node"} 1`, `quorate 1`, `coordinator{node="master-0"} 1`, `members 2`, `members_expected 2`,
		`option_enabled{option="fencing"} 1`, `option_enabled{option="maintenance_mode"} 0`, `fence_timeout_seconds 60`,
		`node_status{node="master-1",status="online"} 1`, `node_status{node="master-1",status="unclean"} 0`,
		`resource_running{node="master-1",resource="etcd"} 1`, `resource_instances{resource="kubelet",state="running"} 2`,
		`fence_devices{node="master-1"} 1`, `fence_devices_healthy{node="master-1"} 1`,
		`node_attribute_info{attribute="node_ip",node="master-0",value=""} 1`,
		`no resource_fail_count`, `no resource_flagged`, `no untargeted`, `no etcd_mark`, `no config_success`, `no last_fence`,
	}
	for file, want := range map[string][]string{
		"healthy.xml":                                        healthy,
		"healthy.from-master-1.xml":                          healthy,
		"healthy.legacy-as-xml.xml":                          healthy,
		"etcd-start-failed-infinity.xml":                     startFailed,
		"etcd-start-failed-infinity.tz-new-york.crm_mon.xml": startFailed,
		"etcd-monitor-failed-recovered.xml": {
			`resource_fail_count{node="master-1",resource="etcd"} 1`, `resource_running{node="master-1",resource="etcd"} 1`, `no resource_failed`,
		},
		"node-standby.xml":          {`node_status{node="master-1",status="standby"} 1`, `resource_running{node="master-1",resource="kubelet"} 0`},
		"cluster-maintenance.xml":   {`option_enabled{option="maintenance_mode"} 1`, `node_status{node="master-0",status="maintenance"} 0`},
		"etcd-disabled.xml":         {`resource_flagged_instances{flag="disabled",resource="etcd"} 2`, `resource_instances{resource="etcd",state="stopped"} 2`},
		"etcd-unmanaged.xml":        {`resource_flagged_instances{flag="unmanaged",resource="etcd"} 2`},
		"stonith-disabled.xml":      {`option_enabled{option="fencing"} 0`},
		"fence-device-disabled.xml": {`fence_devices{node="master-1"} 1`, `fence_devices_healthy{node="master-1"} 0`, `fence_devices_healthy{node="master-0"} 1`},
		"alone-no-quorum.xml":       {`quorate 0`},
		"fencing-pending.xml": {
			`node_status{node="master-1",status="unclean"} 1`, `resource_running{node="master-1",resource="etcd"} 0`,
			`resource_instances{resource="etcd",state="lost"} 1`, `no resource_role{node="master-1"`,
			`fence_events{status="pending",target="master-1"} 1`, `no last_fence`,
		},
		"fenced-offline.xml": {
			`fence_events{status="failed",target="master-1"} 10`,
			fmt.Sprint(`last_fence_timestamp_seconds{status="success",target="master-1"} `, float64(time.Date(2026, 12, 25, 16, 39, 57, 0, time.UTC).Unix())),
			fmt.Sprint(`last_fence_timestamp_seconds{status="failed",target="master-1"} `, float64(time.Date(2026, 12, 25, 16, 39, 24, 0, time.UTC).Unix())),
		},
	} {
		t.Run(file, func(t *testing.T) { scrape(t, capture(t, file), "", PacemakerOptions{}).Expect(t, want...) })
	}
}

func TestEveryResourceShape(t *testing.T) {
	got := scrape(t, capture(t, "shapes.xml"), capture(t, "shapes.cib"), PacemakerOptions{})
	got.Expect(t,
		`info{no_quorum_policy="stop",profile="generic"} 1`, `no members_expected`, `members 2`, `config_success 1`,
		`node_info{node="far",type="remote"} 1`, `node_info{node="guest",type="guest"} 1`, `node_info{node="app-bundle-0",type="guest"} 1`,
		`node_status{node="far",status="disabled"} 1`, `node_status{node="guest",status="disabled"} 1`,
		`resource_flagged_instances{flag="multi_active",resource="twice"} 1`, `resource_instances{resource="twice",state="running"} 1`,
		`resource_flagged_instances{flag="disabled",resource="httpd"} 1`, `no resource_flagged_instances{flag="disabled",resource="ip"}`,
		`resource_flagged_instances{flag="disabled",resource="guest"} 1`, `resource_flagged_instances{flag="disabled",resource="far"} 1`,
		`resource_info{agent="ocf:pacemaker:Dummy",kind="service",parent="locks-clone",resource="dlm"} 1`,
		`resource_instances{resource="dlm",state="running"} 2`, `resource_instances{resource="dlm",state="stopped"} 2`,
		`resource_role{node="a",resource="db",role="promoted"} 1`, `resource_role{node="b",resource="db",role="unpromoted"} 1`,
		`no resource_flagged_instances{flag="none_promoted"`, `resource_instances{resource="app",state="stopped"} 2`,
		`fence_devices{node="a"} 1`, `fence_devices_healthy{node="b"} 1`, `no fence_devices{node="far"}`, `no untargeted`,
		`bans{node="b",resource="web",role="any"} 1`, `ticket_status{status="granted",ticket="site"} 1`)
	var want samples.Lines
	for _, placed := range []string{"a db 1", "a dlm 1", "a fence 1", "a ip 1", "a lvm 1", "a twice 1", "a unique 2", "b db 1", "b dlm 1", "b lvm 1", "b twice 1"} {
		words := strings.Fields(placed)
		want = append(want, fmt.Sprintf(`resource_running{node=%q,resource=%q} %s`, words[0], words[1], words[2]))
	}
	if running := got.Starting("resource_running"); !slices.Equal(running, want) {
		t.Errorf("got %s\nwant %s", running, want)
	}
	if all := strings.Join(got, "\n"); strings.Contains(all, "hunter2") {
		t.Errorf("a metric holds the password:\n%s", all)
	}
}

func TestGroupingByNodeChangesNoCount(t *testing.T) {
	plain := scrape(t, capture(t, "shapes.xml"), "", PacemakerOptions{})
	grouped := scrape(t, capture(t, "shapes.by-node.xml"), "", PacemakerOptions{})
	for _, name := range []string{"resource_running", "resource_instances", "resource_role", "resource_flagged"} {
		if got, want := grouped.Starting(name), plain.Starting(name); !slices.Equal(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestEditedCaptures(t *testing.T) {
	const marks = `<configuration><crm_config><cluster_property_set><nvpair name="learner_node" value="master-1"/><nvpair name="standalone_node" value="master-0"/></cluster_property_set></crm_config></configuration>`
	const attributes = `<attribute name="force_new_cluster" value="master-0"/><attribute name="revision" value="42"/><attribute name="site" value="north"/>
		<attribute name="ready" value="true"/><attribute name="score" value="-INFINITY"/><attribute name="bmc_password" value="1234"/><attribute name="note" value="free text"/>`
	for name, c := range map[string]struct {
		file, old, new, cib string
		opts                PacemakerOptions
		want                []string
	}{
		"an unknown target is not a missing device": {file: "shapes.xml", want: []string{`untargeted_fence_devices{health="healthy"} 1`, `fence_devices{node="a"} 0`}},
		"an unreadable CIB":                         {file: "healthy.xml", cib: "<cib>", want: []string{`config_success 0`, `quorate 1`}},
		"no coordinator":                            {file: "healthy.xml", old: `present="true"`, new: `present="false"`, want: []string{`quorate 0`, `no coordinator`}},
		"none promoted":                             {file: "shapes.xml", old: `"Promoted"`, new: `"Unpromoted"`, want: []string{`resource_flagged_instances{flag="none_promoted",resource="db"} 4`}},
		"kubelet under systemd":                     {file: "healthy.xml", old: "ocf:heartbeat:kubelet", new: "systemd:kubelet", want: []string{`required_resource_configured{resource="kubelet"} 1`}},
		"still starting": {
			file: "healthy.xml", old: `podman-etcd" role="Started"`, new: `podman-etcd" role="Starting"`,
			want: []string{`resource_running{node="master-0",resource="etcd"} 0`, `resource_instances{resource="etcd",state="starting"} 2`},
		},
		"failed": {
			file: "healthy.xml", old: `failed="false"`, new: `failed="true"`,
			want: []string{`resource_failed{node="master-0",resource="etcd"} 1`, `resource_instances{resource="etcd",state="failed"} 2`},
		},
		"the generic profile has no zeros": {
			file: "etcd-disabled.xml", opts: PacemakerOptions{Profile: pacemaker.Generic},
			want: []string{`no resource_running{node="master-0",resource="etcd"}`, `resource_instances{resource="etcd",state="stopped"} 2`},
		},
		"the two-node profile misses its resources": {
			file: "shapes.xml", opts: PacemakerOptions{Profile: pacemaker.TwoNode},
			want: []string{`required_resource_configured{resource="podman-etcd"} 0`, `resource_running{node="b",resource="kubelet"} 0`},
		},
		"marks and attributes": {
			file: "healthy.xml", old: `<attribute name="node_ip" value="192.0.2.10"/>`, new: attributes, cib: marks, opts: PacemakerOptions{AttributeLabels: []string{"site", "bmc_password"}},
			want: []string{
				`etcd_mark{mark="learner",node="master-1"} 1`, `etcd_mark{mark="standalone",node="master-0"} 1`, `etcd_mark{mark="force_new_cluster",node="master-0"} 1`,
				`node_attribute{attribute="revision",node="master-0"} 42`, `node_attribute{attribute="ready",node="master-0"} 1`, `node_attribute{attribute="score",node="master-0"} -Inf`,
				`node_attribute_info{attribute="site",node="master-0",value="north"} 1`, `node_attribute_info{attribute="note",node="master-0",value=""} 1`,
				`no node_attribute{attribute="bmc_password"`, `no node_attribute_info{attribute="bmc_password"`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			scrape(t, strings.ReplaceAll(capture(t, c.file), c.old, c.new), c.cib, c.opts).Expect(t, c.want...)
		})
	}
}

// The scrape itself fails the test on a duplicate series.
func TestGeneratedClustersExportWhatWasGenerated(t *testing.T) {
	for seed := range uint64(100) {
		cluster := generate.Status(seed, 1+int(seed%7), int(seed%25))
		got := scrape(t, string(cluster.XML), "", PacemakerOptions{})
		var want samples.Lines
		for at, count := range cluster.Running {
			want = append(want, fmt.Sprintf(`resource_running{node=%q,resource=%q} %d`, at.Node, at.Resource, count))
		}
		slices.Sort(want)
		if running := slices.Sorted(slices.Values(got.Starting("resource_running"))); !slices.Equal(running, want) {
			t.Fatalf("seed %d: got %s\nwant %s", seed, running, want)
		}
		for resource, count := range cluster.Instances {
			for _, line := range got.Starting(fmt.Sprintf("resource_instances{resource=%q", resource)) {
				count -= int(line[len(line)-1] - '0')
			}
			if count != 0 {
				t.Fatalf("seed %d: %d instances of %s are in no state", seed, count, resource)
			}
		}
	}
}

// FuzzStatus requires that whatever the parsers accept can be scraped.
func FuzzStatus(f *testing.F) {
	files, err := filepath.Glob(captures + "*.xml")
	if err != nil || len(files) == 0 {
		f.Fatalf("no captures: %v", err)
	}
	for _, file := range files {
		f.Add(capture(f, filepath.Base(file)), `<configuration><resources><primitive id="fence"><instance_attributes><nvpair name="pcmk_host_map" value="a:1"/></instance_attributes></primitive></resources>
			<fencing-topology><fencing-level target-pattern="a" devices="fence"/></fencing-topology></configuration>`)
	}
	f.Add(string(generate.Status(1, 2, 3).XML), "")
	f.Fuzz(func(t *testing.T, status, cib string) {
		if _, err := pacemaker.ParseStatus([]byte(status), time.UTC); err != nil {
			return
		}
		for _, profile := range []pacemaker.Profile{pacemaker.TwoNode, pacemaker.Generic} {
			if len(scrape(t, status, cib, PacemakerOptions{Profile: profile}).Starting("node_status")) == 0 {
				t.Error("a status was accepted with no node in it")
			}
		}
	})
}
