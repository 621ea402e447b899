package pacemaker

import (
	"cmp"
	"regexp"
	"strings"
)

// Bundles tells a bundle's service from the parts that Pacemaker makes for each replica.
type Bundles struct {
	status *Status
	// withPrimitive holds the bundles whose service is a primitive inside the container.
	withPrimitive map[string]bool
	// hosts holds where each replica's guest node runs.
	hosts map[string]string
}

var containerPart = regexp.MustCompile(`\A-(docker|podman|rkt)-\d+\z`)

func isContainer(i Instance) bool {
	return containerPart.MatchString(strings.TrimPrefix(i.Resource, i.Parent))
}

func isPart(i Instance) bool {
	return isContainer(i) || i.Agent.IsConnection() || strings.HasPrefix(i.Resource, i.Parent+"-ip-")
}

// Bundles reads the status for its bundles.
func (s *Status) Bundles() Bundles {
	b := Bundles{s, map[string]bool{}, map[string]string{}}
	for _, i := range s.Instances {
		switch {
		case !i.Bundled:
		case !isPart(i):
			b.withPrimitive[i.Parent] = true
		case isContainer(i) && len(i.Nodes) > 0:
			b.hosts[i.Parent+i.Resource[strings.LastIndexByte(i.Resource, '-'):]] = i.Nodes[0]
		}
	}
	return b
}

// HostOf returns the node itself, or for a replica the node that runs its container.
func (b Bundles) HostOf(node string) string { return cmp.Or(b.hosts[node], node) }

// ServiceOf names the service that the instance provides, if it provides one.
func (b Bundles) ServiceOf(i Instance) (resource string, isService bool) {
	switch {
	case i.Orphaned, i.Agent.IsFenceDevice():
		return "", false
	case i.Bundled && isPart(i):
		return i.Parent, isContainer(i) && !b.withPrimitive[i.Parent]
	case i.Agent.IsConnection():
		// A guest's connection goes with its virtual machine, which is the service.
		node, _ := b.status.Node(i.Resource)
		return i.Resource, node.Type != Guest
	default:
		return i.Resource, true
	}
}
