package bench

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/promslog"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/storage"
	"github.com/prometheus/prometheus/tsdb"

	"github.com/outrigger/outrigger/internal/cli/status"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	// earlierAllowlist is what the sites sent before they recorded their own summaries.
	earlierAllowlist = "outrigger:(condition|condition_confirmed_timestamp_seconds|condition_exempt|fault|collector_exporters|single_node_updating)"
	// headLength is how much a hub holds in memory: half a chunk of each series, as it does on average.
	headLength = 30 * time.Minute
)

// BenchmarkHub times `outrigger status` and the rules on a hub that has a month's memory of its sites, while their samples arrive.
func BenchmarkHub(b *testing.B) {
	installTools(b, "kubernetes", "prometheus", "prometheus3")
	sites := captureSites(b)
	allowlist := regexp.MustCompile(`regex: (.+)`).FindStringSubmatch(stack.ReadFile(b, "deploy/fleet/site-prometheus.yml"))[1]
	for _, server := range []struct{ name, program string }{{"Prometheus3", "prometheus3"}, {"Prometheus2", "prometheus"}} {
		b.Run(server.name, func(b *testing.B) {
			heading("A fleet's hub, in " + server.name)
			b.Run("Status", func(b *testing.B) {
				p, dir := startHub(b, server.program, sites, 1, allowlist, "outrigger:site_collectors")
				limit("status over 1,000 sites", timeStatus(b, p, dir), time.Second)
			})
			b.Run("EarlierSites", func(b *testing.B) {
				p, dir := startHub(b, server.program, sites, 1, earlierAllowlist, "outrigger:(site_collectors|collector_exporters)")
				detail("status if every site has an earlier release's allowlist", timeStatus(b, p, dir))
			})
			b.Run("TenThousand", func(b *testing.B) {
				p, dir := startHub(b, server.program, sites, 10, allowlist, "")
				timeHubRules(b, p, dir, sites.fleet(10, "outrigger:site_expected"))
			})
		})
	}
}

// startHub also gives the series whose names match a day of samples.
func startHub(b *testing.B, program string, sites specimens, thousands int, allowlist, forADay string) (*stack.Prometheus, string) {
	dir, headStart := b.TempDir(), time.Now().Add(-headLength)
	data := filepath.Join(dir, "data")
	// The lengths of the blocks are about those of a server with this retention.
	byStep := map[time.Duration]fleet{10 * time.Minute: sites.fleet(thousands, "outrigger:site_remembered"), 6 * time.Hour: sites.fleet(thousands, "outrigger:site_remembered")}
	for _, archived := range byStep[6*time.Hour] {
		archived.labels[0].Value = "outrigger:site_archived"
	}
	writeBlocks(b, data, byStep, headStart.Add(-24*time.Hour), 19, 36*time.Hour)
	byStep[fleetInterval] = sites.fleet(thousands, forADay)
	writeBlocks(b, data, byStep, headStart, 4, 6*time.Hour)
	p := startReceiver(b, stack.Tool(b, program), dir, "--storage.tsdb.retention.time=40d", "--storage.tsdb.max-block-duration=2h")
	received := sites.fleet(thousands, allowlist)
	// The rules read an hour of their own series.
	own := sites.fleet(thousands, "outrigger:site_(silent_since_timestamp_seconds|expected|collectors)")
	stack.Must(b, append(own, received...).write(p.URL, headStart, time.Now(), fleetInterval))
	b.Cleanup(feed(b, p, received))
	return p, dir
}

// writeBlocks writes so many blocks, the last of which ends at a time.
func writeBlocks(b *testing.B, dir string, byStep map[time.Duration]fleet, end time.Time, blocks int, length time.Duration) {
	for ; blocks > 0; blocks, end = blocks-1, end.Add(-length) {
		writer, err := tsdb.NewBlockWriter(promslog.NewNopLogger(), dir, 4*length.Milliseconds())
		stack.Must(b, err)
		for step, series := range byStep {
			for _, s := range series {
				appender := writer.Appender(b.Context())
				var pairs []string
				for _, l := range s.labels {
					pairs = append(pairs, l.Name, l.Value)
				}
				set, ref := labels.FromStrings(pairs...), storage.SeriesRef(0)
				for at := end.Add(-length); at.Before(end); at = at.Add(step) {
					if ref, err = appender.Append(ref, set, at.UnixMilli(), s.value); err != nil {
						b.Fatal(err)
					}
				}
				stack.Must(b, appender.Commit())
			}
		}
		_, err = writer.Flush(b.Context())
		stack.Must(b, err)
		stack.Must(b, writer.Close())
	}
}

func timeStatus(b *testing.B, p *stack.Prometheus, dir string) time.Duration {
	loadRules(b, p, dir, "--hub")
	stack.Eventually(b, "every group has run", p.Has(`count(outrigger:site_remembered) == 1000 and count(timestamp(outrigger:site_expected) > time() - 20) == 1000`))
	var report status.Report
	text, _ := stack.Exec(b, stack.Binary(b, "outrigger"), "status", "-o", "json", "--prometheus", p.URL).Output() // a bad fleet is an exit code too
	stack.Must(b, json.Unmarshal(text, &report))
	if sound := slices.DeleteFunc(report.Sites, func(s status.Site) bool { return s.Degraded != status.False }); len(sound) != healthySites {
		b.Fatalf("%d sites are not degraded, and the totals are %v", len(sound), report.Totals)
	}
	var took, cpu []time.Duration
	for range 9 {
		before := cpuTime(b, p.PID())
		cost := costOfRun(b, 1, "1000 sites: ", "status", "--prometheus", p.URL)
		took, cpu = append(took, cost.took), append(cpu, cost.cpu+cpuTime(b, p.PID())-before)
	}
	b.Cleanup(func() { detail("its CPU, with the server's", median(cpu)) })
	return median(took)
}

// timeHubRules lists every site as expected, which is the dearer case.
func timeHubRules(b *testing.B, p *stack.Prometheus, dir string, sites fleet) {
	var names []string
	for _, s := range sites {
		names = append(names, s.labels[1].Value)
	}
	loadRules(b, p, dir, "--hub", "--values="+stack.WriteFile(b, dir, "values.yaml", "rules: {sites: {expected: [never-seen, "+strings.Join(names, ", ")+"]}}"))
	began, before := time.Now(), cpuTime(b, p.PID())
	groups, rules := timeRules(b, p)
	perRound := time.Duration(float64(cpuTime(b, p.PID())-before) * float64(fleetInterval) / float64(time.Since(began)))
	stack.Eventually(b, "the rules know every site, and which is silent", p.Has(`count(outrigger:site_expected) == 10001 and count(outrigger:site_silent) == 1`))
	limit("one evaluation of every group over 10,000 sites", totalOf(groups), 5*time.Second)
	detail("the server's CPU in a round, with taking in the samples", perRound)
	detailSlowest(rules, 6)
}
