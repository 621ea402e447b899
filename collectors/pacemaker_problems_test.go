package collectors

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/samples"
)

func TestProblems(t *testing.T) {
	type edit func(*pacemaker.Status)
	service := func(change func(*pacemaker.Instance)) edit {
		return func(s *pacemaker.Status) {
			i := pacemaker.Instance{Resource: "web", Agent: "ocf:heartbeat:apache", Role: pacemaker.Started, Nodes: []string{"master-0"}, Active: true, Managed: true}
			change(&i)
			s.Instances = append(s.Instances, i)
		}
	}
	stop := func(i *pacemaker.Instance) { i.Role, i.Nodes, i.Active = pacemaker.Stopped, nil, false }
	each := func(resource string, change func(*pacemaker.Instance)) edit {
		return func(s *pacemaker.Status) {
			for at := range s.Instances {
				if s.Instances[at].Resource == resource {
					change(&s.Instances[at])
				}
			}
		}
	}
	failures := func(resource string, count, threshold int) edit {
		return func(s *pacemaker.Status) {
			s.Histories = append(s.Histories, pacemaker.History{Resource: resource, Node: "master-1", FailCount: count, MigrationThreshold: threshold})
		}
	}
	running, unmanage := service(func(*pacemaker.Instance) {}), func(i *pacemaker.Instance) { i.Managed = false }
	web := func(node, problem string) string {
		return `resource_problem{node="` + node + `",problem="` + problem + `",resource="web"} 1`
	}
	const barred = `resource_barred{node="master-1",resource="web"} 1`
	for name, c := range map[string]struct {
		edits []edit
		want  []string
	}{
		"healthy":             {[]edit{running}, nil},
		"disabled":            {[]edit{service(func(i *pacemaker.Instance) { stop(i); i.Disabled = true })}, nil},
		"orphaned":            {[]edit{service(func(i *pacemaker.Instance) { stop(i); i.Orphaned = true })}, nil},
		"in its maintenance":  {[]edit{service(func(i *pacemaker.Instance) { i.Managed, i.Maintenance = false, true })}, nil},
		"failure ignored":     {[]edit{service(func(i *pacemaker.Instance) { i.Failed, i.FailureIgnored = true, true })}, nil},
		"migrating":           {[]edit{service(func(i *pacemaker.Instance) { i.Role, i.Nodes = pacemaker.Migrating, []string{"master-0", "master-1"} })}, nil},
		"no limit":            {[]edit{running, failures("web", 5, 0)}, nil},
		"below the limit":     {[]edit{running, failures("web", 2, 3)}, nil},
		"cluster maintenance": {[]edit{service(unmanage), each("etcd", unmanage), func(s *pacemaker.Status) { s.Options.Maintenance = new(true) }}, nil},

		"stopped":     {[]edit{service(stop)}, []string{web("", "not_running")}},
		"failed":      {[]edit{service(func(i *pacemaker.Instance) { i.Failed = true })}, []string{web("", "not_running"), web("master-0", "failed")}},
		"blocked":     {[]edit{service(func(i *pacemaker.Instance) { i.Blocked = true })}, []string{web("", "blocked")}},
		"twice":       {[]edit{service(func(i *pacemaker.Instance) { i.Nodes = []string{"master-0", "master-1"} })}, []string{web("", "multi_active")}},
		"leaderless":  {[]edit{service(func(i *pacemaker.Instance) { i.LacksPromoted = true })}, []string{web("", "none_promoted")}},
		"unmanaged":   {[]edit{service(unmanage)}, []string{web("", "unmanaged")}},
		"moved away":  {[]edit{running, failures("web", 3, 3)}, []string{barred}},
		"at infinity": {[]edit{running, service(stop), failures("web", pacemaker.Infinity, pacemaker.Infinity)}, []string{barred, web("master-1", "stopped_at_limit")}},
		"a required resource in its maintenance": {
			[]edit{each("kubelet", func(i *pacemaker.Instance) { i.Maintenance = true })}, []string{`resource_problem{node="",problem="unmanaged",resource="kubelet"} 1`},
		},
		"a required resource disabled": {[]edit{each("etcd", func(i *pacemaker.Instance) { stop(i); i.Disabled = true })}, []string{
			`resource_problem{node="",problem="disabled",resource="etcd"} 1`,
			`resource_problem{node="master-0",problem="missing",resource="etcd"} 1`, `resource_problem{node="master-1",problem="missing",resource="etcd"} 1`,
		}},
		"a node that is shutting down lacks nothing": {[]edit{
			each("etcd", func(i *pacemaker.Instance) {
				if slices.Contains(i.Nodes, "master-1") {
					stop(i)
				}
			}),
			func(s *pacemaker.Status) { s.Nodes[1].Shutdown = true },
		}, []string{`node_out_of_service{node="master-1",status="shutdown"} 1`}},
		"a failed device is no service": {
			[]edit{each("master-1_redfish", stop), failures("master-1_redfish", 3, 3)}, []string{`fencing_problem{node="master-1",problem="no_device"} 1`},
		},
		"a device with unknown targets might serve": {[]edit{each("master-1_redfish", func(i *pacemaker.Instance) { i.Resource = "pdu" })}, nil},
		"a spare device is down": {
			[]edit{service(func(i *pacemaker.Instance) { stop(i); i.Resource, i.Agent = "master-1_ipmi", "stonith:fence_ipmilan" })},
			[]string{`fencing_problem{node="master-1",problem="device_down"} 1`},
		},
		"a device has nowhere to run": {[]edit{func(s *pacemaker.Status) {
			s.Nodes[1].Standby, s.Bans = true, []pacemaker.Ban{{Resource: "master-0_redfish", Node: "master-0"}}
		}}, []string{`fencing_problem{node="master-0",problem="stranded"} 1`, `node_out_of_service{node="master-1",status="standby"} 1`}},
		"fencing is off": {[]edit{func(s *pacemaker.Status) { s.Options.FencingEnabled = new(false) }}, []string{`fencing_problem{node="",problem="switched_off"} 1`}},
		"one member": {[]edit{func(s *pacemaker.Status) { s.Nodes[1].Type = pacemaker.Remote }}, []string{
			`cluster_problem{problem="member_count"} 1`, `cluster_problem{problem="single_member"} 1`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			status, err := pacemaker.ParseStatus([]byte(capture(t, "healthy.xml")), time.UTC)
			if err != nil {
				t.Fatal(err)
			}
			for _, edit := range c.edits {
				edit(status)
			}
			lines := samples.Of(t, Pacemaker(pacemaker.Cluster{Status: status}, PacemakerOptions{Profile: pacemaker.Auto}))
			lines.Expect(t, "pacemaker_problems "+strconv.Itoa(len(c.want)))
			for _, want := range c.want {
				lines.Expect(t, "pacemaker_"+want)
			}
		})
	}
}

