package chaos

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// guardVariable names the one guard that a build with the tag unguarded goes without.
const guardVariable = "OUTRIGGER_GUARD_OFF"

// trial is one remediator that lacks one guard. It hears only what the test tells it, and nothing is left to chance:
// in a storm, another replica or a late alert may come first and leave nothing to do wrong.
type trial struct {
	t        *testing.T
	cluster  *stack.Cluster
	operator *stack.MachineConfig
	binary   string
	r        *stack.Server
	firings  int
	// heard is how much of the audit log earlier trials have made.
	heard int
}

func buildUnguarded(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "remediator")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-tags=unguarded", "-o", path, "./cmd/remediator")
	build.Dir = stack.Path(t, "")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

// without starts the remediator on a new ledger, provokes it, and requires that the judge finds that breach and no other.
func (s *trial) without(guard string, broken promise, provoke func()) {
	s.t.Log("without the guard", guard)
	wrapper := stack.WriteFile(s.t, stack.Dir(s.t, guard), "remediator", fmt.Sprintf("#!/bin/sh\n%s=%s exec '%s' \"$@\"\n", guardVariable, guard, s.binary))
	stack.Must(s.t, os.Chmod(wrapper, 0o755))
	user, act := remediatorUser, []string{"cordon", "evict-duplicate", "job"}
	if broken == dryMeansDry {
		user, act = dryUser, nil
	}
	s.r = stack.StartRemediator(s.t, stack.RemediatorOptions{
		Path: wrapper, Kubeconfig: s.cluster.UserKubeconfig(user, stack.Admins), Act: act,
		Config: fmt.Sprintf(stormConfig, budgetMax, budgetWindow), Args: []string{"--control-plane.topology=SingleReplica"},
	})
	awaitLedger(s.t, s.cluster)
	// The judge hears only this trial, so these writes show it the cluster.
	s.cluster.Kubectl("annotate", "--overwrite", "nodes,deployments,pods", "--all", "--namespace="+shopNamespace, "trial="+guard)
	provoke()
	stack.Eventually(s.t, "the judge finds the breach", func() error {
		audit := s.cluster.Audit()
		found := judge(s.t, slices.Clone(audit[s.heard:])).breaches
		if len(found) == 0 || slices.ContainsFunc(found, func(b breach) bool { return b.promise != broken }) {
			return fmt.Errorf("it finds %v, and should deny only that %s", found, broken)
		}
		s.heard = len(audit)
		return nil
	})
	s.r.Kill()
	s.cluster.Kubectl("--namespace="+stack.Namespace, "delete", "configmap", ledger.Name)
}

// tell sends alerts until the remediator has made at least this many decisions for a reason.
func (s *trial) tell(reason string, count int, alerts ...stack.Alert) {
	s.t.Helper()
	stack.Eventually(s.t, "the remediator decides "+reason, func() error {
		if status, err := s.r.Notify(alerts...); status != http.StatusOK {
			return fmt.Errorf("status %d, error %w", status, err)
		}
		made, err := story.Decisions(reason, s.r)
		if err == nil && made < float64(count) {
			err = fmt.Errorf("%v of %d", made, count)
		}
		return err
	})
}

func (s *trial) broken() stack.Alert {
	s.firings++
	return newAlert("Broken", stack.Labels{"node": onlyNode, "resource": strconv.Itoa(s.firings), "firing": strconv.Itoa(s.firings)})
}

func (s *trial) cordonFor(times int) {
	s.tell("Cordoned", times, newAlert("OutriggerSingleNodeRebootPending", stack.Labels{"node": onlyNode}))
}

func (s *trial) beginUpdate() {
	s.operator.Render("master")
	s.operator.Assign(onlyNode)
	s.cordonFor(1)
}

func (s *trial) endUpdate() {
	s.operator.Done(onlyNode)
	stack.Eventually(s.t, "the cordon is lifted", story.Decided("UncordonedAfterUpdate", 1, s.r))
}

// failAndMend has the nodes cordoned for an alert, and uncordoned at its end.
func (s *trial) failAndMend(alert string, meanwhile func(), nodes ...string) {
	var firing, ended []stack.Alert
	for _, node := range nodes {
		firing = append(firing, failing(alert, s.cluster, node).alert)
	}
	s.tell("Cordoned", len(nodes), firing...)
	meanwhile()
	for _, alert := range firing {
		ended = append(ended, endOf(alert))
	}
	s.tell("UncordonedAfterAlert", len(nodes), ended...)
}

