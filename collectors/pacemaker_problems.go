package collectors

import (
	"maps"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// These say outright what the other Pacemaker metrics imply. A healthy cluster has next to none, so rules read them cheaply.
var (
	problemCatalog = &metric.Catalog{Title: "Pacemaker: problems"}

	problemCount = problemCatalog.Gauge("outrigger_pacemaker_problems",
		"How many problems the next six metrics list. It shows that their absence means something.")
	clusterProblem = problemCatalog.Gauge("outrigger_pacemaker_cluster_problem",
		"1 for member_count, when the profile expects another number of members, and for single_member.", "problem")
	nodeOutOfService = problemCatalog.Gauge("outrigger_pacemaker_node_out_of_service",
		"1 for each of standby, standby_onfail, maintenance, pending and shutdown that holds. A node that only votes is meant to be in standby.", "node", "status")
	resourceProblem = problemCatalog.Gauge("outrigger_pacemaker_resource_problem",
		"1 for a service that is failed, missing (required, and not on a node in service) or stopped_at_limit on the node, or with no node: blocked, multi_active, none_promoted, not_running, unmanaged, or disabled though it is required or an enabled service needs it. A service that another's outage stops is neither none_promoted nor not_running.",
		"resource", "node", "problem")
	resourceBarred = problemCatalog.Gauge("outrigger_pacemaker_resource_barred",
		"1 for a service whose fail count on an online node has reached its migration threshold.", "resource", "node")
)

// problems finds what is wrong in one reading.
type problems struct {
	pacemaker.Cluster
	out      *metric.Set
	twoNode  bool
	voteOnly []string
	services map[string][]pacemaker.Instance
	// follows holds the resources that are stopped by another service's outage.
	follows map[string]bool
}

// HasUnhealthyService reports whether the reading gives the rules their reason ServiceDown or ResourceUnhealthy.
func HasUnhealthyService(c pacemaker.Cluster, profile pacemaker.Profile) bool {
	var out metric.Set
	services := c.Services(nil)
	putProblems(&out, c, profile, services, nil)
	return out.Count(resourceProblem) > 0 || slices.ContainsFunc(services, (*pacemaker.Service).Down) || c.EtcdHeartbeat.Stopped()
}

// ServiceProblems states what is wrong with some of a reading's services, and no other fact.
func ServiceProblems(c pacemaker.Cluster, profile pacemaker.Profile, resources []string) metric.Metrics {
	var out metric.Set
	p := newProblems(&out, c, profile.Resolve(c.Status), c.Services(nil))
	maps.DeleteFunc(p.services, func(id string, _ []pacemaker.Instance) bool { return !slices.Contains(resources, id) })
	p.putServices()
	return out.Metrics()
}

func newProblems(out *metric.Set, c pacemaker.Cluster, profile pacemaker.Profile, services []*pacemaker.Service) problems {
	p := problems{Cluster: c, out: out, twoNode: profile == pacemaker.TwoNode, services: map[string][]pacemaker.Instance{}, follows: map[string]bool{}}
	for _, s := range services {
		for _, part := range s.Parts {
			p.follows[part] = s.Down() && s.Roots[0] != s.Name
		}
	}
	for _, i := range c.Instances {
		if !i.Agent.IsFenceDevice() {
			p.services[i.Resource] = append(p.services[i.Resource], i)
		}
	}
	return p
}

func putProblems(out *metric.Set, c pacemaker.Cluster, profile pacemaker.Profile, services []*pacemaker.Service, voteOnly []string) {
	p := newProblems(out, c, profile, services)
	p.voteOnly = voteOnly
	p.putNodes()
	p.putServices()
	p.putFailureLimits()
	p.putFencing()
	if p.twoNode {
		p.putRequired(pacemaker.KubeletAgent)
		p.putRequired(pacemaker.EtcdAgent)
	}
	out.Put(problemCount, float64(out.Count(clusterProblem, nodeOutOfService, resourceProblem, resourceBarred, fencingProblem, fencingFlaw)))
}

func (p problems) putIf(holds bool, f *metric.Family, labels ...string) {
	if holds {
		p.out.Put(f, 1, labels...)
	}
}

func away(n pacemaker.Node) bool { return !n.InService() || n.Shutdown }

func (p problems) putNodes() {
	count := len(p.Members())
	p.putIf(p.twoNode && count != 2, clusterProblem, "member_count")
	p.putIf(count < 2, clusterProblem, "single_member")
	for _, n := range p.Nodes {
		for status, holds := range map[string]bool{
			"standby": n.Standby && !p.onlyVotes(n), "standby_onfail": n.StandbyOnFail, "maintenance": n.Maintenance, "pending": n.Pending, "shutdown": n.Shutdown,
		} {
			p.putIf(holds, nodeOutOfService, n.Name, status)
		}
	}
}

// onlyVotes takes the admin's word for it only while two other members are there to run services.
func (p problems) onlyVotes(node pacemaker.Node) bool {
	named := func(n pacemaker.Node) bool {
		return n.Type == pacemaker.Member && slices.ContainsFunc(p.voteOnly, func(name string) bool { return strings.EqualFold(name, n.Name) })
	}
	return named(node) && len(slices.DeleteFunc(p.Members(), named)) >= 2
}

// excused reports whether a service is meant not to run.
func (p problems) excused(instances []pacemaker.Instance) bool {
	return slices.ContainsFunc(instances, func(i pacemaker.Instance) bool { return i.Disabled || i.Orphaned || p.AwaitsTicket(i) })
}

// disabledNeed is empty for a service of which some instance has all that it needs.
func (p problems) disabledNeed(instances []pacemaker.Instance) (disabled string) {
	for _, i := range instances {
		if disabled = p.AwaitsDisabled(i); disabled == "" {
			break
		}
	}
	return disabled
}

func (p problems) putServices() {
	// Maintenance of the cluster or of a node is reported as such, and not again for each service that it leaves unmanaged.
	maintained := p.Options.Maintenance != nil && *p.Options.Maintenance ||
		slices.ContainsFunc(p.Nodes, func(n pacemaker.Node) bool { return n.Maintenance })
	for id, instances := range p.services {
		wanted, running := !p.excused(instances), false
		// The resource that was disabled or is down is to blame, and not each one that follows it.
		if disabled := p.disabledNeed(instances); wanted && disabled != "" {
			p.out.Put(resourceProblem, 1, disabled, "", "disabled")
			wanted = false
		}
		ownMaintenance := slices.ContainsFunc(instances, func(i pacemaker.Instance) bool { return i.Maintenance })
		for _, i := range instances {
			required := p.twoNode && !i.Orphaned && (i.Agent.Type() == pacemaker.KubeletAgent || i.Agent.Type() == pacemaker.EtcdAgent)
			nodes := p.RunningOn(i)
			running = running || len(nodes) > 0 && !i.Broken()
			for _, node := range p.OnlineNodes(i) {
				p.putIf(i.Broken(), resourceProblem, id, node, "failed")
			}
			p.putIf(i.Blocked, resourceProblem, id, "", "blocked")
			p.putIf(multiActive(p.Status, i), resourceProblem, id, "", "multi_active")
			p.putIf(wanted && !p.follows[id] && i.LacksPromoted, resourceProblem, id, "", "none_promoted")
			p.putIf(required && i.Disabled, resourceProblem, id, "", "disabled")
			unmanaged := required && (!i.Managed || i.Maintenance) || wanted && !i.Managed && !ownMaintenance
			p.putIf(unmanaged && !maintained, resourceProblem, id, "", "unmanaged")
		}
		p.putIf(wanted && !p.follows[id] && !running, resourceProblem, id, "", "not_running")
	}
}

// putRequired also adds a zero wherever a member does not run the agent. An agent with no resource goes by its own name.
func (p problems) putRequired(agent string) {
	var resources, covered []string
	for _, i := range p.Instances {
		if i.Agent.Type() == agent && !i.Orphaned {
			resources, covered = append(resources, i.Resource), append(covered, p.RunningOn(i)...)
		}
	}
	configured := len(resources) > 0
	if !configured {
		resources = []string{agent}
	}
	for _, resource := range resources {
		p.out.PutBool(resourceRequired, configured, resource)
		for _, node := range p.Members() {
			if !slices.Contains(covered, node.Name) {
				p.out.Add(resourceRunning, 0, resource, node.Name)
				p.putIf(!away(node), resourceProblem, resource, node.Name, "missing")
			}
		}
	}
}

func (p problems) putFailureLimits() {
	for _, h := range p.Histories {
		if !h.AtLimit() {
			continue
		}
		isDevice := slices.ContainsFunc(p.Instances, func(i pacemaker.Instance) bool { return i.Resource == h.Resource && i.Agent.IsFenceDevice() })
		if node, known := p.Node(h.Node); isDevice || known && !node.Online {
			continue
		}
		instances := p.services[h.Resource]
		stopped := slices.ContainsFunc(instances, func(i pacemaker.Instance) bool { return instanceState(p.Status, i) == "stopped" })
		p.out.Put(resourceBarred, 1, h.Resource, h.Node)
		p.putIf(stopped && !p.excused(instances), resourceProblem, h.Resource, h.Node, "stopped_at_limit")
	}
}
