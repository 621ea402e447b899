package story

import (
	"fmt"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
)

const machineConfig = "machine-config"

// Interval is when a part of a story happened.
type Interval struct{ Start, End time.Time }

// PoolTimes lets a caller study the pools story afterwards.
type PoolTimes struct {
	// Site is the value of the label `cluster`.
	Site string
	// The cluster is Upgradeable from before ScaleUp starts until after it ends.
	ScaleUp Interval
	// Degraded starts as the pool degrades and ends as it recovers. The condition follows each within
	// a scrape and an evaluation, and was seen to do so at the times in Seen.
	Degraded, Seen Interval
}

type poolStory struct {
	*Site
	operator *stack.MachineConfig
}

// Pools shows that only a broken pool makes a cluster not Upgradeable, though OpenShift calls a pool Updating for much less.
func Pools(t stack.T, stage *Stage) PoolTimes {
	p := poolStory{Site: stage.NewSite(t, "pools")}
	p.Say("A cluster starts with no machine config pools.")
	c := p.StartCluster(stack.ClusterOptions{})
	c.AddNode("master-0", stack.ControlPlane)
	c.AddNode("worker-0", stack.Worker)
	exporter := p.StartExporter()
	p.Await("the pools collector is silent, and machine-config is Unknown",
		p.False("control-plane", "Degraded", AsExpected), p.Unknown(machineConfig, "Upgradeable"),
		p.Prometheus.Lacks(p.Series("outrigger_collector_success", `collector="pools"`)))

	p.Say("OpenShift's pools appear.")
	p.operator = c.MachineConfig()
	p.Await("the collector starts by itself: Upgradeable is True", p.doing(""), p.True(machineConfig, "Upgradeable", AsExpected))

	times := PoolTimes{Site: p.Name}
	times.ScaleUp = p.during(p.scaleUp)
	p.during(p.scaleDown)
	p.notProgressingSince(times.ScaleUp.Start)
	p.during(func() { p.rollOut("worker", "worker-0") })
	p.during(func() { p.rollOut("master", "master-0") })
	for _, name := range []string{machineConfig, "control-plane", "nodes"} {
		p.upgradeableSince(name, times.ScaleUp.Start)
	}
	times.Degraded, times.Seen = p.degrade()

	p.Say("The exporter dies.")
	exporter.Kill()
	p.Await("Upgradeable is Unknown, not True", p.Unknown(machineConfig, "Upgradeable"), p.Unknown(machineConfig, "Degraded"))
	exporter.Start()
	p.Await("with the exporter back, it is True again", p.True(machineConfig, "Upgradeable", AsExpected))
	return times
}

// during runs a part of the story, and returns when the rules have judged its last state.
func (p poolStory) during(part func()) Interval {
	start := time.Now()
	part()
	end := time.Now()
	p.awaitEvaluation()
	return Interval{start, end}
}

func (p poolStory) awaitEvaluation() {
	stack.Eventually(p.t, "the rules have run again", p.Prometheus.Has(fmt.Sprintf("timestamp(%s) * 1000 > %d",
		p.condition(machineConfig, "Upgradeable"), time.Now().UnixMilli())))
}

func (p poolStory) scaleUp() {
	p.Say("Scale-up: worker-1 joins.")
	p.Cluster.AddNode("worker-1", stack.Worker, stack.NotReady)
	p.operator.Sync()
	p.Await("OpenShift says Updating=True; Outrigger sees a joining node", p.updating(), p.doing("node_joining"))
	p.operator.FirstBoot("worker-1")
	p.operator.Boot("worker-1")
	p.operator.Uncordon("worker-1")
	p.Await("the pool has two ready machines", p.machines("ready", 2), p.doing(""))
}

func (p poolStory) scaleDown() {
	p.Say("Scale-down: worker-1's Machine is deleted, and so the node is cordoned and deleted.")
	p.Cluster.DeleteMachine("worker-1")
	p.Cluster.PatchNode("worker-1", "machine-controller", `{"spec": {"unschedulable": true}}`)
	p.operator.Sync()
	p.Await("OpenShift says Updating=True; Outrigger sees a cordoned node", p.updating(), p.doing("node_cordoned"))
	p.Cluster.DeleteNode("worker-1")
	p.operator.Sync()
	p.Await("the pool has one machine", p.machines("updated", 1), p.doing(""))
}

func (p poolStory) rollOut(pool, node string) {
	p.Say("A real rollout: %s gets %s, is drained, and reboots.", node, p.operator.Render(pool))
	p.operator.Assign(node)
	p.operator.Drain(node)
	p.operator.Reboot(node)
	p.Await("Progressing is True", p.True(machineConfig, "Progressing", "Rollout"),
		p.Prometheus.Has(p.Series("outrigger_pool_node_state", fmt.Sprintf("node=%q", node), `state="rebooting"`)))
	p.operator.Boot(node)
	p.operator.Uncordon(node)
	p.operator.Done(node)
	p.Await("the rollout is over, and Progressing is False", p.False(machineConfig, "Progressing", AsExpected))
}

