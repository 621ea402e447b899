package kube

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

// Resource is one kind of object, in one namespace if it has any.
type Resource[T Object] interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error)
	List(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
	Create(ctx context.Context, obj T, opts metav1.CreateOptions) (T, error)
	Update(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error)
	Patch(ctx context.Context, name string, pt types.PatchType, data []byte, opts metav1.PatchOptions, subresources ...string) (T, error)
}

// endpoint is a Resource on an API server.
type endpoint[T Object] struct {
	group
	plural, namespace string
	newItem           func() T
	newList           func() runtime.Object
}

func (e endpoint[T]) Get(ctx context.Context, name string, opts metav1.GetOptions) (T, error) {
	return e.item(ctx, e.address(e.rest.Get(), &opts).Name(name))
}

func (e endpoint[T]) List(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	list := e.newList()
	return list, e.collection(opts).Do(ctx).Into(list)
}

func (e endpoint[T]) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	opts.Watch = true
	return e.collection(opts).Watch(ctx)
}

func (e endpoint[T]) Create(ctx context.Context, obj T, opts metav1.CreateOptions) (T, error) {
	return e.item(ctx, e.address(e.rest.Post(), &opts).Body(obj))
}

func (e endpoint[T]) Update(ctx context.Context, obj T, opts metav1.UpdateOptions) (T, error) {
	return e.item(ctx, e.address(e.rest.Put(), &opts).Name(obj.GetName()).Body(obj))
}

func (e endpoint[T]) Patch(ctx context.Context, name string, pt types.PatchType, data []byte, opts metav1.PatchOptions, subresources ...string) (T, error) {
	return e.item(ctx, e.address(e.rest.Patch(pt), &opts).Name(name).SubResource(subresources...).Body(data))
}

// address aims a request at the resource. It comes before the body, whose encoding it chooses.
func (e endpoint[T]) address(request *rest.Request, opts runtime.Object) *rest.Request {
	return request.UseProtobufAsDefaultIfPreferred(e.protobuf).
		NamespaceIfScoped(e.namespace, e.namespace != "").Resource(e.plural).VersionedParams(opts, e.codec)
}

func (e endpoint[T]) collection(opts metav1.ListOptions) *rest.Request {
	request := e.address(e.rest.Get(), &opts)
	if opts.TimeoutSeconds != nil {
		request.Timeout(time.Duration(*opts.TimeoutSeconds) * time.Second)
	}
	return request
}

func (e endpoint[T]) item(ctx context.Context, request *rest.Request) (T, error) {
	item := e.newItem()
	return item, request.Do(ctx).Into(item)
}
