package kube

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// A watch that hangs, or that has outlived its rights, looks just like a quiet one.
// Asking the server to end each watch early is what tells them apart.
const (
	watchTimeout = 20 * time.Second
	// A streaming list must deliver every object before it ends.
	streamTimeout = 35 * time.Second
	watchGrace    = 10 * time.Second
	listTimeout   = 20 * time.Second
	retryPause    = 3 * time.Second
	// A working watch confirms the cache more often than this, by an event or by ending on time.
	trustFor = streamTimeout + watchGrace
)

// ErrAbsent means that the cluster does not have the resource.
var ErrAbsent = errors.New("the cluster does not serve this resource")

// Cache is an informer that knows when it can no longer be believed.
type Cache[T Object] struct {
	resource Resource[T]
	query    Query[T]
	lacks    func(context.Context, error) bool
	changed  func()
	objects  cache.Store

	mu sync.Mutex
	// err lasts until the next complete list.
	err       error
	confirmed time.Time
	changes   uint64
}

// Version is equal for as long as List gives the same answer, resource versions aside.
type Version struct {
	changes uint64
	failure string
}

// Watch keeps a cache current until ctx ends, calling changed whenever List would answer differently.
func Watch[T Object](ctx context.Context, r Resource[T], q Query[T], changed func()) *Cache[T] {
	example := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
	return startCache(ctx, example, r, q, changed, func(context.Context, error) bool { return false })
}

// WatchNeed is Watch for what a collector needs. A custom resource may be missing, and may appear later.
func (c *Client) WatchNeed(ctx context.Context, need *snapshot.Need, cluster snapshot.Cluster, changed func()) *Cache[Object] {
	selection := need.In(cluster)
	q := Query[Object]{Labels: selection.Labels, Trim: need.Trim}
	if selection.Name != "" {
		q.Fields = Named(selection.Name)
	}
	return startCache(ctx, need.New(), c.Needed(need, selection.Namespace), q, changed,
		func(ctx context.Context, err error) bool { return need.Custom && c.Lacks(ctx, need.Resource, err) })
}

func startCache[T Object](ctx context.Context, example T, r Resource[T], q Query[T], changed func(), lacks func(context.Context, error) bool) *Cache[T] {
	c := &Cache[T]{resource: r, query: q, lacks: lacks, changed: changed, confirmed: time.Now(), err: failure.Errorf(failure.Starting, "not read yet")}
	c.objects = cache.NewStore(cache.MetaNamespaceKeyFunc)
	// Failures reach the user through List, once, instead of through client-go's log on every retry.
	go c.run(klog.NewContext(ctx, logr.Discard()), example)
	return c
}

func (c *Cache[T]) state() (changes uint64, err error) {
	c.mu.Lock()
	changes, err = c.changes, c.err
	silence := time.Since(c.confirmed)
	c.mu.Unlock()
	if silence >= trustFor && (err == nil || failure.ReasonOf(err) == failure.Starting) {
		err = failure.Errorf(failure.Timeout, "the watch on the API server has not worked for %s", silence.Round(time.Second))
	}
	return changes, err
}

// Version is far cheaper than List.
func (c *Cache[T]) Version() Version {
	changes, err := c.state()
	if err != nil {
		return Version{changes, err.Error()}
	}
	return Version{changes: changes}
}

// Confirmed is when the API server last showed that List's answer was current.
func (c *Cache[T]) Confirmed() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.confirmed
}

// List returns the objects, which callers must not change, or the reason why they cannot be trusted.
func (c *Cache[T]) List() ([]T, error) {
	if _, err := c.state(); err != nil {
		return nil, err
	}
	stored := c.objects.List()
	objects := make([]T, len(stored))
	for i, o := range stored {
		objects[i] = o.(T)
	}
	return objects, nil
}

func (c *Cache[T]) update(change func()) {
	c.mu.Lock()
	change()
	c.mu.Unlock()
	c.changed()
}

func (c *Cache[T]) run(ctx context.Context, example T) {
	source := &cache.ListWatch{ListWithContextFunc: c.list, WatchFuncWithContext: c.watch}
	for absent := false; ctx.Err() == nil; {
		started := time.Now()
		var err error
		if absent {
			err = c.probe(ctx)
		}
		if err == nil {
			err = cache.NewReflector(source, example, store[T]{c}, 0).ListAndWatchWithContext(ctx)
		}
		if reopen, ok := errors.AsType[relist](err); ok {
			err = reopen.cause
		}
		if absent = err != nil && c.lacks(ctx, err); absent {
			c.update(func() { c.err, c.confirmed = ErrAbsent, started })
		} else if err != nil {
			c.update(func() { c.err, c.confirmed = Explain(err), started })
		}
		select {
		case <-ctx.Done():
		case <-time.After(retryPause - time.Since(started)):
		}
	}
}

