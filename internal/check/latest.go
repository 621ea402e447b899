package check

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
)

// object is one saved copy of a Kubernetes object.
type object struct {
	kube.Object
	kind, source string
	newest       time.Time
	// listed means that it was saved with all of its kind, not picked by name.
	listed bool
	list   *list
}

// list is what one saved List shows of the moment when it was made.
type list struct {
	latest        object
	names, scopes map[string]bool
}

type objects []object

func (o object) id() string { return o.kind + "/" + o.GetNamespace() + "/" + o.GetName() }

// compareAge orders two copies by resource version, which counts up in one cluster, or else by the times in them.
func compareAge(a, b object) int {
	x, errX := strconv.ParseUint(a.GetResourceVersion(), 10, 64)
	y, errY := strconv.ParseUint(b.GetResourceVersion(), 10, 64)
	if errX != nil || errY != nil {
		x, y = 0, 0
	}
	return cmp.Or(cmp.Compare(x, y), a.newest.Compare(b.newest))
}

// scope names the objects that a filtered list holds all or none of. It is empty where a list proves no absence.
func (in *input) scope(o object) string {
	switch typed := o.Object.(type) {
	case *corev1.Pod:
		return "Pod/" + typed.Labels[in.Cluster.Routers.GroupLabel] + "/" + typed.Spec.NodeName
	case *corev1.Node:
		if slices.Contains(cluster.Roles(typed), cluster.ControlPlaneRole) {
			return cluster.ControlPlaneRole
		}
	}
	return ""
}

// latestObjects keeps the latest copy of each object. CI saves a cluster more than once, so it also drops the pods and
// control-plane nodes that a later list shows to be gone: beside their replacements they would look like a fault.
func (in *input) latestObjects() (objects, error) {
	latest, lists := map[string]object{}, map[*list]bool{}
	for _, o := range in.objects {
		in.saw(o.newest)
		if l := o.list; l != nil {
			if !lists[l] {
				lists[l], *l = true, list{latest: o, names: map[string]bool{}, scopes: map[string]bool{}}
			}
			l.names[o.id()], l.scopes[in.scope(o)] = true, true
			l.latest = slices.MaxFunc(objects{l.latest, o}, compareAge)
		}
		if other, seen := latest[o.id()]; seen {
			if o.kind == "Infrastructure" && o.GetUID() != other.GetUID() && o.GetUID() != "" && other.GetUID() != "" {
				return nil, severalClusters(other.source, o.source)
			}
			listed := o.listed || other.listed
			o = slices.MaxFunc(objects{other, o}, compareAge)
			o.listed = listed
		}
		latest[o.id()] = o
	}
	var kept objects
	var gone []string
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		o := latest[id]
		scope := in.scope(o)
		if scope != "" && slices.ContainsFunc(slices.Collect(maps.Keys(lists)), func(l *list) bool {
			return l.scopes[scope] && !l.names[id] && compareAge(l.latest, o) > 0 && (o.list == nil || compareAge(l.latest, o.list.latest) > 0)
		}) {
			gone = append(gone, o.kind+" "+o.GetName())
			continue
		}
		kept = append(kept, o)
		in.report.read(o.source)
	}
	if len(gone) > 0 {
		in.report.note("Left out as deleted, being missing from a later list: %s.", some(gone))
	}
	return kept, nil
}

// ofType returns the objects of one type, and whether any came with all of its kind.
func ofType[T kube.Object](all objects) (found []T, listed bool) {
	for _, o := range all {
		if typed, ok := o.Object.(T); ok {
			found, listed = append(found, typed), listed || o.listed
		}
	}
	return found, listed
}
