// Package remediator acts on Alertmanager's notifications. An alert is only a hint: a planner decides from the live
// objects, and one engine guards, reserves, acts and confirms.
// The flags and the config file are the interface; this Go API is not meant for import.
package remediator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/remediator/actions"
)

// Options is what the command line decides.
type Options struct {
	Cluster     kube.Options
	ClusterName string
	TokenFile   string
	// Act names the actions that may change things. The others run dry.
	Act    []string
	Config actions.Config
	// WatchNode lets a single node's annotations start its cordon, without waiting for the alert.
	WatchNode bool
}

// Check reports what must stop start-up.
func (o Options) Check() error {
	if o.TokenFile == "" {
		return errors.New("--webhook.token-file is required: the webhook takes no request without a token")
	}
	if _, err := readToken(o.TokenFile); err != nil {
		return fmt.Errorf("--webhook.token-file: %w", err)
	}
	for _, a := range o.actions() {
		if !a.dry && a.Requires != "" && len(a.budgets) == 0 {
			return fmt.Errorf("--act=%s needs %s in --config", a.Name, a.Requires)
		}
	}
	return nil
}

// Remediator serves the webhook and carries on unfinished work.
type Remediator struct {
	engine  *engine
	queue   *queue
	webhook *webhook
}

// New starts the watches, which last as long as ctx.
func New(ctx context.Context, client *kube.Client, opts Options, registry prometheus.Registerer, log *slog.Logger) *Remediator {
	q := newQueue(ctx)
	w := startWatches(ctx, client, opts, q.scanSoon)
	e := &engine{opts: opts, client: client, watches: w, actions: withKeeper(opts, now()), life: ctx, turn: make(chan struct{}, 1)}
	e.reporter = newReporter(client, e.actions, w.ledgerObject, registry, log)
	registry.MustRegister(stateCollector{e})
	return &Remediator{engine: e, queue: q, webhook: newWebhook(e, registry)}
}

// Ready reports whether the webhook has its token and the cluster has been tried, with whatever result.
// While the cluster is down the webhook answers 503.
func (r *Remediator) Ready() bool {
	_, err := readToken(r.engine.opts.TokenFile)
	return err == nil && r.engine.watches.tried()
}

// StopTime is the longest that Run goes on after its context has ended. A pod's grace period must be longer.
const StopTime = deadline + flushTime

// Run carries on unfinished work until ctx ends. Then it waits for the work in hand, and posts the last Events.
func (r *Remediator) Run(ctx context.Context) {
	finished := make(chan struct{})
	flushing, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	var posting, draining sync.WaitGroup
	posting.Go(func() { r.engine.reporter.postEvents(flushing, finished) })
	// The queue's batch and the notifications are waited for side by side, so that both end within one deadline.
	draining.Go(func() {
		<-ctx.Done()
		r.webhook.drain()
	})
	r.queue.work(ctx, r.engine)
	draining.Wait()
	close(finished)
	defer time.AfterFunc(flushTime, giveUp).Stop()
	posting.Wait()
}
