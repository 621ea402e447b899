package bench

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/storage"
	"github.com/prometheus/prometheus/tsdb"
	"github.com/prometheus/prometheus/tsdb/chunkenc"
	"github.com/prometheus/prometheus/tsdb/chunks"
	"github.com/prometheus/prometheus/tsdb/index"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	conditions "github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	hubSites, hubDays = 300, 30
	stepsAnHour       = int(time.Hour / scrapeEvery)
	hubSteps          = hubDays * 24 * stepsAnHour
)

// siteState is what a site does in one step.
type siteState byte

const (
	calm siteState = iota
	patched
	nodeLost
	serviceDown
	cutOff
)

// hubSite is a month of one site. Its two replicas each miss some steps of their own.
type hubSite struct {
	name                             string
	components, collectors, services []string
	states                           []siteState
	missed                           [2][]bool
	// events counts the spells that are not calm.
	events int
}

func newHubSite(n int, random *rand.Rand) *hubSite {
	s := &hubSite{name: fmt.Sprint("site-", n), states: make([]siteState, hubSteps)}
	if n%3 != 2 {
		s.components, s.collectors, s.services = []string{conditions.Pacemaker}, []string{"pacemaker", "corosync"}, []string{"db", "web", "address", "disk"}
	}
	if n%3 != 0 {
		s.components = append(s.components, conditions.ControlPlane, conditions.MachineConfig, conditions.Nodes, conditions.Ingress, conditions.Operators, conditions.Workloads)
		s.collectors = append(s.collectors, "nodes", "pools", "routers", "operators", "workloads")
	}
	spell := func(state siteState, steps int) {
		from := random.IntN(hubSteps - steps)
		copy(s.states[from:], slices.Repeat([]siteState{state}, steps))
		s.events++
	}
	if s.services != nil {
		if n%30 == 0 {
			spell(nodeLost, hubSteps/2)
			spell(serviceDown, hubSteps/10)
		}
		for _, state := range []siteState{patched, patched, nodeLost, serviceDown} {
			spell(state, 10+random.IntN(60))
		}
	}
	for range 3 {
		spell(cutOff, 2+random.IntN(200))
	}
	for replica := range s.missed {
		s.missed[replica] = make([]bool, hubSteps)
		// The two never miss the same step.
		for range 3 {
			copy(s.missed[replica][replica*hubSteps/2+random.IntN(hubSteps/2-10):], slices.Repeat([]bool{true}, 10))
		}
	}
	return s
}

// hubSeries has a value in some states.
type hubSeries struct {
	labels  labels.Labels
	values  map[siteState]float64
	site    *hubSite
	replica int
}

func (s *hubSite) series() (all []hubSeries) {
	add := func(values map[siteState]float64, metric string, pairs ...string) {
		for replica := range s.missed {
			set := labels.FromStrings(slices.Concat(pairs, []string{"__name__", metric, "cluster", s.name, "prometheus_replica", fmt.Sprint(replica)})...)
			all = append(all, hubSeries{set, values, s, replica})
		}
	}
	always := func(value float64) map[siteState]float64 {
		return map[siteState]float64{calm: value, patched: value, nodeLost: value, serviceDown: value}
	}
	for _, collector := range s.collectors {
		add(always(1), "outrigger:collector_exporters", "collector", collector)
	}
	for _, name := range s.components {
		for _, condition := range conditions.ComponentNamed(name).Conditions {
			subject, good := []string{"name", name, "condition", condition}, 0.0
			if analyze.Condition(condition).Normal() == analyze.True {
				good = 1
			}
			switch {
			case s.services == nil && condition == conditions.FailoverReady:
				add(always(1), "outrigger:condition_exempt", subject...)
			case name != conditions.Pacemaker:
				add(always(good), "outrigger:condition", append(subject, "reason", "AsExpected")...)
			default:
				add(map[siteState]float64{calm: good}, "outrigger:condition", append(subject, "reason", "AsExpected")...)
				for state, fault := range map[siteState][]string{
					patched: {"reason", "NodeOutOfService", "node", "a"}, nodeLost: {"reason", "NodeOffline", "node", "b"}, serviceDown: {"reason", "ResourceUnhealthy", "resource", "db"},
				} {
					add(map[siteState]float64{state: 1 - good}, "outrigger:condition", slices.Concat(subject, fault[:2])...)
					add(map[siteState]float64{state: 1}, "outrigger:fault", slices.Concat(subject, fault)...)
				}
			}
		}
	}
	for _, service := range s.services {
		up := always(1)
		up[serviceDown] = 0
		add(up, "outrigger:service_up", "resource", service)
	}
	add(map[siteState]float64{patched: 1}, "outrigger:planned_work", "node", "a")
	return all
}

