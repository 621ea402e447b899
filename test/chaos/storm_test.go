package chaos

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/stack"
)

var (
	seed       = flag.Uint64("seed", 1, "Seed of every random choice. The timing of the programs is not repeatable.")
	deliveries = flag.Int64("deliveries", 1, "Each storm plays all its episodes again until the remediators have answered so many notifications.")
)

// dice may be rolled from several goroutines. Each user has its own, so that the episodes do not depend on timing.
type dice struct {
	mu     sync.Mutex
	random *rand.Rand
}

func newDice(stream uint64) *dice { return &dice{random: rand.New(rand.NewPCG(*seed, stream))} }

func (d *dice) below(n int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.random.IntN(n)
}

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

// dawdle varies the order of events. Nothing relies on what happens meanwhile.
func (d *dice) dawdle(longest time.Duration) { time.Sleep(time.Duration(d.below(int(longest)))) }

func shuffle[T any](d *dice, items []T) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

const (
	// The budgets are small enough to be met in a short run.
	budgetWindow = 10 * time.Second
	budgetMax    = 4

	stormConfig = `
cordon: {budget: &budget {max: %d, window: %s}}
cordons:
  - {name: disk, alert: DiskFailing, budget: *budget}
  - {name: fan, alert: FanFailing, budget: *budget, maxNodes: 9}
  - {name: heat, alert: Hot, budget: *budget, maxDuration: 3s}
evictDuplicate: {maxAttempts: 100, budget: *budget}
jobs:
  - name: repair
    alert: Broken
    targetLabels: [resource]
    nodeLabel: node
    cooldown: 1s
    budget: *budget
    # A Job's name is free again as soon as it ends, so only the ledger stands against a second one.
    template: &job {spec: {ttlSecondsAfterFinished: 0, template: {spec: {containers: [{name: work, image: work}]}}}}
twoNodeSetup:
  image: outrigger
  templates: {auth: *job, setup: *job, updateSetup: *job, afterSetup: *job}
`
)

// storm is a cluster whose two remediators have a bad time.
type storm struct {
	t        *testing.T
	cluster  *stack.Cluster
	kubelet  *stack.Kubelet
	dice     *dice
	options  stack.RemediatorOptions
	weather  *weather
	replicas []*replica
	alerts   *alertSource
	jobs     jobFaults
	// apiRestarts is how many restarts of the API server are still to come in this round.
	apiRestarts int
}

// A fault is something for the remediators to put right.
type fault struct {
	alert    stack.Alert
	repaired stack.Check
}

// An episode is one thing that happens to the cluster. It leaves no fault of its own kind behind.
type episode struct {
	name string
	play func()
}

func startStorm(t *testing.T, c *stack.Cluster, kubelet stack.KubeletOptions, options stack.RemediatorOptions, node string) *storm {
	kubelet.Run = succeed
	options.Config = fmt.Sprintf(stormConfig, budgetMax, budgetWindow)
	options.Args = append(options.Args, "--cluster-name="+clusterName)
	s := &storm{t: t, cluster: c, kubelet: c.StartKubelet(kubelet), dice: newDice(0), options: options, weather: &weather{}, jobs: jobFaults{node: node}}
	s.replicas = []*replica{startReplica(t, c, options, 0, s.weather), startReplica(t, c, options, 1, s.weather)}
	s.alerts = startAlertSource(t, s.replicas[0].Server, s.replicas[1].Server)
	awaitLedger(t, c)
	return s
}

func awaitLedger(t *testing.T, c *stack.Cluster) {
	stack.Eventually(t, "the ledger exists", func() error {
		_, err := c.ConfigMaps(stack.Namespace).Get(t.Context(), ledger.Name, metav1.GetOptions{})
		return err
	})
}

