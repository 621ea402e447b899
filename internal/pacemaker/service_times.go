package pacemaker

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// The verbs that only a history has. Probe means that Pacemaker found the service running, as after a clean-up.
const (
	MigrateFrom Verb = "migrate_from"
	Probe       Verb = "probe"
	Failure     Verb = "failure"
)

// Turn is a moment in a service's life, by its node's clock.
type Turn struct {
	Node string
	Task Verb
	At   time.Time
}

// ServiceTimes is what the history of operations still shows of a service. A node keeps only a resource's last start or stop,
// and keeps a reload as a start.
type ServiceTimes struct {
	// Since is when the oldest instance that serves began to. It has no node if several may serve, and is zero if none does.
	Since Turn
	// Halts are the stops, demotions and failures.
	Halts []Turn
}

// ServiceTimes returns the times of each service, by name.
func (s *Status) ServiceTimes(services []*Service) map[string]ServiceTimes {
	histories, failures, bundles := map[string][]History{}, map[string][]Operation{}, s.Bundles()
	for _, h := range s.Histories {
		histories[h.Resource] = append(histories[h.Resource], h)
	}
	for _, f := range s.Failures {
		failures[f.Resource] = append(failures[f.Resource], f)
	}
	all := map[string]ServiceTimes{}
	for _, service := range services {
		var times ServiceTimes
		var resources []string
		ignored := false
		for _, i := range service.Instances {
			resources, ignored = append(resources, i.Resource), ignored || i.FailureIgnored
		}
		for _, resource := range slices.Compact(slices.Sorted(slices.Values(resources))) {
			for _, h := range histories[resource] {
				times.note(service, h, bundles.HostOf(h.Node))
			}
		}
		for _, part := range service.Parts {
			for _, f := range failures[part] {
				if !ignored && !f.Time.IsZero() {
					times.Halts = append(times.Halts, Turn{bundles.HostOf(f.Node), Failure, f.Time})
				}
			}
		}
		if len(service.Nodes) > 1 || len(service.Instances) > 1 && !service.Promotable() {
			times.Since.Node = ""
		}
		all[service.Name] = times
	}
	return all
}

func (t *ServiceTimes) note(service *Service, h History, node string) {
	done := slices.DeleteFunc(slices.Clone(h.Operations), func(op Operation) bool { return op.Failed || op.Time.IsZero() })
	slices.SortFunc(done, func(a, b Operation) int { return cmp.Compare(a.Call, b.Call) })
	var last Turn
	for _, op := range done {
		switch task := Verb(op.Task); {
		case task == Stop, task == Demote:
			last = Turn{node, task, op.Time}
		case task == Promote, (task == Start || task == MigrateFrom) && !service.Promotable():
			last = Turn{node, task, op.Time.Add(op.Took)}
		case last.Task == "":
			last = Turn{node, Probe, op.Time}
		}
	}
	switch {
	case last.Task == Stop, last.Task == Demote:
		t.Halts = append(t.Halts, last)
	case last.Task != "" && slices.Contains(service.Nodes, node) && (t.Since.At.IsZero() || last.At.Before(t.Since.At)):
		t.Since = last
	}
}

// FencingOrders returns, for each node that the cluster itself has fenced, the latest time at which it can last have decided to.
// Pacemaker keeps only when a fencing ended, and of its length only the devices' fixed delay is known.
func (c Cluster) FencingOrders() map[string]time.Time {
	orders := map[string]time.Time{}
	for _, e := range c.FenceEvents {
		byController := strings.HasPrefix(e.Client, "pacemaker-controld") || strings.HasPrefix(e.Client, "crmd")
		if e.Status == FenceSucceeded && byController && e.Completed.After(orders[e.Target]) {
			orders[e.Target] = e.Completed
		}
	}
	if len(orders) == 0 {
		return nil
	}
	devices := c.FenceDevices()
	for node, ended := range orders {
		var delays []time.Duration
		for _, d := range devices {
			if !d.TargetsKnown || slices.Contains(d.Targets, node) {
				delays = append(delays, d.Delay(node))
			}
		}
		if len(delays) > 0 {
			orders[node] = ended.Add(-slices.Min(delays))
		}
	}
	return orders
}
