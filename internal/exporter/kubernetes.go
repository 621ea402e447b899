package exporter

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Kubernetes configures the sources that read the API server.
type Kubernetes struct {
	// Modes has Auto for a collector that it lacks.
	Modes   map[collectors.Name]Mode
	Cluster kube.Options
	// Connect is called at most once, and only if a source needs it.
	Connect func() (*kube.Client, error)
	// Observer, if set, sees each snapshot from which a collector has got facts, in that collector's goroutine.
	Observer func(collectors.Name, snapshot.Snapshot)
}

// Watches wake the sources. At this interval each only checks that they still work, and that no deadline has passed.
const kubernetesInterval = 5 * time.Second

// slowMaxAge leaves time for the largest cluster on a node with little CPU to spare.
const slowMaxAge = 3 * time.Minute

// Sources returns the sources that are not Off. Their watches last as long as ctx.
func (k Kubernetes) Sources(ctx context.Context, log *slog.Logger) []*Source {
	w := &watches{ctx: ctx, cluster: k.Cluster.Cluster, caches: map[*snapshot.Need]*kube.Cache[kube.Object]{}}
	var connectErr error
	for _, declared := range collectors.Kubernetes() {
		mode := k.Modes[declared.Name]
		if mode == Off || mode == Auto && !declared.Standalone && k.Modes[collectors.NodesName] == Off {
			continue
		}
		if w.client == nil && connectErr == nil {
			w.client, connectErr = k.Connect()
		}
		if mode == Auto && errors.Is(connectErr, kube.ErrNoCluster) {
			continue
		}
		if declared.Everywhere != nil && declared.Everywhere(w.cluster) {
			mode = On
		}
		if collect := declared.Collect; k.Observer != nil {
			declared.Collect = func(s snapshot.Snapshot) (metric.Metrics, error) {
				facts, err := collect(s)
				if err == nil {
					k.Observer(declared.Name, s)
				}
				return facts, err
			}
		}
		source := w.source(declared, mode, log)
		if connectErr != nil {
			source.refresh = func(context.Context) (metric.Metrics, error) {
				return nil, failure.Errorf(failure.Unreachable, "%w", connectErr)
			}
		}
	}
	return w.sources
}

// source adds a collector to those that the watches wake.
func (w *watches) source(declared collectors.Source, mode Mode, log *slog.Logger) *Source {
	reader := &kubernetesReader{Source: declared, watches: w, expected: mode == On, log: log}
	s := &Source{
		name: declared.Name, refresh: func(context.Context) (metric.Metrics, error) { return reader.read() },
		absent: notInCluster, asOf: reader.asOf, current: []func() metric.Metrics{reader.current}, pace: every(kubernetesInterval), maxAge: time.Minute, log: log,
	}
	if declared.Slow {
		s.maxAge = slowMaxAge
	}
	w.sources = append(w.sources, s.start(mode))
	return s
}

// notInCluster keeps a source silent until the cluster is known to have it, or refuses to say.
func notInCluster(why failure.Reason, before *outcome) bool {
	return why == failure.NotInstalled || before.silent && why != failure.NoPermission && why != failure.BadData && why != failure.TooLarge
}
