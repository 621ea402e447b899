package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

func collectorsPage(page io.Writer) error {
	fmt.Fprint(page, `# Kubernetes collectors

Each collector needs the rights to list and watch what it reads, which the chart grants. Without one it fails, so its
conditions are Unknown and OutriggerPermissionMissing fires. Without an optional right it goes on, and the alert fires too.

| collector | runs by default when | reads |
|---|---|---|
`)
	flags := snapshot.Cluster{Namespace: "--namespace", Routers: workloads.Routers{Namespace: "--routers.namespace"}}
	for _, source := range collectors.Kubernetes() {
		var reads []string
		for _, need := range source.Needs {
			selection := need.In(flags)
			read := "`" + strings.TrimSuffix(need.Resource.GroupResource().String()+"/"+selection.Name, "/") + "`"
			if selection.Namespace != "" {
				read += " in `" + selection.Namespace + "`"
			}
			if need.Optional {
				read += " (optional)"
			}
			reads = append(reads, read)
		}
		when := source.RunsWhen
		if !source.Standalone {
			when = "`nodes` runs, and " + when
		}
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", source.Name, when, strings.Join(reads, ", "))
	}
	return nil
}
