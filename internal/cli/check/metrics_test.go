package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/exporter/statusobject"
	"github.com/outrigger/outrigger/internal/exporter/timeline"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

func nodesPage(at, ready int) string {
	return fmt.Sprintf(`# HELP go_goroutines Number of goroutines.
# TYPE go_goroutines gauge
go_goroutines 8
outrigger_collector_last_success_timestamp_seconds{collector="nodes"} %g
outrigger_collector_success{collector="nodes"} 1
outrigger_control_plane_node_ready{node="m0"} %d
`, float64(at), ready)
}

func TestMetricsPages(t *testing.T) {
	for _, c := range []struct {
		name  string
		files files
		want  string
	}{
		{"a failing collector", files{"a": nodesPage(1e9, 1) + `outrigger_collector_success{collector="pools"} 0`}, "control-plane: machine-config: Degraded? Upgradeable? Progressing? nodes: Upgradeable?"},
		{"two replicas", files{"a": nodesPage(1e9, 0), "b": nodesPage(1e9+20, 1)}, "control-plane: NodeNotReady ControlPlaneDegraded"},
		{"a much later page", files{"a": nodesPage(1e9, 0), "b": nodesPage(1e9+3600, 1)}, "control-plane:"},
		{"federated", files{"a": strings.NewReplacer(`"} `, `",cluster="c",instance="i:1"} `, "\n", " 1700000000000\n").Replace(nodesPage(1e9, 0))}, "control-plane: NodeNotReady ControlPlaneDegraded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), c.files.write(t))
			if got := verdicts(r); got != c.want || r.Incomplete() != strings.Contains(c.want, "?") {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestSeriesOfNoCollectorDoNotMakeUpForMissingOnes(t *testing.T) {
	t.Parallel()
	whole := pacemakerPage(t, "healthy.xml")
	filtered := strings.Replace(whole, "outrigger_pacemaker_quorate 1\n", "", 1)
	for _, catalog := range []*metric.Catalog{timeline.Catalog, statusobject.Catalog} {
		for _, family := range catalog.Families {
			r, _ := Paths(t.Context(), defaults(), []string{"-"}, strings.NewReader(filtered+family.Name+" 1\n"))
			wantLine(t, r.Errors, "cut short or filtered")
		}
	}
}
