package remediator

import (
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
)

const cordonsConfig = `
cordons:
  - {name: disk, alert: DiskFailing, maxDuration: 1h, budget: {max: 3, window: 24h}}
  - {name: fan, alert: FanFailing, nodeLabel: host, matchers: ['severity = critical'], maxDuration: 2h}
  - {name: trial, alert: Hot, dryRun: true}
`

// onFailingDisk has an alert for node a, which runs one pod.
func onFailingDisk(t *testing.T, test func(*site, alert)) {
	onSite(t, cordonsConfig, []string{"cordon"}, func(s *site) {
		s.pods.Put(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: corev1.PodSpec{NodeName: "a"}})
		test(s, firingNow("DiskFailing", "node", "a"))
	})
}

func endOf(a alert) alert {
	a.Status, a.EndsAt = resolved, time.Now()
	return a
}

func (s *site) change(name string, change func(*corev1.Node)) {
	node, err := s.nodes.Get(s.t.Context(), name, metav1.GetOptions{})
	s.must(err)
	change(node)
	s.nodes.Put(node)
	s.pass(2 * tick)
}

func byAdmin(unschedulable bool) func(*corev1.Node) {
	return func(n *corev1.Node) {
		n.Spec.Unschedulable, n.ManagedFields = unschedulable, plantest.CordonBy("kubectl")
	}
}

func down(n *corev1.Node)    { n.Status.Conditions = nil }
func updated(n *corev1.Node) { plantest.Annotate(n, "currentConfig", "c1", "desiredConfig", "c2") }

// wantState takes the label of outrigger_remediator_alert_cordon, or nothing for a node with no record.
func (s *site) wantState(cordoned bool, want string) {
	s.t.Helper()
	s.wantCordon(cordoned)
	families, err := s.registry.Gather()
	s.must(err)
	got := ""
	for _, family := range families {
		if family.GetName() == "outrigger_remediator_alert_cordon" {
			got = family.GetMetric()[0].GetLabel()[2].GetValue()
		}
	}
	if got != want {
		s.t.Fatalf("the state is %q, want %q", got, want)
	}
}

func TestACordonLastsAsLongAsItsAlert(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(a, "acted/Cordoned")
		s.expect(a, "refused/AlreadyCordoned")
		s.restart(30 * time.Minute)
		s.wantState(true, "standing")
		s.setPaused("true")
		end := endOf(a)
		s.expect(end, "acted/UncordonedAfterAlert")
		s.wantState(false, "")
		s.setPaused("false")
		s.expect(a, "refused/AlreadyLifted")

		s.expect(firingNow("DiskFailing", "node", "a"), "acted/Cordoned")
		s.notify(end)
		s.pass(time.Minute)
		s.wantState(true, "standing")
	})
}

func TestAnEndThatOvertakesItsAlertPreventsTheCordon(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.pass(time.Minute)
		s.notify(endOf(a))
		s.expect(a, "refused/AlreadyLifted")
		s.wantState(false, "")
	})
}

func TestCordonsThatMustNotBeMade(t *testing.T) {
	for name, c := range map[string]struct {
		node     string
		change   func(*corev1.Node)
		decision string
	}{
		"the other is down":     {"b", down, "LastNode"},
		"the other is cordoned": {"b", byAdmin(true), "LastNode"},
		"the other is updated":  {"b", updated, "LastNode"},
		"the other takes no pods": {"b", func(n *corev1.Node) {
			n.Spec.Taints = []corev1.Taint{{Key: "node-role.kubernetes.io/arbiter", Effect: corev1.TaintEffectNoSchedule}}
		}, "LastNode"},
		"an admin's cordon": {"a", byAdmin(true), "ForeignCordon"},
		"an update":         {"a", updated, "NodeUpdating"},
	} {
		t.Run(name, func(t *testing.T) {
			onFailingDisk(t, func(s *site, a alert) {
				s.change(c.node, c.change)
				before := s.nodes.All()[0].ResourceVersion
				s.expect(a, "refused/"+c.decision)
				if s.notify(endOf(a)); s.nodes.All()[0].ResourceVersion != before {
					s.t.Error("the node was written")
				}
			})
		})
	}
}

func TestACordonRuleHasWhatEveryTriggerHas(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(firingNow("Hot", "node", "a"), "dry_run/Cordoned")
		s.expect(firingNow("FanFailing", "host", "a", "severity", "warning"), "refused/NoAction")
		s.expect(firingNow("DiskFailing", "instance", "a"), "refused/NodeNotFound")
		a.StartsAt = time.Time{}
		s.expect(a, "refused/BadAlert")
		for range 3 {
			a = firingNow("DiskFailing", "node", "a.example.com")
			s.expect(a, "acted/Cordoned")
			s.expect(endOf(a), "acted/UncordonedAfterAlert")
		}
		s.expect(firingNow("DiskFailing", "node", "a"), "refused/OverBudget")
		s.wantState(false, "")
	})
}

