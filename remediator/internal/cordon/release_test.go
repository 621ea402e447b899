package cordon

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

func TestWhatIsTakenForADrain(t *testing.T) {
	type left = func(*wt.Cluster)
	guarded := func(c *wt.Cluster) { c.Budget("web", wt.AppLabel+"=web", "min=1") }
	for name, c := range map[string]struct {
		before  int
		left    left
		drained bool
	}{
		"nothing has moved":               {2, func(c *wt.Cluster) { c.Deployment("web", "a a") }, false},
		"nothing has moved, in a budget":  {2, func(c *wt.Cluster) { c.Deployment("web", "a a"); guarded(c) }, false},
		"one of two pods has rolled away": {2, func(c *wt.Cluster) { c.Deployment("web", "a b") }, false},
		"it never had a pod":              {0, func(c *wt.Cluster) { c.DaemonSet("logs", "a") }, false},
		"all are gone":                    {2, func(c *wt.Cluster) { c.Deployment("web", "b b") }, true},
		"only a DaemonSet is left":        {2, func(c *wt.Cluster) { c.DaemonSet("logs", "a") }, true},
		"a budget holds the drain up":     {2, func(c *wt.Cluster) { c.Deployment("web", "a"); guarded(c) }, true},
		"the last are on their way out": {2, func(c *wt.Cluster) {
			c.Deployment("web", "a a", func(p *corev1.Pod) { p.DeletionTimestamp = new(metav1.Now()) })
		}, true},
	} {
		objects, cluster := wt.New("shop"), plantest.New(nodes.DualReplica, "a", "b")
		c.left(objects)
		cluster.Pods, cluster.PodBudgets = objects.Pods, objects.Budgets
		node, record := cluster.Nodes[0], ledger.AlertCordon{Pods: c.before, Holds: make([]ledger.Hold, 1)}
		node.Spec.Unschedulable, node.ManagedFields = true, plantest.CordonBy(nodes.AlertCordoner)
		metav1.SetMetaDataAnnotation(&node.ObjectMeta, ledger.AlertCordonAnnotation, *record.Annotation())
		if got := Undo(cluster, node); got != (plan.Release{Node: node, Uncordon: !c.drained}) {
			t.Errorf("%s: that it is taken for a drain is %t", name, !c.drained)
		}
	}
}
