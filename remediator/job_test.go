package remediator

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/fakeapi"
)

const jobConfig = `
jobs:
  - name: fix
    alert: Broken
    targetLabels: [resource]
    nodeLabel: node
    cooldown: 10m
    budget: {max: 2, window: 1h}
    template: {spec: {template: {spec: {containers: [{name: fix, image: fix}]}}}}
`

// The limits that docs/safety.md and docs/remediator.md state.
const (
	maxResumeAge = 5 * time.Minute
	maxRuns      = 1000
)

var actOnJobs = []string{"job"}

func broken(resource string) alert { return firingNow("Broken", "resource", resource, "node", "a") }

// finishJobs ends every Job, and cleans them away once the remediator has let them go.
func (s *site) finishJobs(how batchv1.JobConditionType) {
	s.t.Helper()
	for _, job := range s.jobs.All() {
		job.Status.Conditions = []batchv1.JobCondition{{Type: how, Status: corev1.ConditionTrue}}
		s.jobs.Put(job)
	}
	s.pass(5 * tick)
	for _, job := range s.jobs.All() {
		if len(job.Finalizers) > 0 {
			s.t.Fatalf("Job %s has ended and still has %v", job.Name, job.Finalizers)
		}
		s.jobs.Remove(job.Name)
	}
}

func (s *site) wantJobs(count int) {
	s.t.Helper()
	if created := s.jobs.createdNames(); len(created) != count {
		s.t.Fatalf("created %v, want %d Jobs", created, count)
	}
}

func TestOneFiringGetsOneJob(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		first := broken("etcd")
		fromReplica := broken("etcd")
		fromReplica.StartsAt, fromReplica.Labels["prometheus_replica"] = first.StartsAt.Add(10*time.Second), "1"
		s.pass(time.Minute)
		s.expect(first, "acted/JobCreated")
		s.expect(first, "refused/AlreadyRan")
		s.expect(broken("etcd"), "waiting/InProgress")
		s.finishJobs(batchv1.JobComplete)
		s.restart(48 * time.Hour)
		s.expect(first, "refused/AlreadyRan")
		s.expect(fromReplica, "refused/AlreadyRan")
		s.wantJobs(1)
	})
}

// A Prometheus that restarts gives the same fault a new startsAt.
func TestCooldownAndBudgetSurviveRestarts(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		s.expect(broken("etcd"), "acted/JobCreated")
		s.finishJobs(batchv1.JobFailed)
		if s.count("failed/JobFailed") != 1 {
			s.t.Error("the failure was not reported once")
		}
		s.restart(9 * time.Minute)
		again := broken("etcd")
		s.expect(again, "refused/Cooldown")
		s.pass(time.Minute)
		s.expect(again, "acted/JobCreated")
		s.restart(49 * time.Minute)
		s.expect(broken("kubelet"), "refused/OverBudget")
		s.pass(time.Minute)
		s.expect(broken("kubelet"), "acted/JobCreated")
		s.wantJobs(3)
	})
}

func TestJobRefusals(t *testing.T) {
	for decision, spoil := range map[string]func(*site, *alert){
		"refused/NotFiring":    func(_ *site, a *alert) { a.Status = resolved },
		"refused/NoAction":     func(_ *site, a *alert) { a.Labels["alertname"] = "Other" },
		"refused/NodeNotFound": func(_ *site, a *alert) { a.Labels["node"] = "../a" },
		"refused/NodeNotReady": func(s *site, _ *alert) { s.setNode("a", false) },
		"refused/Paused":       func(s *site, _ *alert) { s.setPaused("") },
		"refused/OtherCluster": func(s *site, _ *alert) { s.opts.ClusterName = "here"; s.restart(0) },
		"dry_run/JobCreated":   func(s *site, _ *alert) { s.opts.Act = nil; s.restart(0) },

		"refused/BadAlert no target":  func(_ *site, a *alert) { delete(a.Labels, "resource") },
		"refused/BadAlert no start":   func(_ *site, a *alert) { a.StartsAt = time.Time{} },
		"refused/BadAlert future":     func(_ *site, a *alert) { a.StartsAt = a.StartsAt.Add(time.Hour) },
		"refused/BadAlert NUL":        func(_ *site, a *alert) { a.Labels["x"] = "\x00" },
		"refused/BadAlert big labels": func(_ *site, a *alert) { a.Labels["x"] = strings.Repeat("x", 8<<10) },
	} {
		t.Run(decision, func(t *testing.T) {
			onSite(t, jobConfig, actOnJobs, func(s *site) {
				a := broken("etcd")
				spoil(s, &a)
				before := s.configMaps.All()[0].ResourceVersion
				s.expect(a, strings.Fields(decision)[0])
				if s.wantJobs(0); s.configMaps.All()[0].ResourceVersion != before {
					s.t.Error("the ledger was written")
				}
			})
		})
	}
}

