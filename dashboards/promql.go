package main

import (
	"fmt"
	"strings"
)

// series selects a metric in the chosen clusters.
func series(metric string, matchers ...string) string {
	return metric + "{" + strings.Join(append([]string{`cluster=~"$cluster"`}, matchers...), ", ") + "}"
}

// byLabel returns a function that selects the metric's series with one value of the label.
func byLabel(metric, label string) func(value string) string {
	return func(value string) string { return series(metric, fmt.Sprintf("%s=%q", label, value)) }
}

// fresh drops samples that only the lookback keeps alive. Its limit is that of the rules.
func fresh(selector string) string {
	return fmt.Sprintf("(%[1]s and timestamp(%[1]s) > time() - 2 * 60)", selector)
}

// highest and lowest read every sample of a step, so zooming out hides no short spell.
func highest(selector string) string { return "max_over_time(" + selector + "[$__rate_interval])" }
func lowest(selector string) string  { return "min_over_time(" + selector + "[$__rate_interval])" }

// everSet and everUnset hold where a flag was 1, or 0, at any time in a step.
func everSet(selector string) string   { return highest(selector) + " == 1" }
func everUnset(selector string) string { return lowest(selector) + " == 0" }

// by aggregates, always keeping the cluster.
func by(operator, expr string, labels ...string) string {
	return fmt.Sprintf("%s by (%s) (%s)", operator, strings.Join(append([]string{"cluster"}, labels...), ", "), expr)
}

func or(exprs ...string) string { return strings.Join(exprs, " or ") }

// labelled gives each series a label.
func labelled(expr, name, value string) string {
	return fmt.Sprintf(`label_replace(%s, %q, %q, "", "")`, expr, name, value)
}

// state is one way that a thing can be. It holds for the things that when returns.
type state struct{ text, color, when string }

// The colours of states.
const (
	good    = "green"
	busy    = "blue"
	notice  = "yellow"
	warning = "orange"
	bad     = "red"
	unknown = "#8e8e8e"
)

// worst gives each thing the index of the last state that holds for it.
func worst(states []state, labels ...string) string {
	terms := make([]string, len(states))
	for i, s := range states {
		terms[len(states)-1-i] = fmt.Sprintf("%d * %s", i, by("group", s.when, labels...))
	}
	return strings.Join(terms, "\nor ")
}
