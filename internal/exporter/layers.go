package exporter

import (
	"cmp"
	"context"
	"errors"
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

func (p Pacemaker) layerSources(log *slog.Logger) (sources []*Source, observers []func(pacemaker.Cluster)) {
	route, limits := p.Reader.Route(), p.Reader.Limits
	if p.Corosync != Off {
		s := p.layerSource(collectors.CorosyncName, p.Corosync, cmp.Or(p.CorosyncInterval, CorosyncInterval), corosync.Commands*limits.Longest(), log,
			func(ctx context.Context) (metric.Metrics, error) {
				state, err := corosync.Read(ctx, route, limits)
				if err != nil {
					return nil, err
				}
				return collectors.Corosync(state), nil
			})
		sources, observers = append(sources, s), append(observers, onMembershipChange(s.notify))
	}
	if p.SBD != Off {
		reader := &sbd.Reader{Route: route, Limits: limits, Root: p.Root, SettingsFile: p.SBDSettingsFile}
		sources = append(sources, p.layerSource(collectors.SBDName, p.SBD, cmp.Or(p.SBDInterval, SBDInterval), reader.Longest(), log,
			func(ctx context.Context) (metric.Metrics, error) {
				state, err := reader.Read(ctx)
				return collectors.SBD(state), err
			}))
	}
	return sources, observers
}

// layerSource is silent in mode Auto where there is nothing to read, and never has been. A refusal is a failure.
func (p Pacemaker) layerSource(name collectors.Name, mode Mode, interval, longest time.Duration, log *slog.Logger, read func(context.Context) (metric.Metrics, error)) *Source {
	s := &Source{name: name, interval: interval, maxAge: interval + longest, log: log}
	s.refresh = func(ctx context.Context) (metric.Metrics, error) {
		facts, err := read(ctx)
		s.interval = interval
		switch reason := failure.ReasonOf(err); {
		case mode == Auto && (reason == failure.NotInstalled || reason == failure.NotRunning):
			return nil, errors.Join(errSilent, err)
		case mode == Auto && reason == failure.NoPermission && p.Reader.Route().ChangesUser():
			s.interval = refusedRetry
		case err == nil:
			mode = On
		}
		return facts, err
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
