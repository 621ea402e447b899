package main

import (
	"fmt"

	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
)

func fleetBoard() board {
	components := having("Upgradeable")
	isDegraded, isUpgradeable := degraded(having("Degraded")...), upgradeable(components...)
	count := func(c condition) string { return fmt.Sprintf("sum((%s) == bool %d)", worst(c.now()), isAbnormal) }
	known := by("group", expected(components))
	var unknowns []string
	for _, c := range []condition{isDegraded, isUpgradeable, failoverReady} {
		unknowns = append(unknowns, c.now()[isUnknown].when)
	}
	anyUnknown := or(unknowns...)

	return board{"fleet", "Fleet", "Which clusters can lose a node, are degraded or must not be upgraded, and why.", []panel{
		countStat("Clusters", "Clusters with a collector seen in the time range or the day before it.", busy, "count("+known+")").Span(4),
		countStat("Cannot lose a node", "Clusters with a layer whose FailoverReady condition is False.", bad, count(failoverReady)).Span(5),
		countStat("Degraded", "Clusters with a component whose Degraded condition is True.", bad, count(isDegraded)).Span(5),
		countStat("Not upgradeable", "Clusters with a component whose Upgradeable condition is False.", warning, count(isUpgradeable)).Span(5),
		countStat("Unknown", "Clusters that are silent, wholly or in part. The other counts may be too low by this many.", warning,
			"sum("+or(by("group", anyUnknown), "0 * "+known)+")").Span(5),

		clustersTable([]clusterColumn{{"Can lose a node", failoverReady}, {"Degraded", isDegraded}, {"Upgradeable", isUpgradeable}}),
		whyTable().Height(12),

		listPanel("Unknown components", "Components that are expected and have no current condition: the collector fails, the site is silent, or a workload cannot be judged.",
			"None", anyUnknown, "name").Span(8),
		layersTable().Span(8),
		listPanel("Firing alerts", "Outrigger's alerts that this data source holds.",
			"None", fresh(series("ALERTS", `alertname=~"Outrigger.+"`, `alertname!="OutriggerHeartbeat"`, `alertstate="firing"`)), "alertname", "severity").Span(8),

		timelinePanel("Degraded over time", "Whether any component of the cluster was Degraded.", isDegraded.overTime()).Height(12),
		timelinePanel("Upgradeable over time", "Whether every component of the cluster was Upgradeable.", isUpgradeable.overTime()).Height(12),
	}}
}

type clusterColumn struct {
	title string
	condition
}

func clustersTable(shown []clusterColumn) panel {
	t := tablePanel("Clusters", "The worst answer of each cluster's components. A silent site is Unknown; a single node has no first answer.").
		Height(12).WithTransformation(dashboard.DataTransformerConfig{Id: "merge", Options: struct{}{}}).
		SortBy([]cog.Builder[common.TableSortByFieldState]{common.NewTableSortByFieldStateBuilder().DisplayName("Degraded").Desc(true)})
	layout := columns()
	for i, column := range shown {
		ref := string(rune('A' + i))
		t.WithTarget(rows(worst(column.now())).RefId(ref)).OverrideByName(column.title, stateCells(column.now()))
		layout.value("Value #"+ref, column.title)
	}
	return t.WithTransformation(layout.transformation())
}
