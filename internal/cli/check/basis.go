package check

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Basis is what a report rests on, for questions about one event. Each pointer is nil where the input lacks that part.
type Basis struct {
	Pacemaker *Pacemaker
	Votes     *corosync.State
	// Workloads is read only with [Options.SkipFailovers].
	Workloads *collectors.Workloads

	ShowsPacemaker, ShowsKubernetes bool
	// EtcdOnPacemaker means that the cluster has both, whichever the input shows.
	EtcdOnPacemaker bool
	// These name Kubernetes nodes: those of the control plane, those without which the API stops, and those that Pacemaker would taint.
	ControlPlane, StopsAPI, Tainted []string
	// Notes say how the input was read.
	Notes []string

	in      *input
	targets []target
	gaps    []gap
}

// Basis returns what the report rests on.
func (r *Report) Basis() *Basis { return &r.basis }

// Strict reports whether a risk counts.
func (b *Basis) Strict() bool { return b.in.Strict }

// Lacks says why any of that evidence is missing. Each cause follows a colon, and has no full stop.
func (b *Basis) Lacks(evidence ...verdict.EvidenceName) (causes []string) {
	for _, g := range b.gaps {
		if slices.Contains(evidence, g.evidence) && !slices.Contains(causes, g.why) {
			causes = append(causes, g.why)
		}
	}
	return causes
}

// CannotUse is Lacks for evidence that was given, and found damaged or outdated.
func (b *Basis) CannotUse(evidence verdict.EvidenceName) (causes []string) {
	for _, g := range b.in.gaps {
		if g.evidence == evidence && g.unusable {
			causes = append(causes, g.why)
		}
	}
	return causes
}

// KubernetesNodes is in no order, and may name a node twice.
func (b *Basis) KubernetesNodes() []string {
	names := slices.Clone(b.ControlPlane)
	for _, o := range b.in.objects {
		if node, isNode := o.Object.(*corev1.Node); isNode {
			names = append(names, node.Name)
		}
	}
	if b.Workloads != nil {
		for _, node := range b.Workloads.Objects.Nodes {
			names = append(names, node.Name)
		}
	}
	return names
}

func (in *input) observe(name collectors.Name, s snapshot.Snapshot) {
	if name == collectors.WorkloadsName && in.SkipFailovers {
		in.report.basis.Workloads, _ = collectors.ReadWorkloads(s) // the collector has just done so
	}
}

// adoptVotes takes the first saved votes. They may be of a moment with more members, so those that Pacemaker shows down are left out.
func (in *input) adoptVotes(votes *corosync.State) {
	b := &in.report.basis
	if b.Votes != nil || votes == nil || len(votes.Members) == 0 || b.Pacemaker == nil {
		return
	}
	b.Votes = new(*votes)
	b.Votes.Members = slices.DeleteFunc(slices.Clone(votes.Members), func(m corosync.Member) bool {
		node, known := b.Pacemaker.Voter(m.Name, uint32(m.ID))
		return known && !node.Up()
	})
}
