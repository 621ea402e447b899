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
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

// Object is one saved copy of a Kubernetes object, as one need reads it.
type Object struct {
	kube.Object
	Need *snapshot.Need
	origin
	// Newest is the latest time in it.
	Newest time.Time
	// Listed means that it was saved with all of its kind, not picked by name.
	Listed bool
}

type origin struct {
	Source string
	// list names the List, or the folder of a support archive, that an object came in.
	list     string
	inFolder bool
}

// list is what one saved List shows of the moment when it was made.
type list struct {
	latest Object
	names  map[identity]bool
	scopes map[scope]bool
}

// Objects are in order of reading.
type Objects []Object

type identity struct {
	need            *snapshot.Need
	namespace, name string
}

func (o Object) id() identity { return identity{o.Need, o.GetNamespace(), o.GetName()} }

func (o Object) incidental() bool { return o.Need.Incidental }

func (all Objects) spanNamespaces() bool {
	namespaces := map[string]bool{"": true}
	for _, o := range all {
		namespaces[o.GetNamespace()] = true
	}
	return len(namespaces) > 2
}

// compareAge orders two copies by resource version, which counts up in one cluster, or else by the times in them.
func compareAge(a, b Object) int {
	x, errX := strconv.ParseUint(a.GetResourceVersion(), 10, 64)
	y, errY := strconv.ParseUint(b.GetResourceVersion(), 10, 64)
	if errX != nil || errY != nil {
		x, y = 0, 0
	}
	return cmp.Or(cmp.Compare(x, y), a.Newest.Compare(b.Newest))
}

// scope is some objects of a need, which a list holds all or none of. With no part, it is all of them.
type scope struct {
	need *snapshot.Need
	part string
}

// scope is the least that a list with this object can have been narrowed to. It is zero if that is the object itself.
func (o Object) scope(routers workloads.Routers) scope {
	if o.incidental() {
		return scope{o.Need, o.GetNamespace()}
	}
	switch typed := o.Object.(type) {
	case *corev1.Pod:
		return scope{o.Need, typed.Labels[routers.GroupLabel] + "/" + typed.Spec.NodeName}
	case *corev1.Node:
		for _, role := range []string{nodes.ControlPlaneRole, nodes.ArbiterRole} {
			if slices.Contains(nodes.Roles(typed), role) {
				return scope{o.Need, role}
			}
		}
	}
	return scope{}
}

// listsOf gives each list the scopes in which it proves an absence.
func (all Objects) listsOf(routers workloads.Routers) map[string]*list {
	// Incidental objects are often picked by label, which would have left the nodes out too.
	hasNodes := map[string]bool{}
	for _, o := range all {
		hasNodes[o.list] = hasNodes[o.list] || o.Need.Kind() == "Node"
	}
	lists := map[string]*list{}
	for _, o := range all {
		if o.list == "" {
			continue
		}
		if lists[o.list] == nil {
			lists[o.list] = &list{latest: o, names: map[identity]bool{}, scopes: map[scope]bool{}}
		}
		l := lists[o.list]
		l.names[o.id()], l.latest = true, slices.MaxFunc(Objects{l.latest, o}, compareAge)
		switch own := o.scope(routers); {
		case o.inFolder, o.incidental() && o.Listed && hasNodes[o.list]:
			l.scopes[scope{need: o.Need}] = true
		case own != scope{} && (!o.incidental() || gatheredList.MatchString(o.Source)):
			l.scopes[own] = true
		}
	}
	return lists
}

// Latest keeps the latest copy of each object. CI saves a cluster more than once, and a must-gather holds older Insights
// archives, so it also drops what a later list shows to be gone: beside its replacement that would look like a fault.
func (all Objects) Latest(routers workloads.Routers) (kept Objects, gone []string) {
	latest := map[identity]Object{}
	for _, o := range all {
		if other, seen := latest[o.id()]; seen {
			listed := o.Listed || other.Listed
			o = slices.MaxFunc(Objects{other, o}, compareAge)
			o.Listed = listed
		}
		latest[o.id()] = o
	}
	lists, covering := all.listsOf(routers), map[scope][]*list{}
	for _, l := range lists {
		for s := range l.scopes {
			covering[s] = append(covering[s], l)
		}
	}
	for _, o := range slices.SortedFunc(maps.Values(latest), compareNames) {
		own := lists[o.list]
		if slices.ContainsFunc(slices.Concat(covering[o.scope(routers)], covering[scope{need: o.Need}]), func(l *list) bool {
			return !l.names[o.id()] && compareAge(l.latest, o) > 0 && (own == nil || compareAge(l.latest, own.latest) > 0)
		}) {
			gone = append(gone, o.Need.Kind()+" "+o.GetName())
		} else {
			kept = append(kept, o)
		}
	}
	return kept, slices.Compact(gone)
}

func compareNames(a, b Object) int {
	return cmp.Or(cmp.Compare(a.Need.Kind(), b.Need.Kind()), cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
}

// Earlier gives the cluster once for each list or file that has since been replaced: its objects, and the latest of the other kinds.
// Incidental objects are never mixed so, since they must agree with each other. The first object of each moment is from its source.
// Kept is what Latest returned.
func (all Objects) Earlier(kept Objects) (moments []Objects) {
	latest := map[identity]Object{}
	for _, o := range kept {
		latest[o.id()] = o
	}
	sources, replaced := map[string]Objects{}, map[string]bool{}
	for _, o := range all {
		source := cmp.Or(o.list, o.Source)
		now, has := latest[o.id()]
		sources[source], replaced[source] = append(sources[source], o), replaced[source] || !has || compareAge(o, now) < 0
	}
	maps.DeleteFunc(sources, func(source string, own Objects) bool {
		return !replaced[source] || !slices.ContainsFunc(own, func(o Object) bool { return !o.incidental() })
	})
	others := slices.DeleteFunc(slices.Clone(kept), Object.incidental)
	for _, source := range slices.Sorted(maps.Keys(sources)) {
		kinds := map[string]bool{}
		for _, o := range sources[source] {
			kinds[o.Need.Kind()] = kinds[o.Need.Kind()] || !o.incidental()
		}
		moments = append(moments, append(sources[source], slices.DeleteFunc(slices.Clone(others), func(o Object) bool { return kinds[o.Need.Kind()] })...))
	}
	return moments
}
