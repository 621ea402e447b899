package main

import (
	"fmt"
	"slices"

	"github.com/grafana/grafana-foundation-sdk/go/table"
)

// component is a condition's name, and the collector that it depends on.
type component struct{ name, collector string }

var (
	pacemaker     = component{"pacemaker", "pacemaker"}
	controlPlane  = component{"control-plane", "nodes"}
	machineConfig = component{"machine-config", "pools"}
	ingress       = component{"ingress", "routers"}
	components    = []component{pacemaker, controlPlane, machineConfig, ingress}
)

// condition is one question asked of some components.
type condition struct {
	name string
	// abnormal is the value that needs attention, and color is its colour.
	abnormal   int
	color      string
	components []component
}

func degraded(of ...component) condition    { return condition{"Degraded", 1, bad, of} }
func upgradeable(of ...component) condition { return condition{"Upgradeable", 0, warning, of} }

var (
	failoverReady = condition{"FailoverReady", 0, bad, []component{pacemaker}}
	progressing   = condition{"Progressing", 1, busy, []component{machineConfig}}
)

// The indexes of a condition's states.
const (
	isUnknown  = 1
	isAbnormal = 2
)

func names(of []component) string {
	pattern := of[0].name
	for _, c := range of[1:] {
		pattern += "|" + c.name
	}
	return fmt.Sprintf("name=~%q", pattern)
}

func (c condition) selector() string {
	return series("outrigger:condition", names(c.components), fmt.Sprintf("condition=%q", c.name))
}

// expected has a series for each component whose collector was seen in the dashboard's range or the day before it.
func expected(of []component) string {
	pattern := of[0].collector
	for _, c := range of[1:] {
		pattern += "|" + c.collector
	}
	collectors := fmt.Sprintf("collector=~%q", pattern)
	expr := or(series("outrigger:collector_seen", collectors), "last_over_time("+series("outrigger:collector_exporters:max1d", collectors)+"[$__range])")
	for _, c := range of {
		expr = fmt.Sprintf(`label_replace(%s, "name", %q, "collector", %q)`, expr, c.name, c.collector)
	}
	return expr
}

func (c condition) statesOf(samples string) []state {
	answers := []string{"No", "Yes"}
	return []state{
		{answers[1-c.abnormal], good, samples},
		isUnknown:  {"Unknown", unknown, expected(c.components) + " unless on (cluster, name) " + samples},
		isAbnormal: {answers[c.abnormal], c.color, fmt.Sprintf("%s == %d", samples, c.abnormal)},
	}
}

// now is the condition's states at the end of the range.
func (c condition) now() []state { return c.statesOf(fresh(c.selector())) }

// overTime is its states in each step.
func (c condition) overTime() []state {
	if c.abnormal == 1 {
		return c.statesOf(highest(c.selector()))
	}
	return c.statesOf(lowest(c.selector()))
}

// whyTable lists faults, or the bare reason where a hub has only the conditions.
func whyTable(of ...component) *table.PanelBuilder {
	conditions := func(pattern string) string {
		return fresh(series("outrigger:condition", names(of), fmt.Sprintf("condition=~%q", pattern)))
	}
	objects := map[component][]string{
		pacemaker: {"node", "resource"}, controlPlane: {"node", "phase"}, machineConfig: {"pool"}, ingress: {"ingresscontroller", "node"},
	}
	labels := []string{"name", "condition", "reason"}
	for _, c := range of {
		for _, label := range objects[c] {
			if !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	expr := fmt.Sprintf("%s or on (cluster, name, condition, reason) (%s == 1 or %s == 0)",
		fresh(series("outrigger:fault", names(of))), conditions("Degraded"), conditions("Upgradeable|FailoverReady"))
	return listPanel("Why", "The reason and object behind each bad condition. An Unknown condition has no row here.", "No known fault", expr, labels...)
}
