package workloadtest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// Schedule starts the pods that have no node on random ones that they fit, for a test with no scheduler.
// It looks at no volumes but for their nodes.
func (c *Cluster) Schedule(r *rand.Rand) {
	c.Now = time.Unix(0, 0).Add(time.Hour)
	volumes := map[string][]*placement.Volume{}
	for _, v := range c.Volumes {
		if v.Spec.NodeAffinity != nil {
			volumes[v.Spec.ClaimRef.Name] = []*placement.Volume{{Affinity: v.Spec.NodeAffinity.Required}}
		}
	}
	layout := placement.New(placement.Objects{Nodes: c.Nodes, Pods: c.Pods, VolumesOf: func(pod *corev1.Pod) []*placement.Volume {
		if len(pod.Spec.Volumes) == 0 {
			return nil
		}
		return volumes[pod.Spec.Volumes[0].PersistentVolumeClaim.ClaimName]
	}})
	for _, p := range slices.SortedStableFunc(slices.Values(layout.Pods), func(a, b *placement.Pod) int { return cmp.Compare(b.Priority, a.Priority) }) {
		if p.Node == nil {
			outlook := layout.Outlook(p)
			if fitting := slices.DeleteFunc(slices.Clone(layout.Nodes), func(n *placement.Node) bool { return !outlook.Fits(n) }); len(fitting) > 0 {
				layout.Move(p, fitting[r.IntN(len(fitting))])
			}
		}
		if p.Node != nil {
			Start(p.Pod, p.Node.Name)
			p.Status.StartTime = new(metav1.NewTime(time.Unix(r.Int64N(4), 0)))
		}
	}
}
