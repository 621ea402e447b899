package forecast

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
)

// letOperatorsAct does what the known operators do about a cordon.
func (s *scenario) letOperatorsAct(residents []*pod) {
	for _, p := range residents {
		switch {
		case p.switchesOver && p.Labels[postgresRoleLabel] == "primary":
			s.switchOver(p)
		case p.migratesLive():
			p.Demands = p.migrationDemands()
			s.cleanup = append(s.cleanup, func() { p.Demands = nil })
		}
	}
}

// switchOver makes a standby on another node the primary. The two exchange their labels, and so their budgets.
func (s *scenario) switchOver(primary *pod) {
	i := slices.IndexFunc(primary.workload.pods, func(p *pod) bool { return p.ready && p.node != s.node && !p.node.Spec.Unschedulable })
	if i < 0 {
		return
	}
	standby := primary.workload.pods[i]
	exchange := func() {
		primary.count(-1)
		standby.count(-1)
		for _, b := range slices.Concat(primary.budgets, standby.budgets) {
			if slices.Contains(primary.budgets, b) != slices.Contains(standby.budgets, b) {
				at := max(slices.Index(b.pods, primary), slices.Index(b.pods, standby))
				b.pods[at] = map[*pod]*pod{primary: standby, standby: primary}[b.pods[at]]
			}
		}
		primary.budgets, standby.budgets = standby.budgets, primary.budgets
		primary.count(1)
		standby.count(1)
	}
	exchange()
	s.cleanup = append(s.cleanup, exchange)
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