// probe finds out, for the price of opening a watch, whether a missing resource has appeared.
func (c *Cache[T]) probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	w, err := c.resource.Watch(ctx, metav1.ListOptions{LabelSelector: c.query.Labels, FieldSelector: c.query.Fields})
	if err == nil {
		w.Stop()
	}
	return err
}

func (c *Cache[T]) list(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return c.query.page(ctx, c.resource, opts.Continue)
}

// relist hides an error's kind from the reflector, which would silently retry some kinds for ever.
type relist struct{ cause error }

func (r relist) Error() string { return r.cause.Error() }

func (c *Cache[T]) watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	timeout, streaming := watchTimeout, opts.SendInitialEvents != nil
	if streaming {
		timeout = streamTimeout
	}
	opts.LabelSelector, opts.FieldSelector, opts.TimeoutSeconds = c.query.Labels, c.query.Fields, new(int64(timeout.Seconds()))
	ctx, cancel := context.WithCancel(ctx)
	overdue := time.AfterFunc(timeout+watchGrace, func() {
		cancel()
		c.changed()
	})
	opened := time.Now()
	end := func() {
		if overdue.Stop() && time.Since(opened) > timeout/2 {
			c.update(func() {
				// A stream that never completed its list has told us nothing.
				if !streaming || !c.confirmed.Before(opened) {
					c.confirmed = time.Now()
				}
			})
		}
		cancel()
	}
	w, err := c.resource.Watch(ctx, opts)
	if err != nil {
		overdue.Stop()
		cancel()
		return nil, relist{err}
	}
	return timedWatch{w, end}, nil
}

func (c *Cache[T]) watchWorks(changed bool) {
	c.update(func() {
		if c.confirmed = time.Now(); changed {
			c.changes++
		}
	})
}

// holds reports whether the object is stored already, but for its resource version. Most updates of a node are
// heartbeats, of which trimming leaves nothing.
func (c *Cache[T]) holds(object T) bool {
	stored, found, _ := c.objects.Get(object)
	if !found {
		return false
	}
	defer object.SetResourceVersion(object.GetResourceVersion())
	object.SetResourceVersion(stored.(T).GetResourceVersion())
	return reflect.DeepEqual(stored, any(object))
}

type timedWatch struct {
	watch.Interface
	end func()
}

func (w timedWatch) Stop() {
	w.Interface.Stop()
	w.end()
}

// store is the side of a Cache that the reflector writes to.
type store[T Object] struct{ c *Cache[T] }

func (s store[T]) Add(object any) error { return s.Update(object) }

func (s store[T]) Update(object any) error {
	if s.c.query.Trim != nil {
		s.c.query.Trim(object.(T))
	}
	defer s.c.watchWorks(!s.c.holds(object.(T)))
	return s.c.objects.Update(object)
}

func (s store[T]) Delete(object any) error {
	defer s.c.watchWorks(true)
	return s.c.objects.Delete(object)
}

func (s store[T]) Replace(objects []any, resourceVersion string) error {
	err := s.c.objects.Replace(objects, resourceVersion)
	s.c.update(func() { s.c.err, s.c.confirmed, s.c.changes = err, time.Now(), s.c.changes+1 })
	return err
}

func (store[T]) Resync() error { return nil }

// Transformer trims a streaming list as it arrives. A paged one is trimmed by its Query.
func (s store[T]) Transformer() cache.TransformFunc {
	return func(object any) (any, error) {
		if s.c.query.Trim != nil {
			s.c.query.Trim(object.(T))
		}
		return object, nil
	}
}

// Explain attaches a failure reason to an API error.
func Explain(err error) error {
	reason := failure.Unreachable
	switch {
	case apierrors.IsForbidden(err), apierrors.IsUnauthorized(err):
		reason = failure.NoPermission
	case errors.Is(err, context.DeadlineExceeded), apierrors.IsTimeout(err):
		reason = failure.Timeout
	}
	return failure.Errorf(reason, "%w", err)
}
