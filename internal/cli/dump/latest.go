package dump

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

// Object is one saved copy of a Kubernetes object.
type Object struct {
	kube.Object
	Kind, Source string
	// Newest is the latest time in it.
	Newest time.Time
	// Listed means that it was saved with all of its kind, not picked by name.
	Listed bool
	// list names the List, or the folder of a support archive, that it came in.
	list     string
	inFolder bool
}

// list is what one saved List shows of the moment when it was made.
type list struct {
	latest        Object
	names, scopes map[string]bool
}

// Objects are in order of reading.
type Objects []Object

func (o Object) id() string { return o.Kind + "/" + o.GetNamespace() + "/" + o.GetName() }

// compareAge orders two copies by resource version, which counts up in one cluster, or else by the times in them.
func compareAge(a, b Object) int {
	x, errX := strconv.ParseUint(a.GetResourceVersion(), 10, 64)
	y, errY := strconv.ParseUint(b.GetResourceVersion(), 10, 64)
	if errX != nil || errY != nil {
		x, y = 0, 0
	}
	return cmp.Or(cmp.Compare(x, y), a.Newest.Compare(b.Newest))
}

// scope names the objects that a filtered list holds all or none of. It is empty where a list proves no absence.
func (o Object) scope(routers workloads.Routers) string {
	switch typed := o.Object.(type) {
	case *corev1.Pod:
		return "Pod/" + typed.Labels[routers.GroupLabel] + "/" + typed.Spec.NodeName
	case *corev1.Node:
		for _, role := range []string{nodes.ControlPlaneRole, nodes.ArbiterRole} {
			if slices.Contains(nodes.Roles(typed), role) {
				return role
			}
		}
	}
	return ""
}

// Latest keeps the latest copy of each object. CI saves a cluster more than once, and a must-gather holds older Insights
// archives, so it also drops what a later list shows to be gone: beside its replacement that would look like a fault.
func (all Objects) Latest(routers workloads.Routers) (kept Objects, gone []string) {
	latest, lists := map[string]Object{}, map[string]*list{}
	for _, o := range all {
		if o.list != "" {
			l := cmp.Or(lists[o.list], &list{latest: o, names: map[string]bool{}, scopes: map[string]bool{}})
			l.names[o.id()], l.scopes[o.scope(routers)], l.scopes[o.Kind] = true, true, o.inFolder
			l.latest, lists[o.list] = slices.MaxFunc(Objects{l.latest, o}, compareAge), l
		}
		if other, seen := latest[o.id()]; seen {
			listed := o.Listed || other.Listed
			o = slices.MaxFunc(Objects{other, o}, compareAge)
			o.Listed = listed
		}
		latest[o.id()] = o
	}
	allLists := slices.Collect(maps.Values(lists))
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		o := latest[id]
		scope, own := o.scope(routers), lists[o.list]
		if slices.ContainsFunc(allLists, func(l *list) bool {
			return (scope != "" && l.scopes[scope] || l.scopes[o.Kind]) && !l.names[id] &&
				compareAge(l.latest, o) > 0 && (own == nil || compareAge(l.latest, own.latest) > 0)
		}) {
			gone = append(gone, o.Kind+" "+o.GetName())
		} else {
			kept = append(kept, o)
		}
	}
	return kept, gone
}

// Earlier gives the cluster once for each list or file that has since been replaced: its objects, and the latest of the other kinds.
// The first object of each is from that source. Kept is what Latest returned.
func (all Objects) Earlier(kept Objects) (moments []Objects) {
	latest := map[string]Object{}
	for _, o := range kept {
		latest[o.id()] = o
	}
	sources, replaced := map[string]Objects{}, map[string]bool{}
	for _, o := range all {
		source := cmp.Or(o.list, o.Source)
		now, has := latest[o.id()]
		sources[source], replaced[source] = append(sources[source], o), replaced[source] || !has || compareAge(o, now) < 0
	}
	maps.DeleteFunc(sources, func(source string, _ Objects) bool { return !replaced[source] })
	for _, source := range slices.Sorted(maps.Keys(sources)) {
		kinds := map[string]bool{}
		for _, o := range sources[source] {
			kinds[o.Kind] = true
		}
		moments = append(moments, append(sources[source], slices.DeleteFunc(slices.Clone(kept), func(o Object) bool { return kinds[o.Kind] })...))
	}
	return moments
}
