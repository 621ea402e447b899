package exporter

import (
	"context"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Simulations may run for cpuBurst at full speed, and after that for one part of the time in cpuShare.
const (
	cpuBurst = 2 * time.Second
	cpuShare = 4
)

// cpuBudget is a token bucket that is charged afterwards. A rate.Limiter refuses a charge above its burst, as a long simulation is.
type cpuBudget struct {
	unlimited bool
	// paidAt is when the simulations so far will have been paid for.
	paidAt time.Time
}

func (b *cpuBudget) charge(began time.Time) {
	if full := began.Add(-cpuShare * cpuBurst); b.paidAt.Before(full) {
		b.paidAt = full
	}
	b.paidAt = b.paidAt.Add(cpuShare * time.Since(began))
}

// pacedScheduler rests between the simulations of one forecast, and gives up a long one that the cluster has overtaken.
type pacedScheduler struct {
	f      *forecaster
	budget *cpuBudget
	of     *pacemaker.CIB
}

func (p pacedScheduler) Step(ctx context.Context, cib *pacemaker.CIB, failed *pacemaker.Node) (pacemaker.Transition, error) {
	if rest := time.Until(p.budget.paidAt); rest > 0 && !p.budget.unlimited {
		sleep(ctx, rest)
		if p.overtaken(ctx) {
			return pacemaker.Transition{}, errStale
		}
	}
	p.f.simulations.Add(1)
	defer p.budget.charge(time.Now())
	return p.f.scheduler.Step(ctx, cib, failed)
}

func (p pacedScheduler) overtaken(ctx context.Context) bool {
	p.f.mu.Lock()
	outdated := p.f.lastRead.outdated
	p.f.mu.Unlock()
	if !outdated {
		return false
	}
	current, _, err := p.f.readCIB(ctx)
	return err != nil || current.Digest != p.of.Digest
}
