package exporter

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Layers configures the sources under Pacemaker. They take its route and its limits.
type Layers struct {
	Corosync, SBD                 Mode
	CorosyncInterval, SBDInterval time.Duration
	SBDSettingsFile               string
}

// The default intervals.
const (
	CorosyncInterval = 15 * time.Second
	SBDInterval      = 30 * time.Second
)

// refusedRetry keeps a refusing sudo from filling the security log.
const refusedRetry = 10 * time.Minute

func (p Pacemaker) layerSources(auditor *auditor, log *slog.Logger) (sources []*Source, observers []func(pacemaker.Cluster)) {
	route, limits := p.Reader.Route(), p.Reader.Limits
	if p.Corosync != Off {
		reader := &corosync.Reader{Route: route, Limits: limits}
		s := &Source{name: collectors.CorosyncName, log: log, refresh: func(ctx context.Context) (metric.Metrics, error) {
			state, err := reader.Read(ctx)
			if err != nil {
				return nil, err
			}
			auditor.observeCorosync(state)
			return collectors.Corosync(state), nil
		}}
		sources = append(sources, p.startLayer(s, p.Corosync, cmp.Or(p.CorosyncInterval, CorosyncInterval), corosync.Commands*limits.Longest()))
		observers = append(observers, onMembershipChange(s.notify))
	}
	if p.SBD != Off {
		reader := &sbd.Reader{Route: route, Limits: limits, Root: p.Root, SettingsFile: p.SBDSettingsFile}
		s := &Source{name: collectors.SBDName, log: log, refresh: func(ctx context.Context) (metric.Metrics, error) {
			state, err := reader.Read(ctx)
			if err != nil {
				return nil, err
			}
			auditor.observeSBD(state)
			return collectors.SBD(state), nil
		}}
		sources = append(sources, p.startLayer(s, p.SBD, cmp.Or(p.SBDInterval, SBDInterval), reader.Longest()))
	}
	return sources, observers
}

// startLayer takes a layer for absent where there is nothing to read, and never has been. A refusal is a failure.
func (p Pacemaker) startLayer(s *Source, mode Mode, interval, longest time.Duration) *Source {
	s.maxAge = interval + longest
	s.absent = func(why failure.Reason, before *outcome) bool {
		return before.lastSuccess.IsZero() && (why == failure.NotInstalled || why == failure.NotRunning)
	}
	s.pace = func(last *outcome) (wait, rest time.Duration) {
		if mode == Auto && last.lastSuccess.IsZero() && failure.ReasonOf(last.err) == failure.NoPermission && p.Reader.Route().ChangesUser() {
			return every(refusedRetry)(last)
		}
		return every(interval)(last)
	}
	return s.start(mode)
}

func onMembershipChange(changed func()) func(pacemaker.Cluster) {
	var last []bool
	return func(c pacemaker.Cluster) {
		var up []bool
		for _, n := range c.Members() {
			up = append(up, n.Up())
		}
		if last != nil && !slices.Equal(up, last) {
			changed()
		}
		last = up
	}
}
