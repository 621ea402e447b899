package workloadtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/outrigger/outrigger/test/nodetest"
)

// ClusterLabel keeps a random cluster's pods on its own nodes, so that many can share a control plane.
const ClusterLabel = "cluster"

// Priorities are those that random pods have, besides 0.
func Priorities() []int32 { return []int32{100, 1000} }

type generator struct {
	*Cluster
	*rand.Rand
	nodes, apps []string
	// The topology keys are the cluster's own, for a spread that ignores the node selector.
	host, zone string
	// crowded clusters are short of room, and the others show what else goes wrong.
	crowded bool
	// volumeLimit is small only where no two pods share a volume, which the forecast counts for each.
	volumeLimit int32
}

// Random returns a cluster of two to four nodes, whose pods are not yet scheduled. All its names begin with this one.
func Random(r *rand.Rand, name string) *Cluster {
	g := &generator{Cluster: New(name), Rand: r, host: name + "/host", zone: name + "/zone"}
	g.crowded, g.volumeLimit = g.oneIn(2), pick[int32](g, 1, 16, 16, 16)
	for i := range 2 + g.IntN(3) {
		g.addNode(fmt.Sprint(name, "-n", i), i)
	}
	for i := range 2 + g.IntN(5) {
		g.apps = append(g.apps, fmt.Sprint("w", i))
		g.addWorkload(g.apps[i])
	}
	if g.oneIn(6) {
		g.addBudget("team", "team=shared")
	}
	if g.oneIn(6) {
		g.addWebhook(pick(g, g.apps...))
	}
	return g.Cluster
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) addNode(name string, i int) {
	labels := fmt.Sprint(ClusterLabel, "=", g.Namespace, " ", g.host, "=", name, " disk=", pick(g, "ssd", "ssd", "hdd"))
	if !g.oneIn(12) {
		labels += fmt.Sprint(" ", g.zone, "=z", g.IntN(2))
	}
	node := g.Node(name, labels, Offers(pick(g, "cpu=2", "cpu=4", "cpu=4", "cpu=6")+" "+pick(g, "memory=8Gi", "memory=16Gi")+" "+pick(g, "", "example.com/gpu=1")))
	if g.oneIn(8) {
		Offers(pick(g, "pods=3", "pods=4"))(node)
	}
	if i > 0 && g.oneIn(8) {
		Tainted("dedicated")(node)
	}
	if i > 1 && g.oneIn(10) {
		nodetest.Cordoned(node)
	}
	g.Drivers(name, g.volumeLimit, BlockDriver)
	g.CSINodes[i].Spec.Drivers = append(g.CSINodes[i].Spec.Drivers, storagev1.CSINodeDriver{Name: FileDriver, NodeID: name})
	g.nodes = append(g.nodes, name)
}

func (g *generator) addWorkload(name string) {
	count := pick(g, 1, 1, 2, 2, 3)
	on := strings.Repeat(Unscheduled+" ", count)
	changes := []Change{Selects(ClusterLabel + "=" + g.Namespace)}
	if g.oneIn(3) {
		changes = append(changes, Labelled("team=shared"))
	}
	switch kind := g.IntN(20); {
	case kind == 0:
		g.Job(name, Unscheduled, append(changes, Finishes)...)
		return
	case kind == 1:
		g.DaemonSet(name, strings.Join(g.nodes, " "), append(changes, Requests("cpu=250m"))...)
	case kind == 2:
		g.Pod(name, Unscheduled, append(changes, g.features(name)...)...)
	case kind == 3:
		// If it could be evicted or preempted, its node would be given a new one for ever.
		g.Deployment(name, Unscheduled, append(changes, Pinned(pick(g, g.nodes...)), Tolerates(""), Priority(slices.Max(Priorities()), corev1.PreemptNever))...)
	case kind < 9:
		g.addStatefulSet(name, on, count, append(changes, g.features(name)...))
	default:
		if g.oneIn(4) && (count == 1 || g.volumeLimit > 1) {
			g.addClaim(name)
			changes = append(changes, Mounts(name))
		} else if g.oneIn(12) {
			changes = append(changes, NoGrace)
		}
		g.Deployment(name, on, append(changes, g.features(name)...)...)
	}
	if g.oneIn(3) {
		g.addBudget(name, AppLabel+"="+name)
	}
}

