package remediator

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/kube/nodes"
)

// format1Config is what the first release ran with when it wrote testdata/format-1.
const format1Config = `
jobs:
  - name: fix
    alert: Broken
    targetLabels: [resource]
    nodeLabel: node
    budget: {max: 10, window: 1h}
    template: &job {spec: {template: {spec: {containers: [{name: fix, image: fix}]}}}}
twoNodeSetup:
  image: outrigger
  templates: {auth: *job, setup: *job, updateSetup: *job, afterSetup: *job}
`

// takeOver starts the remediator on saved objects, a second after the last of them was written.
func (s *site) takeOver(file string, topology nodes.Topology) {
	text, err := os.ReadFile("testdata/format-1/" + file)
	s.must(err)
	var (
		all    struct{ Items []*corev1.Node }
		ledger corev1.ConfigMap
		jobs   struct{ Items []*batchv1.Job }
		pods   struct{ Items []*corev1.Pod }
	)
	documents := strings.Split(string(text), "\n---\n")
	s.must(errors.Join(
		yaml.Unmarshal([]byte(documents[0]), &all), yaml.Unmarshal([]byte(documents[1]), &ledger),
		yaml.Unmarshal([]byte(documents[2]), &jobs), yaml.Unmarshal([]byte(documents[3]), &pods)))
	s.stop()
	s.nodes.Remove("b")
	s.nodes.Put(all.Items...)
	s.configMaps.Put(&ledger)
	s.jobs.Put(jobs.Items...)
	s.pods.Put(pods.Items...)
	s.opts.Cluster.Topology = topology
	s.pass(time.Until(ledger.CreationTimestamp.Add(time.Second)))
	s.start()
}

func TestWorkOfTheFirstReleaseIsFinishedOnceOnASingleNode(t *testing.T) {
	onSite(t, format1Config, Actions(), func(s *site) {
		s.takeOver("single-node.yaml", nodes.SingleReplica)
		repeats := []alert{firingNow("OutriggerSingleNodeRebootPending", "node", "a")}
		for _, resource := range []string{"running", "unconfirmed", "uncreated"} {
			a := broken(resource)
			a.StartsAt = a.StartsAt.Add(-time.Minute)
			repeats = append(repeats, a)
		}
		s.notify(repeats...)
		s.wantJobs(0)
		s.pass(time.Minute)
		s.wantCordon(true)
		s.finishJobs(batchv1.JobComplete)
		s.annotate("currentConfig", "rendered-master-1")
		s.pass(tick)
		s.notify(repeats...)
		s.wantCordon(false)
		if !slices.Equal(s.jobs.createdNames(), []string{"outrigger-fix-557b088f45b6"}) {
			s.t.Errorf("created %v, want the one Job that was reserved and not created", s.jobs.createdNames())
		}
		for decision, want := range map[string]int{"completed/JobSucceeded": 3, "refused/AlreadyRan": 4, "acted/UncordonedAfterUpdate": 1, "acted/Cordoned": 0, "refused/RebootWon": 0} {
			if got := s.count(decision); got != want {
				s.t.Errorf("%d times %s, want %d", got, decision, want)
			}
		}
	})
}

func TestWorkOfTheFirstReleaseIsFinishedOnceOnTwoNodes(t *testing.T) {
	onSite(t, format1Config, Actions(), func(s *site) {
		s.evict = func(pod *corev1.Pod) error {
			s.pods.Remove(pod.Name)
			s.addRouter("new", "b")
			return nil
		}
		s.takeOver("two-node.yaml", nodes.DualReplica)
		for range 3 {
			s.notify(firingNow("OutriggerTwoNodeSetupNeeded"))
			s.pass(time.Minute)
			s.finishPhase()
		}
		s.expect(firingNow("OutriggerTwoNodeSetupNeeded"), "refused/AlreadyDone")
		s.wantJobs(3)
		if s.wantRouters("new", "young"); s.count("acted/Evicted") != 1 || s.count("completed/Spread") != 1 {
			s.t.Error("the reserved eviction was not made and closed once")
		}
	})
}

func (s *site) finishPhase() {
	for _, job := range s.jobs.All() {
		job.Status.Conditions = []batchv1.JobCondition{{Type: batchv1.JobComplete, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}}
		s.jobs.Put(job)
	}
	s.pass(tick)
}
