package exporter

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Kubernetes configures the sources that read the API server. The setup source runs with Nodes.
type Kubernetes struct {
	Nodes, Pools, Routers, Operators Mode
	Cluster                          kube.Options
	// Connect is called at most once, and only if a source needs it.
	Connect func() (*kube.Client, error)
}

// Watches wake the sources. At this interval each only checks that they still work, and that no deadline has passed.
const kubernetesInterval = 5 * time.Second

// Sources starts the watches, which last as long as ctx, and returns the sources that are not Off.
func (k Kubernetes) Sources(ctx context.Context, log *slog.Logger) []*Source {
	// Who switches the nodes collector off wants no others that later releases add.
	if k.Nodes == Off && k.Operators == Auto {
		k.Operators = Off
	}
	if k.Nodes == Off && k.Pools == Off && k.Routers == Off && k.Operators == Off {
		return nil
	}
	client, connectErr := k.Connect()
	w := &watches{ctx: ctx, client: client, cluster: k.Cluster}
	add := func(name collectors.Name, mode Mode, everywhere bool, read reader) {
		if mode == Off || mode == Auto && errors.Is(connectErr, kube.ErrNoCluster) {
			return
		}
		if everywhere {
			mode = On
		}
		if connectErr != nil {
			read = func(*reading) (metric.Metrics, error) {
				return nil, failure.Errorf(failure.Unreachable, "%w", connectErr)
			}
		}
		cached := &onChange{read: withDenials(name, log, read)}
		source := &Source{name: name, refresh: whereFound(mode, cached.refresh), asOf: cached.asOf, interval: kubernetesInterval, maxAge: time.Minute, log: log}
		w.sources = append(w.sources, source.start(mode))
	}
	add(collectors.NodesName, k.Nodes, true, w.readNodes)
	if k.Nodes != Off {
		add(collectors.SetupName, Auto, false, w.readSetup)
	}
	add(collectors.PoolsName, k.Pools, false, w.readPools)
	add(collectors.RoutersName, k.Routers, k.Cluster.Routers != workloads.OpenShiftRouters(), w.readRouters(k.Routers))
	add(collectors.OperatorsName, k.Operators, false, w.readOperators)
	w.prepare()
	return w.sources
}

// whereFound keeps an Auto source silent until the cluster is known to have it, or refuses to say.
func whereFound(mode Mode, read func() (metric.Metrics, error)) func(context.Context) (metric.Metrics, error) {
	found := false
	return func(context.Context) (metric.Metrics, error) {
		facts, err := read()
		switch reason := failure.ReasonOf(err); {
		case errors.Is(err, kube.ErrAbsent):
			found, err = false, failure.Errorf(failure.NotInstalled, "%w", err)
		case err == nil, reason == failure.NoPermission, reason == failure.BadData:
			found = true
		}
		if mode == Auto && !found {
			return nil, errors.Join(errSilent, err)
		}
		return facts, err
	}
}

// withDenials adds what the reader did without to its facts, and logs each refusal once.
func withDenials(name collectors.Name, log *slog.Logger, read reader) reader {
	var logged map[string]error
	return func(r *reading) (metric.Metrics, error) {
		facts, err := read(r)
		if err != nil {
			return nil, err
		}
		for resource, refusal := range r.denied {
			if logged[resource] == nil {
				log.Warn("Collector lacks a right, and works without it", "collector", name, "resource", resource, "err", refusal)
			}
		}
		logged = r.denied
		return append(facts, collectors.MissingPermissions(name, slices.Collect(maps.Keys(r.denied)))...), nil
	}
}
