package remediator

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/test/fakeapi"
)

const etcdOnA = `Broken{node="a", resource="etcd"}`

var (
	roomyConfig = strings.Replace(jobConfig, "max: 2,", "max: 1000,", 1)
	errInvalid  = apierrors.NewInvalid(schema.GroupKind{Kind: "Job"}, "fix", nil)
)

func batchOf(count int, labels ...string) (alerts []alert) {
	for i := range count {
		alerts = append(alerts, firingNow("Broken", append([]string{"resource", strconv.Itoa(i), "node", "a"}, labels...)...))
	}
	return alerts
}

func TestABatchIsReservedInOneWrite(t *testing.T) {
	onSite(t, roomyConfig, actOnJobs, func(s *site) {
		before, alerts := s.configMaps.writes.Load(), batchOf(1000)
		if status := s.notify(append(alerts, alerts[0])...); status != http.StatusOK || s.configMaps.writes.Load() != before+2 {
			s.t.Errorf("got %d after %d writes, want one to reserve and one to confirm", status, s.configMaps.writes.Load()-before)
		}
		if s.wantJobs(1000); s.count("refused/AlreadyRan") != 1 {
			s.t.Error("the duplicate was not refused")
		}
	})
}

func TestABatchKeepsToItsBudget(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		if s.notify(batchOf(5)...); s.count("refused/OverBudget") != 3 {
			s.t.Errorf("%d were over budget, want 3", s.count("refused/OverBudget"))
		}
		s.wantJobs(2)
	})
}

func TestABatchThatOverfillsTheLedgerIsSplit(t *testing.T) {
	onSite(t, roomyConfig, actOnJobs, func(s *site) {
		if status := s.notify(batchOf(100, "padding", strings.Repeat("x", 8000))...); status != http.StatusOK {
			s.t.Errorf("got %d", status)
		}
		s.wantJobs(100)
	})
}

func TestALongBatchGivesBackWhatItDidNotTry(t *testing.T) {
	onSite(t, strings.Replace(jobConfig, "max: 2,", fmt.Sprint("max: ", 2*parallel, ","), 1), actOnJobs, func(s *site) {
		s.jobs.latency = lastStart + time.Second
		alerts := batchOf(2 * parallel)
		for i, want := range []int{http.StatusServiceUnavailable, http.StatusOK} {
			if status := s.notify(alerts...); status != want || s.count("failed/APIError") != 0 {
				s.t.Fatalf("delivery %d got %d", i, status)
			}
			s.wantJobs((i + 1) * parallel)
		}
	})
}

func TestEveryJobHasItsEventAfterAStop(t *testing.T) {
	onSite(t, roomyConfig, actOnJobs, func(s *site) {
		s.jobs.latency, s.events.latency = 100*time.Millisecond, 50*time.Millisecond
		var sending sync.WaitGroup
		sending.Go(func() { s.notify(batchOf(500)...) })
		s.pass(time.Second + time.Millisecond)
		s.stop()
		sending.Wait()
		s.wantJobs(11 * parallel)
		s.wantEvents(11*parallel, "JobCreated")
		if l := s.configMaps.All()[0].Data["jobs"]; strings.Contains(l, `"reserved"`) {
			s.t.Error("a reservation was left behind")
		}
	})
}

func TestEachRecordNamesTheAlertAndItsTarget(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		a := broken("etcd")
		s.expect(a, "acted/JobCreated")
		s.expect(a, "refused/AlreadyRan")
		s.expect(a, "refused/AlreadyRan")
		s.restart(0)
		s.finishJobs(batchv1.JobComplete)
		for _, reason := range []string{"JobCreated", "AlreadyRan", "JobSucceeded"} {
			s.wantEvents(1, reason, etcdOnA)
		}
	})
}

func TestARejectedJobIsNotWaitedFor(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		a := broken("etcd")
		s.jobs.refuse(errInvalid)
		for range 3 {
			s.expectStatus(a, "failed/Rejected", http.StatusServiceUnavailable)
		}
		s.wantEvents(1, "Rejected", etcdOnA, "is invalid")
		s.jobs.refuse(nil)
		s.expect(a, "acted/JobCreated")
		s.expect(broken("kubelet"), "acted/JobCreated")
	})
}

