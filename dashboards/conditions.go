package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/table"

	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// having lists the components that have a condition.
func having(condition string) (found []string) {
	for _, c := range verdict.Components() {
		if slices.Contains(c.Conditions, condition) {
			found = append(found, c.Name)
		}
	}
	return found
}

// condition is one question asked of some components.
type condition struct {
	name string
	// abnormal is the value that needs attention, and color is its colour.
	abnormal   int
	color      string
	components []string
}

func degraded(of ...string) condition    { return condition{"Degraded", 1, bad, of} }
func upgradeable(of ...string) condition { return condition{"Upgradeable", 0, warning, of} }

var (
	failoverReady = condition{"FailoverReady", 0, bad, having("FailoverReady")}
	progressing   = condition{"Progressing", 1, busy, []string{verdict.MachineConfig}}
)

// The indexes of a condition's states.
const (
	isUnknown  = 1
	isAbnormal = 2
)

func names(of []string) string { return fmt.Sprintf("name=~%q", strings.Join(of, "|")) }

func (c condition) selector() string {
	return series("outrigger:condition", names(c.components), fmt.Sprintf("condition=%q", c.name))
}

// expected has a series for each component that a site says it has.
func expected(of []string) string {
	var each []string
	for _, c := range of {
		collector := fmt.Sprintf("collector=%q", verdict.ComponentNamed(c).Collectors[0])
		each = append(each, labelled(series("outrigger:collector_exporters", collector), "name", c))
	}
	return "(" + or(each...) + ")"
}

// statesOf makes Unknown each component that has no sample, and the whole of each site in doubt.
// The answer that needs attention has a sign, so that its colour is not all that says so.
func (c condition) statesOf(samples, inDoubt string) []state {
	answers, answered := []string{"No", "Yes"}, samples
	// A single node has no FailoverReady, which does not make it Unknown.
	if c.name == verdict.FailoverReady {
		answered = or(samples, fresh(series("outrigger:condition_exempt", fmt.Sprintf("condition=%q", c.name))))
	}
	return []state{
		{answers[1-c.abnormal], good, samples},
		isUnknown:  {"Unknown", unknown, or(expected(c.components)+" unless on (cluster, name) ("+answered+")", labelled(inDoubt, "name", "(the site)"))},
		isAbnormal: {words.Either(c.color == busy, "", "⚠ ") + answers[c.abnormal], c.color, fmt.Sprintf("%s == %d", samples, c.abnormal)},
	}
}

// now is the condition's states at the end of the range.
func (c condition) now() []state {
	return c.statesOf(fresh(c.selector()), or(silentSites, shrunkSites))
}

// overTime is its states in each step.
func (c condition) overTime() []state {
	if c.abnormal == 1 {
		return c.statesOf(highest(c.selector()), silentSites)
	}
	return c.statesOf(lowest(c.selector()), silentSites)
}

// afterAnswers opens a site's board with the three answers, and what is wrong.
func afterAnswers(panels ...panel) []panel {
	return append([]panel{
		failoverStat(),
		stateStat("Degraded", "Whether any component's Degraded condition is True.", degraded(having("Degraded")...).now()),
		stateStat("May upgrade", "Whether every component's Upgradeable condition is True.", upgradeable(having("Upgradeable")...).now()),
		problemsTable(),
		alertsTable().Span(14).Height(5),
		layersTable().Span(10).Height(5),
	}, panels...)
}

func failoverStat() *stat.PanelBuilder {
	states := failoverReady.now()
	exempt := fmt.Sprintf("%d * group(%s)", len(states), fresh(series("outrigger:condition_exempt", `condition="FailoverReady"`)))
	return indexStat("Can lose a node", "Whether every layer that is judged is FailoverReady: Pacemaker, the control plane and the workloads. That does not apply to a single node.",
		or("max("+worst(states)+")", exempt), append(states, state{text: "Does not apply", color: unknown}))
}

// layersTable names what the answer to "Can lose a node" covers, and the workloads where it leaves them out.
func layersTable() *table.PanelBuilder {
	kubernetes := or(series("outrigger:collector_exporters", `collector="nodes"`), fresh(series("outrigger_pacemaker_info", `profile="two-node"`)))
	unwatched := labelled(kubernetes, "name", verdict.Workloads) + " unless on (cluster) " + expected([]string{verdict.Workloads})
	states := append(failoverReady.now(), state{"Not judged", notice, unwatched})
	return valuePanel("Layers judged", "Each layer's own answer to whether the cluster can lose a node.", "Can lose a node", stateCells(states),
		worst(states, "name"), "name").NoValue(noneReported)
}
