package whatif

import (
	"fmt"
	"slices"

	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	services "github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// doubtKubernetes says why the workloads cannot be judged in full, if that is so.
func (in *inquiry) doubtKubernetes() {
	causes := in.Lacks(verdict.WorkloadList)
	if in.doubt(causes...); in.Workloads == nil && len(causes) == 0 {
		in.doubt("the input lacks the workloads' own objects. Add " + verdict.WorkloadList.Explained().Save)
	}
}

func (in *inquiry) aboutKubernetesNode(node string) {
	in.doubtKubernetes()
	stopsAPI := in.Event != Return && slices.Contains(in.ControlPlane, node) && in.stopsAPI(node)
	switch w := in.Workloads; {
	case w == nil:
	case in.Event == Return:
		for _, m := range forecast.Arrivals(w.Objects, node) {
			in.answer.Add(services.Starts, effects.Entry{Workload: m.Workload, To: m.To})
		}
		in.note("Kubernetes moves no running pod back to %s.", node)
	case !slices.Contains(w.Nodes(), node):
		in.note("Kubernetes' node %s is not Ready already.", node)
	case in.Event == Stop && w.Drains():
		in.play(forecast.Drain, node, true)
	default:
		in.play(words.Either(slices.Contains(in.Tainted, node), forecast.FencedLoss, w.Loss(node)), node, !stopsAPI)
	}
}

func (in *inquiry) stopsAPI(node string) bool {
	notReady := in.faultsOf(verdict.ControlPlane, "NodeNotReady")
	own := slices.ContainsFunc(notReady, func(f verdict.Fault) bool { return f.Object["node"] == node })
	switch {
	case own:
	case len(in.ControlPlane) == 1, slices.Contains(in.StopsAPI, node), in.EtcdOnPacemaker && len(notReady) > 0:
		in.fault(verdict.ControlPlane, "QuorumWouldBeLost", node, "the Kubernetes API would stop with "+node)
		return true
	default:
		in.doubt(in.Lacks(verdict.ControlNodes, verdict.EtcdMembers)...)
	}
	return false
}

// play adds the findings of an event, and then the likely moves of the workloads that come to no harm.
func (in *inquiry) play(event forecast.Event, node string, hasAPI bool) {
	harmed, interrupted := map[string]bool{}, map[string]forecast.Finding{}
	for _, f := range in.Workloads.Forecast(event, node) {
		why := f.Explain()
		entry := effects.Entry{
			Workload: f.Workload, From: node, Uncertain: f.Possible, Budget: f.Budget, Excused: f.Outcome == forecast.Accepted,
			Causes: []effects.Cause{{Cause: services.Kind(f.Cause), Object: f.Object, Description: why.Says, Advice: why.Remedy}},
		}
		if f.Outcome == forecast.Returns && !hasAPI {
			f.Outcome, entry.Causes = forecast.Stops, []effects.Cause{{Cause: services.NoQuorum, Description: "no pod is replaced while the API is down"}}
		}
		switch f.Outcome {
		case forecast.Returns:
			interrupted[f.Workload] = f
			continue
		case forecast.Blocks:
			in.answer.Add(services.Blocks, entry)
		case forecast.Unjudged:
			in.doubt(fmt.Sprintf("%s cannot be judged, because %s", f.Workload, why.Says))
		// One that waits for the node is down for as long as that is off.
		case forecast.Stops, forecast.Waits, forecast.Accepted:
			in.answer.Add(services.Stops, entry)
		}
		harmed[f.Workload] = true
	}
	moves := in.Workloads.Moves(event, node)
	// A workload on another node is interrupted if a pod from this one preempts it.
	for workload, f := range interrupted {
		if !slices.ContainsFunc(moves, func(m forecast.Move) bool { return m.Workload == workload && m.To != "" }) {
			moves = append(slices.DeleteFunc(moves, func(m forecast.Move) bool { return m.Workload == workload }), forecast.Move{Workload: workload, To: f.To})
		}
	}
	slices.SortFunc(moves, forecast.Move.Compare)
	for _, m := range moves {
		f, down := interrupted[m.Workload]
		switch {
		case harmed[m.Workload]:
		case hasAPI && (m.To != "" || down):
			in.answer.Add(services.Moves, effects.Entry{Workload: m.Workload, From: node, To: m.To, Interrupted: down, Uncertain: f.Possible, ReturnSeconds: f.After.Seconds()})
		default:
			in.answer.Add(services.Shrinks, effects.Entry{Workload: m.Workload, From: node})
		}
	}
}
