package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// cordonSite is a single-node cluster whose remediator hears only what the test tells it.
type cordonSite struct {
	*story.Site
	t        *testing.T
	operator *stack.MachineConfig
	r        *stack.Server
}

const sno = story.SingleNode

func rebootPending() stack.Alert {
	return stack.Firing("OutriggerSingleNodeRebootPending", stack.Labels{"node": sno})
}

func (s *cordonSite) restart(config string, act ...string) {
	s.r.Stop()
	s.r = stack.StartRemediator(s.t, stack.RemediatorOptions{
		Kubeconfig: s.Cluster.UserKubeconfig("remediator", stack.Admins), Act: act,
		Config: "cordon: {budget: {max: 100}, " + config + "}",
	})
}

func (s *cordonSite) beginUpdate() {
	s.operator.Render("master")
	s.operator.Assign(sno)
}

func (s *cordonSite) beginCordonedUpdate() {
	s.beginUpdate()
	decides(s.t, s.r, rebootPending(), "Cordoned")
	s.is(true)
}

func (s *cordonSite) is(cordoned bool) {
	s.t.Helper()
	stack.Must(s.t, s.Cluster.Cordoned(sno, cordoned)())
}

// endUpdate returns once the remediator has taken in the end, and left nothing of its own on the node.
func (s *cordonSite) endUpdate() {
	s.t.Helper()
	s.operator.Done(sno)
	stack.Eventually(s.t, "our annotations are gone", func() error {
		for name := range s.Cluster.Node(sno).Annotations {
			if strings.HasPrefix(name, "outrigger.local/") {
				return fmt.Errorf("the node has %s", name)
			}
		}
		return nil
	})
}

