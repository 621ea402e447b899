package e2e

import (
	"fmt"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// evictSite has two remediators that hear only what the test tells them. Each step has an ingress controller of its own.
type evictSite struct {
	*story.Site
	t    *testing.T
	a, b *stack.Server
	// held has the names of pods, and of nodes whose pods, are kept from being Ready.
	held sync.Map
}

func TestEvictDuplicate(t *testing.T) {
	t.Parallel()
	s := &evictSite{Site: story.NewStage(t).NewSite(t, "routers"), t: t}
	c := s.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true})
	c.StartKubelet(stack.KubeletOptions{ReadyFor: time.Minute, Hold: func(pod *corev1.Pod) bool {
		_, byName := s.held.Load(pod.Name)
		_, byNode := s.held.Load(pod.Spec.NodeName)
		return byName || byNode
	}})
	story.RoutersColocated(s.Site).Stop()
	options := stack.RemediatorOptions{
		Kubeconfig: c.UserKubeconfig("remediator", stack.Admins), Act: []string{"evict-duplicate"},
		Config: "evictDuplicate: {retryAfter: 1s, budget: {max: 100}}",
	}
	s.a, s.b = s.Scrape(stack.StartRemediator(t, options)), stack.StartRemediator(t, options)

	s.refusals()
	s.disruptionBudget()
	s.oneAtATime()
	s.givingUp()
	for _, e := range c.Audit() {
		if e.User.Username == "remediator" && e.ObjectRef.Resource == "pods" && e.ObjectRef.Subresource != "eviction" {
			t.Errorf("the remediator changed a pod other than by eviction: %s %s", e.Verb, e.RequestURI)
		}
	}
}

func TestAnApplicationIsSpreadAfterAReboot(t *testing.T) {
	t.Parallel()
	site := story.NewStage(t).NewSite(t, "reboot")
	site.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true}).StartKubelet(stack.KubeletOptions{ReadyFor: time.Minute})
	story.SpreadAfterReboot(site)
}

func colocated(r *story.Deployment, node int) stack.Alert {
	return stack.Firing("OutriggerRouterPodsColocated", stack.Labels{"ingresscontroller": r.Group, "node": r.Nodes[node]})
}

func evictions(r *story.Deployment, want int) stack.Check {
	return func() error {
		if got := r.Evicted(); len(got) != want {
			return fmt.Errorf("evicted %v, want %d pods", got, want)
		}
		return nil
	}
}

func (s *evictSite) refusals() {
	even := s.AddRouters("even", story.RouterOptions{Placement: []int{2, 1}})
	decides(s.t, s.a, colocated(even, 0), "NoDestination")
	decides(s.t, s.a, colocated(even, 1), "NotDuplicate")
	stack.Must(s.t, evictions(even, 0)())

	r, c := s.AddRouters("stuck", story.RouterOptions{Placement: []int{2, 0}}), s.Cluster
	other, alert := r.Nodes[1], colocated(r, 0)
	// The other node is full throughout, so that no step can lead to an eviction.
	c.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: hog, namespace: outrigger},
		spec: {nodeName: ` + other + `, containers: [{name: hog, image: hog, resources: {requests: {cpu: 3600m}}}]}}`)
	for _, obstacle := range []struct{ make, clear func() }{
		{func() { c.Kubectl("cordon", other) }, func() { c.Kubectl("uncordon", other) }},
		{func() { c.SetNodeReady(other, false) }, func() { c.SetNodeReady(other, true) }},
		{func() { c.Kubectl("taint", "node", other, "gpu:NoSchedule") }, func() { c.Kubectl("taint", "node", other, "gpu-") }},
		{func() { c.Kubectl("label", "node", other, "routers-") }, func() { c.Kubectl("label", "node", other, "routers=stuck") }},
	} {
		obstacle.make()
		decides(s.t, s.a, alert, "NoDestination")
		obstacle.clear()
		decides(s.t, s.a, alert, "NoRoom")
	}

	pods, err := r.Pods()
	stack.Must(s.t, err)
	s.held.Store(pods[1].Name, true)
	decides(s.t, s.a, alert, "LastReadyPod")
	c.Kubectl("--namespace=outrigger", "delete", "pod", "hog", "--wait")
	decides(s.t, s.a, alert, "LastReadyPod")
	stack.Must(s.t, evictions(r, 0)())
}

func (s *evictSite) disruptionBudget() {
	r := s.AddRouters("guarded", story.RouterOptions{Placement: []int{2, 0}})
	r.AddDisruptionBudget(0)
	decides(s.t, s.a, colocated(r, 0), "DisruptionBudget")
	stack.Must(s.t, evictions(r, 0)())
	r.Kubectl("patch", "poddisruptionbudget", r.Group, `--patch={"spec": {"maxUnavailable": 1}}`)
	s.Await("a refused eviction is tried again with no new alert", r.Placed(1, 1), evictions(r, 1))
}

func (s *evictSite) oneAtATime() {
	r := s.AddRouters("twice", story.RouterOptions{Placement: []int{2, 2, 0, 0}})
	s.held.Store(r.Nodes[2], true)
	s.held.Store(r.Nodes[3], true)
	s.Await("both replicas get alerts for two nodes at once, and one pod goes", func() error {
		var sending sync.WaitGroup
		for _, remediator := range []*stack.Server{s.a, s.b} {
			for node := range 2 {
				// The outcome is judged below, from the audit log.
				sending.Go(func() { _, _ = remediator.Notify(colocated(r, node)) })
			}
		}
		sending.Wait()
		return evictions(r, 1)()
	})
	for node := range 2 {
		decides(s.t, s.a, colocated(r, node), "AwaitingReplacement")
		decides(s.t, s.b, colocated(r, node), "AwaitingReplacement")
	}
	stack.Must(s.t, evictions(r, 1)())
	s.held.Clear()
	s.Await("the second goes once the replacement is Ready", func() error {
		_, err := s.b.Notify(colocated(r, 0), colocated(r, 1))
		return err
	}, r.Placed(1, 1, 1, 1), evictions(r, 2))
}

func (s *evictSite) givingUp() {
	r := s.AddRouters("drawn", story.RouterOptions{Placement: []int{2, 0}})
	// A preference that outweighs the scheduler's wish to spread.
	s.Cluster.Kubectl("taint", "node", r.Nodes[1], "shunned:PreferNoSchedule")
	s.Cluster.Kubectl("taint", "node", r.Nodes[1], "avoided:PreferNoSchedule")
	decides(s.t, s.a, colocated(r, 0), "Evicted")
	givenUp := s.Firing("OutriggerRouterEvictionGivenUp", `ingresscontroller="drawn"`)
	s.Await("three evictions land on the same node, and a person is told", givenUp, r.Placed(2, 0), evictions(r, 3))

	s.a.Restart()
	decides(s.t, s.a, colocated(r, 0), "GaveUp")
	stack.Must(s.t, stack.All(evictions(r, 3), s.a.Shows("outrigger_remediator_eviction_given_up", nil, 1))())

	s.Cluster.Kubectl("cordon", r.Nodes[0])
	pods, err := r.Pods()
	stack.Must(s.t, err)
	s.Cluster.Kubectl("delete", "pod", pods[0].Name, "--namespace="+workloads.OpenShiftRouters().Namespace)
	s.Await("spreading the pods by hand clears the alert", r.Placed(1, 1), s.Silent("OutriggerRouterEvictionGivenUp"))
}
