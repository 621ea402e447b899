package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/storage"
	"github.com/prometheus/prometheus/tsdb"
	"github.com/prometheus/prometheus/util/compression"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/test/stack"
)

type runCost struct {
	took, cpu time.Duration
	peak      size
}

// costOfRun requires an exit code and a text. It watches the memory, since the kernel's own total includes the parent's.
func costOfRun(b *testing.B, code int, text string, args ...string) (cost runCost) {
	b.Helper()
	var output bytes.Buffer
	cmd := stack.Exec(b, stack.Binary(b, "outrigger"), args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	began := time.Now()
	stack.Must(b, cmd.Start())
	running, done := process(b, cmd.Process.Pid), make(chan error)
	go func() { done <- cmd.Wait() }()
	for cost.took == 0 {
		select {
		case <-done:
			cost.took, cost.cpu = time.Since(began), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
		case <-time.After(5 * time.Millisecond):
			if status, err := running.NewStatus(); err == nil {
				cost.peak = max(cost.peak, size(status.VmHWM))
			}
		}
	}
	if cmd.ProcessState.ExitCode() != code || !strings.Contains(output.String(), text) {
		b.Fatalf("outrigger %q: %s, want exit code %d and %q in\n%.2000s", args, cmd.ProcessState, code, text, &output)
	}
	return cost
}

func sizeOf(b *testing.B, path string) (total size) {
	b.Helper()
	stack.Must(b, filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += size(info.Size())
		}
		return err
	}))
	return total
}

// saveNodes writes a List of at least this size, whose only fault is in its last item.
func saveNodes(b *testing.B, atLeast int, encode func(any) ([]byte, error)) string {
	list := corev1.List{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "List"}}
	one, err := encode(realisticNode(0, false))
	stack.Must(b, err)
	for i, last := 0, atLeast/len(one); i <= last; i++ {
		node := realisticNode(i, i < 2 || i == last)
		if node.TypeMeta = (metav1.TypeMeta{APIVersion: "v1", Kind: "Node"}); i == last {
			node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
		}
		list.Items = append(list.Items, runtime.RawExtension{Object: node})
	}
	text, err := encode(list)
	stack.Must(b, err)
	return stack.WriteFile(b, b.TempDir(), "nodes", string(text))
}

func BenchmarkOfflineList(b *testing.B) {
	check := func(path string) runCost { return costOfRun(b, 1, "is not Ready", "check", path) }
	path := saveNodes(b, 120<<20, json.Marshal)
	cost := check(path)
	heading("check of a JSON List of nodes")
	ratio("peak RSS, against the input", cost.peak, sizeOf(b, path), 3)
	detail("time", cost.took)

	small, large := check(saveNodes(b, 5<<20, yaml.Marshal)), check(saveNodes(b, 50<<20, yaml.Marshal))
	heading("check of a YAML List of nodes, 50 MiB against 5")
	ratio("peak RSS", large.peak, small.peak, 12)
	ratio("CPU", large.cpu, small.cpu, 12)
}

const scrapeEvery = 30 * time.Second

var recordingStart = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// recorder stores scrapes as a server does.
type recorder struct {
	*tsdb.DB
	b      *testing.B
	series []labels.Labels
	refs   []storage.SeriesRef
	steps  int
}

func newRecorder(b *testing.B, settings *tsdb.Options, series []labels.Labels) *recorder {
	settings.RetentionDuration = 0
	db, err := tsdb.Open(b.TempDir(), nil, nil, settings, nil)
	stack.Must(b, err)
	db.DisableCompactions()
	return &recorder{DB: db, b: b, series: series, refs: make([]storage.SeriesRef, len(series))}
}

// scrape stores the series that have a value.
func (r *recorder) scrape(value func(series int) (float64, bool)) {
	const perTarget = 2000
	at := recordingStart.Add(time.Duration(r.steps) * scrapeEvery).UnixMilli()
	for first := 0; first < len(r.series); first += perTarget {
		target := r.Appender(r.b.Context())
		for i := first; i < min(first+perTarget, len(r.series)); i++ {
			if v, present := value(i); present {
				var err error
				r.refs[i], err = target.Append(r.refs[i], r.series[i], at, v)
				stack.Must(r.b, err)
			}
		}
		stack.Must(r.b, target.Commit())
	}
	r.steps++
}

// recordBlock returns a folder with one block.
func recordBlock(b *testing.B, days int, series []labels.Labels, value func(step, series int) (float64, bool)) string {
	settings, length := tsdb.DefaultOptions(), time.Duration(days)*24*time.Hour
	settings.WALSegmentSize = -1
	r := newRecorder(b, settings, series)
	for r.steps < int(length/scrapeEvery) {
		r.scrape(func(i int) (float64, bool) { return value(r.steps, i) })
	}
	stack.Must(b, r.CompactHead(tsdb.NewRangeHead(r.Head(), r.Head().MinTime(), r.Head().MaxTime())))
	stack.Must(b, r.Close())
	return r.Dir()
}

func conditionSeries(metric, name, condition, reason string, more ...string) labels.Labels {
	return labels.FromStrings(append(more, "__name__", metric, "name", name, "condition", condition, "reason", reason)...)
}

