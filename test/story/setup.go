package story

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/test/stack"
)

// Setup is a site that runs the example's setup Jobs. Their init container is the real one; their scripts are not run.
type Setup struct {
	*Site
	Remediators []*stack.Server
	Kubelet     *stack.Kubelet
	// FailPhase makes the script of that phase fail.
	FailPhase atomic.Pointer[string]
}

// SetupConfig is the example, but its Jobs are not retried and are cleaned away as soon as they end.
func SetupConfig(t stack.T) string {
	const prompt = "backoffLimit: 0\n        ttlSecondsAfterFinished: 0"
	return strings.NewReplacer("backoffLimit: 3", prompt, "backoffLimit: 0", prompt).Replace(stack.ReadFile(t, "examples/remediator/two-node-setup.yaml"))
}

// AddSetupAccount makes what the example's Jobs need.
func AddSetupAccount(c *stack.Cluster) {
	c.AddServiceAccount(stack.Namespace, "outrigger-jobs")
	c.Kubectl("create", "clusterrole", "list-nodes", "--verb=list", "--resource=nodes")
	c.Kubectl("create", "clusterrolebinding", "outrigger-jobs", "--clusterrole=list-nodes", "--serviceaccount="+stack.Namespace+":outrigger-jobs")
	c.Kubectl("create", "secret", "generic", "outrigger-pcsd", "--namespace="+stack.Namespace, "--from-literal=token=example")
}

// Created returns "PHASE NODE" for each Job that the API server has created, in order.
func (s *Setup) Created() []string {
	var created []string
	for _, e := range s.Cluster.Audit() {
		if e.Verb == "create" && e.ObjectRef.Resource == "jobs" && e.Succeeded() {
			var job batchv1.Job
			stack.Must(s.t, json.Unmarshal(e.ResponseObject, &job))
			created = append(created, job.Labels["outrigger.local/phase"]+" "+job.Spec.Template.Spec.NodeName)
		}
	}
	return created
}

// Ran holds when the Jobs after the first few are exactly these. Two replicas may start a phase's pair in either order.
func (s *Setup) Ran(skip int, want ...string) stack.Check {
	return func() error {
		got := s.Created()
		got = got[min(skip, len(got)):]
		for i := 1; i < len(got); i++ {
			if got[i] < got[i-1] && strings.Fields(got[i])[0] == strings.Fields(got[i-1])[0] {
				got[i], got[i-1] = got[i-1], got[i]
			}
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("the Jobs were %q, want %q", got, want)
		}
		return nil
	}
}

// State holds when the exporter reports this state of setup.
func (s *Setup) State(state twonode.SetupState) stack.Check {
	return s.Prometheus.Has(s.Series("outrigger_two_node_setup_state", fmt.Sprintf("state=%q", state)) + " == 1")
}

func (s *Setup) runScript(_ context.Context, c stack.Container) ([]byte, error) {
	if phase := s.FailPhase.Load(); phase != nil && slices.Contains(c.Env, "OUTRIGGER_PHASE="+*phase) {
		return nil, errors.New("told to fail")
	}
	return nil, nil
}

// TwoNodeSetup brings up two control-plane nodes, far apart. The site needs a cluster with no nodes, its controllers and an audit log.
func TwoNodeSetup(site *Site, first, second string) *Setup {
	s, c := &Setup{Site: site}, site.Cluster
	c.SetTopology(nodes.DualReplica)
	AddSetupAccount(c)
	s.Kubelet = c.StartKubelet(stack.KubeletOptions{OnHost: s.runScript})
	s.StartExporter()
	// The second node's Pacemaker cannot be read at first: its exporter gets something that is no status.
	hosts := stack.Dir(s.t, "hosts")
	stopped := stack.ReadFile(s.t, "test/captures/error-pacemaker-down.crm_mon.xml")
	for file, text := range map[string]string{"first.xml": stopped, "second.xml": "<html/>"} {
		s.Scrape(stack.StartExporter(s.t, "--pacemaker.file="+stack.WriteFile(s.t, hosts, file, text), "--pacemaker.interval=1s"))
	}
	for range 2 {
		s.Remediators = append(s.Remediators, s.StartRemediator(stack.RemediatorOptions{Config: SetupConfig(s.t), Act: []string{"two-node-setup"}}))
	}

	s.Say("The installer brings up one control-plane node. The other joins without its control-plane label.")
	c.AddNode(first, stack.ControlPlane)
	c.AddNode(second, func(n *corev1.Node) { n.Labels[corev1.LabelHostname] = "second" })
	s.Await("setup waits: no alert and no Job",
		s.Prometheus.Has("sum("+s.Series("outrigger_nodes_ready")+") == 2"), s.State(twonode.SetupTooFewNodes),
		s.Silent("OutriggerTwoNodeSetupNeeded"), s.Ran(0))

	s.Say("The second node gets its label, but its Pacemaker cannot be read. For all we know, there is a cluster already.")
	c.PatchNode(second, "installer", `{"metadata": {"labels": {"node-role.kubernetes.io/master": ""}}}`)
	s.Await("setup still waits, though the pair has been Ready for longer than the alert's wait", s.State(twonode.SetupNotStarted), s.Ran(0),
		s.Prometheus.Has(s.Series("outrigger:two_node_pair_ready")+s.Prometheus.Speedup.Rules(" offset 3m")))

	s.Say("Both nodes say that Pacemaker is not running. Two remediators get the alert, again and again.")
	stack.WriteFile(s.t, hosts, "second.xml", stopped)
	s.Await("auth ran on each node, then setup, then after-setup on each: five Jobs, once each",
		s.State(twonode.SetupDone), s.Silent("OutriggerTwoNodeSetupNeeded"),
		s.Ran(0, "auth "+first, "auth "+second, "setup "+first, "after-setup "+first, "after-setup "+second))
	return s
}
