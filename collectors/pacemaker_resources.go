package collectors

import (
	"math"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	resourceCatalog = &metric.Catalog{Title: "Pacemaker: resources"}

	resourceInfo = resourceCatalog.Gauge("outrigger_pacemaker_resource_info",
		"Always 1. The parent is the outermost group, clone or bundle. The kind is fence_device or service.", "resource", "agent", "parent", "kind")
	resourceInstances = resourceCatalog.Gauge("outrigger_pacemaker_resource_instances",
		"Instances in each state: running, starting, stopped, failed, or lost with a dead node. They add up to the configured number.", "resource", "state")
	resourceFlag = resourceCatalog.Gauge("outrigger_pacemaker_resource_flagged_instances",
		"Instances that are disabled, unmanaged, maintenance, blocked, orphaned, failure_ignored, multi_active, awaiting_ticket, or none_promoted in a promotable clone. Zeros are left out.",
		"resource", "flag")
	resourceRunning = resourceCatalog.Gauge("outrigger_pacemaker_resource_running",
		"Active instances on the node, never above 0 on an offline one. Zeros appear only for the two-node profile's required resources.", "resource", "node")
	resourceRole = resourceCatalog.Gauge("outrigger_pacemaker_resource_role",
		"Instances on an online node by role: started, promoted, unpromoted, starting, stopping, migrating, promoting, demoting. Zeros are left out.",
		"resource", "node", "role")
	resourceFailed = resourceCatalog.Gauge("outrigger_pacemaker_resource_failed",
		"Instances on the node that have failed and are not yet recovered. Zeros are left out.", "resource", "node")
	resourceRequired = resourceCatalog.Gauge("outrigger_pacemaker_required_resource_configured",
		"Whether a resource that the two-node profile requires is configured. A missing one is named after its agent.", "resource")
	failCount = resourceCatalog.Gauge("outrigger_pacemaker_resource_fail_count",
		"Failures since the last clean-up; +Inf for INFINITY. Zeros are left out.", "resource", "node")
	migrationThreshold = resourceCatalog.Gauge("outrigger_pacemaker_resource_migration_threshold",
		"The fail count at which the resource is barred from the node; +Inf for INFINITY, 0 for never.", "resource", "node")
	lastFailure = resourceCatalog.Gauge("outrigger_pacemaker_resource_last_failure_timestamp_seconds",
		"When the resource last failed on the node. Absent after a clean-up.", "resource", "node")
	failedActions = resourceCatalog.Gauge("outrigger_pacemaker_failed_actions",
		"Failed actions that Pacemaker still lists.", "resource", "node", "task")
	bans = resourceCatalog.Gauge("outrigger_pacemaker_bans",
		"Location constraints that keep the resource off the node. The role is any or promoted.", "resource", "node", "role")
)

func putResources(out *metric.Set, c pacemaker.Cluster) {
	s := c.Status
	described := map[string]bool{}
	for _, i := range s.Instances {
		if !described[i.Resource] {
			described[i.Resource] = true
			describeResource(out, i)
		}
		for _, node := range s.RunningOn(i) {
			out.Add(resourceRunning, 1, i.Resource, node)
		}
		for _, node := range s.OnlineNodes(i) {
			out.Add(resourceRole, 1, i.Resource, node, string(i.Role))
			if i.Broken() {
				out.Add(resourceFailed, 1, i.Resource, node)
			}
		}
		out.Add(resourceInstances, 1, i.Resource, instanceState(s, i))
		flag := func(name string, set bool) {
			if set {
				out.Add(resourceFlag, 1, i.Resource, name)
			}
		}
		flag("disabled", i.Disabled)
		flag("unmanaged", !i.Managed)
		flag("maintenance", i.Maintenance)
		flag("blocked", i.Blocked)
		flag("orphaned", i.Orphaned)
		flag("failure_ignored", i.Failed && i.FailureIgnored)
		flag("multi_active", multiActive(s, i))
		flag("awaiting_ticket", c.AwaitsTicket(i))
		flag("none_promoted", i.LacksPromoted)
	}
	for _, ban := range s.Bans {
		role := "any"
		if ban.PromotedOnly {
			role = string(pacemaker.Promoted)
		}
		out.Add(bans, 1, ban.Resource, ban.Node, role)
	}
}

func describeResource(out *metric.Set, i pacemaker.Instance) {
	kind := "service"
	if i.Agent.IsFenceDevice() {
		kind = "fence_device"
	}
	out.Put(resourceInfo, 1, i.Resource, string(i.Agent), i.Parent, kind)
	for _, state := range []string{"running", "starting", "stopped", "failed", "lost"} {
		out.Add(resourceInstances, 0, i.Resource, state)
	}
}

// A live migration is on both of its nodes for a while.
func multiActive(s *pacemaker.Status, i pacemaker.Instance) bool {
	return len(s.RunningOn(i)) > 1 && i.Role != pacemaker.Migrating
}

func instanceState(s *pacemaker.Status, i pacemaker.Instance) string {
	switch {
	case len(i.Nodes) > 0 && len(s.OnlineNodes(i)) == 0:
		return "lost"
	case i.Broken():
		return "failed"
	case len(s.RunningOn(i)) > 0:
		return "running"
	case i.Role == pacemaker.Starting:
		return "starting"
	default:
		return "stopped"
	}
}

func putFailures(out *metric.Set, s *pacemaker.Status) {
	for _, h := range s.Histories {
		// The instances of a unique clone each have a count of their own; the worst one decides.
		if h.FailCount > 0 {
			out.Put(failCount, scoreValue(h.FailCount), h.Resource, h.Node)
		}
		out.Put(migrationThreshold, scoreValue(h.MigrationThreshold), h.Resource, h.Node)
		out.PutTime(lastFailure, h.LastFailure, h.Resource, h.Node)
	}
	for _, f := range s.Failures {
		out.Add(failedActions, 1, f.Resource, f.Node, f.Task)
	}
}

func scoreValue(score int) float64 {
	if score >= pacemaker.Infinity {
		return math.Inf(1)
	}
	return float64(score)
}