// BenchmarkOfflineFolder analyzes what a CI job leaves: a block, and a long write-ahead log, with 200,000 series.
func BenchmarkOfflineFolder(b *testing.B) {
	var series []labels.Labels
	for i := range clusterOperators {
		series = append(series, conditionSeries("cluster_operator_conditions", fmt.Sprint("operator-", i), "Degraded", ""))
	}
	for i := range 200_000 {
		series = append(series, labels.FromStrings("__name__", fmt.Sprint("metric_", i%2000), "namespace", fmt.Sprint("openshift-", i/2000%60),
			"pod", digest("pod", i/2000)[:30], "job", "kubelet", "instance", "10.0.0.1:10250", "id", digest("id", i/500)))
	}
	settings, random := tsdb.DefaultOptions(), rand.New(rand.NewPCG(1, 1))
	settings.WALCompression = compression.Snappy
	r := newRecorder(b, settings, series)
	// The first operator is Degraded from the block into the log.
	for r.steps <= 370 || sizeOf(b, r.Dir()) < 1e9 {
		r.scrape(func(i int) (float64, bool) {
			switch {
			case i == 0 && r.steps >= 230 && r.steps < 350:
				return 1, true
			case i < clusterOperators, i%3 > 0:
				return 0, true
			}
			return random.Float64(), true
		})
		if r.steps == 365 {
			stack.Must(b, r.Compact(b.Context()))
		}
	}
	stack.Must(b, r.Close())
	packed := filepath.Join(b.TempDir(), "prometheus.tar")
	stack.Must(b, exec.Command("tar", "-I", "gzip -1", "-cf", packed, "-C", r.Dir(), ".").Run())

	for _, form := range [][2]string{{"a data folder", r.Dir()}, {"the same as a gzipped prometheus.tar", packed}} {
		cost := costOfRun(b, 0, "with co/operator-0 Degraded. The incident lasted 1h.", "analyze", "--tsdb", form[1])
		heading("analyze of " + form[0])
		limit("time", cost.took, 30*time.Second)
		limit("peak RSS", cost.peak, size(500e6))
		detail("input", sizeOf(b, form[1]))
	}
	detail("of the folder, the write-ahead log", sizeOf(b, filepath.Join(r.Dir(), "wal")))
}

// BenchmarkOfflineFlapping writes every report of a cluster that is Degraded for one minute in three.
func BenchmarkOfflineFlapping(b *testing.B) {
	series := []labels.Labels{
		conditionSeries("outrigger:condition", "pacemaker", "Degraded", "AsExpected"),
		conditionSeries("outrigger:condition", "pacemaker", "Degraded", "NodeUnclean"),
		conditionSeries("outrigger:fault", "pacemaker", "Degraded", "NodeUnclean", "node", "b"),
		labels.FromStrings("__name__", "ALERTS", "alertname", "Flap", "alertstate", "firing"),
	}
	cost := func(days int) (cost runCost) {
		data, out := recordBlock(b, days, series, func(step, i int) (float64, bool) { return float64(min(i, 1)), (step%6 >= 4) == (i > 0) }), b.TempDir()
		var cpu []time.Duration
		for range 5 {
			cost = costOfRun(b, 1, fmt.Sprint(days*480, " incidents"), "analyze", "--tsdb", data, "--start", recordingStart.Format(time.RFC3339), "--never=Degraded",
				"--html", out+"/html", "--json", out+"/json", "--junit", out+"/junit")
			cpu = append(cpu, cost.cpu)
		}
		cost.cpu = median(cpu)
		return cost
	}
	short, long := cost(3), cost(30)
	heading("analyze of a cluster that flaps, 30 days against 3")
	ratio("CPU", long.cpu, short.cpu, linear)
	detail("time", long.took, short.took)
}

// BenchmarkOfflineRefusal asks a real Prometheus, and its files, for 60 million samples.
func BenchmarkOfflineRefusal(b *testing.B) {
	installTools(b, "prometheus")
	var series []labels.Labels
	for i := range 7000 {
		series = append(series, conditionSeries("outrigger:condition", fmt.Sprint("name-", i%7), "Degraded", "AsExpected", "cluster", fmt.Sprint("site-", i/7)))
	}
	data, address := recordBlock(b, 3, series, func(int, int) (float64, bool) { return 0, true }), stack.FreeAddress(b)
	refuse := func(from string, source ...string) {
		cost := costOfRun(b, 2, "choose a shorter range",
			append([]string{"analyze", "--start", recordingStart.Format(time.RFC3339), "--end", recordingStart.AddDate(0, 0, 3).Format(time.RFC3339)}, source...)...)
		heading("analyze refuses 60 million samples of " + from)
		limit("time", cost.took, 10*time.Second)
		limit("peak RSS", cost.peak, size(500e6))
	}
	refuse("a folder", "--tsdb", data)
	stack.Start(b, stack.Command{
		Path: stack.Tool(b, "prometheus"), Ready: stack.Answers("http://" + address + "/-/ready"),
		Args: []string{
			"--config.file=" + stack.WriteFile(b, b.TempDir(), "prometheus.yml", "{}"), "--web.listen-address=" + address,
			"--storage.tsdb.path=" + data, "--storage.tsdb.retention.time=100y",
		},
	})
	refuse("a server", "--prometheus", "http://"+address)
}

// BenchmarkOfflineInputs replays the lab's state as 500 scheduler inputs.
func BenchmarkOfflineInputs(b *testing.B) {
	installTools(b, "lab")
	dir, cib := b.TempDir(), stack.ReadFile(b, "test/captures/pengine-end.cib")
	for i := range 500 {
		stack.WriteFile(b, dir, fmt.Sprint("pe-input-", i), strings.Replace(cib, "<cib ", fmt.Sprintf(`<cib execution-date="%d" `, 1798400000+900*i), 1))
	}
	cost := costOfRun(b, 0, "No fault was recorded", "analyze", "--scheduler-inputs", dir)
	heading("analyze of 500 scheduler inputs")
	detail("time", cost.took)
	detail("peak RSS", cost.peak)
}
