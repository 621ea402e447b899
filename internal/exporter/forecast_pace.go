package exporter

import (
	"context"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
)

// Simulations may run for cpuBurst at full speed, and after that for one part of the time in cpuShare.
const (
	cpuBurst = 2 * time.Second
	cpuShare = 4
)

// paced rests between the simulations of one forecast, and gives up a long one that the cluster has overtaken.
func (f *forecaster) paced(of *pacemaker.CIB) forecast.Step {
	return func(ctx context.Context, cib *pacemaker.CIB) (pacemaker.Plan, error) {
		if rest := time.Until(f.paidAt); rest > 0 && !f.unpaced {
			sleep(ctx, rest)
			if f.overtaken(ctx, of) {
				return pacemaker.Plan{}, errStale
			}
		}
		f.simulations.Add(1)
		defer f.charge(time.Now())
		return f.scheduler.Plan(ctx, cib)
	}
}

// charge keeps a token bucket that is charged afterwards. A rate.Limiter refuses a charge above its burst, as a long simulation is.
func (f *forecaster) charge(began time.Time) {
	if full := began.Add(-cpuShare * cpuBurst); f.paidAt.Before(full) {
		f.paidAt = full
	}
	f.paidAt = f.paidAt.Add(cpuShare * time.Since(began))
}

func (f *forecaster) overtaken(ctx context.Context, of *pacemaker.CIB) bool {
	if !f.readAgain.Load() {
		return false
	}
	current, _, err := f.readCIB(ctx)
	return err != nil || current.Digest != of.Digest
}
