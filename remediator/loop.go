package remediator

import (
	"context"
	"slices"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

const (
	// tick notices what changes with time alone. It reads caches, and makes no request unless work is due.
	tick = time.Second
	// rest bounds the cost of a busy cluster's watches.
	rest = 100 * time.Millisecond
	// backoff is how long the loop leaves a target that it could not advance.
	backoff = 3 * time.Second
)

func (r *Remediator) watch(ctx context.Context) {
	changed := func() {
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
	namespace, routers := r.opts.Cluster.Namespace, r.opts.Cluster.Routers
	r.nodes = kube.Watch(ctx, r.client.Nodes, kube.Query[*corev1.Node]{Trim: trimUnlessCordoned}, changed)
	r.ledger = kube.Watch(ctx, r.client.ConfigMaps(namespace), kube.Query[*corev1.ConfigMap]{Fields: kube.Named(ledger.Name)}, changed)
	if r.opts.acts(evictAction) {
		r.routers = kube.Watch(ctx, r.client.Pods(routers.Namespace), kube.Query[*corev1.Pod]{Labels: routers.LabelSelector(), Trim: cluster.TrimPod}, changed)
	}
	if r.opts.acts(jobAction) || r.opts.acts(setupAction) {
		r.jobs = kube.Watch(ctx, r.client.Jobs(namespace), kube.Query[*batchv1.Job]{Labels: cluster.ActionLabel}, changed)
	}
}

// Ready reports whether the cluster has been tried, with whatever result. While it is down the webhook answers 503.
func (r *Remediator) Ready() bool {
	_, nodesErr := r.nodes.List()
	_, ledgerErr := r.ledger.List()
	return failure.ReasonOf(nodesErr) != failure.Starting && failure.ReasonOf(ledgerErr) != failure.Starting
}

func (r *Remediator) watchedLedger() (l *ledger.Ledger, exists bool, err error) {
	stored, err := r.ledger.List()
	if err != nil {
		return nil, false, err
	}
	l, err = ledger.Decode(append(stored, nil)[0])
	return l, len(stored) > 0, err
}

// unfinished picks targets from the watches. It only says where to look: reconcile reads again.
func (r *Remediator) unfinished() (targets []target, err error) {
	nodes, err := r.nodes.List()
	if err != nil {
		return nil, err
	}
	now := r.now()
	targets = r.cordonsToLift(nodes, now)
	l, exists, err := r.watchedLedger()
	if err != nil {
		return targets, err
	}
	if !exists && len(r.opts.Act) > 0 {
		targets = append(targets, ledgerTarget{})
	}
	targets = append(targets, r.unfinishedCordons(l, nodes)...)
	if r.routers != nil {
		var pods []*corev1.Pod
		if pods, err = r.routers.List(); err == nil {
			targets = append(targets, r.unfinishedEvictions(l, r.opts.Cluster.Routers.Controllers(pods), nodes, now)...)
		}
	}
	if r.jobs != nil {
		jobs, jobsErr := r.jobs.List()
		if jobsErr != nil {
			return targets, jobsErr
		}
		targets = slices.Concat(targets, r.unfinishedRuns(l, jobs, now), r.unfinishedSetup(l, nodes, jobs, now), r.recordedJobs(l, jobs))
	}
	return targets, err
}

// ledgerTarget creates the ledger, so that there is something to annotate before the first action.
type ledgerTarget struct{}

func (ledgerTarget) String() string { return ledger.Name }
func (ledgerTarget) action() Action { return noAction }

func (ledgerTarget) reconcile(ctx context.Context, p *pass) error {
	if _, err := p.readLedger(ctx); err != nil || p.reads.stored != nil {
		return err
	}
	p.acting = true
	return p.save(ctx)
}

// visit is what the loop remembers of a target for as long as it stays unfinished.
type visit struct {
	notBefore time.Time
	// said keeps a long wait from being reported at every look. Failures are counted each time.
	said []reason
}

type visitKey struct {
	action Action
	target string
}

// Run carries on unfinished work until ctx ends.
func (r *Remediator) Run(ctx context.Context) {
	var posting sync.WaitGroup
	posting.Go(func() { r.reporter.postEvents(ctx) })
	defer posting.Wait()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var visits map[visitKey]*visit
	for blind := false; ; time.Sleep(rest) {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-r.wake:
		}
		targets, err := r.unfinished()
		if failure.ReasonOf(err) == failure.Starting {
			err = nil
		}
		if err != nil && !blind {
			r.reporter.log.Error("Cannot see all unfinished work", "err", err)
		}
		blind, visits = err != nil, r.visitAll(ctx, targets, visits)
	}
}

func (r *Remediator) visitAll(ctx context.Context, targets []target, before map[visitKey]*visit) map[visitKey]*visit {
	visits := map[visitKey]*visit{}
	for _, t := range targets {
		key := visitKey{t.action(), t.String()}
		if visits[key] != nil || ctx.Err() != nil {
			continue
		}
		v := before[key]
		if v == nil {
			v = &visit{}
		}
		if visits[key] = v; r.now().Before(v.notBefore) {
			continue
		}
		var said []reason
		report := func(o outcome) {
			progress := o.result == acted || o.result == completed
			if progress || o.result == failed || !slices.Contains(v.said, o.reason) {
				r.reporter.report(t.action(), t.String(), o)
			}
			if said = append(said, o.reason); !progress && o.result != waiting {
				v.notBefore = r.now().Add(backoff)
			}
		}
		// Shutting down lets the work in hand finish, and run has reported any failure.
		work, cancel := context.WithTimeout(context.WithoutCancel(ctx), deadline)
		_ = r.run(work, t, &pass{Remediator: r, reads: &reads{}, report: report})
		cancel()
		v.said = said
	}
	return visits
}
