package placement

import (
	"maps"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
)

// amounts has a value for each of the cluster's resources.
type amounts []int64

// request is a positive amount of one of them.
type request struct {
	resource int
	amount   int64
}

const (
	attachedPrefix = corev1.ResourceAttachableVolumesPrefix + "csi-"
	// unlimited leaves room for a sum over all nodes.
	unlimited = math.MaxInt32
)

// Requests is what a pod holds of its node, with its init containers, its overhead and a resize that is under way.
func Requests(pod *corev1.Pod) corev1.ResourceList {
	return resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{UseStatusResources: true})
}

func amountOf(name corev1.ResourceName, q resource.Quantity) int64 {
	if name == corev1.ResourceCPU {
		return q.MilliValue()
	}
	return q.Value()
}

// requestsOf counts a place among the node's pods, and one among its volumes, as resources too. A shared volume counts for each pod.
func (c *Cluster) requestsOf(p *Pod) []request {
	wanted := map[corev1.ResourceName]int64{corev1.ResourcePods: 1}
	for name, quantity := range Requests(p.Pod) {
		wanted[name] = amountOf(name, quantity)
	}
	for _, v := range p.Volumes {
		if v.Driver != "" {
			wanted[corev1.ResourceName(attachedPrefix+v.Driver)]++
		}
	}
	requests := make([]request, 0, len(wanted))
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] <= 0 {
			continue
		}
		if !slices.Contains(c.resources, name) {
			c.resources = append(c.resources, name)
		}
		requests = append(requests, request{slices.Index(c.resources, name), wanted[name]})
	}
	return requests
}

func (c *Cluster) measureNodes(csiNodes []*storagev1.CSINode) {
	for _, n := range c.Nodes {
		n.free = make(amounts, len(c.resources))
		for i, name := range c.resources {
			if n.free[i] = amountOf(name, n.Status.Allocatable[name]); c.countsVolumes(i) {
				n.free[i] = unlimited
			}
		}
	}
	for _, csi := range csiNodes {
		for _, driver := range csi.Spec.Drivers {
			n, i := c.byName[csi.Name], slices.Index(c.resources, corev1.ResourceName(attachedPrefix+driver.Name))
			if n != nil && i >= 0 && driver.Allocatable != nil && driver.Allocatable.Count != nil {
				n.free[i] = int64(*driver.Allocatable.Count)
			}
		}
	}
	for _, n := range c.Nodes {
		n.size = slices.Clone(n.free)
	}
}

func (c *Cluster) countsVolumes(resource int) bool {
	return strings.HasPrefix(string(c.resources[resource]), attachedPrefix)
}

// volumesFit reports whether a node has room for a pod's volumes beside so many others. Preemption makes none, since the scheduler
// counts a victim's volume until it is detached.
func (c *Cluster) volumesFit(p *Pod, n *Node, others amounts) bool {
	return len(p.Volumes) == 0 || !slices.ContainsFunc(p.requests, func(r request) bool {
		return c.countsVolumes(r.resource) && (r.amount > n.free[r.resource] || others != nil && others[r.resource] > n.free[r.resource])
	})
}

func (a amounts) add(p *Pod, times int64) {
	for _, r := range p.requests {
		a[r.resource] += times * r.amount
	}
}

// shortFor returns a resource of which there is too little for the pod, or -1.
func (a amounts) shortFor(p *Pod) int {
	for _, r := range p.requests {
		if r.amount > a[r.resource] {
			return r.resource
		}
	}
	return -1
}

// freeAbove is the node's room for a pod that can preempt all below its priority.
func (n *Node) freeAbove(priority int32) amounts {
	free := slices.Clone(n.free)
	for _, resident := range n.Pods {
		if resident.Priority < priority {
			free.add(resident, 1)
		}
	}
	return free
}

// Roominess is the share that the pod would leave free of the node's scarcest resource. The default scores prefer more.
func (n *Node) Roominess(p *Pod) float64 {
	least := 1.0
	for _, r := range p.requests {
		least = min(least, float64(n.free[r.resource]-r.amount)/float64(n.size[r.resource]))
	}
	return least
}
