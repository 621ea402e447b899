package chaos

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/outrigger/outrigger/test/stack"
)

func succeed(context.Context, stack.Container) ([]byte, error) { return nil, nil }

// jobFaults makes the alerts that need a Job. The label `firing` tells them apart, and the remediator knows nothing of it.
type jobFaults struct {
	node    string
	firings int
	// latest has the last fault of each resource.
	latest []fault
}

// next breaks a resource again if one has been repaired, and otherwise a new one.
func (j *jobFaults) next(kubelet *stack.Kubelet) fault {
	resource := slices.IndexFunc(j.latest, func(f fault) bool { return f.repaired() == nil })
	if resource < 0 {
		resource, j.latest = len(j.latest), append(j.latest, fault{})
	}
	j.firings++
	firing := strconv.Itoa(j.firings)
	j.latest[resource] = fault{
		newAlert("Broken", stack.Labels{"node": j.node, "resource": strconv.Itoa(resource), "firing": firing}),
		ran(kubelet, "ALERT_FIRING="+firing),
	}
	return j.latest[resource]
}

// ran holds once a container with all these variables has ended.
func ran(kubelet *stack.Kubelet, variables ...string) stack.Check {
	return func() error {
		for _, run := range kubelet.Runs() {
			if !slices.ContainsFunc(variables, func(v string) bool { return !slices.Contains(run.Env, v) }) {
				return nil
			}
		}
		return fmt.Errorf("no Job has run with %v", variables)
	}
}

// burst is more faults at once than the budget allows.
func (s *storm) burst() episode {
	return episode{"a burst of faults", func() {
		for range budgetMax + 1 {
			s.alerts.fire(s.jobs.next(s.kubelet))
		}
		s.alerts.awaitAnswers()
	}}
}
