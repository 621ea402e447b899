package workloadtest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

var usual = regexp.MustCompile(`DuringScheduling\w+|(node\.)?kubernetes\.io/|"(name|image|volumeMounts|restartPolicy|schedulerName|nodeName|priorityClassName)":("[^"]*"|\[.*?\]),?|` +
	`\{"key":"[\w./]+(not-ready|unreachable)"[^}]*Seconds":\d+\},?|"[\w./-]+(hash|index|pod-name)":"[^"]*",?|"`)

// Describe gives a line to each object, for a test that has failed on a random cluster.
func Describe(o forecast.Objects) string {
	var text strings.Builder
	line := func(name string, parts ...any) {
		encoded, _ := json.Marshal(parts) // API types always encode
		fmt.Fprintf(&text, "  %s %s\n", name, usual.ReplaceAll(encoded, nil))
	}
	for _, n := range o.Nodes {
		line("node "+n.Name, n.Labels, n.Status.Allocatable, n.Spec)
	}
	for _, n := range o.CSINodes {
		line("drivers of "+n.Name, n.Spec.Drivers)
	}
	for _, p := range o.Pods {
		_, ready := workloads.ReadySince(p)
		line(fmt.Sprintf("pod %s on %q ready=%t", p.Name, p.Spec.NodeName, ready), p.Labels, p.Spec, p.Status.StartTime)
	}
	for _, s := range o.StatefulSets {
		line("statefulset "+s.Name, s.Spec.Replicas, s.Spec.PodManagementPolicy)
	}
	for _, v := range o.Volumes {
		line("volume "+v.Name, v.Spec)
	}
	for _, b := range o.Budgets {
		line("budget "+b.Name, b.Spec)
	}
	for _, w := range o.Validating {
		line("webhook "+w.Name, w.Webhooks)
	}
	return text.String()
}
