package chaos

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

func failing(alert string, c *stack.Cluster, node string) fault {
	return fault{newAlert(alert, stack.Labels{"node": node}), c.Cordoned(node, true)}
}

func endOf(alert stack.Alert) stack.Alert {
	alert.Status, alert.EndsAt = "resolved", time.Now()
	return alert
}

// end returns once a remediator has been told that the alerts have resolved. From then on both kinds of message may come late.
func (s *storm) end(faults ...fault) {
	for _, f := range faults {
		s.alerts.resolve(f)
		s.alerts.fire(fault{alert: endOf(f.alert)})
	}
	s.alerts.awaitAnswers()
	for _, f := range s.alerts.firing() {
		if f.alert.Status == "resolved" {
			s.alerts.resolve(f)
		}
	}
}

// trio is a storm over three nodes whose hardware keeps failing.
type trio struct {
	*storm
	operator *stack.MachineConfig
	nodes    []string
}

// settle waits until no node has a cordon or a record of one.
func (s trio) settle() {
	stack.Eventually(s.t, "every node is as it was", func() error {
		if left := s.cluster.Kubectl("get", "nodes", "--output=jsonpath={..unschedulable}{..annotations}"); strings.Contains(left, alertCordon) || strings.HasPrefix(left, "true") {
			return fmt.Errorf("they have %s", left)
		}
		return nil
	})
}

func (s trio) anyNode() string { return s.nodes[s.dice.below(len(s.nodes))] }

// allFail has one alert fire for every node at once, of which so many may be cordoned.
func (s trio) allFail(alert string, most int) episode {
	return episode{alert + " on every node", func() {
		var faults []fault
		for _, node := range s.nodes {
			faults = append(faults, failing(alert, s.cluster, node))
		}
		s.alerts.fire(faults...)
		stack.EventuallyWithin(s.t, 2*stack.Patience, "as many as may be are cordoned", func() error {
			if got := strings.Fields(s.cluster.Kubectl("get", "nodes", "--field-selector=spec.unschedulable=true", "--output=name")); len(got) < most {
				return fmt.Errorf("only %v", got)
			}
			return nil
		})
		s.alerts.awaitAnswers()
		s.end(faults...)
		s.settle()
	}}
}

// meanwhile has something happen to a node under our cordon, before its alert ends. An admin then uncordons it.
func (s trio) meanwhile(name string, before, during func(node string)) episode {
	return episode{name, func() {
		node := s.anyNode()
		before(node)
		f := s.raise(failing("DiskFailing", s.cluster, node))
		stack.EventuallyWithin(s.t, 2*stack.Patience, "the node is cordoned", f.repaired)
		during(node)
		s.alerts.awaitAnswers()
		s.end(f)
		s.cluster.Kubectl("uncordon", node)
		s.settle()
	}}
}

func addPod(c *stack.Cluster, node string) {
	c.Kubectl("run", "app", "--image=app", "--namespace="+stack.Namespace, `--overrides={"spec": {"nodeName": "`+node+`"}}`)
}

func drain(c *stack.Cluster, node string) {
	c.Kubectl("drain", node, "--force", "--pod-selector=run=app")
}

func TestStormOfCordons(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{Controllers: true, Audit: true})
	nodes := []string{"worker-0", "worker-1", "worker-2"}
	for _, node := range nodes {
		c.AddNode(node, stack.Worker)
	}
	s := trio{operator: c.MachineConfig(), nodes: nodes}
	s.storm = startStorm(t, c, stack.KubeletOptions{}, stack.RemediatorOptions{Act: []string{"cordon", "job"}}, nodes[0])
	var current fault
	begin := func() fault {
		current = failing("DiskFailing", c, s.anyNode())
		return current
	}
	nothing := func(string) {}
	s.rage(append(s.episodesOf(begin, func() {
		// The ends of earlier firings keep arriving, and must not lift this one's cordon.
		s.alerts.awaitAnswers()
		stack.Must(t, current.repaired())
		s.end(current)
		s.settle()
	}),
		s.allFail("DiskFailing", 1), s.allFail("FanFailing", 2),
		s.meanwhile("an admin's cordon comes first", func(node string) { c.Kubectl("cordon", node) }, nothing),
		s.meanwhile("an admin lifts our cordon, and makes their own", nothing, func(node string) {
			c.Kubectl("uncordon", node)
			s.alerts.awaitAnswers()
			c.Kubectl("cordon", node)
		}),
		s.meanwhile("an admin drains the node", func(node string) { addPod(c, node) }, func(node string) { drain(c, node) }),
		episode{"the node is being updated", func() {
			node := s.anyNode()
			s.operator.Render("worker")
			s.operator.Assign(node)
			f := s.raise(failing("DiskFailing", c, node))
			s.alerts.awaitAnswers()
			s.operator.Done(node)
			s.repair(f)
			s.end(f)
			s.settle()
		}},
		episode{"the alert outlasts the time limit", func() {
			f := s.raise(failing("Hot", c, s.anyNode()))
			stack.EventuallyWithin(t, 2*stack.Patience, "the cordon has expired", func() error {
				if record := c.Node(f.alert.Labels["node"]).Annotations[alertCordon]; !strings.Contains(record, "expired") {
					return fmt.Errorf("the record is %q", record)
				}
				return nil
			})
			s.alerts.awaitAnswers()
			s.end(f)
			s.settle()
		}},
	))
	s.requireSafety(cordonFor("disk"), cordonFor("fan"), cordonFor("heat"), job)
}
