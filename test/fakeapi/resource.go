// Package fakeapi is an in-memory kube.Resource for unit tests that run on testing/synctest's clock.
package fakeapi

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/outrigger/outrigger/internal/kube"
)

// The errors that an API server answers with.
var (
	ErrForbidden = apierrors.NewForbidden(schema.GroupResource{}, "", errors.New("no rights"))
	ErrNotFound  = apierrors.NewNotFound(schema.GroupResource{}, "")
	ErrRefused   = errors.New("connection refused")
)

// Resource serves Get, List, Watch, Create and Update. The zero value is empty and ready.
type Resource[T kube.Object] struct {
	kube.Resource[T]
	// Streams makes it serve streaming lists.
	Streams bool

	mu       sync.Mutex
	objects  map[string]T
	watchers []*watch.RaceFreeFakeWatcher
	err      error
	hung     bool
	lists    int
	version  int
}

// Fail makes each new request fail, or with nil work again. Open watches go on, as they do when rights are withdrawn.
func (r *Resource[T]) Fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = err
}

// Hang makes watches, open ones included, say nothing and never end.
func (r *Resource[T]) Hang(hung bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hung, r.watchers = hung, nil
}

// Expire ends the open watches as a compaction does, so that their clients list again.
func (r *Resource[T]) Expire() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, w := range r.watchers {
		w.Error(&apierrors.NewResourceExpired("too old").ErrStatus)
	}
}

// Lists counts the List requests.
func (r *Resource[T]) Lists() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.lists
}

// Put stores objects and tells the watches.
func (r *Resource[T]) Put(objects ...T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, object := range objects {
		r.put(object)
	}
}

func (r *Resource[T]) put(object T) {
	if r.objects == nil {
		r.objects = map[string]T{}
	}
	r.version++
	object.SetResourceVersion(strconv.Itoa(r.version))
	r.objects[object.GetName()] = object.DeepCopyObject().(T)
	for _, w := range r.watchers {
		w.Modify(object.DeepCopyObject())
	}
}

// Remove deletes an object and tells the watches.
func (r *Resource[T]) Remove(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, w := range r.watchers {
		w.Delete(r.objects[name].DeepCopyObject())
	}
	delete(r.objects, name)
}

// All returns the objects, sorted by name.
func (r *Resource[T]) All() []T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.matching(labels.Everything())
}

func (r *Resource[T]) matching(selector labels.Selector) []T {
	var found []T
	for _, name := range slices.Sorted(maps.Keys(r.objects)) {
		if object := r.objects[name]; selector.Matches(labels.Set(object.GetLabels())) {
			found = append(found, object.DeepCopyObject().(T))
		}
	}
	return found
}

// Create refuses a name that is taken.
func (r *Resource[T]) Create(_ context.Context, object T, _ metav1.CreateOptions) (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, taken := r.objects[object.GetName()]; r.err == nil && taken {
		return object, apierrors.NewAlreadyExists(schema.GroupResource{}, object.GetName())
	}
	if r.err == nil {
		r.put(object)
	}
	return object, r.err
}

// Update refuses an object that has changed since it was read.
func (r *Resource[T]) Update(_ context.Context, object T, _ metav1.UpdateOptions) (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch stored, found := r.objects[object.GetName()]; {
	case r.err != nil:
		return object, r.err
	case !found:
		return object, ErrNotFound
	case stored.GetResourceVersion() != object.GetResourceVersion():
		return object, apierrors.NewConflict(schema.GroupResource{}, object.GetName(), errors.New("changed"))
	}
	r.put(object)
	return object, nil
}

// Get finds an object by name.
func (r *Resource[T]) Get(_ context.Context, name string, _ metav1.GetOptions) (T, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	object, found := r.objects[name]
	if r.err != nil || !found {
		return object, cmp.Or(r.err, error(ErrNotFound))
	}
	return object.DeepCopyObject().(T), nil
}

// List obeys the label selector only.
func (r *Resource[T]) List(_ context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lists++
	selector, err := labels.Parse(opts.LabelSelector)
	if err != nil {
		return nil, err
	}
	list := &metav1.List{ListMeta: metav1.ListMeta{ResourceVersion: "1"}}
	for _, object := range r.matching(selector) {
		list.Items = append(list.Items, runtime.RawExtension{Object: object})
	}
	return list, r.err
}

// Watch starts with every object, so that none is missed, and ends at its timeout.
func (r *Resource[T]) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err != nil {
		return nil, r.err
	}
	w := watch.NewRaceFreeFake()
	context.AfterFunc(ctx, w.Stop)
	if r.hung {
		return w, nil
	}
	streaming := opts.SendInitialEvents != nil
	if streaming && !r.Streams {
		return nil, apierrors.NewBadRequest("no streaming lists")
	}
	for _, object := range r.matching(labels.Everything()) {
		w.Add(object)
	}
	if streaming {
		end := reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
		end.SetAnnotations(map[string]string{metav1.InitialEventsAnnotationKey: "true"})
		w.Action(watch.Bookmark, end)
	}
	r.watchers = append(r.watchers, w)
	if opts.TimeoutSeconds != nil {
		time.AfterFunc(time.Duration(*opts.TimeoutSeconds)*time.Second, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			if slices.Contains(r.watchers, w) {
				w.Stop()
			}
		})
	}
	return w, nil
}
