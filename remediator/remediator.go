// Package remediator acts on Alertmanager's notifications. An alert is only a hint: each action reads
// the live objects again, reserves in the ledger, acts, and confirms.
// The flags and the config file are the interface; this Go API is not meant for import.
package remediator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/flags"
	"github.com/outrigger/outrigger/internal/kube"
)

// Action names a kind of repair.
type Action string

// The actions.
const (
	cordonAction Action = "cordon"
	evictAction  Action = "evict-duplicate"
	setupAction  Action = "two-node-setup"
	jobAction    Action = "job"
	// noAction labels what belongs to none of them.
	noAction Action = "none"
)

// Actions lists what --act accepts.
func Actions() []string {
	return []string{string(cordonAction), string(evictAction), string(setupAction), string(jobAction)}
}

const (
	// deadline bounds a notification, and each piece of the loop's work. Alertmanager gives up after 10 s.
	deadline = 8 * time.Second
	// lease is how long a reservation belongs to whoever made it. By its end, that process has passed its deadline.
	lease = 15 * time.Second
)

// Options is what the command line decides.
type Options struct {
	Cluster     flags.Cluster
	ClusterName string
	TokenFile   string
	// Act names the actions that may change things. The others run dry.
	Act    []string
	Config Config
}

// Remediator serves the webhook and carries on unfinished work.
type Remediator struct {
	opts     Options
	client   *kube.Client
	reporter *reporter
	now      func() time.Time

	// turn lets one reconcile run at a time, and requests admits only so many to wait for it.
	turn, requests chan struct{}
	wake           chan struct{}

	nodes  *kube.Cache[*corev1.Node]
	ledger *kube.Cache[*corev1.ConfigMap]
	// These are nil unless an action that needs them may act.
	routers *kube.Cache[*corev1.Pod]
	jobs    *kube.Cache[*batchv1.Job]
}

// Check reports what must stop start-up.
func (o Options) Check() error {
	if o.TokenFile == "" {
		return errors.New("--webhook.token-file is required: the webhook takes no request without a token")
	}
	if _, err := readToken(o.TokenFile); err != nil {
		return fmt.Errorf("--webhook.token-file: %w", err)
	}
	if o.acts(jobAction) && len(o.Config.Jobs) == 0 {
		return errors.New("--act=job needs an entry under jobs in --config")
	}
	if o.acts(setupAction) && o.Config.TwoNodeSetup == nil {
		return errors.New("--act=two-node-setup needs twoNodeSetup in --config")
	}
	return nil
}

func (o Options) acts(a Action) bool { return slices.Contains(o.Act, string(a)) }

// New starts the watches, which last as long as ctx.
func New(ctx context.Context, client *kube.Client, opts Options, registry prometheus.Registerer, log *slog.Logger) *Remediator {
	r := &Remediator{
		opts: opts, client: client, now: func() time.Time { return time.Now().UTC() },
		turn: make(chan struct{}, 1), requests: make(chan struct{}, maxRequests), wake: make(chan struct{}, 1),
		reporter: newReporter(client, registry, log),
	}
	r.watch(ctx)
	registry.MustRegister(stateCollector{r})
	return r
}

// A target is one thing that an action looks after.
type target interface {
	fmt.Stringer
	action() Action
	// reconcile takes the next step, if there is one. It may be called at any time and any number of times.
	reconcile(context.Context, *pass) error
}

// targetsOf returns what an alert asks for.
func (r *Remediator) targetsOf(a *alert) []target {
	var targets []target
	switch a.name() {
	case "OutriggerSingleNodeRebootPending":
		targets = append(targets, cordonTarget{node: a.label("node")})
	case "OutriggerRouterPodsColocated":
		targets = append(targets, evictTarget{controller: a.label("ingresscontroller"), node: a.label("node")})
	case "OutriggerTwoNodeSetupNeeded":
		targets = append(targets, setupTarget{})
	}
	for i := range r.opts.Config.Jobs {
		if rule := &r.opts.Config.Jobs[i]; rule.Alert == a.name() {
			targets = append(targets, jobTarget{key: rule.keyOf(a), rule: rule, alert: a})
		}
	}
	return targets
}

// handle is the start of the chain of guards: ours, firing, not paused. It fails if a retry could help.
func (r *Remediator) handle(ctx context.Context, a *alert, seen *reads) error {
	targets := r.targetsOf(a)
	if len(targets) == 0 {
		r.reporter.report(noAction, a.name(), noSuchAction.because("No action takes this alert"))
	}
	var errs []error
	for _, t := range targets {
		report := func(o outcome) { r.reporter.report(t.action(), t.String(), o) }
		switch {
		case r.opts.ClusterName != "" && a.label("cluster") != r.opts.ClusterName:
			report(otherCluster.because("The alert is for cluster %q", a.label("cluster")))
		case a.Status != firing:
			report(notFiring.because("The alert is resolved"))
		default:
			errs = append(errs, r.run(ctx, t, &pass{Remediator: r, reads: seen, alerted: true, report: report}))
		}
	}
	return errors.Join(errs...)
}
