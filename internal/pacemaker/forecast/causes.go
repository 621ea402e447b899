package forecast

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Cause is a fact that keeps a service off a node, or has it move or restart. The scheduler gives no reasons, so there may be none.
type Cause struct {
	Kind Kind
	// Survivor is empty if the fact is about no one node.
	Survivor string
	// Object is what the kind says it is.
	Object string
	// Attributes names the node attributes that a ban's rule reads, with commas between them.
	Attributes string
}

// Kind is a kind of cause.
type Kind string

// The kinds of cause, with their objects.
const (
	Ban            Kind = "ban"             // the constraint
	FailCount      Kind = "fail_count"      // the resource that failed
	NotInstalled   Kind = "not_installed"   // the resource whose program is missing
	Misconfigured  Kind = "misconfigured"   // the resource whose agent refuses its settings or its rights
	PromotionScore Kind = "promotion_score" // the node attribute
	NodeHealth     Kind = "node_health"     // the constraint that reads it, if any
	Capacity       Kind = "capacity"        // the utilization that is short
	Dependency     Kind = "dependency"      // the resource that is lost too
	NotInvited     Kind = "not_invited"     // none: an opt-in cluster has no constraint for the node
	OutOfService   Kind = "out_of_service"  // none: standby or maintenance
	Unmanaged      Kind = "unmanaged"       // the resource
	NoSurvivor     Kind = "no_survivor"     // none
	Disabled       Kind = "disabled"        // the resource
	Removed        Kind = "removed"         // the resource, which the configuration no longer has
	NoQuorum       Kind = "no_quorum"       // none
	Unfenced       Kind = "unfenced"        // the node that cannot be fenced
	CannotStop     Kind = "cannot_stop"     // the resource
	Parameter      Kind = "parameter"       // its name
	Follows        Kind = "follows"         // the resource that moves or restarts too
	Preference     Kind = "preference"      // the constraint
)

// maxCauses bounds the series of a service that is pinned to one node of many.
const maxCauses = 4

type explainer struct {
	pacemaker.Cluster
	in            Input
	failed        string
	outcome       *pacemaker.Status
	before, after placement
	changes       pacemaker.Changes
	// overriding, if it has a kind, is why every lost service is lost.
	overriding Cause
}

func (in Input) explainer(failed string, before placement, outcome *pacemaker.Status) explainer {
	return explainer{
		Cluster: pacemaker.Cluster{Status: in.Status, Config: in.CIB.Config}, in: in,
		failed: failed, outcome: outcome, before: before, after: placementOf(outcome, failed),
	}
}

func (e explainer) losses() (losses []Loss) {
	for _, service := range e.before.services() {
		was := e.before[service].sample
		// A remote node's connection is the node itself.
		if len(e.after[service].nodes) > 0 || service.Resource == e.failed && was.Agent.IsConnection() || e.leftRunning(service.Resource) {
			continue
		}
		loss := Loss{Service: service, Excused: e.in.excuses(service.Resource) || was.Parent != "" && e.in.excuses(was.Parent)}
		if !loss.Excused {
			loss.Causes = e.causes(service)
		}
		losses = append(losses, loss)
	}
	return losses
}

// leftRunning is true of a resource that is gone from the configuration, and that Pacemaker does not stop.
func (e explainer) leftRunning(resource string) bool {
	return slices.ContainsFunc(e.outcome.Instances, func(i pacemaker.Instance) bool {
		return i.Resource == resource && i.Orphaned && len(without(e.outcome.RunningOn(i), e.failed)) > 0
	})
}

func (e explainer) causes(lost Service) []Cause {
	i := e.before[lost].sample
	at := slices.IndexFunc(e.outcome.Instances, func(now pacemaker.Instance) bool { return now.Resource == i.Resource && !now.Orphaned })
	lostNeeds := e.needs(lost, func(needed Service) bool { return len(e.before[needed].nodes) > 0 && len(e.after[needed].nodes) == 0 }, Dependency)
	switch {
	case e.overriding.Kind != "":
		return []Cause{e.overriding}
	case !i.Managed:
		return []Cause{{Kind: Unmanaged, Object: i.Resource}}
	case at < 0:
		return []Cause{{Kind: Removed, Object: lost.Resource}}
	// The members of a group count as disabled along with an earlier one.
	case e.outcome.Instances[at].Disabled && (i.Group == "" || len(lostNeeds) == 0):
		return []Cause{{Kind: Disabled, Object: lost.Resource}}
	case e.outcome.Instances[at].Disabled:
		return lostNeeds[:1]
	}
	survivors := slices.DeleteFunc(slices.Clone(e.outcome.Nodes), func(n pacemaker.Node) bool {
		return !n.Up() || n.Name == e.failed || n.Type != pacemaker.Member && n.Type != pacemaker.Remote
	})
	if len(survivors) == 0 {
		return []Cause{{Kind: NoSurvivor}}
	}
	var causes []Cause
	for _, survivor := range survivors {
		if len(causes) < maxCauses {
			causes = append(causes, e.obstacles(lost, i, survivor)...)
		}
	}
	if len(causes) == 0 {
		causes = lostNeeds
	}
	return causes[:min(len(causes), maxCauses)]
}

