package differential

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/workloadtest"
)

// tally counts clusters.
type tally struct {
	tried, harmed int
	// A false green is harm that was not forecast, and a false alarm is harm that was called certain and did not come.
	falseGreens, falseAlarms int
	// spared clusters escaped a harm that was said to depend on the scheduler's choices or on the order of evictions.
	spared int
	// outwaited clusters had a workload that was said to wait for the drained node, and that then found its place taken.
	outwaited int
	causes    map[forecast.Cause]int
}

func (all *tally) add(t *testing.T, tr *trial) {
	missed, alarms, spared := tr.compare()
	count := func(counter *int, what string, cases []string, report func(string, ...any)) {
		if len(cases) > 0 {
			*counter++
			report("%s in %s (-seed=%d -first=%s -clusters=1): %s\n%s", what, tr.Namespace, *seed, tr.Namespace[1:], strings.Join(cases, "; "), tr)
		}
	}
	count(&all.falseGreens, "false green", missed, t.Errorf)
	count(&all.falseAlarms, "false alarm", alarms, t.Logf)
	if all.tried++; len(spared) > 0 {
		all.spared++
	}
	if len(tr.down)+len(tr.remaining) > 0 {
		all.harmed++
	}
	count(&all.outwaited, "outwaited", tr.outwaited, t.Logf)
	if all.causes == nil {
		all.causes = map[forecast.Cause]int{}
	}
	for _, f := range tr.findings {
		if f.Cause != "" {
			all.causes[f.Cause]++
		}
	}
}

func (all tally) String() string {
	return fmt.Sprintf("%d clusters came to rest, %d of them harmed; %d false greens, %d false alarms, %d spared a possible harm, %d outwaited; causes %v",
		all.tried, all.harmed, all.falseGreens, all.falseAlarms, all.spared, all.outwaited, all.causes)
}

func (all tally) judge(t *testing.T) {
	if *clusters-all.tried > max(1, *clusters/100) {
		t.Errorf("only %d of %d clusters came to rest", all.tried, *clusters)
	}
	if 50*all.falseAlarms >= max(all.tried, 1) {
		t.Errorf("%d of %d forecasts were false alarms, which is not under 2%%", all.falseAlarms, all.tried)
	}
	if all.tried >= 30 && (all.harmed < all.tried/10 || all.harmed > all.tried*9/10) {
		t.Errorf("%d of %d clusters were harmed, so the generator shows too little", all.harmed, all.tried)
	}
}

// compare lists the differences between the forecast and what happened.
func (tr *trial) compare() (missed, alarms, spared []string) {
	check := func(what string, happened bool, foretells func(forecast.Finding) bool) {
		foretold := slices.DeleteFunc(slices.Clone(tr.findings), func(f forecast.Finding) bool { return !foretells(f) })
		switch {
		case happened && len(foretold) == 0:
			missed = append(missed, what)
		case happened || len(foretold) == 0:
		case slices.ContainsFunc(foretold, func(f forecast.Finding) bool { return !f.Possible }):
			alarms = append(alarms, what)
		default:
			spared = append(spared, what)
		}
	}
	// Of the pods that share a budget, any may be the one that is left. What is unjudged was not called safe, and is never certain.
	check("the drain never ends", len(tr.remaining) > 0, func(f forecast.Finding) bool {
		return f.Outcome == forecast.Blocks || f.Outcome == forecast.Unjudged && tr.event == forecast.Drain
	})
	for _, name := range slices.Sorted(maps.Keys(tr.serving)) {
		has := func(outcomes ...forecast.Outcome) func(forecast.Finding) bool {
			return func(f forecast.Finding) bool { return f.Workload == name && slices.Contains(outcomes, f.Outcome) }
		}
		check(name+" is down at the end", tr.down[name], has(forecast.Stops, forecast.Waits, forecast.Unjudged))
		// A moment may pass unseen, and a workload that waits is promised nothing, so these two are judged one way only.
		if tr.dipped[name] {
			check(name+" is down for a moment", true, has(forecast.Stops, forecast.Waits, forecast.Unjudged, forecast.Returns))
		}
		if tr.down[name] && !tr.stopped[name] {
			check(name+" stays down when the node is back", false, has(forecast.Stops))
		}
		if tr.stopped[name] && !slices.ContainsFunc(tr.findings, has(forecast.Stops)) {
			tr.outwaited = append(tr.outwaited, name)
		}
	}
	return missed, alarms, spared
}

func (tr *trial) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s of %s, forecast as %+v\n%sand afterwards:\n", tr.event, tr.node, tr.findings, workloadtest.Describe(tr.before))
	for _, pod := range tr.after {
		fmt.Fprintf(&text, "  %s on %q: ready=%t terminating=%t", pod.Name, pod.Spec.NodeName, serves(pod), pod.DeletionTimestamp != nil)
		for _, c := range pod.Status.Conditions {
			if c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse {
				fmt.Fprintf(&text, " nominated=%q %s", pod.Status.NominatedNodeName, c.Message)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
