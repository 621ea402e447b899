// Package pacemaker reads a Pacemaker cluster's status and configuration into a typed model.
package pacemaker

import "time"

// Infinity is the score at and above which Pacemaker means INFINITY.
const Infinity = 1000000

// Cluster is one reading of a cluster.
type Cluster struct {
	*Status
	// AsOf is a time, by our own clock, after which all of it was read from Pacemaker. It may be zero.
	AsOf time.Time
	// Config is nil when the configuration was not read.
	Config *Config
	// CIB is set only where this reading took the configuration from the whole CIB, which it read after the status.
	CIB *CIB
	// ConfigErr is set when reading the configuration was tried and failed.
	ConfigErr error
	// EtcdHeartbeat is nil where it cannot be seen.
	EtcdHeartbeat *Heartbeat
}

// Status is what crm_mon prints. A nil pointer or zero time means that the document does not say.
type Status struct {
	Updated time.Time
	// ZoneKnown is false where nothing shows the node's zone, so that its times are only what its own clock read.
	ZoneKnown bool
	// Origin is the node that printed the status, which Pacemaker says from 2.1.6 on.
	Origin string
	// ConfigChanged is stored as text in the daemon's zone, which no document names. It is read in
	// crm_mon's zone, and left zero where that proves wrong by putting it in the future.
	ConfigChanged time.Time
	// configStamp is that text, which tells one configuration from the next in any zone.
	configStamp string

	// Quorate is false, too, while there is no coordinator.
	Quorate     *bool
	Coordinator string
	Options     Options

	Nodes       []Node
	Instances   []Instance
	Histories   []History
	Failures    []Operation
	FenceEvents []FenceEvent
	Bans        []Ban
	Tickets     []Ticket

	// FenceHistoryLost means that crm_mon could not fetch the fence history.
	FenceHistoryLost bool
}

// Options are the cluster-wide settings that crm_mon prints.
type Options struct {
	FencingEnabled   *bool
	Maintenance      *bool
	StopAllResources *bool
	Symmetric        *bool
	NoQuorumPolicy   string
	// FencingTimeout is 0 where the document does not say.
	FencingTimeout time.Duration
}

// NodeType tells full members from nodes that only run resources.
type NodeType string

// The node types. Pacemaker prints a guest as a remote node that has a container resource.
const (
	Member      NodeType = "member"
	Remote      NodeType = "remote"
	Guest       NodeType = "guest"
	Ping        NodeType = "ping"
	UnknownType NodeType = "unknown"
)

// Node is one cluster node.
type Node struct {
	Name, id string
	Type     NodeType

	Online, Standby, StandbyOnFail, Maintenance bool
	Pending, Unclean, Shutdown, ExpectedUp      bool
	// Disabled marks a remote or guest node whose resource the admin has disabled.
	Disabled bool
	// Health is empty before Pacemaker 2.1.3.
	Health Health

	Attributes map[string]string
}

// Health is what a node's health attributes add up to, under the cluster's node-health-strategy.
type Health string

// The states of health.
const (
	Green  Health = "green"
	Yellow Health = "yellow"
	Red    Health = "red"
)

// Up reports whether the node is known to be alive.
func (n Node) Up() bool { return n.Online && !n.Unclean }

// InService reports whether the node is up and may run resources.
func (n Node) InService() bool {
	return n.Up() && !n.Standby && !n.StandbyOnFail && !n.Maintenance && !n.Pending
}

// Role is a resource role in its current spelling, lower-cased.
type Role string

// The roles. Starting and the like are shown while an action is in flight.
const (
	Started     Role = "started"
	Stopped     Role = "stopped"
	Promoted    Role = "promoted"
	Unpromoted  Role = "unpromoted"
	Starting    Role = "starting"
	Stopping    Role = "stopping"
	Migrating   Role = "migrating"
	Promoting   Role = "promoting"
	Demoting    Role = "demoting"
	UnknownRole Role = "unknown"
)

// Instance is one primitive, or one copy of a cloned primitive.
type Instance struct {
	// Resource is the primitive's id, without the ":N" of a unique clone's instance.
	Resource string
	// Parent is the id of the outermost group, clone or bundle, if any.
	Parent string
	// Group is the id of its group, if any, which may be inside a clone.
	Group string
	// Bundled means that Parent is a bundle.
	Bundled bool
	Agent   Agent
	Role    Role
	// Nodes are where Pacemaker lists the instance, which may be on a dead node.
	Nodes []string

	Active, Failed, FailureIgnored, Blocked bool
	Managed, Maintenance, Orphaned          bool
	// Disabled is set when the admin stopped the resource, a parent, or an earlier member of its group.
	Disabled bool
	// Promotable is set throughout a clone that should have a promoted instance, and LacksPromoted while it has none, nor one on its way.
	Promotable, LacksPromoted bool
}

// History is what one node remembers of one resource.
type History struct {
	Resource, Node     string
	FailCount          int
	MigrationThreshold int
	LastFailure        time.Time
	Operations         []Operation
}

// AtLimit reports whether the failures keep the resource off the node.
func (h History) AtLimit() bool {
	return h.MigrationThreshold > 0 && min(h.FailCount, Infinity) >= min(h.MigrationThreshold, Infinity)
}

// Operation is a finished action on a resource.
type Operation struct {
	Resource, Node string
	Task           string
	Call           int
	ExitCode       int
	// ExitReason is the agent's own text. It is empty for fence devices, whose agents may quote credentials.
	ExitReason string
	Failed     bool
	TimedOut   bool
	// Time is the second in which it began. Took is known only in a history.
	Time time.Time
	Took time.Duration
}

// FenceStatus is the result of a fencing.
type FenceStatus string

// The results of a fencing.
const (
	FenceSucceeded FenceStatus = "success"
	FenceFailed    FenceStatus = "failed"
	FencePending   FenceStatus = "pending"
)

// FenceEvent is one attempt to fence a node. Unfencing (action "on") is not one.
type FenceEvent struct {
	Target, Action, Origin string
	Status                 FenceStatus
	Completed              time.Time
	// Client is the program that asked for it.
	Client string
}

// Ban is a location constraint that keeps a resource off a node.
type Ban struct {
	// ID is the constraint's, or its rule's.
	ID             string
	Resource, Node string
	PromotedOnly   bool
}

// Ticket is a multi-site cluster's ticket.
type Ticket struct {
	ID               string
	Granted, Standby bool
}