func (e explainer) obstacles(lost Service, i pacemaker.Instance, survivor pacemaker.Node) (causes []Cause) {
	add := func(kind Kind, object string, attributes ...string) {
		if c := (Cause{kind, survivor.Name, object, strings.Join(attributes, ",")}); !slices.Contains(causes, c) {
			causes = append(causes, c)
		}
	}
	if !survivor.InService() {
		add(OutOfService, "")
	}
	for _, ban := range e.Bans {
		if ban.Node != survivor.Name || !e.BanCovers(ban, i) || ban.PromotedOnly && lost.Role != pacemaker.Promoted {
			continue
		}
		switch location, known := e.Config.Locations[ban.ID]; {
		case location.ReadsHealth:
			add(NodeHealth, location.ID)
		case known:
			add(Ban, location.ID, location.Attributes...)
		default:
			add(Ban, ban.ID)
		}
	}
	if explained := len(causes) > 0; survivor.Health == pacemaker.Red && !slices.ContainsFunc(causes, func(c Cause) bool { return c.Kind == NodeHealth }) ||
		survivor.Health == pacemaker.Yellow && !explained {
		add(NodeHealth, "")
	}
	if kind, found := e.barringFailure(i.Resource, survivor.Name); found {
		add(kind, i.Resource)
	}
	if !e.Config.Admits(lost.Resource, survivor.Name) {
		add(NotInvited, "")
	}
	running := slices.Contains(e.after[Service{lost.Resource, pacemaker.Started}].nodes, survivor.Name)
	if attribute := "master-" + i.Resource; running && lost.Role == pacemaker.Promoted && !e.promotable(survivor.Name, attribute) && len(causes) == 0 {
		add(PromotionScore, attribute)
	}
	if short := e.shortOf(lost.Resource, survivor.Name); !running && short != "" {
		add(Capacity, short)
	}
	return causes
}

// barringFailure finds a failure after which Pacemaker will not try the resource on the node again.
func (e explainer) barringFailure(resource, node string) (kind Kind, found bool) {
	var operations []pacemaker.Operation
	limit := pacemaker.Infinity
	for _, h := range e.Histories {
		if h.Resource == resource && h.MigrationThreshold > 0 {
			limit = h.MigrationThreshold
		}
		if h.Resource == resource && h.Node == node {
			operations = append(operations, h.Operations...)
		}
	}
	for _, op := range slices.Concat(operations, e.Failures) {
		switch {
		case op.Resource != resource || op.Node != node:
		case op.ExitCode == pacemaker.ExitNotInstalled:
			return NotInstalled, true
		case op.ExitCode >= pacemaker.ExitBadParameter && op.ExitCode <= pacemaker.ExitNotConfigured:
			return Misconfigured, true
		}
	}
	return FailCount, e.in.CIB.FailCount(resource, node) >= limit
}

func (e explainer) promotable(node, attribute string) bool {
	n, _ := e.Node(node)
	score, err := strconv.ParseFloat(strings.TrimSpace(n.Attributes[attribute]), 64)
	return err == nil && score >= 0
}

// shortOf names a utilization of which the node has too little left for the resource.
func (e explainer) shortOf(resource, node string) string {
	wanted := e.Config.Use[resource]
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		left := e.Config.Capacity[node][name]
		for service, placed := range e.after {
			if service.Role == pacemaker.Started && slices.Contains(placed.nodes, node) {
				left -= e.Config.Use[service.Resource][name]
			}
		}
		if wanted[name] > left {
			return name
		}
	}
	return ""
}

// needs gives a cause for each service that this one cannot do without, and that passes the test.
func (e explainer) needs(service Service, test func(needed Service) bool, kind Kind) (causes []Cause) {
	for _, need := range e.Config.Needs[service.Resource] {
		needed := Service{need.Resource, pacemaker.Started}
		if need.OnPromoted {
			needed.Role = pacemaker.Promoted
		}
		cause := Cause{Kind: kind, Object: need.Resource}
		applies := !need.ForPromotion || service.Role == pacemaker.Promoted
		if applies && test(needed) && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	return causes
}
