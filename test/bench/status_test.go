package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// Growth counts as linear if ten times the input costs at most this many times as much.
const linear = 12

type statusCost struct {
	xml, peak size
	cpu       time.Duration
	series    int
}

// BenchmarkStatus reads and serves a large status document, and one ten times its size.
func BenchmarkStatus(b *testing.B) {
	// Start-up costs the same at any size, and would hide growth.
	fixed := costOfStatus(b, 1, 1)
	large := costOfStatus(b, 32, 1000)
	for _, nodes := range []int{32, 320} {
		huge := costOfStatus(b, nodes, 10000)
		heading(fmt.Sprintf("Status XML of %d nodes x 10,000 resources, against 32 x 1,000", nodes))
		ratio("CPU to read and serve, beyond start-up", huge.cpu-fixed.cpu, large.cpu-fixed.cpu, linear)
		ratio("peak RSS, beyond start-up", huge.peak-fixed.peak, large.peak-fixed.peak, linear)
		detail("XML", huge.xml, large.xml)
		detail("series", huge.series, large.series)
	}
}

func costOfStatus(b *testing.B, nodes, resources int) statusCost {
	status := generate.Status(1, nodes, resources)
	file := stack.WriteFile(b, b.TempDir(), "status.xml", string(status.XML))
	cost := statusCost{xml: size(len(status.XML))}
	var cpu []time.Duration
	var peaks []size
	for range 7 {
		exporter := stack.StartExporter(b, "--pacemaker.file="+file, "--pacemaker.max-bytes=1000000000", "--pacemaker.interval=1h")
		p := local(exporter.Address).mustScrape(b)
		cpu, peaks = append(cpu, cpuTime(b, exporter.PID())), append(peaks, memoryOf(b, exporter.PID()).peak)
		exporter.Kill()
		if got := p.count("outrigger_pacemaker_resource_running{"); got != len(status.Running) {
			b.Fatalf("%d placements are exported, and %d were generated", got, len(status.Running))
		}
		cost.series = p.series()
	}
	cost.cpu, cost.peak = median(cpu), median(peaks)
	return cost
}
