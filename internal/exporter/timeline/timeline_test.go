package timeline

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/fakeapi"
	"github.com/outrigger/outrigger/test/samples"
)

type api = fakeapi.Resource[*corev1.Event]

// exporter is one node's timeline.
type exporter struct {
	*Timeline
	registry *prometheus.Registry
	logged   bytes.Buffer
}

func start(t *testing.T, events kube.Resource[*corev1.Event]) *exporter {
	e := &exporter{registry: prometheus.NewRegistry()}
	e.Timeline = New(e.registry, slog.New(slog.NewTextHandler(&e.logged, nil)))
	e.Events = events
	go e.Run(t.Context())
	return e
}

// see moves the clock on to the reading's time, and observes it.
func (e *exporter) see(c pacemaker.Cluster) {
	time.Sleep(time.Until(c.Updated))
	e.Observe(c)
	synctest.Wait()
}

// expect compares the Events of one reason, as "time node", in order.
func expect(t *testing.T, events *api, reason string, want ...string) {
	t.Helper()
	var got []string
	for _, e := range events.All() {
		if e.Reason == "Pacemaker"+reason {
			got = append(got, e.FirstTimestamp.UTC().Format(time.TimeOnly)+" "+e.InvolvedObject.Name)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("%s: got %q, want %q", reason, got, want)
	}
}

func TestBothNodesAndEveryRefreshMakeOneEventOfAnAction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := &api{}
		a, b := start(t, events), start(t, events)
		for range 2 {
			a.see(samples.Capture(t, "etcd-start-failed-infinity.xml"))
			b.see(samples.Capture(t, "etcd-start-failed-infinity.tz-new-york.crm_mon.xml"))
		}
		expect(t, events, "ResourceFailed", "16:36:47 master-1")
		expect(t, events, "ResourceStopped", "16:35:50 master-0", "16:36:47 master-0", "16:36:47 master-1")
		expect(t, events, "ResourceStarted", "16:35:19 master-0", "16:35:50 master-1", "16:35:50 master-1", "16:36:23 master-0", "16:36:47 master-1")
		samples.Gather(t, a.registry).Expect(t, `timeline_entries_total{result="posted"} 9`, `timeline_entries_total{result="already_posted"} 0`)
		samples.Gather(t, b.registry).Expect(t, `timeline_entries_total{result="posted"} 0`, `timeline_entries_total{result="already_posted"} 9`)
		if !slices.ContainsFunc(events.All(), func(e *corev1.Event) bool {
			return e.Type == corev1.EventTypeWarning && e.Message == "The start of etcd on master-1 failed with exit code 1: simulated start failure"
		}) {
			t.Errorf("no warning gives the agent's reason: %v", events.All())
		}
	})
}

func TestFailoverWhileTheAPIServerIsDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := &api{}
		survivor := start(t, events)
		survivor.see(samples.Capture(t, "healthy.xml"))
		survivor.see(samples.Capture(t, "fencing-pending.xml"))
		expect(t, events, "NodeFenced")
		expect(t, events, "FencingFailed")

		events.Fail(fakeapi.ErrRefused)
		for _, name := range []string{"fencing-failed.xml", "fenced-offline.xml", "rejoined.xml"} {
			survivor.see(samples.Capture(t, name))
		}
		rebooted := start(t, events)
		rebooted.see(samples.Capture(t, "rejoined.xml"))
		time.Sleep(10 * time.Minute)
		expect(t, events, "NodeFenced")
		events.Fail(nil)
		time.Sleep(time.Minute)

		expect(t, events, "NodeFenced", "16:39:57 master-1")
		var failures []string
		for _, second := range []int{14, 15, 16, 17, 18, 20, 21, 22, 23, 24} {
			failures = append(failures, fmt.Sprintf("16:39:%d master-1", second))
		}
		expect(t, events, "FencingFailed", failures...)
		expect(t, events, "NodeUnhealthy", "16:39:13 master-1")
		expect(t, events, "NodeHealthy", "16:40:11 master-1")
		// The device ran on the dead node, and the survivor could use it all along.
		expect(t, events, "FenceDeviceUnhealthy")
	})
}

func TestIdenticalFailuresInOneSecondAreTwoEvents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := &api{}
		fenced := samples.Capture(t, "rejoined.xml", "16:39:23Z", "16:39:24Z")
		fenced.FenceEvents = fenced.FenceEvents[:3]
		failure := pacemaker.Operation{Resource: "etcd", Node: "master-0", Task: "start", Call: -1, Failed: true, Time: fenced.Updated}
		fenced.Failures = []pacemaker.Operation{failure, failure}
		start(t, events).see(fenced)
		start(t, events).see(fenced)
		expect(t, events, "FencingFailed", "16:39:24 master-1", "16:39:24 master-1")
		expect(t, events, "ResourceFailed", "16:40:11 master-0", "16:40:11 master-0")
	})
}

