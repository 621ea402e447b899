package story

import (
	"errors"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/test/stack"
)

const pacemaker = "pacemaker"

// PacemakerSite is a site with an exporter on each node of a pair.
type PacemakerSite struct {
	*Site
	Pair      Pair
	Exporters map[string]*stack.Server
}

// NewPacemakerSite returns when the pair is known to be healthy.
func (s *Stage) NewPacemakerSite(t stack.T, name string, pair Pair) *PacemakerSite {
	p := &PacemakerSite{Site: s.NewSite(t, name), Pair: pair, Exporters: map[string]*stack.Server{}}
	p.Say("Two nodes run Pacemaker, with an exporter on each.")
	for _, node := range []string{stack.Master0, stack.Master1} {
		p.Exporters[node] = p.Scrape(stack.StartExporter(t, pair.ExporterArgs(node)...))
	}
	p.Await("FailoverReady is True: either node may be lost", p.Healthy())
	return p
}

// Healthy holds when all three of Pacemaker's conditions are good.
func (p *PacemakerSite) Healthy() stack.Check {
	return stack.All(p.False(pacemaker, "Degraded", AsExpected), p.True(pacemaker, "Upgradeable", AsExpected), p.True(pacemaker, "FailoverReady", AsExpected))
}

// RepairEtcd is the whole loop: a fault, an alert, one Job, and health. It returns the container that made the repair.
func (p *PacemakerSite) RepairEtcd() stack.Container {
	const alert = "OutriggerPacemakerFailureLimitReached"
	c := p.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true})
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.AddNode(stack.Master1, stack.ControlPlane)
	c.AddServiceAccount(stack.Namespace, "outrigger-jobs")
	remediator := p.StartRemediator(stack.RemediatorOptions{Config: stack.ReadFile(p.t, "examples/remediator/resource-cleanup.yaml"), Act: []string{"job"}})

	p.Say("etcd fails to start on master-1, and Pacemaker gives up on it.")
	p.Pair.FailEtcd()
	p.Await("FailoverReady is False: ResourceUnhealthy",
		p.False(pacemaker, "FailoverReady", "ResourceUnhealthy"), p.True(pacemaker, "Degraded", "ResourceUnhealthy"))
	p.Await(alert+" fires once, though both nodes report the fault",
		p.Firing(alert, `resource="etcd"`, `node="master-1"`), p.Prometheus.Has("count("+p.firing(alert)+") == 1"), p.Paged(alert))
	p.Await("Alertmanager has told the remediator three times, and it has created one Job",
		p.Prometheus.Has(p.Series("outrigger_remediator_webhook_requests_total", `code=~"2.."`)+" >= 3"), p.oneJob)

	// The kubelet starts late so that the alert is still firing for those repeats.
	kubelet := c.StartKubelet(stack.KubeletOptions{OnHost: p.Pair.RunContainer})
	stack.Eventually(p.t, "the Job has run", func() error {
		if len(kubelet.Runs()) == 0 {
			return errors.New("no container has ended")
		}
		return nil
	})
	run := kubelet.Runs()[0]
	if run.Pod.Spec.NodeName != stack.Master1 || run.ExitCode != 0 {
		p.t.Fatalf("the Job ran on %s and exited %d", run.Pod.Spec.NodeName, run.ExitCode)
	}
	p.Say("The Job runs on %s: %s", run.Pod.Spec.NodeName, strings.TrimSpace(run.Output))
	p.Await("the cluster is healthy, the alert has cleared, and there is still one Job", p.Healthy(), p.Silent(alert), p.oneJob,
		remediator.Shows("outrigger_remediator_decisions_total", stack.Labels{"action": "job", "result": "acted"}, 1),
		remediator.Shows("outrigger_remediator_decisions_total", stack.Labels{"action": "job", "result": "completed"}, 1))
	return run.Container
}

func (p *PacemakerSite) oneJob() error {
	jobs, err := kube.List(p.t.Context(), p.Cluster.Jobs(stack.Namespace), kube.Query[*batchv1.Job]{})
	if err == nil && len(jobs) != 1 {
		err = fmt.Errorf("there are %d Jobs", len(jobs))
	}
	return err
}

// LoseNode leaves master-1 dead and fenced.
func (p *PacemakerSite) LoseNode() {
	p.Say("master-1 dies, and its exporter with it. Fencing it is slow.")
	p.Exporters[stack.Master1].Kill()
	p.Pair.KillNode()
	p.Await("Degraded is True: NodeUnclean, and the admin is paged",
		p.True(pacemaker, "Degraded", "NodeUnclean"), p.False(pacemaker, "FailoverReady", "NodeUnclean"),
		p.Firing("OutriggerPacemakerNodeUnclean", `node="master-1"`), p.Paged("OutriggerPacemakerNodeUnclean"))

	p.Say("The fencing succeeds.")
	p.Pair.FinishFencing()
	p.Await("the reason is now NodeOffline, and Upgradeable is False",
		p.True(pacemaker, "Degraded", "NodeOffline"), p.Prometheus.Lacks(p.condition(pacemaker, "Degraded", `reason="NodeUnclean"`)),
		p.False(pacemaker, "Upgradeable", "PacemakerDegraded"), p.Silent("OutriggerPacemakerNodeUnclean"))
	p.Await("after 5 minutes of rule time, the admin is paged for that", p.Paged("OutriggerPacemakerNodeOffline"))
}

// RegainNode follows LoseNode.
func (p *PacemakerSite) RegainNode() {
	p.Say("master-1 boots and rejoins.")
	p.Pair.Rejoin()
	p.Exporters[stack.Master1].Start()
	p.Await("FailoverReady is True again", p.Healthy(), p.Silent("OutriggerPacemakerNodeOffline"))
}

// LosePacemaker shows that no news is not good news.
func (p *PacemakerSite) LosePacemaker() {
	p.Say("Pacemaker stops on both nodes.")
	p.Pair.StopPacemaker()
	p.AwaitStale("not_running")
}

// AwaitStale follows a site whose exporters both start to fail, for this reason.
func (p *PacemakerSite) AwaitStale(reason string) {
	failing := p.Series("outrigger_collector_failure", `collector="pacemaker"`, fmt.Sprintf("reason=%q", reason))
	p.Await("both exporters say "+reason+" and withdraw their facts: FailoverReady is Unknown",
		p.Prometheus.Has("sum("+failing+") == 2"), p.Prometheus.Lacks(p.Series("outrigger_pacemaker_node_status")), p.Unknown(pacemaker, "FailoverReady"))
	p.Await("after 5 minutes of rule time, Degraded is True: StatusStale, and the admin is paged",
		p.True(pacemaker, "Degraded", "StatusStale"), p.Firing("OutriggerPacemakerStatusStale"), p.Paged("OutriggerPacemakerStatusStale"))
}
