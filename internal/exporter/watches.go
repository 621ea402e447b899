package exporter

import (
	"context"
	"sync"
	"time"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

// watches holds what the sources share. Each cache starts when it is first asked for.
type watches struct {
	ctx     context.Context
	client  *kube.Client
	cluster snapshot.Cluster
	sources []*Source

	mu     sync.Mutex
	caches map[*snapshot.Need]*kube.Cache[kube.Object]

	versionMu    sync.Mutex
	version      string
	versionUntil time.Time
}

func (w *watches) cache(need *snapshot.Need) *kube.Cache[kube.Object] {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.caches[need] == nil {
		w.caches[need] = w.client.WatchNeed(w.ctx, need, w.cluster, w.changed)
	}
	return w.caches[need]
}

func (w *watches) changed() {
	for _, s := range w.sources {
		s.notify()
	}
}

// apiServerVersion is empty if it cannot be had. Nothing announces a change, so it holds only for a time.
func (w *watches) apiServerVersion(now time.Time) (version string, until time.Time) {
	const timeout, retry, keep = 5 * time.Second, 30 * time.Second, 10 * time.Minute
	w.versionMu.Lock()
	defer w.versionMu.Unlock()
	if !now.Before(w.versionUntil) {
		ctx, cancel := context.WithTimeout(w.ctx, timeout)
		defer cancel()
		version, err := w.client.Version(ctx)
		if w.version, w.versionUntil = version, now.Add(keep); err != nil {
			w.versionUntil = now.Add(retry)
		}
	}
	return w.version, w.versionUntil
}
