package story

import (
	"context"

	"github.com/outrigger/outrigger/test/stack"
)

// Pair is a healthy two-node Pacemaker cluster that a story can harm: the real lab, or a replay of what it printed.
type Pair interface {
	// ExporterArgs makes an exporter read this node.
	ExporterArgs(node string) []string
	// RunContainer runs a Job's command on its node.
	RunContainer(context.Context, stack.Container) ([]byte, error)

	// FailEtcd makes etcd fail to start on master-1. The cause passes, but Pacemaker has given up.
	FailEtcd()
	// KillNode kills master-1. Fencing it takes until FinishFencing, and Rejoin boots it again.
	KillNode()
	FinishFencing()
	Rejoin()
	// StopPacemaker stops it on both nodes.
	StopPacemaker()
}

// LabPair is the real thing.
type LabPair struct {
	*stack.Lab
	t stack.T
}

// StartLabPair needs root.
func StartLabPair(t stack.T, shapes ...stack.LabShape) LabPair {
	return LabPair{stack.StartLab(t, shapes...), t}
}

// FailEtcd implements [Pair].
func (l LabPair) FailEtcd() {
	l.Exec(stack.Master1, "sh", "-c", "touch /run/lab/etcd.fail-start && rm /run/lab/etcd.running")
	stack.Eventually(l.t, "Pacemaker has given up on etcd", l.EtcdGivenUp)
	l.Exec(stack.Master1, "rm", "/run/lab/etcd.fail-start")
}

// EtcdGivenUp holds while etcd is stopped on master-1 with its fail count at the limit.
func (l LabPair) EtcdGivenUp() error {
	_, err := l.TryExec(stack.Master1, "sh", "-c", "crm_failcount --query --resource etcd | grep 'value=60$' && test ! -e /run/lab/etcd.running")
	return err
}

// KillNode implements [Pair].
func (l LabPair) KillNode() {
	l.Exec(stack.Master0, "touch", "/run/lab/fence.hold")
	l.Kill(stack.Master1)
}

// FinishFencing implements [Pair].
func (l LabPair) FinishFencing() { l.Exec(stack.Master0, "rm", "/run/lab/fence.hold") }

// Rejoin implements [Pair].
func (l LabPair) Rejoin() { l.Boot(stack.Master1) }

// StopPacemaker implements [Pair].
func (l LabPair) StopPacemaker() {
	for _, node := range []string{stack.Master0, stack.Master1} {
		l.Exec(node, "sh", "-c", "kill $(cat /run/lab/pacemakerd.pid)")
	}
}

// ReplayPair shows both nodes' exporters one file of test/captures after another. It needs no root.
type ReplayPair struct{ stack.Replay }

// NewReplayPair starts out healthy.
func NewReplayPair(t stack.T) ReplayPair { return ReplayPair{stack.NewCaptureReplay(t, "healthy")} }

// ExporterArgs implements [Pair].
func (r ReplayPair) ExporterArgs(string) []string { return r.Replay.ExporterArgs() }

// RunContainer has no node to run anything on, and moves on to the capture of a repaired cluster.
func (r ReplayPair) RunContainer(context.Context, stack.Container) ([]byte, error) {
	r.ShowCapture("healthy")
	return []byte("(a replay has no host: the command was not run, and the next capture is of a healthy cluster)"), nil
}

// FailEtcd implements [Pair].
func (r ReplayPair) FailEtcd() { r.ShowCapture("etcd-start-failed-infinity") }

// KillNode implements [Pair].
func (r ReplayPair) KillNode() { r.ShowCapture("fencing-pending") }

// FinishFencing implements [Pair].
func (r ReplayPair) FinishFencing() { r.ShowCapture("fenced-offline") }

// Rejoin implements [Pair].
func (r ReplayPair) Rejoin() { r.ShowCapture("rejoined") }

// StopPacemaker implements [Pair].
func (r ReplayPair) StopPacemaker() { r.ShowCapture("error-pacemaker-down.crm_mon") }
