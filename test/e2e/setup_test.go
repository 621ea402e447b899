package e2e

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

func setupNeeded(site string) stack.Alert {
	return stack.Firing("OutriggerTwoNodeSetupNeeded", stack.Labels{"cluster": site})
}

func TestTwoNodeSetup(t *testing.T) {
	t.Parallel()
	site := story.NewStage(t).NewSite(t, "pair")
	c := site.StartCluster(stack.ClusterOptions{Controllers: true, Audit: true})
	first, second := "master-0", "master-1."+strings.Repeat("a-long-domain.", 16)+"example"
	s := story.TwoNodeSetup(site, first, second)
	r, alert := s.Remediators[0], setupNeeded(s.Name)
	checks := 0
	for _, run := range s.Kubelet.Runs() {
		if run.Name == "check-nodes" && run.ExitCode == 0 {
			checks++
		}
	}
	if checks != 5 {
		t.Fatalf("%d Jobs checked the nodes in their pods, want 5", checks)
	}

	t.Log("a reboot reruns nothing, though the Jobs are gone and the remediator has restarted")
	s.Await("the finished Jobs are cleaned away", func() error {
		if jobs := c.Kubectl("--namespace="+stack.Namespace, "get", "jobs", "--output=name"); jobs != "" {
			return fmt.Errorf("still there: %s", jobs)
		}
		return nil
	})
	c.SetNodeReady(second, false)
	r.Restart()
	decides(t, r, alert, "AlreadyDone")
	c.SetNodeReady(second, true)
	decides(t, r, alert, "AlreadyDone")
	stack.Must(t, s.Ran(5)())

	t.Log("a node replaced in place gets update-setup on the survivor, once approved")
	old := c.Node(first)
	c.DeleteNode(first)
	replacement := c.AddNode(first, stack.ControlPlane)
	s.Await("the sequence waits for approval", s.Firing("OutriggerTwoNodeSetupApprovalNeeded"), s.Ran(5, "auth "+first, "auth "+second))
	checkNodesFails(t, c, "was made for the node with UID "+string(old.UID), "--uid="+string(old.UID))
	annotateLedger(c, ledger.ApproveAnnotation+"="+string(old.UID))
	decides(t, r, alert, "AwaitingApproval")

	t.Log("a failed Job stops the sequence until it is retried")
	s.FailPhase.Store(new("update-setup"))
	annotateLedger(c, ledger.ApproveAnnotation+"="+string(replacement.UID))
	s.Await("SetupFailed", s.True("control-plane", "Degraded", "SetupFailed"), s.Paged("OutriggerTwoNodeSetupFailed"))
	decides(t, r, alert, "SetupFailed")
	stack.Must(t, s.Ran(7, "update-setup "+second)())
	s.FailPhase.Store(nil)
	annotateLedger(c, ledger.RetryAnnotation+"="+readLedger(t, c).Setup.Steps[2].Name)
	s.Await("the retry finishes the sequence", s.State(twonode.SetupDone), s.False("control-plane", "Degraded", story.AsExpected),
		s.Ran(8, "update-setup "+second, "after-setup "+first, "after-setup "+second))

	t.Log("three nodes start nothing, and nor does a different pair that they shrink to")
	c.AddNode("master-2", stack.ControlPlane)
	s.Await("three nodes raise an alert", s.Firing("OutriggerTwoNodeSetupTooManyNodes"))
	decides(t, r, alert, "TooManyNodes")
	checkNodesFails(t, c, "needs exactly 2 control-plane nodes and finds 3")
	c.DeleteNode(second)
	s.Await("the new pair is refused", s.Firing("OutriggerTwoNodeSetupPairRefused"))
	decides(t, r, alert, "PairRefused")
	stack.Must(t, s.Ran(11)())

	t.Log("the safe way is down to one and up to two")
	c.DeleteNode("master-2")
	decides(t, r, alert, "TooFewNodes")
	checkNodesFails(t, c, "finds 1: "+first)
	annotateLedger(c, ledger.ApproveAnnotation+"="+string(c.AddNode("master-2", stack.ControlPlane).UID))
	s.Await("the new node is brought in", s.State(twonode.SetupDone),
		s.Ran(11, "auth "+first, "auth master-2", "update-setup "+first, "after-setup "+first, "after-setup master-2"))

	t.Log("where the etcd operator is, its Jobs are reported and none is created")
	c.AddNamespace(twonode.EtcdNamespace)
	c.DeleteNode("master-2")
	c.AddNode("master-2", stack.ControlPlane)
	decides(t, r, alert, "OperatorManaged")
	c.Apply(`{apiVersion: batch/v1, kind: Job, metadata: {name: tnf-setup-job, namespace: openshift-etcd,
		labels: {app.kubernetes.io/name: tnf-setup-job}},
		spec: {backoffLimit: 0, template: {spec: {nodeName: ` + first + `, restartPolicy: Never, containers: [{name: fails, image: none}]}}}}`)
	s.Await("the operator's failed Job is reported", s.State(twonode.SetupOperatorManaged),
		s.True("control-plane", "Degraded", "SetupFailed"), s.Silent("OutriggerTwoNodeSetupNeeded"), s.Ran(16))
}

func checkNodesFails(t *testing.T, c *stack.Cluster, want string, args ...string) {
	t.Helper()
	output, err := stack.Exec(t, stack.Binary(t, "remediator"), append([]string{"check-nodes", "--kubeconfig=" + c.Kubeconfig}, args...)...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), want) {
		t.Fatalf("check-nodes gave %v and %q, want a failure with %q", err, output, want)
	}
}

func readLedger(t *testing.T, c *stack.Cluster) *ledger.Ledger {
	t.Helper()
	stored, err := kube.Find[*corev1.ConfigMap](t.Context(), c.ConfigMaps(stack.Namespace), ledger.Name)
	stack.Must(t, err)
	l, err := ledger.Decode(stored)
	stack.Must(t, err)
	return l
}
