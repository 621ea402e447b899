// Package snapshot is a Kubernetes cluster at one moment, from watches or from saved files, and the way to declare what is read of it.
package snapshot

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

// Cluster is what the user has said about the cluster.
type Cluster struct {
	// Namespace is the remediator's.
	Namespace string
	Topology  nodes.Topology
	Routers   workloads.Routers
	// NodeLocal, if set, matches the workloads that are meant to stop with their node.
	NodeLocal *regexp.Regexp
}

// Snapshot is all that a collector may look at.
type Snapshot struct {
	Store
	Cluster
	Now time.Time
	// Saved means that the objects are from files, which may hold only some of a kind, even in a list.
	Saved bool
	// NowIsGuessed means that Now is only the newest time in those files.
	NowIsGuessed bool
	// Expected means that the cluster has the collector's source, even if nothing shows it now.
	Expected bool
}

// Store holds the objects. One that fails gives none, and its owner discards what the collector made of that.
type Store interface {
	List(*Need) List[Object]
	// Failed reports whether a list has failed so far, so that a collector can spare itself work that would be discarded.
	Failed() bool
	// APIServerVersion is empty if it is not known.
	APIServerVersion() string
	// ChangesAt says when the collector's facts will change though no object does.
	ChangesAt(...time.Time)
}

// List is the objects of one need, which must not be changed.
type List[T any] struct {
	Items []T
	// Whole means that they came from a watch or from a saved list, and were not picked by name.
	// Where the need is for every namespace, so must that list have been.
	Whole bool
	// NotServed means that the API server has no such resource.
	NotServed bool
	// Damaged means that a file which may have held more of them could not be read.
	Damaged bool
}

// Missing reports whether nothing shows that the cluster has this kind.
func (l List[T]) Missing() bool { return len(l.Items) == 0 && !l.Whole }

// Partial reports whether there are some objects, and may be more.
func (l List[T]) Partial() bool { return len(l.Items) > 0 && !l.Whole }

// Only returns the object of a need that names one, or nil.
func (l List[T]) Only() (object T) {
	if len(l.Items) > 0 {
		object = l.Items[0]
	}
	return object
}

// Save gives the command that saves these needs, of which at most one namespace is asked.
func (c Cluster) Save(needs ...*Need) string {
	var resources []string
	var namespace string
	for _, need := range needs {
		if resources = append(resources, need.Resource.Resource); need.In(c).Namespace != "" {
			namespace = " -n " + need.In(c).Namespace
		}
	}
	return "`oc get " + strings.Join(slices.Compact(resources), ",") + namespace + " -o yaml`"
}

// SaveEverywhere gives the command that saves these needs from every namespace. A custom kind has its group, since names such as clusters recur.
func SaveEverywhere(needs ...*Need) string {
	var resources []string
	for _, need := range needs {
		if need.Custom {
			resources = append(resources, need.Resource.GroupResource().String())
		} else {
			resources = append(resources, need.Resource.Resource)
		}
	}
	return "`kubectl get " + strings.Join(resources, ",") + " -A -o yaml`"
}
