package kube

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/pager"
)

// Small pages bound the memory that untrimmed objects take.
const pageSize = 100

// Query picks objects, and the parts of them worth keeping.
type Query[T Object] struct {
	Labels, Fields string
	// Trim, if set, strips each object in place as it arrives. It must be idempotent.
	Trim func(T)
	// Most, if set, is how many List takes.
	Most int
}

// ErrTooMany means that a list has more objects than its query takes.
var ErrTooMany = errors.New("too many objects")

// Named is the field selector for one object.
func Named(name string) string { return fields.OneTermEqualSelector("metadata.name", name).String() }

// page reads one page of the current state, never a cached older one.
func (q Query[T]) page(ctx context.Context, r Resource[T], next string) (runtime.Object, error) {
	list, err := r.List(ctx, metav1.ListOptions{LabelSelector: q.Labels, FieldSelector: q.Fields, Limit: pageSize, Continue: next})
	if err != nil || q.Trim == nil {
		return list, err
	}
	return list, meta.EachListItem(list, func(o runtime.Object) error {
		q.Trim(o.(T))
		return nil
	})
}

// List reads every matching object live.
func List[T Object](ctx context.Context, r Resource[T], q Query[T]) ([]T, error) {
	var all []T
	pages := pager.New(func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		return q.page(ctx, r, opts.Continue)
	})
	if err := pages.EachListItem(ctx, metav1.ListOptions{}, func(o runtime.Object) error {
		if all = append(all, o.(T)); q.Most > 0 && len(all) > q.Most {
			return ErrTooMany
		}
		return nil
	}); err != nil {
		return nil, err
	}
	return all, nil
}

// Find reads one object live. It is nil if there is none.
func Find[T Object](ctx context.Context, r Resource[T], name string) (T, error) {
	object, err := r.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		var none T
		if apierrors.IsNotFound(err) {
			return none, nil
		}
		return none, err
	}
	return object, nil
}

// Lacks reports whether err, from a request for the resource, means that the cluster does not have it.
// Authorization comes before routing, so a resource that does not exist may also read as forbidden.
func (c *Client) Lacks(ctx context.Context, resource schema.GroupVersionResource, err error) bool {
	if !apierrors.IsForbidden(err) {
		return apierrors.IsNotFound(err)
	}
	served, err := c.Serves(ctx, resource)
	return err == nil && !served
}
