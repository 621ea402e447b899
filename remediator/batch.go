package remediator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/internal/ledger"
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

// batch is requests that share their reads and their writes to the ledger.
type batch struct {
	*engine
	// starting ends at lastStart, or with the process.
	starting context.Context
	// maxRecords falls when the ledger has no room for them all at once.
	maxRecords int
	// failed collects what run returns.
	failed map[*request]error
}

// run takes requests to their end, and returns an error for each that a retry could help. One that fails does not
// hold up the rest. Nothing but the deadline cuts a change off between its reservation and its confirmation.
func (e *engine) run(ctx context.Context, began time.Time, requests []*request) (left []error) {
	if len(requests) == 0 {
		return nil
	}
	ctx, cancel := context.WithDeadline(context.WithoutCancel(ctx), began.Add(deadline))
	defer cancel()
	starting, stop := context.WithDeadline(e.life, began.Add(lastStart))
	defer stop()
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-starting.Done():
	}
	b, open := &batch{e, starting, len(requests), map[*request]error{}}, requests
	for len(open) > 0 && starting.Err() == nil {
		open = b.round(ctx, open)
	}
	for _, r := range open {
		b.failed[r] = errOutOfTime
	}
	for _, r := range requests {
		if err := b.failed[r]; err != nil {
			left = append(left, err)
		}
	}
	return left
}

// round takes one step for each request, from fresh reads, and returns those that have another to take.
func (b *batch) round(ctx context.Context, requests []*request) []*request {
	v := b.look(ctx)
	steps, records, postponed := b.decideAll(v, requests)
	// One write reserves them all. Its precondition covers the pause and the budgets too.
	if records > 0 {
		if err := v.save(); err != nil {
			return append(b.unreserved(steps, records, err), postponed...)
		}
	}
	known, again := b.reportAll(steps, b.applyAll(ctx, steps))
	if err := b.confirm(ctx, v, known); err != nil {
		for _, s := range known {
			b.fail(s, err)
		}
		again = slices.DeleteFunc(again, func(r *request) bool { return b.failed[r] != nil })
	}
	return append(again, postponed...)
}

// decideAll puts each step's record in the view's ledger, so that the next is decided on the ledger as that leaves it.
func (b *batch) decideAll(v *view, requests []*request) (steps []step, records int, postponed []*request) {
	// A target gets one write in a round, and its other requests see the result in the next.
	type target struct {
		action *action
		key    string
	}
	busy := map[target]bool{}
	for i, r := range requests {
		if busy[target{r.action, r.Key}] || records == b.maxRecords || i > 0 && b.starting.Err() != nil {
			postponed = append(postponed, r)
			continue
		}
		s, err := decide(v, r)
		if err != nil {
			b.fail(s, err)
			continue
		}
		if s.Record != nil {
			s.Record(v.ledger)
			records++
		}
		busy[target{r.action, r.Key}] = s.Record != nil || s.Change != nil
		steps = append(steps, s)
	}
	return steps, records, postponed
}

// unreserved drops a round whose write to the ledger failed. Its refusals go too: they may rest on its reservations.
func (b *batch) unreserved(steps []step, records int, err error) (again []*request) {
	tooMany := errors.Is(err, ledger.ErrFull) && records > 1
	if tooMany {
		b.maxRecords = records / 2
	}
	for _, s := range steps {
		if tooMany || s.Record == nil || s.mayRaceAgain(err) {
			again = append(again, s.request)
		} else {
			b.fail(s, err)
		}
	}
	return again
}

// applyAll makes the changes. It gives each step the outcome that its change came to, and returns each one's error.
func (b *batch) applyAll(ctx context.Context, steps []step) []error {
	var working sync.WaitGroup
	errs, slots, begun := make([]error, len(steps)), make(chan struct{}, parallel), 0
	for i := range steps {
		s := &steps[i]
		if s.Change == nil {
			continue
		}
		slots <- struct{}{}
		begun++
		// The first few are always tried, or a slow API server would never see any.
		if begun > parallel && b.starting.Err() != nil {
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
	return errs
}

// reportAll returns the steps that have a known result to confirm, and the requests that go on. A change that
// failed and was not rejected may yet land, so its reservation stands until someone has looked, after its lease.
func (b *batch) reportAll(steps []step, errs []error) (known []step, again []*request) {
	for i, s := range steps {
		var certain, goesOn bool
		switch err := errs[i]; {
		case err == nil:
			b.tell(s.request, s.Outcome)
			certain, goesOn = true, s.Continues()
		case errors.Is(err, errOutOfTime):
			certain, goesOn = true, true
		case s.mayRaceAgain(err):
			goesOn = true
		default:
			b.fail(s, err)
			s.Reason = failureOf(err)
			certain = s.Reason == rejected
		}
		if certain && s.Confirm != nil {
			known = append(known, s)
		}
		if goesOn {
			again = append(again, s.request)
		}
	}
	return known, again
}

// confirm records in one write what came of the changes. They cannot be decided again, so a lost race repeats only the write.
func (b *batch) confirm(ctx context.Context, v *view, steps []step) error {
	if len(steps) == 0 {
		return nil
	}
	for try := 1; ; try++ {
		for _, s := range steps {
			s.Confirm(v.ledger, s.Reason)
		}
		if err := v.save(); !lostRace(err) || try == maxRaces {
			return err
		}
		v = b.look(ctx)
	}
}

func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// mayRaceAgain counts a failed write, and reports whether someone else only wrote first and the request should start again.
func (r *request) mayRaceAgain(err error) bool {
	r.races++
	return lostRace(err) && r.races < maxRaces
}

// fail ends a request with its first error.
func (b *batch) fail(s step, err error) {
	if b.failed[s.request] != nil {
		return
	}
	b.failed[s.request] = fmt.Errorf("%s: %w", s.Target.Name, err)
	o := failureOf(err).Because("%v", err).About(s.Object)
	if s.action.Name == noAction && s.Dry && apierrors.IsForbidden(err) {
		o = readOnly.Because("Every action is dry and the ledger may not be written, so there may be none to pause: %v", err)
	}
	b.tell(s.request, o)
}

// tell keeps a long wait from being reported at every look. Changes and failures are reported each time.
func (e *engine) tell(r *request, o plan.Outcome) {
	repeat := o.Reason == r.said && o.Result != plan.Acted && o.Result != plan.Completed && o.Result != plan.Failed
	if o.Message != "" && !repeat {
		r.said = o.Reason
		e.reporter.report(r.action.Name, r.Name, o)
	}
}