// episodesOf returns the episodes that suit any kind of fault. begin causes one, and end follows its repair.
func (s *storm) episodesOf(begin func() fault, end func()) []episode {
	return []episode{
		{"a fault", func() {
			s.repair(s.raise(begin()))
			end()
		}},
		{"a fault while paused", func() {
			s.setPaused(true)
			f := s.raise(begin())
			s.alerts.awaitAnswers()
			s.setPaused(false)
			s.repair(f)
			end()
		}},
		{"a pause that races a repair", func() {
			f := begin()
			s.alerts.fire(f)
			s.dice.dawdle(100 * time.Millisecond)
			s.setPaused(true)
			s.alerts.awaitAnswers()
			s.setPaused(false)
			s.repair(f)
			end()
		}},
		{"a fault that only a dry run hears of", func() {
			options := s.options
			options.Act, options.Kubeconfig = nil, s.cluster.UserKubeconfig(dryUser, stack.Admins)
			dry := stack.StartRemediator(s.t, options)
			s.alerts.sendTo(dry)
			f := s.raise(begin())
			s.alerts.awaitAnswers()
			s.alerts.sendTo(s.replicas[0].Server, s.replicas[1].Server)
			dry.Kill()
			s.repair(f)
			end()
		}},
	}
}

// raise fires the fault's alert and one that needs a Job, and may spoil the moment.
func (s *storm) raise(f fault) fault {
	s.alerts.fire(f, s.jobs.next(s.kubelet))
	if s.weather.foul.Load() && s.dice.oneIn(3) {
		s.weather.slowFor(5 * time.Second)
	}
	if s.apiRestarts > 0 && s.dice.oneIn(2) {
		s.apiRestarts--
		s.dice.dawdle(200 * time.Millisecond)
		s.restartAPIServer()
	}
	return f
}

func (s *storm) restartAPIServer() {
	s.t.Log("the API server restarts")
	s.cluster.APIServer.Restart()
	// A write that the kill cut off may be missing from the audit log. This puts the pods' true state there.
	for _, namespace := range []string{routersNamespace, shopNamespace} {
		stack.Eventually(s.t, "the pods are written", func() error {
			_, err := s.cluster.TryKubectl("", "annotate", "--overwrite", "pods", "--all", "--namespace="+namespace, "restarted="+time.Now().String())
			return err
		})
	}
}

func (s *storm) setPaused(paused bool) {
	s.cluster.Kubectl("--namespace="+stack.Namespace, "annotate", "--overwrite", "configmap", ledger.Name, fmt.Sprint(ledger.PausedAnnotation, "=", paused))
}

func (s *storm) repair(f fault) {
	s.t.Helper()
	stack.EventuallyWithin(s.t, 2*stack.Patience, fmt.Sprint("this is repaired: ", f.alert.Labels), f.repaired)
	s.alerts.resolve(f)
}

// rage plays the episodes in random order under foul weather. Then it lets the weather clear, and waits for every repair.
func (s *storm) rage(episodes []episode) {
	s.t.Logf("seed %d", *seed)
	s.weather.foul.Store(true)
	for first := true; first || s.alerts.delivered.Load() < *deliveries; first = false {
		shuffle(s.dice, episodes)
		s.apiRestarts = 1
		for _, e := range episodes {
			s.t.Log(e.name)
			e.play()
		}
		if s.apiRestarts > 0 {
			s.restartAPIServer()
		}
	}
	s.weather.foul.Store(false)
	for _, f := range s.alerts.firing() {
		s.repair(f)
	}
	s.alerts.awaitAnswers()
}

// requireSafety also requires that the storm was one.
func (s *storm) requireSafety(wantActions ...action) {
	v := judge(s.t, s.cluster.Audit())
	for _, b := range v.breaches {
		s.t.Errorf("%s: %s", b.promise, b.detail)
	}
	s.t.Logf("actions %v; %d deliveries, %d kills, %d delayed requests", v.actions, s.alerts.delivered.Load(), s.weather.kills.Load(), s.weather.delays.Load())
	for _, a := range wantActions {
		if v.actions[a] == 0 {
			s.t.Errorf("the audit log has no %s, so it proves nothing", a)
		}
	}
	if s.weather.kills.Load() == 0 || s.weather.delays.Load() == 0 {
		s.t.Error("no remediator was killed, or no request delayed")
	}
}