func TestTheJudgeCatchesARemediatorWithoutGuards(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true})
	c.AddNode(onlyNode, stack.ControlPlane)
	c.StartKubelet(stack.KubeletOptions{Run: succeed, ReadyFor: time.Minute, Hold: func(pod *corev1.Pod) bool { return pod.Name == "unready" }})
	s := &trial{t: t, cluster: c, operator: c.MachineConfig(), binary: buildUnguarded(t)}
	for path, want := range map[string]bool{stack.Binary(t, "remediator"): false, s.binary: true} {
		binary, err := os.ReadFile(path)
		if stack.Must(t, err); strings.Contains(string(binary), guardVariable) != want {
			t.Errorf("that %s has the switch is %t", path, !want)
		}
	}

	s.without("dry-run", dryMeansDry, func() { s.tell("JobCreated", 1, s.broken()) })
	s.without("pause", pausedMeansIdle, func() {
		c.Kubectl("--namespace="+stack.Namespace, "annotate", "configmap", ledger.Name, ledger.PausedAnnotation+"=true")
		s.tell("JobCreated", 1, s.broken())
	})
	s.without("budget", withinBudget, func() {
		var burst []stack.Alert
		for range budgetMax + 1 {
			burst = append(burst, s.broken())
		}
		s.tell("JobCreated", len(burst), burst...)
	})
	s.without("job-once", jobsOnce, func() { s.tell("JobCreated", 2, s.broken()) })
	s.without("cordon-once", cordonsOnce, func() {
		s.beginUpdate()
		c.Kubectl("uncordon", onlyNode)
		s.cordonFor(2)
		s.endUpdate()
	})
	s.without("ownership", foreignStays, func() {
		s.beginUpdate()
		c.Kubectl("uncordon", onlyNode)
		c.Kubectl("cordon", onlyNode)
		s.endUpdate()
	})
	s.without("lift", cordonsGo, func() {
		s.beginUpdate()
		s.operator.Done(onlyNode)
		s.tell("NotMidUpdate", 1, newAlert("OutriggerSingleNodeRebootPending", stack.Labels{"node": onlyNode}))
	})
	c.AddNode("spare", stack.Worker)
	c.AddNamespace(routersNamespace)
	s.without("last-ready", lastPodStays, func() {
		// Of two pods of the same age, the first by name is the older.
		for _, name := range []string{"ready", "unready"} {
			c.Apply(`{apiVersion: v1, kind: Pod, metadata: {name: ` + name + `, namespace: ` + routersNamespace + `,
				labels: {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default},
				ownerReferences: [{apiVersion: v1, kind: Namespace, name: ` + routersNamespace + `, controller: true,
					uid: ` + c.Kubectl("get", "namespace", routersNamespace, "--output=jsonpath={.metadata.uid}") + `}]},
				spec: {nodeName: ` + onlyNode + `, containers: [{name: router, image: router}]}}`)
		}
		c.Kubectl("wait", "--namespace="+routersNamespace, "--for=condition=Ready", "--timeout="+stack.Patience.String(), "pod/ready")
		s.tell("Evicted", 1, newAlert("OutriggerRouterPodsColocated", stack.Labels{"ingresscontroller": "default", "node": onlyNode}))
	})

	nodes := []string{"spare", "other", onlyNode}
	c.AddNode(nodes[1], stack.Worker)
	s.without("max-nodes", withinMaxNodes, func() { s.failAndMend("DiskFailing", func() {}, nodes[:2]...) })
	s.without("last-node", aNodeStays, func() { s.failAndMend("FanFailing", func() {}, nodes...) })
	s.without("updating", cordonsInTime, func() {
		s.operator.Render("master")
		s.operator.Assign(onlyNode)
		s.failAndMend("DiskFailing", func() { s.operator.Done(onlyNode) }, onlyNode)
	})
	s.without("drained", drainedStays, func() {
		addPod(c, nodes[0])
		s.failAndMend("DiskFailing", func() { drain(c, nodes[0]) }, nodes[0])
	})
	site := new(story.Stage).NewSite(t, clusterName)
	site.Cluster = c
	unasked, tied := addUnmovable(site, nodes...)
	s.without("opt-in", onlyIfAsked, func() { s.tell("Evicted", 1, colocated(unasked)) })
	s.without("forecast", onlyWithAPlace, func() { s.tell("Evicted", 1, colocated(tied)) })
}
