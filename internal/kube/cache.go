package kube

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	// most, if set, is how many objects it will hold. With more it fails.
	most    int
	objects cache.Store

	mu sync.Mutex
	// err lasts until the next complete list.
	err       error
	confirmed time.Time
	changes   uint64
}

// Version is equal for as long as List gives the same answer, resource versions aside.
type Version struct {
	changes uint64
	// Failure is empty while the cache can be trusted.
	Failure string
}

// Watch keeps a cache current until ctx ends, calling changed whenever List would answer differently.
func Watch[T Object](ctx context.Context, r Resource[T], q Query[T], changed func()) *Cache[T] {
	example := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
	return (&Cache[T]{resource: r, query: q, changed: changed, lacks: func(context.Context, error) bool { return false }}).start(ctx, example)
}

// WatchNeed is Watch for what a collector needs. A custom resource may be missing, and may appear later.
func (c *Client) WatchNeed(ctx context.Context, need *snapshot.Need, cluster snapshot.Cluster, changed func()) *Cache[Object] {
	selection := need.In(cluster)
	q := Query[Object]{Labels: selection.Labels, Trim: need.Trim}
	if selection.Name != "" {
		q.Fields = Named(selection.Name)
	}
	return (&Cache[Object]{
		resource: c.Needed(need, selection.Namespace), query: q, changed: changed, most: need.Most,
		lacks: func(ctx context.Context, err error) bool { return need.Custom && c.Lacks(ctx, need.Resource, err) },
	}).start(ctx, need.New())
}

func (c *Cache[T]) start(ctx context.Context, example T) *Cache[T] {
	c.confirmed, c.err = time.Now(), failure.Errorf(failure.Starting, "not read yet")
	c.objects = cache.NewStore(cache.MetaNamespaceKeyFunc)
	// Failures reach the user through List, once, instead of through client-go's log on every retry.
	go c.run(klog.NewContext(ctx, logr.Discard()), example)
	return c
}

// doubt is why the objects cannot be trusted. Its caller holds the lock.
func (c *Cache[T]) doubt() error {
	if silence := time.Since(c.confirmed); silence >= trustFor && (c.err == nil || failure.ReasonOf(c.err) == failure.Starting) {
		return failure.Errorf(failure.Timeout, "the watch on the API server has not worked for %s", silence.Round(time.Second))
	}
	return c.err
}

// Version is far cheaper than List.
func (c *Cache[T]) Version() Version {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.doubt(); err != nil {
		return Version{c.changes, err.Error()}
	}
	return Version{changes: c.changes}
}

// Confirmed is when the API server last showed that List's answer was current.
func (c *Cache[T]) Confirmed() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.confirmed
}

// List returns the objects, which callers must not change, or the reason why they cannot be trusted.
func (c *Cache[T]) List() ([]T, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.doubt(); err != nil {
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

// fail drops the objects, which nothing can list until they have been replaced.
func (c *Cache[T]) fail(err error, at time.Time) {
	c.update(func() { c.err, c.confirmed = err, at })
	_ = c.objects.Replace(nil, "") // with no object there is no key to get wrong
}

// arriving keeps a long first list from counting as a hung one.
func (c *Cache[T]) arriving() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if failure.ReasonOf(c.err) == failure.Starting {
		c.confirmed = time.Now()
	}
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
