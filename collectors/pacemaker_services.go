package collectors

import (
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
)

var (
	serviceCatalog = &metric.Catalog{Title: "Pacemaker: services"}

	serviceUp = serviceCatalog.Gauge("outrigger_pacemaker_service_up",
		"Whether the service has a running instance, which in a promotable clone must be promoted. Absent while it is excused. A bundle is one service.", "resource")
	serviceExcused = serviceCatalog.Gauge("outrigger_pacemaker_service_excused",
		"1 for a service that is meant to be stopped. The cause is disabled, which includes needing a disabled one, ticket or node_local.", "resource", "cause")
	serviceServing = serviceCatalog.Gauge("outrigger_pacemaker_service_serving",
		"1 for each node on which the service serves. The role is promoted, cloned, or started for a service of one instance.", "resource", "node", "role")
	serviceOutage = serviceCatalog.Gauge("outrigger_pacemaker_service_outage",
		"1 for each resource of a service that is down. The root is the service to blame, which this one needs or is part of, and is empty for that service itself.", "resource", "root")
	serviceFailure = serviceCatalog.Gauge("outrigger_pacemaker_service_failure",
		"1 for the latest failed operation on each node of a service that is down. The result is timed_out, or the name of the agent's exit code.",
		"resource", "node", "task", "result")
)

func putServiceStates(out *metric.Set, status *pacemaker.Status, services []*pacemaker.Service) {
	for _, s := range services {
		if s.Excuse != "" {
			out.Put(serviceExcused, 1, s.Name, string(s.Excuse))
			continue
		}
		out.PutBool(serviceUp, !s.Down(), s.Name)
		for _, node := range s.Nodes {
			out.Put(serviceServing, 1, s.Name, node, servingRole(s))
		}
		if !s.Down() {
			continue
		}
		for _, root := range s.Roots {
			for _, part := range s.Parts {
				out.Put(serviceOutage, 1, part, words.Either(part == root, "", root))
			}
		}
		for _, f := range status.FailuresOf(s) {
			out.Put(serviceFailure, 1, s.Name, f.Node, f.Task, f.Result())
		}
	}
}

func servingRole(s *pacemaker.Service) string {
	switch {
	case s.Promotable():
		return string(pacemaker.Promoted)
	case len(s.Instances) > 1:
		return "cloned"
	}
	return string(pacemaker.Started)
}