func TestADryRunSaysWhatTheAPIServerSaid(t *testing.T) {
	forbidden := func(why string) error {
		return apierrors.NewForbidden(schema.GroupResource{Resource: "jobs"}, "", errors.New(why))
	}
	for _, c := range []struct {
		answer         error
		decision, says string
	}{
		{nil, "dry_run/JobCreated", "accepts its template"},
		{errInvalid, "dry_run/Rejected", "would reject"},
		{forbidden("exceeded quota"), "dry_run/Rejected", "exceeded quota"},
		{forbidden(`User "x" cannot create resource "jobs"`), "dry_run/JobCreated", "not asked to validate"},
	} {
		onSite(t, strings.Replace(jobConfig, "nodeLabel: node", "dryRun: true", 1), actOnJobs, func(s *site) {
			s.jobs.refuse(c.answer)
			s.expect(broken("etcd"), c.decision)
			s.wantEvents(1, "DryRun", `Broken{resource="etcd"}`, c.says)
			s.wantJobs(0)
		})
	}
}

func TestOneRuleRunsDryBesideALiveOne(t *testing.T) {
	trial := strings.NewReplacer("jobs:", "", "name: fix\n", "name: trial\n    dryRun: true\n").Replace(jobConfig)
	onSite(t, jobConfig+trial, actOnJobs, func(s *site) {
		s.expect(broken("etcd"), "dry_run/JobCreated")
		if s.wantJobs(1); !strings.HasPrefix(s.jobs.createdNames()[0], "outrigger-fix-") {
			s.t.Errorf("created %v", s.jobs.createdNames())
		}
	})
}

func TestARunningJobIsFinishedInADryRun(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		s.expect(broken("etcd"), "acted/JobCreated")
		s.opts.Act, s.opts.Config = nil, configOf(s.t, "")
		s.restart(0)
		s.finishJobs(batchv1.JobComplete)
		if runs := s.configMaps.All()[0].Data["jobs"]; !strings.Contains(runs, `"succeeded"`) {
			s.t.Errorf("the ledger has %s", runs)
		}
	})
}

func TestAJobThatCannotEndIsShown(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		s.expect(broken("etcd"), "acted/JobCreated")
		job := s.jobs.All()[0]
		job.Status.StartTime = new(metav1.Now())
		for _, c := range []struct {
			suspend bool
			wait    time.Duration
			stuck   float64
		}{{true, tick, 1}, {false, 29 * time.Minute, 0}, {false, time.Minute, 1}} {
			job.Spec.Suspend = &c.suspend
			s.jobs.Put(job)
			if s.pass(c.wait); s.gauge("jobs_stuck") != c.stuck {
				s.t.Errorf("%+v: got %v", c, s.gauge("jobs_stuck"))
			}
		}
	})
}

func TestJobsThatCannotBeWatchedAreShownOnlyIfThereAreAny(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		for _, want := range []float64{1, 0} {
			s.jobs.Fail(fakeapi.ErrForbidden)
			if s.restart(0); s.gauge("watch_success") != want {
				s.t.Errorf("with %d Jobs, watch_success is not %v", len(s.jobs.All()), want)
			}
			s.jobs.Fail(nil)
			s.expect(broken(fmt.Sprint("resource-", want)), "acted/JobCreated")
		}
	})
}

func TestAPauseOutlivesItsLedger(t *testing.T) {
	onSite(t, jobConfig, nil, func(s *site) {
		s.setPaused("true")
		s.configMaps.Remove(ledger.Name)
		s.pass(0)
		s.expect(broken("etcd"), "refused/Paused")
		s.wantEvents(1, "LedgerRecreated", "still paused")
		s.restart(0)
		s.expect(broken("etcd"), "refused/Paused")
		s.setPaused("false")
		s.configMaps.Remove(ledger.Name)
		s.pass(tick)
		s.expect(broken("etcd"), "dry_run/JobCreated")
		s.wantEvents(1, "LedgerRecreated", "not paused")
	})
}

