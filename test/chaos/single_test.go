package chaos

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

const onlyNode = "sno"

// singleNode is a storm over a cluster whose only node goes through updates.
type singleNode struct {
	*storm
	operator *stack.MachineConfig
}

func startSingleNode(t *testing.T, args ...string) singleNode {
	c := stack.StartCluster(t, stack.ClusterOptions{Controllers: true, Audit: true})
	c.AddNode(onlyNode, stack.ControlPlane)
	operator := c.MachineConfig()
	options := stack.RemediatorOptions{Act: []string{"cordon", "job"}, Args: append(args, "--control-plane.topology=SingleReplica")}
	return singleNode{startStorm(t, c, stack.KubeletOptions{}, options, onlyNode), operator}
}

func (s singleNode) beginUpdate() fault {
	s.operator.Render("master")
	s.operator.Assign(onlyNode)
	return fault{newAlert("OutriggerSingleNodeRebootPending", stack.Labels{"node": onlyNode}), s.cluster.Cordoned(onlyNode, true)}
}

// endUpdate waits until the remediators have taken in the end. The judge says whether their cordon went too.
func (s singleNode) endUpdate() {
	s.operator.Done(onlyNode)
	stack.Eventually(s.t, "our record is gone from the node", func() error {
		if update := s.cluster.Node(onlyNode).Annotations[cordonedFor]; update != "" {
			return fmt.Errorf("it names %s", update)
		}
		return nil
	})
}

func (s singleNode) adminCordons(unschedulable bool) {
	s.cluster.PatchNode(onlyNode, "kubectl", fmt.Sprintf(`{"spec": {"unschedulable": %t}}`, unschedulable))
}

func (s singleNode) adminTakesOver() episode {
	return episode{"an admin lifts our cordon, and later makes their own", func() {
		f := s.raise(s.beginUpdate())
		s.repair(f)
		s.alerts.fire(f)
		s.adminCordons(false)
		s.alerts.awaitAnswers()
		s.adminCordons(true)
		s.endUpdate()
		s.alerts.resolve(f)
		s.adminCordons(false)
	}}
}

func (s singleNode) adminComesFirst() episode {
	return episode{"an admin's cordon stands through an update", func() {
		s.adminCordons(true)
		f := s.raise(s.beginUpdate())
		s.alerts.awaitAnswers()
		s.endUpdate()
		s.alerts.awaitAnswers()
		s.alerts.resolve(f)
		s.adminCordons(false)
	}}
}

func (s singleNode) episodes() []episode {
	return append(s.episodesOf(s.beginUpdate, s.endUpdate), s.adminTakesOver(), s.adminComesFirst(),
		episode{"an admin and the update's end race the cordon", func() {
			f := s.raise(s.beginUpdate())
			for range 4 {
				s.dice.dawdle(300 * time.Millisecond)
				s.adminCordons(s.dice.oneIn(2))
			}
			s.endUpdate()
			s.alerts.resolve(f)
			s.adminCordons(false)
		}},
		episode{"an alert for the only node ends during an update", func() {
			f := s.raise(failing("DiskFailing", s.cluster, onlyNode))
			s.alerts.awaitAnswers()
			update := s.raise(s.beginUpdate())
			s.repair(update)
			s.end(f)
			stack.Must(s.t, update.repaired())
			s.endUpdate()
		}},
		episode{"the update fails", func() {
			s.repair(s.raise(s.beginUpdate()))
			s.operator.Degrade(onlyNode, "disk full")
			s.alerts.awaitAnswers()
			s.operator.Assign(onlyNode)
			s.alerts.awaitAnswers()
			s.endUpdate()
		}},
	)
}

func TestStormOnASingleNode(t *testing.T) {
	t.Parallel()
	s := startSingleNode(t)
	s.rage(s.episodes())
	s.requireSafety(cordon, job)
}

func TestStormOnAWatchedNode(t *testing.T) {
	t.Parallel()
	s := startSingleNode(t, "--cordon.watch")
	s.rage(s.episodes())
	s.requireSafety(cordon, job)
}
