package pacemaker

import "slices"

// Profile says what a cluster is expected to look like.
type Profile string

// The profiles.
const (
	Auto    Profile = "auto"
	TwoNode Profile = "two-node"
	Generic Profile = "generic"
)

// Profiles lists the names that a user may choose from.
func Profiles() []string { return []string{string(Auto), string(TwoNode), string(Generic)} }

// The agent types that each member of a two-node cluster must run.
const (
	KubeletAgent = "kubelet"
	EtcdAgent    = "podman-etcd"
)

// EtcdForcedAttribute is the node attribute with which the etcd agent marks a node that is to force a new cluster.
const EtcdForcedAttribute = "force_new_cluster"

// Resolve turns Auto into the profile that fits the cluster.
func (p Profile) Resolve(s *Status) Profile {
	if p == TwoNode || p == Generic {
		return p
	}
	if slices.ContainsFunc(s.Instances, func(i Instance) bool { return i.Agent.Type() == EtcdAgent }) {
		return TwoNode
	}
	return Generic
}
