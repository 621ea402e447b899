package differential

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/workloadtest"
)

var (
	seed     = flag.Uint64("seed", 1, "Seed of the clusters and their events. The scheduler's choices are not repeatable.")
	clusters = flag.Int("clusters", 30, "How many clusters are tried.")
	first    = flag.Int("first", 0, "Number of the first cluster, to try one again.")
)

const batchSize = 100

func TestForecastIsWhatHappens(t *testing.T) {
	var total tally
	for from, end := *first, *first+*clusters; from < end; from += batchSize {
		t.Run(fmt.Sprint("from ", from), func(t *testing.T) {
			for _, tried := range runBatch(t, from, min(from+batchSize, end)) {
				total.add(t, tried)
			}
		})
	}
	t.Logf("seed %d: %s", *seed, total)
	total.judge(t)
}

// trial is one event in one cluster.
type trial struct {
	*workloadtest.Cluster
	*rand.Rand
	event    forecast.Event
	node     string
	findings []forecast.Finding
	// before is what the forecast read.
	before forecast.Objects

	// serving workloads had a Ready pod before the event. Those that dipped had none at some moment, those that are down had none at
	// its end, and those that stopped had none even when a drained node was back.
	serving, dipped, down, stopped names
	outwaited                      []string
	// remaining are the pods that a drain has not removed, and after is how all stood at the end.
	remaining, after []corev1.Pod
}

func runBatch(t *testing.T, from, end int) (trials []*trial) {
	k := newKubelets(startPlane(t))
	var all []*workloadtest.Cluster
	for i := from; i < end; i++ {
		r := rand.New(rand.NewPCG(*seed, uint64(i)))
		c := workloadtest.Random(r, fmt.Sprint("c", i))
		all, trials = append(all, c), append(trials, &trial{Cluster: c, Rand: r, dipped: names{}})
		k.learn(c)
		k.installMachines(c)
	}
	k.settle()
	for _, c := range all {
		k.installWorkloads(c)
	}
	k.settleForGood()
	k.installWebhooks(all...)

	read, pods := listed{plane: k.plane, byNeed: map[*snapshot.Need][]snapshot.Object{}}, k.workloadPods()
	for _, tr := range trials {
		tr.before = read.objectsOf(tr.Cluster)
		tr.choose(pods)
		tr.findings = forecast.New(tr.before).Forecast(tr.event, tr.node)
	}
	k.play(trials)
	return slices.DeleteFunc(trials, func(tr *trial) bool { return k.restless[tr.Namespace] })
}

// choose picks the node of a random pod, since little happens to an empty one.
func (tr *trial) choose(pods []corev1.Pod) {
	candidates := []string{tr.Nodes[0].Name}
	for _, pod := range pods {
		if pod.Namespace == tr.Namespace && pod.Spec.NodeName != "" {
			candidates = append(candidates, pod.Spec.NodeName)
		}
	}
	tr.event = []forecast.Event{forecast.Loss, forecast.Loss, forecast.FencedLoss, forecast.Drain, forecast.Drain}[tr.IntN(5)]
	tr.node, tr.serving = candidates[tr.IntN(len(candidates))], tr.servingOf(pods)
}
