package remediator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	// deadline bounds a batch, well within the ledger's lease. Alertmanager gives up after 10 s.
	deadline = 8 * time.Second
	// lastStart is when a batch stops taking up more, so that what is in hand can finish before the deadline.
	lastStart = deadline / 2
	// maxRaces is how often a request starts again after losing a write precondition.
	maxRaces = 8
	// parallel is how many changes of a batch are made at once.
	parallel = 8
)

var errOutOfTime = errors.New("out of time")

func now() time.Time { return time.Now().UTC() }

// engine does all reading, guarding and writing, for the webhook and for the queue. This file is the chain that
// docs/safety.md describes, in its order: ours, firing, pause, plan, budget, reserve, apply, confirm.
type engine struct {
	opts     Options
	client   *kube.Client
	watches  *watches
	reporter *reporter
	actions  []*action
	// life ends when the process is asked to stop.
	life context.Context
	// turn lets one batch run at a time.
	turn chan struct{}
}

// request is one target's way through the chain.
type request struct {
	plan.Request
	action *action
	races  int
	// said is the last reason reported, and err what kept the request from its end, if a retry could help.
	said plan.Reason
	err  error
}

// step is a request's decision in one round.
type step struct {
	*request
	plan.Decision
}

// admit turns an alert into requests, if it is ours and firing.
func (e *engine) admit(a *alert) (requests []*request) {
	ours, taken := e.opts.ClusterName == "" || a.Labels["cluster"] == e.opts.ClusterName, a.Name() == heartbeat
	if ours {
		e.reporter.received(a.Name())
	}
	for _, action := range e.actions {
		if !slices.ContainsFunc(action.Triggers, func(t config.Trigger) bool { return t.Takes(a.Labels) }) {
			continue
		}
		for _, target := range action.planner.Targets(a.Alert) {
			switch taken = true; {
			case !ours:
				e.reporter.log(action.Name, target.Name, otherCluster.Because("The alert is for cluster %q", a.Labels["cluster"]))
			case a.Status != firing:
				e.reporter.log(action.Name, target.Name, notFiring.Because("The alert is resolved"))
			default:
				requests = append(requests, &request{action: action, Request: plan.Request{Target: target, Alert: &a.Alert, Dry: action.dry}})
			}
		}
	}
	if !taken {
		e.reporter.log(noAction, a.Name(), noSuchAction.Because("No action takes this alert, or no rule's matchers do"))
	}
	return requests
}

// batch is requests that share their reads and their writes to the ledger.
type batch struct {
	*engine
	// starting ends at lastStart, or with the process.
	starting context.Context
	// maxRecords falls when the ledger has no room for them all at once.
	maxRecords int
}

// run takes requests to their end, or leaves each with its error. One that fails does not hold up the rest.
// Nothing but the deadline cuts a change off between its reservation and its confirmation.
func (e *engine) run(ctx context.Context, requests []*request) {
	if len(requests) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deadline)
	defer cancel()
	starting, stop := context.WithTimeout(e.life, lastStart)
	defer stop()
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-starting.Done():
	}
	for b := (&batch{e, starting, len(requests)}); len(requests) > 0 && starting.Err() == nil; {
		requests = b.round(ctx, requests)
	}
	for _, r := range requests {
		r.err = errOutOfTime
	}
}

// round takes one step for each request, from fresh reads, and returns those that have another to take.
func (b *batch) round(ctx context.Context, requests []*request) (again []*request) {
	v := b.look(ctx)
	var steps []step
	// A target gets one write in a round, and its other requests see the result in the next.
	type target struct {
		action *action
		key    string
	}
	busy, records := map[target]bool{}, 0
	for i, r := range requests {
		if busy[target{r.action, r.Key}] || records == b.maxRecords || i > 0 && b.starting.Err() != nil {
			again = append(again, r)
			continue
		}
		d, err := b.decide(v, r)
		if err != nil {
			b.fail(step{request: r}, err)
			continue
		}
		if d.Record != nil {
			// The rest of the batch is decided on the ledger as this leaves it.
			d.Record(v.ledger)
			records++
		}
		steps, busy[target{r.action, r.Key}] = append(steps, step{r, d}), d.Record != nil || d.Change != nil
	}
	// One write reserves them all. Its precondition covers the pause and the budgets too.
	if records > 0 {
		if err := v.save(); err != nil {
			return append(b.unreserved(steps, records, err), again...)
		}
	}
	return append(b.carryOut(ctx, v, steps), again...)
}

