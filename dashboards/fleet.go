package main

import (
	"fmt"

	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/table"

	"github.com/outrigger/outrigger/internal/verdict"
)

func fleetBoard() board {
	components := having("Upgradeable")
	isDegraded, isUpgradeable := degraded(having("Degraded")...), upgradeable(components...)
	count := func(c condition) string { return fmt.Sprintf("sum((%s) == bool %d)", worst(c.now()), isAbnormal) }
	known := by("group", or(sites, expected(components)))
	var unknowns []string
	for _, c := range []condition{isDegraded, isUpgradeable, failoverReady} {
		unknowns = append(unknowns, c.now()[isUnknown].when)
	}
	anyUnknown := or(unknowns...)

	return board{"fleet", "Fleet", "Which clusters can lose a node, are degraded or must not be upgraded, and why.", []panel{
		countStat("Clusters", "Clusters that should report: those that ever have, or are listed, and are not retired.", busy, "count("+known+")").Span(4),
		countStat("Cannot lose a node", "Clusters with a layer whose FailoverReady condition is False.", bad, count(failoverReady)).Span(5),
		countStat("Degraded", "Clusters with a component whose Degraded condition is True.", bad, count(isDegraded)).Span(5),
		countStat("Not upgradeable", "Clusters with a component whose Upgradeable condition is False.", warning, count(isUpgradeable)).Span(5),
		countStat("Unknown", "Clusters that are silent, wholly or in part. The other counts may be too low by this many.", warning,
			"sum("+or(by("group", anyUnknown), "0 * "+known)+")").Span(5),

		problemsTable().Height(8),

		clustersTable("Clusters", "The worst answer of each cluster's components, and the age of its oldest fault or its silence. A single node has no first answer.",
			answerColumn("Can lose a node", failoverReady), answerColumn("Degraded", isDegraded), answerColumn("May upgrade", isUpgradeable),
			clusterColumn{forAtLeast, by("max", or(ages(), silences()+" > 0")), unit("s")},
		).SortBy(sortedBy("Degraded", true)),
		clustersTable("Availability", "The share of the time range in which each was known to hold. Time with no data counts against it. A site with older rules has no figures.",
			shareColumn("All services up", "ServicesUp"), shareColumn("Not degraded", verdict.Degraded), shareColumn("Can lose a node", verdict.FailoverReady),
		).SortBy(sortedBy("Not degraded", false)),

		listPanel("Unknown components", "Components that are expected and have no current condition: the collector fails, the site is silent, or a workload cannot be judged.",
			"None", anyUnknown, "name").Span(6),
		layersTable().Span(7),
		alertsTable().Span(11),

		timelinePanel("Degraded over time", "Whether any component of the cluster was Degraded.", isDegraded.overTime()).Height(12),
		timelinePanel("Upgradeable over time", "Whether every component of the cluster was Upgradeable.", isUpgradeable.overTime()).Height(12),
	}}
}

type clusterColumn struct {
	title, expr string
	properties  []dashboard.DynamicConfigValue
}

func answerColumn(title string, c condition) clusterColumn {
	return clusterColumn{title, worst(c.now()), stateCells(c.now())}
}

// shareColumn leaves out the last minute, whose samples may be on their way. Of two replicas, each has seen at least its own sum.
func shareColumn(title, condition string) clusterColumn {
	seconds := by("max", "sum_over_time("+series("outrigger:site_good_seconds", fmt.Sprintf("condition=%q", condition))+"[$__range] offset 1m)")
	expr := "clamp_max(" + seconds + " / $__range_s, 1)"
	if condition == verdict.Degraded {
		// Every site has this one, so it gives a row to a site that was silent throughout.
		expr = or(expr, "0 * "+silentSites)
	}
	return clusterColumn{title, expr, append(unit("percentunit"), dashboard.DynamicConfigValue{Id: "decimals", Value: 3})}
}

func sortedBy(column string, descending bool) []cog.Builder[common.TableSortByFieldState] {
	return []cog.Builder[common.TableSortByFieldState]{common.NewTableSortByFieldStateBuilder().DisplayName(column).Desc(descending)}
}

func clustersTable(title, description string, shown ...clusterColumn) *table.PanelBuilder {
	t := tablePanel(title, description).Height(9).WithTransformation(dashboard.DataTransformerConfig{Id: "merge", Options: struct{}{}})
	layout := columns()
	for i, column := range shown {
		ref := string(rune('A' + i))
		t.WithTarget(rows(column.expr).RefId(ref)).OverrideByName(column.title, column.properties)
		layout.value("Value #"+ref, column.title)
	}
	return t.WithTransformation(layout.transformation())
}
