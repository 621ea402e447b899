package evict

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
)

// situation is the routers "old" and "young" on node a, and none on b.
type situation struct {
	*plantest.Cluster
	alert *plan.Alert
	dry   bool
}

func (s *situation) addRouter(name string) {
	s.Pods = append(s.Pods, &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name), OwnerReferences: []metav1.OwnerReference{{Kind: "ReplicaSet", Controller: new(true)}}},
		Spec:       corev1.PodSpec{NodeName: "a"},
		Status: corev1.PodStatus{Conditions: []corev1.PodCondition{
			{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(s.Time.Add(-time.Minute))},
		}},
	})
}

func alertFor(node string) func(*situation) {
	return func(s *situation) {
		s.alert = &plan.Alert{Labels: map[string]string{"alertname": routers.alert, "ingresscontroller": "default", "node": node}}
	}
}

func entry(state ledger.EvictionState, pod string, attempts int, age time.Duration) func(*situation) {
	return func(s *situation) {
		s.Book.Evictions["default"] = &ledger.Eviction{
			State: state, ReservedAt: s.Time.Add(-age), Node: "a", Pod: pod, PodUID: types.UID(pod), Attempts: attempts, Before: ledger.Census{Ready: 2, Pairs: 1},
		}
	}
}

func spareCordoned(s *situation) { s.Nodes[1].Spec.Unschedulable = true }
func spareDown(s *situation)     { s.Nodes[1].Status.Conditions = nil }
func youngUnready(s *situation)  { s.Pods[1].Status.Conditions = nil }
func youngMoved(s *situation)    { s.Pods[1].Spec.NodeName = "b" }
func dry(s *situation)           { s.dry = true }

func TestPlan(t *testing.T) {
	type given = []func(*situation)
	alerted, evictedOnce, givenUp := alertFor("a"), entry(ledger.EvictionDone, "gone", 1, time.Minute), entry(ledger.EvictionGivenUp, "gone", 3, time.Hour)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"an alert":                       {given{alerted}, "Evicted record change"},
		"an alert with the long name":    {given{alertFor("a.example.com")}, "Evicted record change"},
		"an alert for no node":           {given{alertFor("c")}, "NodeNotFound"},
		"an alert for the empty node":    {given{alertFor("b")}, "NotDuplicate"},
		"no alert":                       {nil, "idle"},
		"one Ready pod":                  {given{alerted, youngUnready}, "LastReadyPod"},
		"a pod with no owner":            {given{alerted, func(s *situation) { s.Pods[0].OwnerReferences = nil }}, "NotReplaceable"},
		"nowhere to go":                  {given{alerted, spareCordoned}, "NoDestination"},
		"no room":                        {given{alerted, func(s *situation) { s.Nodes[1].Status.Allocatable = nil }}, "NoRoom"},
		"another's reservation":          {given{alerted, entry(ledger.EvictionReserved, "old", 0, time.Second)}, "InProgress"},
		"an abandoned reservation":       {given{entry(ledger.EvictionReserved, "old", 0, time.Minute)}, "Evicted record change"},
		"abandoned, and wrong by now":    {given{entry(ledger.EvictionReserved, "old", 0, time.Minute), spareDown}, "NoDestination record"},
		"abandoned, in a dry run":        {given{entry(ledger.EvictionReserved, "old", 0, time.Minute), dry}, "record"},
		"abandoned after the eviction":   {given{entry(ledger.EvictionReserved, "gone", 0, time.Minute)}, "record"},
		"just refused":                   {given{entry(ledger.EvictionBlocked, "old", 0, time.Second)}, "idle"},
		"refused a while ago":            {given{entry(ledger.EvictionBlocked, "old", 0, time.Minute)}, "Evicted record change"},
		"a replacement on its way":       {given{alerted, evictedOnce, youngUnready}, "AwaitingReplacement"},
		"a replacement elsewhere":        {given{evictedOnce, youngMoved}, "Spread record"},
		"elsewhere, in a dry run":        {given{evictedOnce, youngMoved, dry}, "Spread record"},
		"a replacement on the same":      {given{evictedOnce}, "Evicted record change"},
		"the same, in a dry run":         {given{evictedOnce, dry}, "Evicted record change"},
		"the same, the spare cordoned":   {given{alerted, evictedOnce, spareCordoned}, "NoDestination"},
		"the same for the third time":    {given{entry(ledger.EvictionDone, "gone", 3, time.Minute)}, "GaveUp record"},
		"given up":                       {given{alerted, givenUp}, "GaveUp"},
		"given up, the spare cordoned":   {given{givenUp, spareCordoned}, "GaveUp"},
		"given up, the spare down":       {given{givenUp, spareDown}, "GaveUp"},
		"given up, the spare removed":    {given{givenUp, func(s *situation) { s.Nodes = s.Nodes[:1] }}, "Spread record"},
		"given up, and spread by hand":   {given{givenUp, youngMoved}, "Spread record"},
		"given up, and then scaled down": {given{givenUp, func(s *situation) { s.Pods = s.Pods[:1] }}, "Spread record"},
	} {
		t.Run(name, func(t *testing.T) {
			s := &situation{Cluster: plantest.New(nodes.DualReplica, "a", "b")}
			s.addRouter("old")
			s.addRouter("young")
			for _, change := range c.given {
				change(s)
			}
			d := s.Want(t, Planner{Defaults()}, s.alert, s.dry, c.want)
			if eviction, ok := d.Change.(plan.Evict); ok {
				first := eviction.Recheck(s)
				if youngUnready(s); eviction.Pod.Name != "old" || first.Message != "" || eviction.Recheck(s).Reason != lastReadyPod {
					t.Errorf("it would evict %s, with the objections %q and %q", eviction.Pod.Name, first.Message, eviction.Recheck(s).Message)
				}
			}
		})
	}
}