// decide returns what the planner wants, if the guards allow it, and otherwise their refusal.
func (e *engine) decide(v *view, r *request) (plan.Decision, error) {
	v.err = nil
	isPaused := func() bool { return v.Ledger().Paused && guard.Pause.On() }
	pause := plan.Say(paused.Because("The ledger has the annotation %s", ledger.PausedAnnotation))
	// The queue goes on while paused, to lift cordons and record results.
	if r.Alert != nil && isPaused() || v.err != nil {
		return pause, v.err
	}
	d := r.action.planner.Plan(v, r.Request)
	if !d.Starts() {
		return d, v.err
	}
	if isPaused() || v.err != nil {
		return pause, v.err
	}
	budget := r.action.budgets[d.Account]
	drawn := v.ledger.Drawn(d.Account, budget, v.now, d.Replaces)
	_, free := d.Change.(plan.Acknowledge)
	switch {
	case !free && len(drawn) >= budget.Max && guard.Budget.On():
		return plan.Say(overBudget.Because("The budget of %s, %d in %s, is spent", d.Account, budget.Max, budget.Window).About(d.Object)), nil
	case (r.Dry || budget.Dry) && guard.DryRun.On():
		o := v.rehearse(d)
		return plan.Say(o), v.err
	case free:
		return d, nil
	}
	record := d.Record
	d.Record = func(l *ledger.Ledger) {
		l.Spent[d.Account] = append(drawn, v.now)
		if record != nil {
			record(l)
		}
	}
	return d, nil
}

// unreserved drops a round whose write to the ledger failed. Its refusals go too: they may rest on its reservations.
func (b *batch) unreserved(steps []step, records int, err error) (again []*request) {
	tooMany := errors.Is(err, ledger.ErrFull) && records > 1
	if tooMany {
		b.maxRecords = records / 2
	}
	for _, s := range steps {
		if tooMany || s.Record == nil || b.fail(s, err) {
			again = append(again, s.request)
		}
	}
	return again
}

// carryOut applies the changes, and confirms them all in one write.
func (b *batch) carryOut(ctx context.Context, v *view, steps []step) (again []*request) {
	var working sync.WaitGroup
	errs, slots, begun := make([]error, len(steps)), make(chan struct{}, parallel), 0
	for i := range steps {
		s := &steps[i]
		if s.Change == nil {
			continue
		}
		slots <- struct{}{}
		// The first few are always tried, or a slow API server would never see any.
		if begun++; begun > parallel && b.starting.Err() != nil {
			s.Outcome, errs[i] = plan.Outcome{}, errOutOfTime
			<-slots
			continue
		}
		working.Go(func() {
			s.Outcome, errs[i] = b.apply(ctx, s.Decision)
			<-slots
		})
	}
	working.Wait()

	var confirming []step
	for i, s := range steps {
		_, lifted := s.Change.(plan.Lift)
		switch err := errs[i]; {
		case errors.Is(err, errOutOfTime):
			again = append(again, s.request)
		case err == nil:
			if b.tell(s.request, s.Outcome); lifted || s.Record != nil && s.Change == nil {
				again = append(again, s.request)
			}
		default:
			if b.fail(s, err) {
				again = append(again, s.request)
			}
			if s.Reason = failureOf(err); s.Reason != rejected {
				// It may yet land. The reservation stands until someone has looked, after its lease.
				continue
			}
		}
		if s.Confirm != nil {
			confirming = append(confirming, s)
		}
	}
	b.confirm(ctx, v, confirming)
	return slices.DeleteFunc(again, func(r *request) bool { return r.err != nil })
}

// confirm records what came of the changes. They cannot be decided again, so a lost race repeats only the write.
func (b *batch) confirm(ctx context.Context, v *view, steps []step) {
	for try := 1; len(steps) > 0; try++ {
		for _, s := range steps {
			s.Confirm(v.ledger, s.Reason)
		}
		err := v.save()
		if lostRace(err) && try < maxRaces {
			v = b.look(ctx)
			continue
		}
		for _, s := range steps {
			if err != nil && s.err == nil {
				s.races = maxRaces
				b.fail(s, err)
			}
		}
		return
	}
}

func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// fail ends a request with an error, unless someone else only wrote first and it should start again.
func (e *engine) fail(s step, err error) (again bool) {
	if s.races++; lostRace(err) && s.races < maxRaces {
		return true
	}
	o := failureOf(err).Because("%v", err).About(s.Object)
	if s.action.Name == noAction && s.Dry && apierrors.IsForbidden(err) {
		o = readOnly.Because("Every action is dry and the ledger may not be written, so there may be none to pause: %v", err)
	}
	s.err = fmt.Errorf("%s: %w", s.Target.Name, err)
	e.tell(s.request, o)
	return false
}

// tell keeps a long wait from being reported at every look. Changes and failures are reported each time.
func (e *engine) tell(r *request, o plan.Outcome) {
	repeat := o.Reason == r.said && o.Result != plan.Acted && o.Result != plan.Completed && o.Result != plan.Failed
	if o.Message != "" && !repeat {
		r.said = o.Reason
		e.reporter.report(r.action.Name, r.Name, o)
	}
}
