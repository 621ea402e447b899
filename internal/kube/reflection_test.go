package kube

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// twoPages serves the nodes a and b, a page for each. Its streaming lists end after the first.
type twoPages struct {
	Resource[*corev1.Node]
	streams bool
	// expiries is how often the second page has expired.
	expiries int
}

func nodeNamed(name string) corev1.Node {
	return corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, ResourceVersion: "1"}}
}

func (r *twoPages) List(_ context.Context, opts metav1.ListOptions) (runtime.Object, error) {
	switch {
	case opts.Continue == "":
		return &corev1.NodeList{ListMeta: metav1.ListMeta{ResourceVersion: "1", Continue: "b"}, Items: []corev1.Node{nodeNamed("a")}}, nil
	case r.expiries > 0:
		r.expiries--
		return nil, apierrors.NewResourceExpired("too old")
	default:
		return &corev1.NodeList{ListMeta: metav1.ListMeta{ResourceVersion: "1"}, Items: []corev1.Node{nodeNamed("b")}}, nil
	}
}

func (r *twoPages) Watch(_ context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	w := watch.NewRaceFreeFake()
	if opts.SendInitialEvents == nil {
		return w, nil
	}
	if !r.streams {
		return nil, apierrors.NewBadRequest("no streaming lists")
	}
	w.Add(new(nodeNamed("a")))
	time.AfterFunc(2*time.Second, w.Stop)
	return w, nil
}

func TestABrokenListIsBegunAgain(t *testing.T) {
	for name, resource := range map[string]*twoPages{"a page expires": {expiries: 1}, "a stream is cut short": {streams: true}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				cache := Watch(t.Context(), resource, Query[*corev1.Node]{}, func() {})
				time.Sleep(3 * retryPause)
				if all, err := cache.List(); len(all) != 2 {
					t.Errorf("got %d nodes, and the error %v", len(all), err)
				}
			})
		})
	}
}