// interruptCreation leaves a reservation with no Job, as a crash between the two would.
func (s *site) interruptCreation(a alert) {
	s.t.Helper()
	s.jobs.refuse(fakeapi.ErrRefused)
	s.expectStatus(a, "failed/APIError", http.StatusServiceUnavailable)
	s.jobs.refuse(nil)
}

func TestARestartFinishesAReservedJob(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		a := broken("etcd")
		s.interruptCreation(a)
		s.expect(a, "waiting/InProgress")
		s.restart(time.Minute)
		if s.wantJobs(1); !slices.Contains(s.jobs.All()[0].Spec.Template.Spec.Containers[0].Env, corev1.EnvVar{Name: "ALERT_RESOURCE", Value: "etcd"}) {
			s.t.Error("the Job has lost the alert's labels")
		}
		// Both tries together spent one unit of the budget.
		s.expect(broken("kubelet"), "acted/JobCreated")
	})
}

func TestAStaleReservationIsTakenBack(t *testing.T) {
	for name, meanwhile := range map[string]func(*site){
		"after a long outage": func(s *site) { s.restart(maxResumeAge) },
		"after a long pause":  func(s *site) { s.setPaused("true"); s.pass(maxResumeAge + ledger.Lease); s.setPaused("false") },
		"with its node down":  func(s *site) { s.setNode("a", false); s.pass(2 * ledger.Lease); s.setNode("a", true) },
	} {
		t.Run(name, func(t *testing.T) {
			onSite(t, jobConfig, actOnJobs, func(s *site) {
				older := broken("etcd")
				s.pass(time.Minute)
				a := broken("etcd")
				s.interruptCreation(a)
				meanwhile(s)
				s.pass(time.Minute)
				s.wantJobs(0)
				s.expect(older, "refused/AlreadyRan")
				s.expect(a, "acted/JobCreated")
				s.expect(broken("kubelet"), "acted/JobCreated")
			})
		})
	}
}

func TestAForgottenTargetGetsNoSecondJob(t *testing.T) {
	onSite(t, strings.Replace(jobConfig, "max: 2, window: 1h", "max: 1000, window: 1s", 1), actOnJobs, func(s *site) {
		first := broken("first")
		s.expect(first, "acted/JobCreated")
		s.finishJobs(batchv1.JobComplete)
		s.stop()
		stored := s.configMaps.All()[0]
		var others strings.Builder
		for i := range maxRuns - 1 {
			others.WriteString(`"fix/` + strconv.Itoa(i) + `":{"state":"succeeded","reservedAt":"` + time.Now().Format(time.RFC3339) + `"},`)
		}
		stored.Data["jobs"] = strings.Replace(stored.Data["jobs"], `"runs":{`, `"runs":{`+others.String(), 1)
		s.configMaps.Put(stored)
		s.start()
		s.expect(broken("next"), "refused/TooManyTargets")
		s.restart(10 * time.Minute)
		s.expect(broken("next"), "acted/JobCreated")
		s.expect(first, "refused/AlreadyRan")
	})
}

func TestLabelsReachTheJobAsLiteralValues(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		s.expect(firingNow("Broken", "resource", "$(HOME); `id`\n", "node", "a", "a.b", "dot"), "acted/JobCreated")
		pod := s.jobs.All()[0].Spec.Template.Spec
		want := []corev1.EnvVar{
			{Name: "ALERT_ALERTNAME", Value: "Broken"}, {Name: "ALERT_A_B", Value: "dot"},
			{Name: "ALERT_NODE", Value: "a"}, {Name: "ALERT_RESOURCE", Value: "$$(HOME); `id`\n"},
		}
		if got := pod.Containers[0].Env; !slices.Equal(got, want) || pod.NodeName != "a" {
			s.t.Errorf("got %v on node %q", got, pod.NodeName)
		}
	})
}

// Clusters hold these names. The digests are sha256sum's of the parts, joined with NULs.
func TestStoredNamesDoNotChange(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		a := broken("etcd")
		a.StartsAt = time.Date(1999, 12, 31, 23, 0, 0, 5e8, time.FixedZone("", 3600))
		s.expect(a, "acted/JobCreated")
		if name, runs := s.jobs.createdNames()[0], s.configMaps.All()[0].Data["jobs"]; name != "outrigger-fix-a50734dea542" || !strings.Contains(runs, `"fix/d3f69353c0c7"`) {
			s.t.Errorf("got Job %s and %s", name, runs)
		}
	})
}
