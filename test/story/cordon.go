package story

import (
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

// SingleNode is the name of the node in SingleNodeReboot.
const SingleNode = "sno"

// SingleNodeReboot updates a single-node cluster. The site needs a cluster with no nodes.
// It leaves the node settled, and returns the operator and the remediator for more.
func SingleNodeReboot(s *Site) (*stack.MachineConfig, *stack.Server) {
	s.Cluster.SetTopology(nodes.SingleReplica)
	s.Cluster.AddNode(SingleNode, stack.ControlPlane, stack.Worker)
	operator := s.Cluster.MachineConfig()
	s.StartExporter()
	remediator := s.StartRemediator(stack.RemediatorOptions{Act: []string{"cordon"}})
	s.Await("a single-node cluster is settled", s.False("machine-config", "Progressing", AsExpected))

	s.Say("A new machine config is rendered. A cordon now would block the rollout.")
	operator.Render("master")
	s.Await("the pool is Progressing, and the node is left alone",
		s.Prometheus.Has(s.condition("machine-config", "Progressing")+" == 1"), s.Cluster.Cordoned(SingleNode, false))

	s.Say("The node is given the config, and will reboot without a drain.")
	operator.Assign(SingleNode)
	s.Await("OutriggerSingleNodeRebootPending fires, and the node is cordoned",
		s.Firing("OutriggerSingleNodeRebootPending"), s.Cluster.Cordoned(SingleNode, true), Decided("Cordoned", 1, remediator))

	s.Say("The node reboots and takes the remediator with it. The update ends before the remediator is back.")
	remediator.Kill()
	operator.Reboot(SingleNode)
	operator.Boot(SingleNode)
	operator.Done(SingleNode)
	s.Await("the cordon is still there, and would stall the next update: Upgradeable is False",
		s.Cluster.Cordoned(SingleNode, true), s.False("nodes", "Upgradeable", "RolloutWouldStall"))
	remediator.Start()
	s.Await("the remediator finds its own cordon and lifts it",
		s.Cluster.Cordoned(SingleNode, false), Decided("UncordonedAfterUpdate", 1, remediator), s.Silent("OutriggerSingleNodeRebootPending"))
	operator.Sync() // a cordoned node counted as unavailable
	s.Await("the update is over: Progressing is False, and Upgradeable is True",
		s.False("machine-config", "Progressing", AsExpected), s.True("nodes", "Upgradeable", AsExpected))
	return operator, remediator
}
