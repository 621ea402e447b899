package evict

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

const web = "shop/Deployment/web"

// shop is a Deployment with two pods on node a, and none on b.
type shop struct {
	*plantest.Cluster
	objects *wt.Cluster
	planner Planner
	alert   *plan.Alert
}

func newShop() *shop {
	s := &shop{Cluster: plantest.New(nodes.DualReplica), objects: wt.New("shop", "a", "b"), planner: Planner{Defaults()}}
	s.objects.Deployment("web", "a a", wt.Requests("cpu=1"))
	s.Nodes, s.Pods, s.objects.Pods, s.Others, s.AsksToBeSpread = s.objects.Nodes, s.objects.Pods, nil, &s.objects.Objects, true
	s.alert = &plan.Alert{Labels: map[string]string{"alertname": deployments.alert, "workload": web, "node": "a"}}
	return s
}

func TestPlanForADeployment(t *testing.T) {
	named := func(workload string) func(*shop) { return func(s *shop) { s.alert.Labels["workload"] = workload } }
	listing := func(namespaces ...string) func(*shop) {
		return func(s *shop) { s.planner.Namespaces = append([]string{}, namespaces...) }
	}
	evicted := func(key string, attempts int, age time.Duration) func(*shop) {
		return func(s *shop) {
			s.Book.Evictions[key] = &ledger.Eviction{
				State: ledger.EvictionDone, ReservedAt: s.Time.Add(-age), Node: "a", Attempts: attempts, Before: ledger.Census{Ready: 2, Pairs: 1},
			}
		}
	}
	homeClosed := func(s *shop) { s.Nodes[0].Spec.Unschedulable = true }
	type given = []func(*shop)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"an alert":                {nil, "Evicted record change"},
		"in a listed namespace":   {given{listing("till", "shop")}, "Evicted record change"},
		"in another namespace":    {given{listing("till")}, "NamespaceNotListed"},
		"with none listed":        {given{listing()}, "NamespaceNotListed"},
		"it did not ask":          {given{func(s *shop) { s.AsksToBeSpread = false }}, "NotAsked"},
		"it asks no longer":       {given{evicted(web, 1, time.Minute), func(s *shop) { s.AsksToBeSpread = false }}, "NotAsked record"},
		"a StatefulSet":           {given{named("shop/StatefulSet/web")}, "NotAsked"},
		"a router's name":         {given{named("default")}, "BadAlert"},
		"one Ready pod":           {given{func(s *shop) { s.Pods[1].Status.Conditions = nil }}, "LastReadyPod"},
		"the other node is full":  {given{func(s *shop) { s.objects.Deployment("big", "b", wt.Requests("cpu=3500m")) }}, "NoRoom"},
		"too much to read":        {given{func(s *shop) { s.Others = nil }}, "ClusterTooLarge"},
		"the third try in vain":   {given{evicted(web, 3, time.Minute)}, "GaveUp record"},
		"beside another eviction": {given{evicted("default", 1, time.Second)}, "Evicted record change"},
		"and with no way back":    {given{evicted("default", 1, time.Second), homeClosed}, "InProgress"},
		"once that has its place": {given{evicted("default", 1, time.Minute), homeClosed}, "Evicted record change"},
		"a volume that cannot move": {given{func(s *shop) {
			s.objects.Claim("data", wt.FileDriver, corev1.ReadWriteOnce, "a")
			for _, pod := range s.Pods {
				wt.Mounts("data")(pod)
			}
		}}, "NoDestination"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShop()
			for _, change := range c.given {
				change(s)
			}
			if eviction, ok := s.Want(t, s.planner, s.alert, false, c.want).Change.(plan.Evict); ok {
				first := eviction.Recheck(s)
				if s.AsksToBeSpread = false; eviction.Pod.Name != "web-0" || first.Message != "" || eviction.Recheck(s).Reason != notAsked {
					t.Errorf("it would evict %s, with the objections %q and %q", eviction.Pod.Name, first.Message, eviction.Recheck(s).Message)
				}
			}
		})
	}
}