func (g *generator) addStatefulSet(name, on string, count int, changes []Change) {
	if g.oneIn(2) {
		changes = append(changes, MountsOwn)
		for i := range count {
			g.addClaim(fmt.Sprint(ownVolume, "-", name, "-", i))
		}
	} else if g.oneIn(4) {
		// Never with an attached volume, which would take six minutes to come free.
		changes = append(changes, NoGrace)
	}
	g.StatefulSet(name, on, changes...).Spec.PodManagementPolicy = pick(g, appsv1.OrderedReadyPodManagement, appsv1.ParallelPodManagement)
}

func (g *generator) addClaim(name string) {
	switch g.IntN(6) {
	case 0, 1:
		g.Claim(name, FileDriver, corev1.ReadWriteOnce, pick(g, g.nodes...))
	case 2, 3:
		g.Claim(name, BlockDriver, corev1.ReadWriteOnce)
	case 4:
		g.Claim(name, pick(g, BlockDriver, FileDriver), corev1.ReadWriteOncePod)
	default:
		g.Claim(name, pick(g, BlockDriver, FileDriver), corev1.ReadWriteMany)
	}
}

func (g *generator) features(name string) (changes []Change) {
	maybe := func(n int, change Change) {
		if g.oneIn(n) {
			changes = append(changes, change)
		}
	}
	requests := pick(g, "cpu=100m", "cpu=250m", "cpu=500m", "")
	if g.crowded {
		requests = pick(g, "cpu=500m", "cpu=1", "cpu=1", "cpu=2", "cpu=500m memory=6Gi")
	}
	if g.oneIn(15) {
		requests += " example.com/gpu=1"
	}
	changes = append(changes, Requests(requests))
	maybe(3, Priority(pick(g, Priorities()...), pick(g, corev1.PreemptLowerPriority, corev1.PreemptLowerPriority, corev1.PreemptLowerPriority, corev1.PreemptNever)))
	maybe(10, Selects("disk=ssd"))
	maybe(15, Avoids(g.zone, "z0"))
	maybe(4, Tolerates("dedicated"))
	maybe(20, Tolerates(""))
	// Two workloads that avoid each other's zone could preempt and be replaced for ever.
	maybe(6, pick(g, Apart(AppLabel+"="+name, g.host), Apart(AppLabel+"="+name, g.zone), Apart(AppLabel+"="+pick(g, g.apps...), g.host)))
	maybe(12, Beside(AppLabel+"="+pick(g, g.apps...), pick(g, g.host, g.zone)))
	maybe(6, Spreads(pick(g, g.host, g.zone), pick(g, HonorsTaints, func(*corev1.TopologySpreadConstraint) {}, func(rule *corev1.TopologySpreadConstraint) {
		rule.MinDomains, rule.NodeAffinityPolicy = new(int32(3)), new(corev1.NodeInclusionPolicyIgnore)
	})))
	maybe(10, HostPort(pick[int32](g, 80, 443)))
	maybe(20, Crashes)
	return changes
}

func (g *generator) addBudget(name, labels string) {
	b := g.Budget(name, labels, pick(g, "min=1", "min=1", "min=2", "min=50%", "max=1", "max=1", "max=1", "max=34%", "max=0"))
	if g.oneIn(4) {
		b.Spec.UnhealthyPodEvictionPolicy = new(policyv1.AlwaysAllow)
	}
}

func (g *generator) addWebhook(app string) {
	w := g.Webhook(app, pick(g, "pods", "pods", "pods", "pods/eviction"))
	if g.oneIn(2) {
		w.ObjectSelector = Except(app)
	}
	if g.oneIn(6) {
		w.FailurePolicy = new(admissionv1.Ignore)
	}
}
