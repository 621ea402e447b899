package remediator

import (
	"context"
	"time"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/plan"
)

func now() time.Time { return time.Now().UTC() }

// engine does all reading, guarding and writing, for the webhook and for the queue. This file decides, in this order:
// ours, firing, pause, plan, budget, dry run. Then a batch reserves, applies and confirms.
type engine struct {
	opts     Options
	client   *kube.Client
	watches  *watches
	reporter *reporter
	actions  []*action
	// life ends when the process is asked to stop.
	life context.Context
	// turn lets one batch run at a time.
	turn chan struct{}
}

// request is one target's way through the chain.
type request struct {
	plan.Request
	action *action
	races  int
	// said is the last reason reported.
	said plan.Reason
}

// admit turns an alert into a request for each trigger that takes it.
func (e *engine) admit(a *alert) (requests []*request) {
	if a.labelBytes > maxLabelBytes {
		e.reporter.log(noAction, "an alert", plan.BadAlert.Because("Its labels are over %d bytes", maxLabelBytes))
		return nil
	}
	ours, taken := e.opts.ClusterName == "" || a.Labels["cluster"] == e.opts.ClusterName, a.Name() == heartbeat
	if ours {
		e.reporter.received(a.Name())
	}
	for _, action := range e.actions {
		for _, t := range action.Triggers {
			if !t.Takes(a.Labels) {
				continue
			}
			target := action.planner.Target(t, a.Alert)
			switch taken = true; {
			case !ours:
				e.reporter.log(action.Name, target.Name, otherCluster.Because("The alert is for cluster %q", a.Labels["cluster"]))
			case a.Resolved && !t.Resolves:
				e.reporter.log(action.Name, target.Name, notFiring.Because("The alert is resolved"))
			default:
				requests = append(requests, &request{action: action, Request: plan.Request{Target: target, Alert: &a.Alert, Trigger: t, Dry: action.dry || t.DryRun}})
			}
		}
	}
	if !taken {
		e.reporter.log(noAction, a.Name(), noSuchAction.Because("No action takes this alert, or no rule's matchers do"))
	}
	return requests
}

// step is a request's decision in one round.
type step struct {
	*request
	plan.Decision
}

// refuse puts a refusal in the place of the decision, and is the last word on it.
func (s *step) refuse(why plan.Outcome) (pass bool, err error) {
	s.Decision = plan.Say(why)
	return false, nil
}

// stage passes a step on to the next stage, or leaves it with its final decision.
type stage func(*view, *step) (pass bool, err error)

// stages is the order in which a request is decided. Only a change that starts something gets past askPlanner,
// so lifting a cordon and recording a result go on in a pause, without budget, and in a dry run.
var stages = []stage{alertNotPaused, askPlanner, notPaused, withinBudget, notDry, drawBudget}

// decide returns what the planner wants, if every stage allows it, and otherwise the refusal.
func decide(v *view, r *request) (step, error) {
	s := step{request: r}
	for _, stage := range stages {
		pass, err := stage(v, &s)
		if err != nil {
			return step{request: r}, err
		}
		if !pass {
			break
		}
	}
	return s, nil
}

// alertNotPaused lets resolved alerts and the queue's requests by, which meet the pause only if they would start something.
func alertNotPaused(v *view, s *step) (pass bool, err error) {
	if s.Alert == nil || s.Alert.Resolved {
		return true, nil
	}
	return notPaused(v, s)
}

func askPlanner(v *view, s *step) (pass bool, err error) {
	s.Decision, err = consult(v, func(c plan.Cluster) plan.Decision { return s.action.planner.Plan(c, s.Request) })
	return s.Starts(), err
}

func notPaused(v *view, s *step) (pass bool, err error) {
	l, err := consult(v, plan.Cluster.Ledger)
	if err != nil {
		return false, err
	}
	if l.Paused && guard.Pause.On() {
		return s.refuse(paused.Because("The ledger has the annotation %s", ledger.PausedAnnotation))
	}
	return true, nil
}

func withinBudget(v *view, s *step) (pass bool, err error) {
	if budget := s.budget(); !s.Free() && len(s.drawn(v)) >= budget.Max && guard.Budget.On() {
		return s.refuse(overBudget.Because("The budget of %s, %d in %s, is spent", s.Account, budget.Max, budget.Window).About(s.Object))
	}
	return true, nil
}

func notDry(v *view, s *step) (pass bool, err error) {
	if (s.Dry || s.budget().Dry) && guard.DryRun.On() {
		rehearsal, err := v.rehearse(s.Decision)
		if err != nil {
			return false, err
		}
		return s.refuse(rehearsal)
	}
	return true, nil
}

// drawBudget adds the draw to what the planner records, so that one write reserves both.
func drawBudget(v *view, s *step) (pass bool, err error) {
	if s.Free() {
		return true, nil
	}
	account, drawn, record := s.Account, s.drawn(v), s.Record
	s.Record = func(l *ledger.Ledger) {
		l.Spent[account] = append(drawn, v.now)
		if record != nil {
			record(l)
		}
	}
	return true, nil
}

// budget allows nothing for an account that the action has not declared.
func (s *step) budget() ledger.Budget { return s.action.budgets[s.Account] }

func (s *step) drawn(v *view) []time.Time {
	return v.ledger.Drawn(s.Account, s.budget(), v.now, s.Replaces)
}
