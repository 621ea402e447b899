package remediator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/ledger"
)

const (
	fieldManager = "outrigger-remediator"
	// maxRaces is how often a reconcile starts again after losing a write precondition.
	maxRaces = 8
)

// pass is one reconcile of one target.
type pass struct {
	*Remediator
	reads *reads
	// alerted is false when the loop calls. The loop carries work on; only an alert starts any.
	alerted bool
	acting  bool
	report  func(outcome)
}

// run reconciles a target, again from fresh reads if someone else wrote first.
func (r *Remediator) run(ctx context.Context, t target, p *pass) (err error) {
	defer func() {
		if err != nil {
			p.report(failureOf(err))
		}
	}()
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return fmt.Errorf("waiting for other work: %w", ctx.Err())
	}
	p.acting = r.opts.acts(t.action())
	for range maxRaces {
		p.reads.expire(r.now())
		if err = p.reconcileUnlessPaused(ctx, t); err == nil {
			return nil
		}
		if p.reads.spoiled = true; !lostRace(err) {
			break
		}
	}
	return err
}

func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

func (p *pass) reconcileUnlessPaused(ctx context.Context, t target) error {
	// The loop goes on while paused, to lift cordons and record results. It meets the pause in permit.
	if p.alerted {
		l, err := p.readLedger(ctx)
		if err != nil {
			return err
		}
		if l.Paused {
			p.reportPause()
			return nil
		}
	}
	return t.reconcile(ctx, p)
}

func (p *pass) reportPause() {
	p.report(paused.because("The ledger has the annotation %s", ledger.PausedAnnotation).about(p.reads.stored))
}

// permit reports whether the action may make the change that intent describes.
func (p *pass) permit(l *ledger.Ledger, intent outcome) bool {
	switch {
	case l.Paused:
		p.reportPause()
	case !p.acting:
		p.report(intent.asDryRun())
	default:
		return true
	}
	return false
}

// reservation asks for the right to make one change.
type reservation struct {
	intent  outcome
	account string
	budget  Budget
	// replaces is the time of an earlier reservation for the same change, which came to nothing.
	replaces time.Time
	// record notes the change in the ledger.
	record func(now time.Time)
}

// reserve is the end of the chain of guards. The write's precondition covers the pause and the budget too.
func (p *pass) reserve(ctx context.Context, l *ledger.Ledger, r reservation) (granted bool, err error) {
	now := p.now()
	// A change lands up to a lease after its reservation, so it counts for that much longer.
	spent := slices.DeleteFunc(refund(l.Spent[r.account], r.replaces), func(at time.Time) bool {
		return now.Sub(at) >= r.budget.Window.Duration+lease
	})
	if !l.Paused && len(spent) >= r.budget.Max {
		p.report(overBudget.because("The budget of %s, %d in %s, is spent", r.account, r.budget.Max, r.budget.Window).about(r.intent.object))
		return false, nil
	}
	if !p.permit(l, r.intent) {
		return false, nil
	}
	l.Spent[r.account] = append(spent, now)
	r.record(now)
	err = p.save(ctx)
	return err == nil, err
}

func refund(spent []time.Time, at time.Time) []time.Time {
	spent = slices.Clone(spent)
	if i := slices.IndexFunc(spent, at.Equal); i >= 0 {
		return slices.Delete(spent, i, i+1)
	}
	return spent
}

func leaseOver(reservedAt, now time.Time) bool { return now.Sub(reservedAt) >= lease }

var errLedger = errors.New("the ledger is unusable")

// save writes the ledger that readLedger returned, unless it has changed since. In a dry run it writes nothing.
func (p *pass) save(ctx context.Context) error {
	// Whatever was read before this write is no basis for the next target.
	p.reads.spoiled = true
	if !p.acting {
		return nil
	}
	cm := p.reads.stored.DeepCopy()
	if cm == nil {
		cm = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: ledger.Name, Labels: ownLabels()}}
	}
	err := p.reads.decoded.Encode(cm)
	if err != nil {
		return fmt.Errorf("%w: %w", errLedger, err)
	}
	if configMaps := p.client.ConfigMaps(p.opts.Cluster.Namespace); cm.ResourceVersion == "" {
		cm, err = configMaps.Create(ctx, cm, metav1.CreateOptions{FieldManager: fieldManager})
	} else {
		cm, err = configMaps.Update(ctx, cm, metav1.UpdateOptions{FieldManager: fieldManager})
	}
	if err != nil {
		return fmt.Errorf("writing the ledger: %w", err)
	}
	p.reads.stored = cm
	return nil
}

// confirm records a change that has been made. It cannot be decided again, so a lost race repeats only the write.
func (p *pass) confirm(ctx context.Context, record func(*ledger.Ledger)) (err error) {
	for range maxRaces {
		var l *ledger.Ledger
		if l, err = p.readLedger(ctx); err != nil {
			return err
		}
		record(l)
		if err = p.save(ctx); !lostRace(err) {
			break
		}
		p.reads.decoded = nil
	}
	return err
}

func ownLabels() map[string]string {
	return map[string]string{"app.kubernetes.io/managed-by": fieldManager}
}
