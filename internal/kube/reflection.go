package kube

import (
	"context"
	"errors"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

const (
	retryPause = 3 * time.Second
	// Each refusal is a line in the audit log, and a right may stay missing for months.
	longestRefusedPause = 30 * time.Second
	recountPause        = time.Minute
)

// run fills the cache until ctx ends.
func (c *Cache[T]) run(ctx context.Context, example T) {
	// probe, if set, finds out cheaply whether the last failure still holds.
	var probe func(context.Context) error
	for pause := time.Duration(0); ctx.Err() == nil; {
		started, lastPause := time.Now(), pause
		var err error
		if probe != nil {
			err = probe(ctx)
		}
		if err == nil {
			err = c.reflect(ctx, example)
		}
		switch probe, pause = nil, retryPause; {
		case err == nil:
		case failure.ReasonOf(err) == failure.TooLarge:
			c.fail(err, started)
			probe, pause = c.recount, recountPause+time.Since(started)
		case c.lacks(ctx, err):
			c.fail(ErrAbsent, started)
			probe = c.appeared
		case apierrors.IsForbidden(err) && time.Since(started) < retryPause:
			pause = min(lastPause+retryPause, longestRefusedPause)
			fallthrough
		default:
			c.fail(Explain(err), started)
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause - time.Since(started)):
		}
	}
}

// appeared finds out, for the price of opening a watch, whether a missing resource has appeared.
func (c *Cache[T]) appeared(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	w, err := c.resource.Watch(ctx, metav1.ListOptions{LabelSelector: c.query.Labels, FieldSelector: c.query.Fields})
	if err == nil {
		w.Stop()
	}
	return err
}

// recount finds out, for the price of one page, whether there are still too many objects.
func (c *Cache[T]) recount(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	page, err := c.query.page(ctx, c.resource, "")
	if err != nil {
		return err
	}
	return c.admit(meta.LenList(page) + remaining(page))
}

// remaining is how many objects follow a page, or 0 if the API server does not say.
func remaining(page runtime.Object) int {
	if list, err := meta.ListAccessor(page); err == nil && list.GetRemainingItemCount() != nil {
		return int(*list.GetRemainingItemCount())
	}
	return 0
}

func (c *Cache[T]) admit(count int) error {
	if c.most > 0 && count > c.most {
		return failure.Errorf(failure.TooLarge, "the cluster has more than %d", c.most)
	}
	return nil
}

// reflection is one list and the watches that follow it: both the source and the store of a reflector.
type reflection[T Object] struct {
	*Cache[T]
	stop context.CancelCauseFunc
	// count is how many objects have been listed so far, and after that how many are stored.
	count int
}

func (c *Cache[T]) reflect(ctx context.Context, example T) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &reflection[T]{Cache: c, stop: stop}
	err := cache.NewReflector(&cache.ListWatch{ListWithContextFunc: r.list, WatchFuncWithContext: r.watch}, example, r, 0).ListAndWatchWithContext(ctx)
	if cause := context.Cause(ctx); failure.ReasonOf(cause) == failure.TooLarge {
		return cause
	}
	if reopen, ok := errors.AsType[relist](err); ok {
		return reopen.cause
	}
	return err
}

// overflows ends the reflection if there are too many objects. The reflector would only log a store's error.
func (r *reflection[T]) overflows(count int) bool {
	err := r.admit(count)
	if err != nil {
		r.stop(err)
	}
	return err != nil
}

func (r *reflection[T]) list(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	page, err := r.query.page(ctx, r.resource, opts.Continue)
	if err != nil {
		return nil, relist{err}
	}
	if r.arriving(); opts.Continue == "" {
		r.count = 0
	}
	if r.count += meta.LenList(page); r.overflows(r.count + remaining(page)) {
		return nil, context.Cause(ctx)
	}
	return page, nil
}

// relist hides an error's kind from the reflector, which would silently retry some kinds for ever.
// After a list has expired, it would also take the next page for the whole.
type relist struct{ cause error }

func (r relist) Error() string { return r.cause.Error() }

// errCutShort makes the reflector list by pages, where it would start the same stream again.
var errCutShort = errors.New("a streaming list ended before its last object")

func (r *reflection[T]) watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	timeout, streaming := watchTimeout, opts.SendInitialEvents != nil
	if streaming {
		if timeout = streamTimeout; r.count > 0 {
			return nil, errCutShort
		}
	}
	opts.LabelSelector, opts.FieldSelector, opts.TimeoutSeconds = r.query.Labels, r.query.Fields, new(int64(timeout.Seconds()))
	ctx, cancel := context.WithCancel(ctx)
	overdue := time.AfterFunc(timeout+watchGrace, func() {
		cancel()
		r.changed()
	})
	opened := time.Now()
	end := func() {
		if overdue.Stop() && time.Since(opened) > timeout/2 {
			r.update(func() {
				// A stream that never completed its list has told us nothing.
				if !streaming || r.err == nil && !r.confirmed.Before(opened) {
					r.confirmed = time.Now()
				}
			})
		}
		cancel()
	}
	w, err := r.resource.Watch(ctx, opts)
	if err != nil {
		overdue.Stop()
		cancel()
		return nil, relist{err}
	}
	return timedWatch{w, end}, nil
}

type timedWatch struct {
	watch.Interface
	end func()
}

func (w timedWatch) Stop() {
	w.Interface.Stop()
	w.end()
}

func (r *reflection[T]) trim(object any) T {
	if r.query.Trim != nil {
		r.query.Trim(object.(T))
	}
	return object.(T)
}

// Transformer trims a streaming list as it arrives. A paged one is trimmed by its Query.
func (r *reflection[T]) Transformer() cache.TransformFunc {
	return func(object any) (any, error) {
		r.arriving()
		r.count++
		r.overflows(r.count)
		return r.trim(object), nil
	}
}

func (r *reflection[T]) Add(object any) error { return r.Update(object) }

func (r *reflection[T]) Update(object any) error {
	if _, known, _ := r.objects.Get(object); !known {
		r.count++
	}
	if r.overflows(r.count) {
		return nil
	}
	defer r.watchWorks(!r.holds(r.trim(object)))
	return r.objects.Update(object)
}

func (r *reflection[T]) Delete(object any) error {
	if _, known, _ := r.objects.Get(object); known {
		r.count--
	}
	defer r.watchWorks(true)
	return r.objects.Delete(object)
}

func (r *reflection[T]) Replace(objects []any, resourceVersion string) error {
	// A stream may go on for a moment after it has been stopped.
	if r.overflows(r.count) {
		return nil
	}
	r.count = len(objects)
	same := r.count == len(r.objects.ListKeys()) && !slices.ContainsFunc(objects, func(o any) bool { return !r.holds(o.(T)) })
	err := r.objects.Replace(objects, resourceVersion)
	r.update(func() {
		if !same || r.err != nil {
			r.changes++
		}
		r.err, r.confirmed = err, time.Now()
	})
	return err
}

func (*reflection[T]) Resync() error { return nil }