// hubWriter writes blocks chunk by chunk, and encodes a calm hour only once. Appending each sample would take many minutes.
type hubWriter struct {
	b       *testing.B
	calm    map[[3]int]chunks.Meta
	samples int
}

func (w *hubWriter) hour(s hubSeries, hour int) (meta chunks.Meta) {
	first := hour * stepsAnHour
	states, missed := s.site.states[first:][:stepsAnHour], s.site.missed[s.replica][first:][:stepsAnHour]
	value, usual := s.values[calm]
	key, quiet := [3]int{hour, s.replica, int(value)}, slices.Max(states) == calm && !slices.Contains(missed, true)
	if known, encoded := w.calm[key]; quiet && !usual {
		return meta
	} else if quiet && encoded {
		return known
	}
	chunk := chunkenc.NewXORChunk()
	appender, err := chunk.Appender()
	stack.Must(w.b, err)
	for i, state := range states {
		if value, present := s.values[state]; present && !missed[i] {
			meta.MaxTime = recordingStart.Add(time.Duration(first+i)*scrapeEvery + time.Duration(1+11*s.replica)*time.Second).UnixMilli()
			if appender.Append(0, meta.MaxTime, value); meta.Chunk == nil {
				meta.Chunk, meta.MinTime = chunk, meta.MaxTime
			}
		}
	}
	if quiet {
		w.calm[key] = meta
	}
	return meta
}

// block takes series that are sorted.
func (w *hubWriter) block(data string, series []hubSeries, from, until int) {
	at := func(hour int) int64 { return recordingStart.Add(time.Duration(hour) * time.Hour).UnixMilli() }
	meta := tsdb.BlockMeta{MinTime: at(from), MaxTime: at(until), Version: 1, Compaction: tsdb.BlockMetaCompaction{Level: 4}}
	stack.Must(w.b, meta.ULID.SetTime(uint64(meta.MinTime)))
	dir := filepath.Join(data, meta.ULID.String())
	chunkWriter, err := chunks.NewWriter(filepath.Join(dir, "chunks"))
	stack.Must(w.b, err)
	indexWriter, err := index.NewWriter(w.b.Context(), filepath.Join(dir, "index"))
	stack.Must(w.b, err)
	symbols := map[string]bool{}
	for _, s := range series {
		s.labels.Range(func(l labels.Label) { symbols[l.Name], symbols[l.Value] = true, true })
	}
	for _, symbol := range slices.Sorted(maps.Keys(symbols)) {
		stack.Must(w.b, indexWriter.AddSymbol(symbol))
	}
	for ref, s := range series {
		var metas []chunks.Meta
		for hour := from; hour < until; hour++ {
			if m := w.hour(s, hour); m.Chunk != nil {
				metas, w.samples = append(metas, m), w.samples+m.Chunk.NumSamples()
			}
		}
		if len(metas) > 0 {
			stack.Must(w.b, chunkWriter.WriteChunks(metas...))
			stack.Must(w.b, indexWriter.AddSeries(storage.SeriesRef(ref), s.labels, metas...))
		}
	}
	stack.Must(w.b, chunkWriter.Close())
	stack.Must(w.b, indexWriter.Close())
	text, err := json.Marshal(meta)
	stack.Must(w.b, err)
	stack.WriteFile(w.b, dir, "meta.json", string(text))
}