func TestOneNotificationCannotTakeTooManyNodes(t *testing.T) {
	for refusal, c := range map[string]struct {
		maxNodes string
		want     int
	}{"refused/TooManyNodes": {"1", 1}, "refused/LastNode": {"9", 2}} {
		onSite(t, strings.Replace(cordonsConfig, "maxDuration: 1h", "maxNodes: "+c.maxNodes, 1), []string{"cordon"}, func(s *site) {
			s.setNode("c", true)
			s.pass(tick)
			alerts := []alert{firingNow("DiskFailing", "node", "a"), firingNow("DiskFailing", "node", "b"), firingNow("DiskFailing", "node", "c")}
			for delivery := range 2 {
				if s.notify(alerts...); s.count("acted/Cordoned") != c.want || s.count(refusal) != (delivery+1)*(3-c.want) {
					s.t.Errorf("%d cordons, and %d times %s", s.count("acted/Cordoned"), s.count(refusal), refusal)
				}
				s.pass(time.Minute)
			}
		})
	}
}

func TestTwoAlertsShareACordon(t *testing.T) {
	onFailingDisk(t, func(s *site, disk alert) {
		fan := firingNow("FanFailing", "host", "a", "severity", "critical")
		s.expect(disk, "acted/Cordoned")
		s.expect(fan, "acted/CordonShared")
		s.expect(endOf(disk), "completed/StillHeld")
		s.pass(90 * time.Minute)
		s.wantState(true, "standing")
		s.expect(endOf(fan), "acted/UncordonedAfterAlert")
		s.wantState(false, "")
	})
}

func TestACordonEndsAtItsLimitWithNoRuleAndNoLedger(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(a, "acted/Cordoned")
		stored := s.configMaps.All()[0]
		stored.Data["version"] = "2"
		s.configMaps.Put(stored)
		s.opts.Act, s.opts.Config = nil, configOf(s.t, "")
		s.restart(59 * time.Minute)
		s.wantState(true, "standing")
		s.pass(time.Minute)
		s.wantState(false, "expired")
		s.wantEvents(1, "UncordonedUnresolved", "DiskFailing has not been seen to resolve")
	})
}

func TestWhatEndsTheRecordOfAnExpiredCordon(t *testing.T) {
	for name, end := range map[string]func(*site, alert){
		"the alert's end":   func(s *site, a alert) { s.expect(endOf(a), "completed/RecordCleared") },
		"an admin's cordon": func(s *site, _ alert) { s.change("a", byAdmin(true)); s.change("a", byAdmin(false)) },
		"its removal": func(s *site, _ alert) {
			s.change("a", func(n *corev1.Node) { delete(n.Annotations, ledger.AlertCordonAnnotation) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			onFailingDisk(t, func(s *site, a alert) {
				s.expect(a, "acted/Cordoned")
				s.pass(2 * time.Hour)
				s.expect(a, "refused/AlreadyLifted")
				s.wantState(false, "expired")
				end(s, a)
				s.expect(a, "refused/AlreadyLifted")
				s.wantState(false, "")
			})
		})
	}
}

func TestADrainedNodeIsLeftCordoned(t *testing.T) {
	for name, drain := range map[string]func(*site){
		"by an admin":  func(s *site) { s.pods.Remove("web") },
		"by an update": func(s *site) { s.change("a", updated) },
	} {
		t.Run(name, func(t *testing.T) {
			onFailingDisk(t, func(s *site, a alert) {
				s.expect(a, "acted/Cordoned")
				drain(s)
				s.expect(endOf(a), "completed/LeftCordoned")
				s.pass(2 * time.Hour)
				if s.wantState(true, "drained"); s.gauge("cordon_overdue") != 0 {
					s.t.Error("it is called overdue")
				}
				s.change("a", byAdmin(false))
				s.wantState(false, "")
			})
		})
	}
}

func TestAnAdminOverrulesACordon(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(a, "acted/Cordoned")
		s.change("a", byAdmin(false))
		s.expect(a, "refused/AlreadyLifted")
		s.change("a", byAdmin(true))
		s.notify(endOf(a))
		s.pass(2 * time.Hour)
		s.wantState(true, "")
	})
}

func TestACordonGivesWayWhileTheOtherNodeIsDown(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(a, "acted/Cordoned")
		s.change("b", down)
		s.wantState(false, "")
		s.wantEvents(1, "UncordonedAsLastNode")
		s.expect(a, "refused/LastNode")
		s.setNode("b", true)
		s.pass(tick)
		s.expect(a, "acted/Cordoned")
	})
}

func TestTheTwoKindsOfCordonLeaveEachOtherAlone(t *testing.T) {
	onFailingDisk(t, func(s *site, a alert) {
		s.expect(a, "acted/Cordoned")
		s.annotate("currentConfig", "c1", "desiredConfig", "c1", "desiredDrain", "uncordon-c1", "lastAppliedDrain", "uncordon-c1")
		s.pass(45 * time.Minute)
		s.wantState(true, "standing")
	})
	onFailingDisk(t, func(s *site, a alert) {
		s.nodes.Remove("b")
		s.annotate("currentConfig", "c1", "desiredConfig", "c1")
		s.opts.Cluster.Topology, s.opts.WatchNode = nodes.SingleReplica, true
		s.restart(0)
		s.expect(a, "refused/LastNode")
		s.annotate("desiredConfig", "c2")
		s.expect(a, "refused/ForeignCordon")
		if status := s.notify(endOf(a)); status != http.StatusOK {
			s.t.Errorf("got %d", status)
		}
		s.pass(time.Minute)
		s.wantState(true, "")
	})
}
