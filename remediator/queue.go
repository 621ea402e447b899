package remediator

import (
	"context"
	"time"

	"k8s.io/client-go/util/workqueue"

	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	// tick notices what changes with time alone. A scan reads only the watches.
	tick = time.Second
	// Work that gets nowhere is tried again after a time that doubles from the one to the other.
	minBackoff, maxBackoff = 250 * time.Millisecond, time.Minute
	// maxBatch keeps an alert from waiting long behind the queue.
	maxBatch = 100
)

// item is a task. The zero item asks for a scan.
type item struct {
	action *action
	plan.Task
	// paused makes the same task a new item, which does not wait, when a pause begins or ends.
	paused bool
}

// queue carries on unfinished work. A task stays in it for as long as each scan finds it again.
type queue struct {
	items workqueue.TypedRateLimitingInterface[item]
	// due is what the last scan found, with the last reason reported of each.
	due   map[item]plan.Reason
	blind bool
}

func newQueue(ctx context.Context) *queue {
	q := &queue{items: workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[item](minBackoff, maxBackoff))}
	context.AfterFunc(ctx, q.items.ShutDown)
	return q
}

func (q *queue) scanSoon(within time.Duration) { q.items.AddAfter(item{}, within) }

func (q *queue) work(ctx context.Context, e *engine) {
	defer context.AfterFunc(ctx, q.items.ShutDown)()
	for q.scanSoon(0); ; {
		var items []item
		var requests []*request
		for first := true; first || len(items) < maxBatch && q.items.Len() > 0; first = false {
			it, _ := q.items.Get()
			if q.items.ShuttingDown() {
				return
			}
			// There is one worker, so nothing else can take the item meanwhile.
			q.items.Done(it)
			if it == (item{}) {
				q.scan(e)
			} else if said, due := q.due[it]; due {
				items = append(items, it)
				requests = append(requests, &request{action: it.action, Request: plan.Request{Target: it.Target, Dry: it.action.dry}, said: said})
			}
		}
		e.run(ctx, time.Now(), requests)
		for i, it := range items {
			r := requests[i]
			if _, due := q.due[it]; !due {
				continue
			}
			q.due[it] = r.said
			// What the pause holds up is not tried again until it ends.
			if !it.paused || r.said != paused {
				q.items.AddRateLimited(it)
			}
		}
	}
}

func (q *queue) scan(e *engine) {
	defer q.scanSoon(tick)
	seen, err := e.watches.snapshot()
	blind := err != nil && failure.ReasonOf(err) != failure.Starting
	if blind && !q.blind {
		e.reporter.logger.Error("Cannot see all unfinished work", "err", err)
	}
	due := map[item]plan.Reason{}
	for _, a := range e.actions {
		seen.Dry = a.dry
		for _, task := range a.planner.Unfinished(seen) {
			it := item{a, task, seen.Ledger != nil && seen.Ledger.Paused}
			said, known := q.due[it]
			due[it] = said
			if !known {
				q.items.Add(it)
			}
			delete(q.due, it)
		}
	}
	for finished := range q.due {
		q.items.Forget(finished)
	}
	q.due, q.blind = due, blind
}
