package forecast

import (
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// Cause is why a workload stays down, holds a drain, or cannot be judged.
type Cause string

// No replacement is made.
const (
	NoController Cause = "no_controller"
	NotReplaced  Cause = "not_replaced"
	Toleration   Cause = "toleration"
	Webhook      Cause = "webhook"
	Order        Cause = "ordered_ready"
)

// The replacement gets no node.
const (
	NoNode         Cause = "no_node"
	NodeName       Cause = "node_name"
	NodeSelector   Cause = "node_selector"
	VolumeAffinity Cause = "volume_affinity"
	Taint          Cause = "taint"
	VolumeInUse    Cause = "volume_in_use"
	HostPort       Cause = "host_port"
	AntiAffinity   Cause = "anti_affinity"
	Spread         Cause = "spread"
	Affinity       Cause = "affinity"
	NoRoom         Cause = "no_room"
	Preempted      Cause = "preempted"
)

// The replacement does not start.
const (
	VolumeAttached Cause = "volume_attached"
	NoDriver       Cause = "no_driver"
)

// The eviction is refused.
const (
	Budget        Cause = "budget"
	TwoBudgets    Cause = "two_budgets"
	BudgetFailed  Cause = "budget_failed"
	UnreadyPods   Cause = "unready_pods"
	NotMigratable Cause = "not_migratable"
	CPUModel      Cause = "cpu_model"
)

// We cannot tell.
const (
	OtherScheduler    Cause = "other_scheduler"
	ResourceClaim     Cause = "resource_claim"
	UnknownController Cause = "unknown_controller"
	OperatorBudget    Cause = "operator_budget"
	WebhookCondition  Cause = "webhook_condition"
	Contention        Cause = "contention"
	Starting          Cause = "starting"
	MissingObject     Cause = "missing_object"
)

func (c Cause) unjudged() bool {
	return slices.Contains([]Cause{OtherScheduler, ResourceClaim, UnknownController, OperatorBudget, WebhookCondition, Starting, MissingObject}, c)
}

var obstacleCauses = map[placement.Kind]Cause{
	placement.Unavailable: NoNode, placement.Selector: NodeSelector, placement.VolumeAffinity: VolumeAffinity, placement.Taint: Taint,
	placement.Demand: CPUModel, placement.VolumeInUse: VolumeInUse, placement.HostPort: HostPort, placement.AntiAffinity: AntiAffinity,
	placement.Spread: Spread, placement.Affinity: Affinity, placement.Room: NoRoom, placement.None: Contention,
}

// Explanation is a cause in words. Says completes "because ...", and has {} for the object.
//
// No remedy removes a guard or deletes anything: forcing a pod or a volume off a node that may still run can corrupt its data,
// and a budget or a webhook may be all that protects something.
type Explanation struct {
	Cause        Cause
	Says, Remedy string
}

const (
	replicate = "If the application can run as several replicas, each with its own data, run one on another node."
	fence     = " Otherwise have a failed node fenced automatically, and tainted out-of-service once it is off."
	rehearse  = "Try it in a maintenance window."
)

// Explanations has every cause.
func Explanations() []Explanation {
	return []Explanation{
		{NoController, "nothing would make its pod again", "Run it from a Deployment or a StatefulSet."},
		{NotReplaced, "a {} gets no new pod while the old one is stuck on a dead node", replicate + fence},
		{Toleration, "its pod tolerates an unreachable node for ever, and so is never evicted", "If it may run elsewhere, give that toleration a key or a tolerationSeconds."},
		{Webhook, "the admission webhook {} fails closed, and would have no Ready pod", "Run the webhook on two nodes, with a PodDisruptionBudget."},
		{Order, "its StatefulSet makes no pod while {} is not Ready", "Find out why that pod is not Ready, or could not move."},
		{NoNode, "no other node is Ready and schedulable", "Finish the work on the other nodes, or add a node."},
		{NodeName, "its template names the node", "If it may run elsewhere, use a node selector in place of nodeName."},
		{NodeSelector, "no other usable node matches its {}", "Add a node that has what the selector asks for."},
		{VolumeAffinity, "no other usable node can reach the volume of claim {}", replicate + " Otherwise back the data up, and restore it to storage that two nodes can reach."},
		{Taint, "it does not tolerate the taint {} of the other nodes", "Add a node on which it may run."},
		{VolumeInUse, "claim {} is ReadWriteOncePod, and the old pod still holds it", replicate + fence},
		{HostPort, "the host port {} is taken on every other node", "Add a node, or reach the application through a Service."},
		{AntiAffinity, "anti-affinity by {} leaves it no node", "Add a node in another domain of that key."},
		{Spread, "its spread by {} leaves it no node", "Set nodeTaintsPolicy to Honor in the constraint, so that a node that is away does not count, or add a node."},
		{Affinity, "affinity by {} ties it to pods that have no usable node beside them", "Run what it is tied to on a second node."},
		{NoRoom, "the other nodes have too little {} left", "Add capacity, or lower the requests that exceed what pods use."},
		{Preempted, "{} would preempt it, and no node would be left for it", "Add capacity, so that nothing has to be preempted."},
		{VolumeAttached, "the volume of claim {} would stay attached to another node", replicate + fence},
		{NoDriver, "its new node may lack the CSI driver {}", "Run the driver on every node that the workload can use."},
		{Budget, "its budget allows no disruption", "If the application can run as several replicas, add one. Otherwise agree on an outage with its owner."},
		{TwoBudgets, "the budget {} selects its pod too, and the API refuses to evict a pod with two", "Narrow the selectors, so that each pod keeps exactly one budget."},
		{BudgetFailed, "its budget also selects a pod of {}, which has no scale, and so allows nothing", "Narrow the budget's selector to the application's own pods."},
		{UnreadyPods, "its budget has too few Ready pods to give one up", "Repair the pods that are not Ready."},
		{NotMigratable, "the virtual machine must migrate live, and is not LiveMigratable", "Read that condition's message on the VirtualMachineInstance, and remove what it names, or agree on a shutdown."},
		{CPUModel, "no other node has {}, which the running virtual machine needs", "Give the virtual machine a CPU model that all nodes have. That takes a restart, which you can plan."},
		{OtherScheduler, "it uses the scheduler {}", rehearse},
		{ResourceClaim, "it uses a dynamic resource claim", rehearse},
		{UnknownController, "only its controller, a {}, knows whether it replaces the pod", "See what that operator's manual says about a node that fails."},
		{OperatorBudget, "its budget would refuse, but belongs to a {}, whose operator may lift it", "See what that operator's manual says about a drain."},
		{WebhookCondition, "the admission webhook {} would have no Ready pod, and only its matchConditions say whether it is asked", "Run the webhook on two nodes, with a PodDisruptionBudget."},
		{Contention, "so many pods would compete for so little room that some order of them might leave it out", "Add capacity, so that there is a place in whatever order the pods come."},
		{Starting, "its budget waits for the pod {}, which is less than 5 minutes old and not yet Ready", "Ask again when that pod is Ready."},
		{MissingObject, "{} was not found", "Check that it exists, and that it is among the saved objects."},
	}
}

// Explain words a reason. A cause from a later release stands for itself.
func (r Reason) Explain() Explanation {
	for _, e := range Explanations() {
		if e.Cause == r.Cause {
			e.Says = strings.ReplaceAll(e.Says, "{}", r.Object)
			return e
		}
	}
	return Explanation{Cause: r.Cause, Says: strings.TrimSpace(string(r.Cause) + " " + r.Object)}
}