func TestNodesThatNoticeAChangeOfHealthAtDifferentTimes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := &api{}
		a, b := start(t, events), start(t, events)
		at := samples.Capture(t, "healthy.xml").Updated
		for step, name := range []string{"healthy.xml", "node-standby.xml", "healthy.xml", "node-standby.xml"} {
			early, late := samples.Capture(t, name), samples.Capture(t, name)
			early.Updated = at.Add(time.Duration(step) * time.Minute)
			late.Updated = early.Updated.Add(3 * time.Second)
			if step%2 == 0 {
				a.see(early)
				b.see(late)
			} else {
				b.see(late)
				a.see(early)
			}
		}
		start(t, events).see(samples.Capture(t, "alone-no-quorum.xml", `online="true"`, `online="false"`))
		restarted := samples.Capture(t, "node-standby.xml")
		restarted.Updated = time.Now()
		start(t, events).see(restarted)
		expect(t, events, "NodeUnhealthy", "16:36:45 master-1", "16:38:45 master-1")
		expect(t, events, "NodeHealthy", "16:37:42 master-1")
	})
}

func TestOldEntriesAreLoggedAndNotPosted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events, c := &api{}, samples.Capture(t, "rejoined.xml")
		c.Updated = c.FenceEvents[0].Completed.Add(50*time.Minute - time.Second)
		e := start(t, events)
		e.see(c)
		expect(t, events, "NodeFenced", "16:39:57 master-1")
		expect(t, events, "FencingFailed")
		if logged := strings.Count(e.logged.String(), "PacemakerFencingFailed"); logged != 10 {
			t.Errorf("logged %d failed fencings, want 10", logged)
		}

		events = &api{}
		events.Fail(fakeapi.ErrRefused)
		start(t, events).see(c)
		time.Sleep(time.Minute)
		events.Fail(nil)
		time.Sleep(time.Minute)
		expect(t, events, "NodeFenced")
	})
}

func TestWithoutKubernetesTheTimelineIsLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := start(t, nil)
		for _, name := range []string{"healthy.xml", "fenced-offline.xml", "fenced-offline.xml", "rejoined.xml"} {
			e.see(samples.Capture(t, name))
		}
		for _, want := range []string{"at=2026-12-25T16:39:57.000Z reason=PacemakerNodeFenced node=master-1", "PacemakerNodeUnhealthy", "PacemakerNodeHealthy"} {
			if strings.Count(e.logged.String(), want) != 1 {
				t.Errorf("want %q once in:\n%s", want, &e.logged)
			}
		}
	})
}

func TestWhatOverflowsTheQueueIsTakenFromTheHistoryLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events, c := &api{}, samples.Capture(t, "alone-no-quorum.xml")
		for call := range queueSize + 100 {
			c.Failures = append(c.Failures, pacemaker.Operation{Resource: "r", Node: "master-0", Call: call, Failed: true, Time: c.Updated})
		}
		events.Fail(fakeapi.ErrRefused)
		e := start(t, events)
		e.see(c)
		c.Failures = c.Failures[:queueSize+70]
		events.Fail(nil)
		time.Sleep(time.Minute)
		e.see(c)
		samples.Gather(t, e.registry).Expect(t, `timeline_entries_total{result="posted"} 1070`, `timeline_entries_total{result="dropped"} 30`)
	})
}

func TestRejectedEventDoesNotBlockTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := &api{}
		events.Fail(apierrors.NewBadRequest("no"))
		e := start(t, events)
		e.see(samples.Capture(t, "etcd-start-failed-infinity.xml"))
		samples.Gather(t, e.registry).Expect(t, `timeline_entries_total{result="rejected"} 9`)
	})
}

func TestAnEventNamesItsNodeAsKubernetesDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events, nodes, node := &api{}, &fakeapi.Resource[*corev1.Node]{}, &corev1.Node{}
		node.Name = "master-1.example.com"
		nodes.Put(node)
		e := &exporter{Timeline: New(prometheus.NewRegistry(), slog.New(slog.DiscardHandler))}
		e.Events = events
		e.Nodes = nodes
		go e.Run(t.Context())
		e.see(samples.Capture(t, "fenced-offline.xml"))
		expect(t, events, "NodeFenced", "16:39:57 master-1.example.com")
	})
}
