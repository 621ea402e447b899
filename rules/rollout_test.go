package rules_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/prometheus/model/labels"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var judgedAt = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

// step is one write to the API server. A node's steps keep their order, and those of several nodes interleave at random.
type step func()

// site is an OpenShift cluster in which only planned things happen.
type site struct {
	*rand.Rand
	now      time.Time
	topology nodes.Topology
	pools    map[string]*mcfgv1.MachineConfigPool
	nodes    map[string]*corev1.Node
	deleted  nodes.Machines
	kubelet  string
}

func newSite(seed uint64) *site {
	s := &site{
		Rand: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), kubelet: "v1.32.4",
		pools: map[string]*mcfgv1.MachineConfigPool{}, nodes: map[string]*corev1.Node{}, deleted: nodes.Machines{},
	}
	masters := 1 + s.IntN(3)
	s.topology = []nodes.Topology{nodes.SingleReplica, nodes.DualReplica, nodes.HighlyAvailable}[masters-1]
	for i, name := range []string{"master", "worker"} {
		pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name}}
		pool.Spec.NodeSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"node-role.kubernetes.io/" + name: ""}}
		pool.Spec.Configuration.Name, pool.Status.Configuration.Name = "rendered-"+name+"-a", "rendered-"+name+"-a"
		s.pools[name] = pool
		for n := range []int{masters, 1 + s.IntN(3)}[i] {
			for _, do := range s.join(name, fmt.Sprint(name, n)) {
				do()
			}
		}
	}
	s.now = s.now.AddDate(0, 1, 0)
	return s
}

// annotate is a write of the machine config controller.
func annotate(n *corev1.Node, pairs ...string) step {
	return func() {
		for pair := range slices.Chunk(pairs, 2) {
			n.Annotations["machineconfiguration.openshift.io/"+pair[0]] = pair[1]
		}
	}
}

func (s *site) daemon(n *corev1.Node, pairs ...string) step {
	return func() {
		annotate(n, pairs...)()
		n.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "machine-config-daemon", Time: new(metav1.NewTime(s.now))}}
	}
}

func (s *site) report(n *corev1.Node, kind corev1.NodeConditionType, status corev1.ConditionStatus) step {
	return func() {
		others := slices.DeleteFunc(slices.Clone(n.Status.Conditions), func(c corev1.NodeCondition) bool { return c.Type == kind })
		n.Status.Conditions = append(others, corev1.NodeCondition{Type: kind, Status: status, LastTransitionTime: metav1.NewTime(s.now)})
	}
}

func cordon(n *corev1.Node, on bool) step { return func() { n.Spec.Unschedulable = on } }

func (s *site) sometimes(steps ...step) []step { return steps[:s.IntN(2)*len(steps)] }

// mixed interleaves sequences of steps.
func (s *site) mixed(sequences ...[]step) (all []step) {
	for {
		if sequences = slices.DeleteFunc(sequences, func(steps []step) bool { return len(steps) == 0 }); len(sequences) == 0 {
			return all
		}
		i := s.IntN(len(sequences))
		all, sequences[i] = append(all, sequences[i][0]), sequences[i][1:]
	}
}

func (s *site) join(pool, name string) []step {
	config := s.pools[pool].Spec.Configuration.Name
	n := &corev1.Node{ObjectMeta: metav1.ObjectMeta{
		Name: name, Labels: s.pools[pool].Spec.NodeSelector.MatchLabels, Annotations: map[string]string{"machine.openshift.io/machine": "machines/" + name},
	}}
	n.Status.NodeInfo.KubeletVersion = s.kubelet
	routed := s.sometimes(s.report(n, corev1.NodeNetworkUnavailable, corev1.ConditionFalse))
	register := func() {
		s.nodes[name], n.CreationTimestamp = n, metav1.NewTime(s.now)
		if s.report(n, corev1.NodeReady, corev1.ConditionFalse)(); len(routed) > 0 {
			s.report(n, corev1.NodeNetworkUnavailable, corev1.ConditionTrue)()
		}
	}
	restart := s.sometimes(s.report(n, corev1.NodeReady, corev1.ConditionUnknown), s.report(n, corev1.NodeReady, corev1.ConditionFalse))
	// The daemon reports in, and asks for its first uncordon, without waiting for the node to be Ready.
	daemon := []step{
		s.daemon(n, "firstPivotConfig", config, "currentConfig", config, "desiredConfig", config, "state", "Done"),
		s.daemon(n, "desiredDrain", "uncordon-"+config), annotate(n, "lastAppliedDrain", "uncordon-"+config),
	}
	return slices.Concat([]step{register}, restart, s.mixed([]step{s.report(n, corev1.NodeReady, corev1.ConditionTrue)}, routed, daemon))
}

func (s *site) update(n *corev1.Node, config, kubelet string) []step {
	return slices.Concat(
		[]step{annotate(n, "desiredConfig", config), s.daemon(n, "state", "Working")},
		s.sometimes(s.daemon(n, "desiredDrain", "drain-"+config), cordon(n, true), annotate(n, "lastAppliedDrain", "drain-"+config)),
		[]step{
			s.daemon(n, "post-config-action", "Rebooting"), s.report(n, corev1.NodeReady, corev1.ConditionUnknown),
			func() { n.Status.NodeInfo.KubeletVersion = kubelet }, s.report(n, corev1.NodeReady, corev1.ConditionFalse),
		},
		// Nor does it wait to be Ready before it calls an update done.
		s.mixed([]step{s.report(n, corev1.NodeReady, corev1.ConditionTrue)}, []step{
			s.daemon(n, "post-config-action", "", "desiredDrain", "uncordon-"+config), cordon(n, false),
			annotate(n, "lastAppliedDrain", "uncordon-"+config), s.daemon(n, "currentConfig", config, "state", "Done"),
		}))
}

