package remediator

import (
	"net/http"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/test/fakeapi"
)

func (s *site) addRouter(name, node string, change ...func(*corev1.Pod)) {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, UID: types.UID(name), CreationTimestamp: metav1.Now(),
			Labels:          map[string]string{s.opts.Cluster.Routers.GroupLabel: "default"},
			OwnerReferences: []metav1.OwnerReference{{Kind: "ReplicaSet", Controller: new(true)}},
		},
		Spec:   corev1.PodSpec{NodeName: node},
		Status: corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.Now()}}},
	}
	for _, c := range change {
		c(pod)
	}
	s.pods.Put(pod)
}

func (s *site) wantRouters(want ...string) {
	s.t.Helper()
	var got []string
	for _, pod := range s.pods.All() {
		got = append(got, pod.Name)
	}
	if !slices.Equal(got, want) {
		s.t.Fatalf("the pods are %v, want %v", got, want)
	}
}

// onCrowdedSite has the routers "old" and "young" on node a.
func onCrowdedSite(t *testing.T, test func(*site, alert)) {
	onSite(t, "", []string{"evict-duplicate"}, func(s *site) {
		s.evict = func(pod *corev1.Pod) error {
			s.pods.Remove(pod.Name)
			return nil
		}
		for _, name := range []string{"old", "young"} {
			s.addRouter(name, "a")
			s.pass(time.Minute)
		}
		test(s, firingNow("OutriggerRouterPodsColocated", "ingresscontroller", "default", "node", "a"))
	})
}

func TestAnEvictionWhoseAnswerIsLostIsNotRepeated(t *testing.T) {
	onCrowdedSite(t, func(s *site, a alert) {
		s.addRouter("youngest", "a")
		s.pass(time.Minute)
		s.evict = func(pod *corev1.Pod) error {
			s.pods.Remove(pod.Name)
			return fakeapi.ErrRefused
		}
		s.expectStatus(a, "failed/APIError", http.StatusServiceUnavailable)
		s.expect(a, "waiting/InProgress")
		s.restart(time.Minute)
		s.expect(a, "waiting/AwaitingReplacement")
		s.wantRouters("young", "youngest")
	})
}

func TestAReservedEvictionIsFinishedOnlyIfStillRight(t *testing.T) {
	for name, otherNodeReady := range map[string]bool{"still right": true, "nowhere to go": false} {
		t.Run(name, func(t *testing.T) {
			onCrowdedSite(t, func(s *site, a alert) {
				working := s.evict
				s.evict = func(*corev1.Pod) error { return fakeapi.ErrRefused }
				s.expectStatus(a, "failed/APIError", http.StatusServiceUnavailable)
				s.stop()
				s.evict = working
				s.setNode("b", otherNodeReady)
				s.start()
				s.pass(time.Minute)
				if otherNodeReady {
					s.wantRouters("young")
				} else {
					s.wantRouters("old", "young")
				}
			})
		})
	}
}

func TestAPodThatWasAlreadyStartingIsNoReplacement(t *testing.T) {
	onCrowdedSite(t, func(s *site, a alert) {
		s.addRouter("starting", "a", func(pod *corev1.Pod) { pod.Status.Conditions = nil })
		s.expect(a, "acted/Evicted")
		s.addRouter("starting", "a")
		s.pass(time.Minute)
		s.expect(a, "waiting/AwaitingReplacement")
		s.wantRouters("starting", "young")
	})
}

func TestPodsThatMustNotBeEvicted(t *testing.T) {
	for decision, spoil := range map[string]func(*site){
		"refused/NotReplaceable": func(s *site) {
			s.addRouter("old", "a", func(pod *corev1.Pod) { pod.OwnerReferences, pod.CreationTimestamp = nil, metav1.Time{} })
		},
		"refused/NotDuplicate": func(s *site) {
			s.addRouter("young", "a", func(pod *corev1.Pod) { pod.Labels["pod-template-hash"] = "next" })
		},
		"refused/LastReadyPod": func(s *site) { s.setNode("a", false) },
	} {
		t.Run(decision, func(t *testing.T) {
			onCrowdedSite(t, func(s *site, a alert) {
				spoil(s)
				s.pass(time.Minute)
				s.expect(a, decision)
				s.wantRouters("old", "young")
			})
		})
	}
}

func TestGivingUpOutlastsACordonOfTheSpareNode(t *testing.T) {
	onCrowdedSite(t, func(s *site, a alert) {
		evictions := 0
		s.evict = func(pod *corev1.Pod) error {
			evictions++
			s.pods.Remove(pod.Name)
			s.addRouter(pod.Name+"-again", "a")
			return nil
		}
		s.expect(a, "acted/Evicted")
		s.pass(10 * time.Minute)
		s.expect(a, "refused/GaveUp")
		spare := s.nodes.All()[1]
		for _, spare.Spec.Unschedulable = range []bool{true, false} {
			s.nodes.Put(spare)
			s.pass(time.Minute)
		}
		if spread := s.count("completed/Spread"); spread != 0 {
			s.t.Errorf("pods that share a node were reported as Spread %d times", spread)
		}
		s.expect(a, "refused/GaveUp")
		if evictions != 3 {
			s.t.Errorf("%d evictions, want 3", evictions)
		}
	})
}
