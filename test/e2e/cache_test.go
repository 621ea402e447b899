package e2e

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/test/stack"
)

func TestACacheHoldsNoMoreThanItsLimit(t *testing.T) {
	t.Parallel()
	const count = 250 // three pages
	c := stack.StartCluster(t, stack.ClusterOptions{})
	add := func(i int) {
		_, err := c.ConfigMaps(stack.Namespace).Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("map-", i)}}, metav1.CreateOptions{})
		stack.Must(t, err)
	}
	watch := func(most int) *kube.Cache[kube.Object] {
		need := snapshot.Declare[*corev1.ConfigMap](snapshot.Need{
			Resource: corev1.SchemeGroupVersion.WithResource("configmaps"), List: &corev1.ConfigMapList{}, Most: most,
			Select: snapshot.Fixed(snapshot.Selection{Namespace: stack.Namespace}),
		}, nil)
		return c.WatchNeed(t.Context(), need.Need, snapshot.Cluster{}, func() {})
	}
	holds := func(cache *kube.Cache[kube.Object], want int) stack.Check {
		return func() error {
			if objects, err := cache.List(); len(objects) != want || (failure.ReasonOf(err) == failure.TooLarge) != (want == 0) {
				return fmt.Errorf("the cache has %d objects, and the error %v", len(objects), err) //nolint:errorlint // err may be nil
			}
			return nil
		}
	}
	for i := range count {
		add(i)
	}
	small, exact := watch(count-1), watch(count)
	stack.Eventually(t, "a list of one too many is too large", stack.All(holds(small, 0), holds(exact, count)))
	add(count)
	stack.Eventually(t, "so is one more from the watch", holds(exact, 0))
}
