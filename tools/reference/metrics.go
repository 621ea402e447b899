package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/exporter/statusobject"
	"github.com/outrigger/outrigger/internal/exporter/timeline"
	"github.com/outrigger/outrigger/remediator"
)

const metricsIntroduction = `# Metrics

The [exporter](../exporter.md) serves every section but the last, which is the [remediator](../remediator.md)'s.
Both also serve the usual Go, process and build metrics.

## Recorded series

Build your own queries on these, which the rules record. Any other series whose name starts with "outrigger:" is an
intermediate result, and may change.

| series | labels | meaning |
|---|---|---|
| outrigger:condition | name, condition, reason | 1 for True and 0 for False. No series means Unknown. |
| outrigger:fault | name, condition, reason, and the object's | 1 for each object that makes a condition bad. It is named in node, resource, pool, phase, ingresscontroller or operator, at times with a cause. |
| outrigger:condition_evidence | name, condition, evidence | 0 for [evidence](../concepts.md#evidence) that a condition needs and lacks. Otherwise it is positive. |
| outrigger:condition_confirmed_timestamp_seconds | name, condition | For a good condition, when the oldest of its facts was read, by Prometheus's clock. 1 if an exporter does not say. |
| outrigger:planned_outage | node | 1 while a node is down for an update, and its alerts wait. |
| outrigger:single_node_updating | | 1 while the only node of a cluster is updating. |
| outrigger:collector_exporters | collector | How many exporters report the collector now. 0 if it is expected and none does. |
| outrigger:collector_seen | collector | Present for a day after any exporter last reported it. |
`

func metricsPage(page io.Writer) error {
	fmt.Fprint(page, metricsIntroduction)
	for _, catalog := range append(collectors.Catalogs(), timeline.Catalog, statusobject.Catalog, remediator.Catalog) {
		fmt.Fprintf(page, "\n## %s\n\n| metric | type | labels | meaning |\n|---|---|---|---|\n", catalog.Title)
		for _, f := range catalog.Families {
			fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", f.Name, f.Type, strings.Join(f.Labels, ", "), f.Help)
		}
	}
	return nil
}