func TestCordon(t *testing.T) {
	t.Parallel()
	site := story.NewStage(t).NewSite(t, "single")
	c := site.StartCluster(stack.ClusterOptions{Audit: true})
	c.AddNamespace("work")
	c.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: app, namespace: work}, spec: {nodeName: ` + sno + `, containers: [{name: app, image: app}]}}`)
	s := &cordonSite{Site: site, t: t}
	s.operator, s.r = story.SingleNodeReboot(site)
	s.restart("", "cordon")
	// Each step leaves the node settled and schedulable for the next.
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"an early or late alert cordons nothing", s.outsideUpdate},
		{"an explicit request is answered, and no other verb", s.explicitRequest},
		{"a failed update lifts the cordon for good", s.failedUpdate},
		{"someone else's cordon is neither adopted nor lifted", s.foreignCordon},
		{"an admin's lift stands, and a re-cordon is theirs", s.adminTakesOver},
		{"a pause stops cordons and not lifts", s.pause},
		{"a dry run changes nothing but lifts", s.dryRun},
		{"a broken ledger does not stop a lift", s.brokenLedger},
		{"the time limit lifts", s.timeLimit},
		{"release lifts", s.release},
		{"a multi-node cluster is never cordoned", s.multiNode},
	} {
		t.Log(step.name)
		step.run()
		s.is(false)
	}
	s.checkAudit()
}

func (s *cordonSite) outsideUpdate() {
	s.operator.Render("master")
	decides(s.t, s.r, rebootPending(), "NotMidUpdate")
	s.operator.Assign(sno)
	s.operator.Uncordon(sno)
	decides(s.t, s.r, rebootPending(), "NotMidUpdate")
	s.endUpdate()
	s.Await("the lost race is counted", story.Decided("RebootWon", 1, s.r))
	decides(s.t, s.r, rebootPending(), "NotMidUpdate")
	stack.Must(s.t, story.Decided("RebootWon", 1, s.r)())
}

func (s *cordonSite) explicitRequest() {
	s.beginUpdate()
	request := s.operator.Request(sno, "cordon")
	s.Await("the request is answered with no alert", story.Decided("CordonAcknowledged", 1, s.r), s.Cluster.Cordoned(sno, true))
	s.operator.Request(sno, "drain")
	decides(s.t, s.r, rebootPending(), "AlreadyCordoned")
	if got := s.operator.Annotation(sno, "lastAppliedDrain"); got != request {
		s.t.Fatalf("lastAppliedDrain is %q, want %q", got, request)
	}
	s.operator.Uncordon(sno)
	s.endUpdate()

	s.beginCordonedUpdate()
	s.Cluster.Kubectl("uncordon", sno)
	request = s.operator.Request(sno, "cordon")
	decides(s.t, s.r, rebootPending(), "AlreadyLifted")
	if s.operator.Annotation(sno, "lastAppliedDrain") == request {
		s.t.Fatal("a request was answered though the node is schedulable")
	}
	s.endUpdate()
}

func (s *cordonSite) failedUpdate() {
	s.beginCordonedUpdate()
	s.operator.Degrade(sno, "disk full")
	s.Await("the cordon is lifted", story.Decided("UncordonedAfterFailure", 1, s.r), s.Cluster.Cordoned(sno, false))
	s.operator.Assign(sno)
	decides(s.t, s.r, rebootPending(), "AlreadyLifted")
	s.endUpdate()
}

func (s *cordonSite) foreignCordon() {
	s.beginUpdate()
	s.Cluster.Kubectl("cordon", sno)
	decides(s.t, s.r, rebootPending(), "ForeignCordon")
	s.endUpdate()
	decides(s.t, s.r, rebootPending(), "NotMidUpdate")
	s.is(true)
	s.Cluster.Kubectl("uncordon", sno)
}

func (s *cordonSite) adminTakesOver() {
	s.beginCordonedUpdate()
	s.Cluster.Kubectl("uncordon", sno)
	decides(s.t, s.r, rebootPending(), "AlreadyLifted")
	s.is(false)
	s.Cluster.Kubectl("cordon", sno)
	s.endUpdate()
	s.is(true)
	s.Cluster.Kubectl("uncordon", sno)

	// Server-side apply shares the field without changing it.
	s.beginCordonedUpdate()
	s.Cluster.Apply(`{apiVersion: v1, kind: Node, metadata: {name: `+sno+`}, spec: {unschedulable: true}}`, "--server-side", "--field-manager=gitops")
	s.endUpdate()
	s.is(true)
	s.Cluster.Kubectl("uncordon", sno)
}

func (s *cordonSite) pause() {
	s.beginCordonedUpdate()
	annotateLedger(s.Cluster, "outrigger.local/paused=true")
	s.endUpdate()
	s.is(false)
	s.beginUpdate()
	decides(s.t, s.r, rebootPending(), "Paused")
	s.is(false)
	s.endUpdate()
	annotateLedger(s.Cluster, "outrigger.local/paused-")
}

func (s *cordonSite) dryRun() {
	s.beginCordonedUpdate()
	s.restart("")
	s.endUpdate()
	s.is(false)
	s.beginUpdate()
	_, err := s.r.Notify(rebootPending())
	stack.Must(s.t, err)
	s.Await("the dry run is reported",
		s.r.Shows("outrigger_remediator_decisions_total", stack.Labels{"result": "dry_run", "reason": "Cordoned"}, 1),
		func() error {
			if events := s.Cluster.Kubectl("get", "events", "--field-selector=reason=DryRun,involvedObject.name="+sno); !strings.Contains(events, "Cordoned the node") {
				return fmt.Errorf("no Event in %q", events)
			}
			return nil
		})
	s.is(false)
	s.endUpdate()
	s.restart("", "cordon")
}

func (s *cordonSite) brokenLedger() {
	s.beginCordonedUpdate()
	s.Cluster.Kubectl("--namespace="+stack.Namespace, "patch", "configmap", "outrigger-ledger", `--patch={"data": {"version": "99"}}`)
	s.Await("the ledger is reported", s.r.Shows("outrigger_remediator_ledger_success", nil, 0))
	s.endUpdate()
	s.Cluster.Kubectl("--namespace="+stack.Namespace, "patch", "configmap", "outrigger-ledger", `--patch={"data": {"version": "1"}}`)
}

func (s *cordonSite) timeLimit() {
	s.beginCordonedUpdate()
	s.restart("maxDuration: 2s", "cordon")
	s.Await("the cordon is lifted", story.Decided("UncordonedAfterTimeLimit", 1, s.r), s.Cluster.Cordoned(sno, false))
	decides(s.t, s.r, rebootPending(), "AlreadyLifted")
	s.endUpdate()
	s.restart("", "cordon")
}

func (s *cordonSite) release() {
	s.beginCordonedUpdate()
	if output, err := stack.Exec(s.t, stack.Binary(s.t, "remediator"), "release", "--kubeconfig="+s.Cluster.Kubeconfig).CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %s", err, output)
	}
	s.is(false)
	decides(s.t, s.r, rebootPending(), "AlreadyLifted")
	s.endUpdate()
}

func (s *cordonSite) multiNode() {
	s.Cluster.AddNode("worker", stack.Worker)
	s.beginUpdate()
	s.operator.Request(sno, "cordon")
	decides(s.t, s.r, rebootPending(), "NotSingleNode")
	s.is(false)
	// Nor is the first node of a larger cluster.
	s.Cluster.SetTopology(nodes.DualReplica)
	s.Cluster.DeleteNode("worker")
	s.restart("", "cordon")
	decides(s.t, s.r, rebootPending(), "NotSingleNode")
}

func (s *cordonSite) checkAudit() {
	cordons := 0
	for _, e := range s.Cluster.Audit() {
		if e.User.Username != "remediator" {
			continue
		}
		if e.ObjectRef.Resource == "pods" {
			s.t.Errorf("the remediator touched a pod: %s %s", e.Verb, e.RequestURI)
		}
		if e.ObjectRef.Resource != "nodes" {
			continue
		}
		var patch corev1.Node
		stack.Must(s.t, json.Unmarshal(e.RequestObject, &patch))
		if patch.ResourceVersion == "" {
			s.t.Errorf("a node write has no precondition: %s", e.RequestObject)
		}
		if patch.Spec.Unschedulable {
			if cordons++; !bytes.Contains(e.RequestObject, []byte("outrigger.local/cordoned-for")) {
				s.t.Errorf("a cordon does not record its ownership: %s", e.RequestObject)
			}
		}
	}
	if cordons == 0 {
		s.t.Error("the audit log has no cordon")
	}
}
