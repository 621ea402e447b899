package chaos

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
)

func ready(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// scene is the cluster as the log has shown it so far. Routers have no label app, and each application's is its Deployment's name.
type scene struct {
	nodes map[string]*corev1.Node
	asks  map[string]bool
	// In a storm a pod that has been Ready stays so until it goes.
	pods          map[string]*corev1.Pod
	serving, gone map[string]bool
}

func (c *court) hearEvictions() {
	s := scene{map[string]*corev1.Node{}, map[string]bool{}, map[string]*corev1.Pod{}, map[string]bool{}, map[string]bool{}}
	for _, e := range c.log {
		switch name := e.ObjectRef.Name; {
		case e.ObjectRef.Resource == "nodes":
			s.nodes[name] = decode[corev1.Node](c, e.ResponseObject)
		case e.ObjectRef.Resource == "deployments" && e.ObjectRef.Subresource == "":
			s.asks[name] = decode[appsv1.Deployment](c, e.ResponseObject).Annotations["outrigger.local/spread"] == "true"
		case e.ObjectRef.Resource != "pods" || e.ObjectRef.Namespace == stack.Namespace:
		case e.Verb == "delete", e.ObjectRef.Subresource == "eviction":
			s.gone[name] = true
			if delete(s.serving, name); ours(e) {
				c.hearEviction(e, s)
			}
		case e.Verb == "patch" && !s.gone[name]:
			if s.pods[name] = decode[corev1.Pod](c, e.ResponseObject); ready(s.pods[name]) {
				s.serving[name] = true
			}
		}
	}
}

func (c *court) hearEviction(e stack.AuditEvent, s scene) {
	c.deeds = append(c.deeds, deed{e, eviction, e.ObjectRef.Name})
	pod := s.pods[e.ObjectRef.Name]
	if pod == nil {
		c.find(lastPodStays, e, "pod %s, which the log has never shown", e.ObjectRef.Name)
		return
	}
	app, othersServe, hasPlace := pod.Labels["app"], false, false
	for name := range s.serving {
		othersServe = othersServe || s.pods[name].Labels["app"] == app
	}
	for name, node := range s.nodes {
		offersAll := name != pod.Spec.NodeName
		for resource := range pod.Spec.Containers[0].Resources.Requests {
			_, offered := node.Status.Allocatable[resource]
			offersAll = offersAll && offered
		}
		hasPlace = hasPlace || offersAll
	}
	for p, kept := range map[promise]bool{lastPodStays: othersServe, onlyIfAsked: app == "" || s.asks[app], onlyWithAPlace: hasPlace} {
		if !kept {
			c.find(p, e, "pod %s", pod.Name)
		}
	}
}