func TestADisabledResourceIsBlamedForThoseThatFollowIt(t *testing.T) {
	config, err := pacemaker.ParseConfig([]byte(`<configuration><resources><group id="g"><primitive id="disk"/><primitive id="db"/></group>
		<primitive id="address"/><primitive id="proxy"/><primitive id="other"/></resources>
		<constraints><rsc_colocation rsc="address" with-rsc="g" score="INFINITY"/><rsc_order first="address" then="proxy"/></constraints></configuration>`))
	if err != nil {
		t.Fatal(err)
	}
	all := []string{"disk", "db", "address", "proxy", "other"}
	for _, c := range []struct{ disabled, stopped, want string }{
		{"disk db", "disk db address proxy", "disk disabled"},
		{"db", "db address proxy other", "db disabled, other not_running"},
		{"db address proxy", "db address proxy", ""},
		// It runs all the same, as after an order that is not symmetrical.
		{"address", "address", ""},
		{"", "address proxy", "address not_running"},
	} {
		status := &pacemaker.Status{Nodes: []pacemaker.Node{{Name: "a", Type: pacemaker.Member, Online: true}}}
		for _, id := range all {
			i := pacemaker.Instance{Resource: id, Role: pacemaker.Stopped, Managed: true, Disabled: slices.Contains(strings.Fields(c.disabled), id)}
			if !slices.Contains(strings.Fields(c.stopped), id) {
				i.Role, i.Active, i.Nodes = pacemaker.Started, true, []string{"a"}
			}
			status.Instances = append(status.Instances, i)
		}
		var want []string
		for problem := range strings.SplitSeq(c.want, ", ") {
			if resource, kind, found := strings.Cut(problem, " "); found {
				want = append(want, `pacemaker_resource_problem{node="",problem="`+kind+`",resource="`+resource+`"} 1`)
			}
		}
		got := samples.Of(t, ServiceProblems(pacemaker.Cluster{Status: status, Config: config}, pacemaker.Generic, all)).Starting("pacemaker_resource_problem")
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