func (p poolStory) degrade() (degraded, seen Interval) {
	p.Say("The next config, %s, fails on worker-0.", p.operator.Render("worker"))
	p.operator.Assign("worker-0")
	degraded.Start = time.Now()
	p.operator.Degrade("worker-0", "unexpected on-disk state")
	p.Await("Upgradeable is False: DegradedPool, and the fault names the pool",
		p.False(machineConfig, "Upgradeable", "DegradedPool"), p.True(machineConfig, "Degraded", "DegradedPool"),
		p.Prometheus.Has(p.Series("outrigger:fault", `reason="DegradedPool"`, `pool="worker"`)))
	seen.Start = time.Now()
	stack.Consistently(p.t, 3*time.Second, "the degraded cluster is not called Upgradeable",
		p.Prometheus.Lacks(p.condition(machineConfig, "Upgradeable")+" == 1"))

	p.Say("An admin mends the node.")
	degraded.End = time.Now()
	p.operator.Done("worker-0")
	p.Await("Upgradeable is True again", p.True(machineConfig, "Upgradeable", AsExpected), p.False(machineConfig, "Degraded", AsExpected))
	seen.End = time.Now()
	return degraded, seen
}

func (p poolStory) updating() stack.Check {
	return p.Prometheus.Has(p.Series("outrigger_pool_condition", `pool="worker"`, `condition="Updating"`, `status="true"`) + " == 1")
}

func (p poolStory) machines(status string, count int) stack.Check {
	return p.Prometheus.Has(fmt.Sprintf("%s == %d", p.Series("outrigger_pool_status_machines", `pool="worker"`, fmt.Sprintf("status=%q", status)), count))
}

// doing holds when the worker pool is doing this and nothing else; or, for "", nothing at all.
func (p poolStory) doing(activity string) stack.Check {
	series := func(operator string) string {
		return p.Series("outrigger_pool_activity", `pool="worker"`, fmt.Sprintf("activity%s%q", operator, activity))
	}
	nothingElse := p.Prometheus.Has("sum(" + series("!=") + ") == 0")
	if activity == "" {
		return nothingElse
	}
	return stack.All(nothingElse, p.Prometheus.Has(series("=")+" == 1"))
}

// upgradeableSince goes through every evaluation. One that follows a scrape which a busy machine
// missed is rightly Unknown; but the collector itself may not fail, and all others must say True.
func (p poolStory) upgradeableSince(name string, start time.Time) {
	evaluations := p.samples(p.Series("outrigger:collector_view", `collector="pools"`), start)
	p.awaitEvaluation()
	blind, err := p.Prometheus.Samples(p.Series("outrigger:collector_blind", `collector="pools"`), start)
	stack.Must(p.t, err)
	for _, series := range blind {
		for _, sample := range series.Values {
			delete(evaluations, sample.Timestamp)
		}
	}
	upgradeable := p.samples(p.condition(name, "Upgradeable"), start)
	for at, value := range upgradeable {
		if value != 1 {
			p.t.Fatalf("%s: Upgradeable was False at %v", name, at.Time())
		}
	}
	for at, value := range p.samples(p.Series("outrigger_collector_success", `collector="pools"`), start) {
		if value != 1 {
			p.t.Fatalf("the pools collector failed at %v", at.Time())
		}
	}
	for at := range evaluations {
		if _, judged := upgradeable[at]; !judged {
			p.t.Fatalf("%s: Upgradeable was Unknown at %v", name, at.Time())
		}
	}
	p.Say("  -> %s was Upgradeable at all %d evaluations from the scale-up to here", name, len(upgradeable))
}

func (p poolStory) notProgressingSince(start time.Time) {
	for at, value := range p.samples(p.condition(machineConfig, "Progressing"), start) {
		if value != 0 {
			p.t.Fatalf("Progressing was True at %v", at.Time())
		}
	}
}

// samples reads a selector that must have had exactly one series since start.
func (p poolStory) samples(selector string, start time.Time) map[model.Time]model.SampleValue {
	matrix, err := p.Prometheus.Samples(selector, start)
	stack.Must(p.t, err)
	if len(matrix) != 1 {
		p.t.Fatalf("want one series of %s, got:\n%v", selector, matrix)
	}
	values := map[model.Time]model.SampleValue{}
	for _, sample := range matrix[0].Values {
		values[sample.Timestamp] = sample.Value
	}
	return values
}