func TestWhatIsPausedCostsNoRequests(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		s.interruptCreation(broken("etcd"))
		s.setPaused("true")
		before := s.configMaps.reads.Load()
		if s.pass(4 * time.Minute); s.configMaps.reads.Load() != before+1 || s.count("refused/Paused") != 1 {
			s.t.Errorf("%d reads and %d refusals, want one of each", s.configMaps.reads.Load()-before, s.count("refused/Paused"))
		}
		s.setPaused("false")
		s.pass(2 * rest)
		s.wantJobs(1)
	})
}

// onSingleNode has the one node a, which runs the config c1, and a remediator that watches it.
func onSingleNode(t *testing.T, test func(*site)) {
	onSite(t, "", []string{"cordon"}, func(s *site) {
		s.nodes.Remove("b")
		s.annotate("currentConfig", "c1", "desiredConfig", "c1")
		s.opts.Cluster.Topology, s.opts.WatchNode = nodes.SingleReplica, true
		s.restart(0)
		test(s)
	})
}

// annotate lets no time pass.
func (s *site) annotate(pairs ...string) {
	node := s.nodes.All()[0]
	plantest.Annotate(node, pairs...)
	s.nodes.Put(node)
	s.pass(0)
}

func (s *site) wantCordon(want bool) {
	s.t.Helper()
	if got := s.nodes.All()[0].Spec.Unschedulable; got != want {
		s.t.Fatalf("unschedulable is %t", got)
	}
}

func TestTheWatchCordonsAtOnceAndMeetsTheGuards(t *testing.T) {
	onSingleNode(t, func(s *site) {
		s.setPaused("true")
		s.annotate("desiredConfig", "c2")
		s.wantCordon(false)
		s.annotate("currentConfig", "c2")
		s.setPaused("false")
		s.pass(tick)
		for i := 3; i < 8; i++ {
			config := fmt.Sprint("c", i)
			s.annotate("desiredConfig", config)
			s.wantCordon(i < 7)
			s.annotate("desiredDrain", "uncordon-"+config)
			s.wantCordon(false)
			s.annotate("currentConfig", config)
		}
		for decision, want := range map[string]int{"refused/Paused": 1, "acted/Cordoned": 4, "acted/UncordonedOnRequest": 4, "refused/OverBudget": 1, "refused/RebootWon": 1} {
			if got := s.count(decision); got != want {
				s.t.Errorf("%d times %s, want %d", got, decision, want)
			}
		}
	})
}

func TestALiftThatFailsBacksOffAndIsShown(t *testing.T) {
	onSingleNode(t, func(s *site) {
		s.annotate("desiredConfig", "c2")
		if s.nodes.readOnly.Store(true); s.gauge("cordon_overdue") != 0 {
			s.t.Error("a new cordon is overdue")
		}
		s.annotate("currentConfig", "c2")
		s.pass(10 * time.Minute)
		if tries := s.count("failed/Rejected"); tries < 10 || tries > 20 || s.gauge("cordon_overdue") != 1 {
			s.t.Errorf("%d tries in 10 minutes, and cordon_overdue is %v", tries, s.gauge("cordon_overdue"))
		}
		s.nodes.readOnly.Store(false)
		s.pass(maxBackoff)
		s.wantCordon(false)
	})
}

func TestADryRunNeedsNoRightToTheLedger(t *testing.T) {
	onSite(t, jobConfig, nil, func(s *site) {
		s.stop()
		s.configMaps.Remove(ledger.Name)
		s.configMaps.refusal = fakeapi.ErrForbidden
		s.start()
		s.pass(time.Hour)
		s.expect(broken("etcd"), "dry_run/JobCreated")
		if s.count("refused/LedgerReadOnly") != 1 || s.count("failed/Rejected") != 0 {
			s.t.Errorf("said so %d times, and failed %d times", s.count("refused/LedgerReadOnly"), s.count("failed/Rejected"))
		}
	})
}
