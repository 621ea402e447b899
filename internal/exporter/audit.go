package exporter

import (
	"context"
	"log/slog"
	"maps"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// auditor keeps the risks current. It holds on to the last settings of Corosync and SBD, so that a failed reading mends no risk.
type auditor struct {
	accepted audit.Accepted
	// ask reads an agent's metadata. It is nil where the agents are out of reach.
	ask      func(context.Context, pacemaker.Agent) (audit.Metadata, error)
	observer func(audit.Input)
	log      *slog.Logger

	wake chan struct{}
	// asked belongs to the goroutine that asks.
	asked map[pacemaker.Agent]bool

	mu    sync.Mutex
	input audit.Input
	facts atomic.Pointer[metric.Metrics]
}

func (p Pacemaker) newAuditor(log *slog.Logger) *auditor {
	a := &auditor{accepted: p.Options.Accepted, observer: p.AuditObserver, log: log, wake: make(chan struct{}, 1), asked: map[pacemaker.Agent]bool{}}
	a.facts.Store(&metric.Metrics{})
	if p.Reader.Status.File == "" {
		a.ask = func(ctx context.Context, agent pacemaker.Agent) (audit.Metadata, error) {
			return audit.ReadMetadata(ctx, p.Reader.Route(), p.Reader.Limits, agent)
		}
	}
	return a
}

func (a *auditor) metrics() metric.Metrics { return *a.facts.Load() }

// update audits again if the input has changed, and returns it.
func (a *auditor) update(change func(*audit.Input)) audit.Input {
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.input
	if change(&a.input); !reflect.DeepEqual(before, a.input) {
		a.facts.Store(new(collectors.Risks(a.input, a.accepted)))
		if signal(a.wake); a.observer != nil {
			a.observer(a.input)
		}
	}
	return a.input
}

func (a *auditor) observe(c pacemaker.Cluster) {
	a.update(func(in *audit.Input) { in.Config = c.Config })
}

func (a *auditor) observeCorosync(s *corosync.State) {
	a.update(func(in *audit.Input) { in.Corosync = s.AsSetUp() })
}

func (a *auditor) observeSBD(s sbd.State) {
	a.update(func(in *audit.Input) { in.SBD = []sbd.State{s} })
}

func (a *auditor) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-a.wake:
			a.askAgents(ctx)
		}
	}
}

// askAgents asks each agent once. Some take a second to answer, so no refresh waits for this.
func (a *auditor) askAgents(ctx context.Context) {
	in := a.update(func(*audit.Input) {})
	if in.Config == nil || a.ask == nil {
		return
	}
	known := map[pacemaker.Agent]audit.Metadata{}
	maps.Copy(known, in.Agents)
	for _, r := range in.Config.Resources {
		if a.asked[r.Agent] {
			continue
		}
		a.asked[r.Agent] = true
		if metadata, err := a.ask(ctx, r.Agent); err == nil {
			known[r.Agent] = metadata
		} else {
			a.log.Debug("The audit goes without an agent's metadata", "agent", r.Agent, "err", err)
		}
	}
	if len(known) > len(in.Agents) {
		a.update(func(in *audit.Input) { in.Agents = known })
	}
}