func (s *site) leave(n *corev1.Node) []step {
	marks := []step{
		func() { s.deleted["machines/"+n.Name] = true },
		func() { n.Spec.Taints = []corev1.Taint{{Key: "ToBeDeletedByClusterAutoscaler"}} },
		func() { n.DeletionTimestamp = new(metav1.NewTime(s.now)) },
	}
	return []step{marks[s.IntN(len(marks))], cordon(n, true), s.report(n, corev1.NodeReady, corev1.ConditionUnknown), func() { delete(s.nodes, n.Name) }}
}

// plan is a rollout of both pools, to the next minor release or not, among nodes that join and leave.
func (s *site) plan() []step {
	var work [][]step
	if s.IntN(2) == 0 {
		s.kubelet = "v1.33.5"
	}
	for _, pool := range []*mcfgv1.MachineConfigPool{s.pools["master"], s.pools["worker"]} {
		config := "rendered-" + pool.Name + "-b"
		pool.Spec.Configuration.Name = config
		var rollout []step
		for _, n := range s.sortedNodes() {
			switch {
			case !strings.HasPrefix(n.Name, pool.Name):
			case n.Name == "worker1":
				work = append(work, s.leave(n))
			default:
				rollout = append(rollout, s.update(n, config, s.kubelet)...)
			}
		}
		work = append(work, append(rollout, func() { pool.Status.Configuration.Name = config }))
	}
	if work = append(work, s.join("worker", "worker8"), s.sometimes(s.join("worker", "worker9")...)); s.topology == nodes.HighlyAvailable {
		work = append(work, s.join("master", "master9"))
	}
	return s.mixed(work...)
}

func (s *site) sortedNodes() []*corev1.Node {
	return slices.SortedFunc(maps.Values(s.nodes), func(a, b *corev1.Node) int { return strings.Compare(a.Name, b.Name) })
}

// scrape stores what the exporter would say of the site, as the cluster of this name.
func (s *site) scrape(t *testing.T, store *eval.Store, name string) {
	t.Helper()
	var all []*corev1.Node
	for _, n := range s.sortedNodes() {
		n = n.DeepCopy()
		nodes.TrimNode(n)
		all = append(all, n)
	}
	pools := slices.Collect(maps.Values(s.pools))
	registry := prometheus.NewRegistry()
	registry.MustRegister(slices.Concat[metric.Metrics](
		collectors.Health(collectors.NodesName, nil, s.now), collectors.Nodes(all, s.topology),
		collectors.Transitions(all, "", s.deleted, s.now), collectors.Kubelets(all, "", s.deleted, s.now),
		collectors.Health(collectors.PoolsName, nil, s.now), collectors.Pools(pools, all, s.topology), collectors.Obstructions(pools, all, s.deleted, s.now),
	))
	families, err := registry.Gather()
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range families {
		for _, m := range family.Metric {
			series := labels.NewBuilder(labels.FromStrings("__name__", family.GetName(), "cluster", name, "instance", "exporter"))
			for _, pair := range m.Label {
				series.Set(pair.GetName(), pair.GetValue())
			}
			store.Add(series.Labels(), judgedAt, m.GetGauge().GetValue())
		}
	}
}

// Each state along the way is judged as a cluster of its own. So are two faults at the end, which must be found.
func TestPlannedChangeNeverHoldsAnUpgradeBack(t *testing.T) {
	t.Parallel()
	const sites, upgradeable = 25, "control-plane machine-config nodes"
	var store eval.Store
	want := map[string]string{}
	for seed := range uint64(sites) {
		s := newSite(seed)
		expect := func(moment, names string) {
			name := fmt.Sprintf("seed %d, %s", seed, moment)
			want[name] = names
			s.scrape(t, &store, name)
		}
		for i, do := range s.plan() {
			s.now = s.now.Add(time.Duration(1+s.IntN(5)) * time.Second)
			do()
			expect(fmt.Sprint("step ", i), upgradeable)
		}
		s.now = s.now.Add(time.Minute)
		cordon(s.nodes["worker8"], true)()
		expect("a forgotten cordon", "control-plane machine-config")
		cordon(s.nodes["worker8"], false)()
		s.report(s.nodes["master0"], corev1.NodeReady, corev1.ConditionUnknown)()
		expect("a lost node", "machine-config")
	}

	all, _ := shippedRules(t)
	verdicts := slices.DeleteFunc(all, func(r *eval.Rule) bool { return r.Group != conditionsGroup })
	result, err := eval.Evaluate(t.Context(), verdicts, &store, eval.Schedule{Start: judgedAt, End: judgedAt, Step: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	good, err := result.Query(t.Context(), `min by (cluster, name) (outrigger:condition{condition="Upgradeable"}) == 1`, judgedAt)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]string{}
	for _, sample := range good {
		got[sample.Metric.Get("cluster")] = append(got[sample.Metric.Get("cluster")], sample.Metric.Get("name"))
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if slices.Sort(got[name]); strings.Join(got[name], " ") != want[name] {
			t.Fatalf("%s: Upgradeable is True for %v, want %s", name, got[name], want[name])
		}
	}
	t.Logf("judged %d states", len(want))
}
