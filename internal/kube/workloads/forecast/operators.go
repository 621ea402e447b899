package forecast

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
)

// beginMigrations ties each machine that must leave to the CPU that it has.
func (s *scenario) beginMigrations(residents []*pod) {
	for _, p := range residents {
		if p.migratesLive() {
			p.Demands = p.migrationDemands()
			s.cleanup = append(s.cleanup, func() { p.Demands = nil })
		}
	}
}

// mayHandOver tells a database's primary, which has a budget to itself, and standbys.
func (p *pod) mayHandOver() bool {
	return p.switchesOver && len(p.budgets) == 1 && len(p.budgets[0].pods) == 1 && len(p.workload.pods) > 1
}

// handsOver reports whether the operator would now promote a standby, which frees the primary from its budget.
func (s *scenario) handsOver(primary *pod) bool {
	return primary.mayHandOver() && !slices.ContainsFunc(primary.workload.pods, func(p *pod) bool {
		return p != primary && (!p.ready || p.node == s.node || p.node != nil && p.node.Spec.Unschedulable)
	})
}

func (p *pod) migratesLive() bool {
	return p.migrates && p.ready && strings.HasPrefix(p.vm.Spec.EvictionStrategy, "LiveMigrate") &&
		slices.Contains(p.vm.Status.Conditions, custom.Condition{Type: "LiveMigratable", Status: "True"})
}

// keptByKubeVirt is its answer to an eviction, where that and no budget decides.
func (p *pod) keptByKubeVirt() (_ Reason, decided bool) {
	switch {
	case !p.migrates || !p.ready:
		return Reason{}, false
	case p.migratesLive():
		return Reason{}, true
	case p.vm.Spec.EvictionStrategy == "LiveMigrate":
		return Reason{Cause: NotMigratable}, true
	case p.vm.Spec.EvictionStrategy == "External":
		return Reason{OperatorBudget, VMInstanceKind.String()}, true
	default:
		return Reason{}, false
	}
}

// migrationDemands are the CPU model and features that a machine took from its first node. After one migration, its pod's selector has them.
func (p *pod) migrationDemands() labels.Set {
	demands := labels.Set{}
	if model := p.vm.Spec.Domain.CPU.Model; model != "" && model != "host-model" {
		return nil
	}
	for key := range p.Spec.NodeSelector {
		if strings.HasPrefix(key, targetModelLabel) {
			return nil
		}
	}
	for key, value := range p.home.Labels {
		if model, is := strings.CutPrefix(key, hostModelLabel); is {
			demands[targetModelLabel+model] = value
		} else if feature, is := strings.CutPrefix(key, hostFeatureLabel); is {
			demands[cpuFeatureLabel+feature] = value
		}
	}
	return demands
}
