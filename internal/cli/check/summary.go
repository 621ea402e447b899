package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// summary is the answer: what is wrong, since when, and what to do first.
func (in *input) summary() []string {
	r := in.report
	causes, alerts := r.problems()
	if len(causes) > 0 {
		first, what := causes[0], causes[0].sentence()+"."
		if others := len(causes) - 1; others > 0 {
			what += " " + words.Count(others, "other problem is", "other problems are") + " below."
		}
		lines := []string{what + r.Upgrade.running() + r.setAside(), in.since(first)}
		if step := in.firstStep(first); step != "" {
			lines = append(lines, "First step: "+step)
		}
		return lines
	}

	var first string
	switch fine, unknown := r.having(Condition.good), r.having(func(c Condition) bool { return c.Status == Unknown }); {
	case len(unknown) > 0:
		first = "No fault shows, but the state of " + words.List(r.named(unknown)) + " is not known."
	case len(fine) == 0 && r.audited:
		first = "No fault shows in the configuration" + words.Either(len(r.Risks) == 0, ", and no risk", "") + ". The input does not show how the cluster is doing."
	case len(fine) == 0:
		first = "The input gives no verdict."
	case len(r.Errors) > 0:
		first = "No fault shows in " + words.List(r.judged(fine)) + ", but not all of the input could be read."
	default:
		first = "No fault in " + words.List(r.judged(fine)) + "." + r.failover()
	}
	if len(r.NotJudged) > 0 && len(r.Conditions) > 0 {
		first += " Not judged: " + words.List(r.named(r.NotJudged)) + "."
	}
	lines := []string{r.aboutTo() + first + r.Upgrade.running() + r.setAside()}
	if len(alerts) > 0 {
		lines = append(lines, words.Count(len(alerts), "alert fires", "alerts fire")+" all the same: "+alerts[0].Summary,
			"First step: "+verdict.FirstStep(alerts[0].Name).For(in.places()).Line(alerts[0].Labels))
	} else if risks := r.riskSummary(); risks != "" {
		lines = append(lines, risks)
	}
	return lines
}

func (c Condition) good() bool { return !c.Bad() && c.Status != Unknown }

func (r *Report) having(test func(Condition) bool) []Condition {
	return slices.DeleteFunc(slices.Clone(r.Conditions), func(c Condition) bool { return !test(c) })
}

// judged lists good conditions, a component's name standing for all that it has.
func (r *Report) judged(conditions []Condition) (parts []string) {
	for _, part := range verdict.Components() {
		var some []string
		for _, c := range conditions {
			if c.Name == part.Name {
				some = append(some, stated(c))
			}
		}
		switch len(some) {
		case 0:
		case r.conditionCount(part):
			parts = append(parts, part.Name)
		default:
			parts = append(parts, part.Name+" ("+strings.Join(some, ", ")+")")
		}
	}
	return parts
}

func (r *Report) setAside() string {
	if len(r.SetAside) == 0 {
		return ""
	}
	return fmt.Sprintf(" An earlier state with a fault was set aside: %s, in %s.", r.SetAside[0].explained().Sentence(), r.SetAside[0].Source)
}

var layerNames = map[string]string{verdict.Pacemaker: "Pacemaker", verdict.ControlPlane: "the control plane", verdict.Workloads: "the workloads"}

// failover is said only of a cluster with no fault. It speaks for the cluster only if every layer agrees.
func (r *Report) failover() string {
	var ready, unjudged []string
	for _, name := range r.layers {
		if slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.Name == name && c.Condition == failoverReady && c.Status == True }) {
			ready = append(ready, layerNames[name])
		} else {
			unjudged = append(unjudged, layerNames[name])
		}
	}
	switch {
	case len(ready) == 0:
		return ""
	case len(unjudged) == 0:
		return " The cluster can lose any one node."
	default:
		return " A node's loss is safe for " + words.List(ready) + ", and was not judged for " + words.List(unjudged) + "."
	}
}

// firstStep prefers the forecast's own remedy to a runbook's general one.
func (in *input) firstStep(p *problem) string {
	if p.step != "" {
		return p.step
	}
	for _, f := range in.report.Forecast {
		for _, s := range f.Stops {
			if step := effects.FirstStep(s.Causes); p.Reason == "ResourceWouldStop" && f.Node == p.Object["node"] && s.Resource == p.Object["resource"] && step != "" {
				return step
			}
		}
	}
	return in.report.step(p.Fault)
}

func (r *Report) step(f verdict.Fault) string {
	if w, found := r.effectOf(f); found {
		return w.step()
	}
	return f.Step().For(r.places).Line(f.Object)
}

// since gives the time that the input has for a problem, or failing that for one of its consequences.
func (in *input) since(cause *problem) string {
	for _, p := range cause.family() {
		if at, event := in.onset(p.Fault); !at.IsZero() && !at.After(in.report.At) {
			return event + " " + in.momentAt(at).until(in.report.moment()) + "."
		}
	}
	if in.undated {
		return "The input does not show when it was saved, or when the problem began."
	}
	return "The input shows the cluster at " + in.report.moment().String() + ". It does not show when the problem began."
}

func (in *input) onset(f verdict.Fault) (at time.Time, event string) {
	node := f.Object["node"]
	switch f.Reason {
	case "NodeOffline":
		return in.timestamp("pacemaker_last_fence", map[string]string{"target": node, "status": "success"}), "It was last fenced at"
	case "FencingFailed":
		return in.timestamp("pacemaker_last_fence", map[string]string{"target": node, "status": "failed"}), "The last attempt failed at"
	case "ResourceUnhealthy":
		return in.timestamp("pacemaker_resource_last_failure", f.Object), "Resource " + f.Object["resource"] + " last failed at"
	}
	for _, o := range in.objects {
		switch typed := o.Object.(type) {
		case *corev1.Node:
			for _, c := range typed.Status.Conditions {
				if typed.Name == node && c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue && f.Component != verdict.Pacemaker {
					return c.LastTransitionTime.Time, "Node " + node + " has not been Ready since"
				}
			}
		case *mcfgv1.MachineConfigPool:
			for _, c := range typed.Status.Conditions {
				if typed.Name == f.Object["pool"] && f.Reason == "DegradedPool" && c.Type == mcfgv1.MachineConfigPoolDegraded {
					return c.LastTransitionTime.Time, "It has been in that state since"
				}
			}
		case *configv1.ClusterVersion:
			if f.Reason == "ClusterVersionNotUpgradeable" {
				return openshift.ConditionOf(typed.Status.Conditions, configv1.OperatorUpgradeable).LastTransitionTime.Time, "It has refused one since"
			}
		case *configv1.ClusterOperator:
			for _, c := range typed.Status.Conditions {
				if typed.Name == f.Object["operator"] && strings.HasSuffix(strings.ToLower(f.Reason), strings.ToLower(string(c.Type))) {
					return c.LastTransitionTime.Time, "It has been in that state since"
				}
			}
		}
	}
	return time.Time{}, ""
}

// timestamp is the latest that any target has in a metric, for these labels.
func (in *input) timestamp(metric string, labels map[string]string) (latest time.Time) {
	wanted := verdict.Fault{Object: labels}
	for _, t := range in.targets {
		for _, s := range t.Samples {
			if at := time.Unix(int64(s.Value), 0); s.Name() == dump.MetricPrefix+metric+"_timestamp_seconds" && at.After(latest) {
				if _, agree := wanted.Overlap(s.Labels.Map()); agree {
					latest = at
				}
			}
		}
	}
	return latest
}