// BenchmarkAvailability ranks a month of a hub whose sites each send two replicas. A third of the sites are Pacemaker on hosts,
// a third two-node OpenShift, and a third single nodes.
func BenchmarkAvailability(b *testing.B) {
	installTools(b, "prometheus")
	random, sites := rand.New(rand.NewPCG(1, 1)), map[string]*hubSite{}
	var series []hubSeries
	for n := range hubSites {
		site := newHubSite(n, random)
		sites[site.name], series = site, append(series, site.series()...)
	}
	slices.SortFunc(series, func(a, b hubSeries) int { return labels.Compare(a.labels, b.labels) })
	const hoursABlock = 48
	data, address, writer := b.TempDir(), stack.FreeAddress(b), &hubWriter{b: b, calm: map[[3]int]chunks.Meta{}}
	for hour := 0; hour < hubDays*24; hour += hoursABlock {
		writer.block(data, series, hour, hour+hoursABlock)
	}
	server := stack.Start(b, stack.Command{
		Path: stack.Tool(b, "prometheus"), Ready: stack.Answers("http://" + address + "/-/ready"),
		Args: []string{
			"--config.file=" + stack.WriteFile(b, b.TempDir(), "prometheus.yml", "{}"), "--web.listen-address=" + address,
			"--storage.tsdb.path=" + data, "--storage.tsdb.retention.time=100y", "--storage.tsdb.max-block-duration=2h",
		},
	})

	// With no --ranking, the time includes finding out that the samples are too many.
	file, before := filepath.Join(b.TempDir(), "ranking.csv"), cpuTime(b, server.PID())
	cost := costOfRun(b, 0, "200 of 300 sites had an unplanned outage or loss of failover in 30d", "analyze", "--prometheus", "http://"+address, "--csv", file,
		"--start", recordingStart.Format(time.RFC3339), "--end", recordingStart.AddDate(0, 0, hubDays).Format(time.RFC3339))
	heading("analyze ranks 30 days of 300 sites")
	limit("time", cost.took, 30*time.Second)
	detail("CPU", cost.cpu)
	detail("Prometheus's CPU", cpuTime(b, server.PID())-before)
	detail("peak RSS", cost.peak)
	detail("samples on the hub", writer.samples)
	checkRanking(b, file, sites)
}

// checkRanking holds each site's figures against the steps that were written.
func checkRanking(b *testing.B, file string, sites map[string]*hubSite) {
	text, err := os.Open(file)
	stack.Must(b, err)
	defer text.Close()
	rows, err := csv.NewReader(text).ReadAll()
	stack.Must(b, err)
	for _, row := range rows[1:] {
		site := sites[row[0]]
		if row[1] != "" {
			continue
		}
		delete(sites, row[0])
		var steps [cutOff + 1]int
		for _, state := range site.states {
			steps[state]++
		}
		want := map[string]int{"unplanned_seconds": steps[serviceDown], "no_data_seconds": steps[cutOff]}
		if site.services != nil {
			want["failover_planned_seconds"], want["failover_unplanned_seconds"] = steps[patched], steps[nodeLost]+steps[serviceDown]
		}
		for column, steps := range want {
			// The replicas see each change up to a step apart.
			got, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
			if err != nil || math.Abs(got/scrapeEvery.Seconds()-float64(steps)) > float64(site.events) {
				b.Errorf("%s: %s is %v, and %d steps were written: %v", site.name, column, got, steps, err)
			}
		}
	}
	if len(sites) > 0 {
		b.Errorf("%d sites are not in the ranking", len(sites))
	}
}
