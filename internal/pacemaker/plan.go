package pacemaker

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// Plan is one transition: the scheduler's decisions on a CIB, as its graph has them. An action that is blocked is in no graph.
type Plan struct {
	// Status is how the scheduler saw the cluster before it acted. It has only nodes and resources.
	Status *Status
	// Tasks are in the order in which they reach one resource on one node. Probes, monitors and notifications are left out.
	Tasks []Task

	cib *CIB
}

// Task is an action of a plan. Fence has no resource.
type Task struct {
	Verb           Verb
	Resource, Node string

	// history holds the ids under which the node may keep the resource, the preferred one first.
	history [2]string
	agent   [3]string
	guest   bool
}

// Verb is a kind of task.
type Verb string

// The verbs.
const (
	Fence   Verb = "fence"
	Forgive Verb = "forgive"
	Demote  Verb = "demote"
	Stop    Verb = "stop"
	Forget  Verb = "forget"
	Start   Verb = "start"
	Reload  Verb = "reload"
	Promote Verb = "promote"
)

var verbOrder = []Verb{Fence, Forgive, Demote, Stop, Forget, Start, Reload, Promote}

// A live migration ends in a stop at its source, so its arrival is all that it adds.
var verbs = map[string]Verb{
	"stonith": Fence, "clear_failcount": Forgive, "demote": Demote, "stop": Stop, "delete": Forget,
	"start": Start, "migrate_from": Start, "reload": Reload, "reload-agent": Reload, "promote": Promote,
}

var agentAttributes = [3]string{"class", "provider", "type"}

func readTasks(graph *etree.Element) (tasks []Task) {
	for _, e := range graph.FindElements("synapse/action_set/*") {
		t := Task{Verb: verbs[attr(e, "operation")], Node: attr(e, "on_node"), guest: e.Tag == "pseudo_event"}
		// Of the pseudo actions, only a guest's fencing changes the status. Unfencing does not.
		if t.Verb == "" || t.guest && t.Verb != Fence || e.FindElement("attributes[@CRM_meta_stonith_action='on']") != nil {
			continue
		}
		if primitive := e.SelectElement("primitive"); primitive != nil {
			t.Resource, t.history = resourceID(primitive), [2]string{attr(primitive, "id"), attr(primitive, "long-id")}
			for n, name := range agentAttributes {
				t.agent[n] = attr(primitive, name)
			}
		}
		tasks = append(tasks, t)
	}
	slices.SortFunc(tasks, func(a, b Task) int {
		return cmp.Or(slices.Index(verbOrder, a.Verb)-slices.Index(verbOrder, b.Verb), strings.Compare(a.history[0], b.history[0]), strings.Compare(a.Node, b.Node))
	})
	return tasks
}

// completes reports whether every action of a graph can get its turn. Some constraints make the scheduler plan actions that wait for each other.
func completes(graph *etree.Element) bool {
	inputs := map[string][]*etree.Element{}
	for synapse := range graph.ChildElementsSeq() {
		for _, action := range synapse.FindElements("action_set/*") {
			inputs[attr(action, "id")] = synapse.FindElements("inputs/trigger/*")
		}
	}
	ends := map[string]bool{}
	var getsItsTurn func(id string) bool
	getsItsTurn = func(id string) bool {
		if _, visited := ends[id]; !visited {
			before, planned := inputs[id]
			ends[id] = false
			ends[id] = planned && !slices.ContainsFunc(before, func(input *etree.Element) bool { return !getsItsTurn(attr(input, "id")) })
		}
		return ends[id]
	}
	for id := range inputs {
		if !getsItsTurn(id) {
			return false
		}
	}
	return true
}

// CarryOut returns the CIB that the plan would leave if each task succeeded. crm_simulate can do this too, but copies the
// whole CIB for each action, which takes fifty times as long as planning.
func (p Plan) CarryOut() (*CIB, error) {
	return p.cib.edit(func(root *etree.Element) {
		var call, second int
		for _, op := range root.FindElements("status/node_state/" + histories + "/lrm_rsc_op") {
			call, second = max(call, number(op, "call-id")), max(second, number(op, "last-rc-change"))
		}
		for _, t := range p.Tasks {
			state := nodeState(root, t.Node)
			switch call++; t.Verb {
			case Fence:
				// A guest starts again at once, and its agents then give it the attributes that it had.
				if remove(ensure(state, "lrm")); !t.guest {
					markDown(state)
				}
			case Forgive:
				t.forgive(state)
			case Forget:
				remove(t.historyIn(state))
			case Reload:
				for op := range t.historyIn(state).ChildElementsSeq() {
					p.cib.scheduler.matchAnyParameters(op)
				}
			default:
				p.cib.scheduler.matchAnyParameters(t.record(state, call, second+1))
			}
		}
	})
}

const histories = "lrm/lrm_resources/lrm_resource"

// historyIn makes the history if there is none.
func (t Task) historyIn(state *etree.Element) *etree.Element {
	all := ensure(ensure(state, "lrm"), "lrm_resources")
	for history := range all.ChildElementsSeq() {
		if slices.Contains(t.history[:], attr(history, "id")) {
			return history
		}
	}
	history := all.CreateElement("lrm_resource")
	history.CreateAttr("id", t.history[0])
	t.setAgent(history)
	return history
}

func (t Task) setAgent(history *etree.Element) {
	for n, name := range agentAttributes {
		if history.RemoveAttr(name); t.agent[n] != "" {
			history.CreateAttr(name, t.agent[n])
		}
	}
}

func isLastFailure(op *etree.Element) bool {
	return strings.HasSuffix(attr(op, "id"), "_last_failure_0")
}

// successKey has, in its third field, the result that the scheduler is to expect.
const successKey = "1:0:0:00000000-0000-0000-0000-000000000000"

// record does as the controller does: it replaces the last action, cancels the monitors, and keeps the last failure.
func (t Task) record(state *etree.Element, call, second int) *etree.Element {
	history := t.historyIn(state)
	id := attr(history, "id")
	removeChildren(history, func(op *etree.Element) bool {
		return !isLastFailure(op) && (strings.HasSuffix(attr(op, "id"), "_last_0") || number(op, "interval") > 0 || number(op, "call-id") < 0)
	})
	t.setAgent(history)
	op := history.CreateElement("lrm_rsc_op")
	for _, pair := range [][2]string{
		{"id", id + "_last_0"}, {"operation_key", id + "_" + string(t.Verb) + "_0"}, {"operation", string(t.Verb)}, {"interval", "0"},
		{"call-id", strconv.Itoa(call)}, {"last-rc-change", strconv.Itoa(second)}, {"rc-code", "0"}, {"op-status", "0"},
		{"on_node", t.Node}, {"transition-key", successKey}, {"transition-magic", "0:0;" + successKey},
	} {
		op.CreateAttr(pair[0], pair[1])
	}
	return op
}

func (t Task) forgive(state *etree.Element) {
	removeChildren(t.historyIn(state), isLastFailure)
	for _, pair := range state.FindElements(transientPairs) {
		for _, prefix := range []string{"fail-count-", "last-failure-"} {
			if name, _, _ := strings.Cut(attr(pair, "name"), "#"); name == prefix+t.history[0] {
				remove(pair)
			}
		}
	}
}
