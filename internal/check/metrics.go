package check

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/ruleeval"
)

const (
	metricPrefix      = "outrigger_"
	successMetric     = "outrigger_collector_success"
	lastSuccessMetric = "outrigger_collector_last_success_timestamp_seconds"

	// sameMoment is how far apart two dumps may be and still describe one state.
	sameMoment = 5 * time.Minute
)

// target is what one scrape of one exporter would have given.
type target struct {
	source string
	// taken is zero if the source does not say.
	taken   time.Time
	samples []sample
}

type sample struct {
	labels labels.Labels
	value  float64
}

func (s sample) name() string { return s.labels.Get(model.MetricNameLabel) }

// collectors lists the collectors that the target runs, and of those the ones that work.
func (t target) collectors() (all, working []string) {
	for _, s := range t.samples {
		if name := s.labels.Get("collector"); s.name() == successMetric {
			if all = append(all, name); s.value == 1 {
				working = append(working, name)
			}
		}
	}
	return all, working
}

func (in *input) addTarget(source string, taken time.Time, facts ...metric.Metrics) {
	in.gather(source, taken, slices.Concat(facts...))
}

func (in *input) gather(source string, taken time.Time, from prometheus.Collector) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(from)
	families, err := registry.Gather()
	in.fail(file{name: source, named: true}, err)
	t := target{source: source, taken: taken}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			b := labels.NewBuilder(labels.FromStrings(model.MetricNameLabel, family.GetName()))
			for _, pair := range m.GetLabel() {
				b.Set(pair.GetName(), pair.GetValue())
			}
			t.samples = append(t.samples, sample{b.Labels(), m.GetGauge().GetValue() + m.GetCounter().GetValue()})
		}
	}
	if len(t.samples) > 0 {
		in.targets = append(in.targets, t)
	}
}

var metricsStart = regexp.MustCompile(`(?m)^[ \t]*(# (HELP|TYPE) [a-zA-Z_:][\w:]* |outrigger_\w+(\{.*\})?[ \t]+[-+\dNI])`)

func isMetrics(head []byte) bool { return metricsStart.Match(head) }

// readMetrics reads our own series from a /metrics or /federate page.
func (in *input) readMetrics(f file, text []byte) error {
	t, seen, number := target{source: f.name}, map[string]bool{}, 0
	for line := range bytes.Lines(text) {
		number++
		if line = bytes.TrimSpace(line); !bytes.HasPrefix(line, []byte(metricPrefix)) {
			continue
		}
		s, err := parseSample(line)
		if err != nil {
			return fmt.Errorf("line %d is not a sample; save the page again with %s", number, saveMetrics)
		}
		if seen[s.labels.String()] {
			return fmt.Errorf("line %d repeats a series; save each exporter's page in a file of its own", number)
		}
		seen[s.labels.String()] = true
		if at := time.UnixMilli(int64(s.value * 1000)); s.name() == lastSuccessMetric && at.After(t.taken) {
			t.taken = at
		}
		t.samples = append(t.samples, s)
	}
	all, _ := t.collectors()
	switch fromRemediator := len(t.samples) > 0 && strings.HasPrefix(t.samples[0].name(), metricPrefix+"remediator_"); {
	case len(all) > 0, fromRemediator:
		in.targets = append(in.targets, t)
		in.saw(t.taken)
	case f.named || len(t.samples) > 0:
		return errors.New("this page has no " + successMetric + "; save the exporter's whole page with " + saveMetrics)
	}
	return nil
}

var sampleLine = regexp.MustCompile(`\A(\w+\s*\{.*\}|\w+\s)\s*([^\s{}]+)(\s+[\d.e+]+)?\z`)

func parseSample(line []byte) (sample, error) {
	parts := sampleLine.FindSubmatch(line)
	if parts == nil {
		return sample{}, strconv.ErrSyntax
	}
	series, seriesErr := ruleeval.Parser.ParseMetric(string(parts[1]))
	value, valueErr := strconv.ParseFloat(string(parts[2]), 64)
	return sample{series, value}, errors.Join(seriesErr, valueErr)
}

// currentTargets drops each target whose every collector was read again, much later.
func (in *input) currentTargets() ([]target, error) {
	var current []target
	var clusterName, clusterSource string
	working := make([][]string, len(in.targets))
	for i, t := range in.targets {
		_, working[i] = t.collectors()
	}
	for i, t := range in.targets {
		for _, s := range t.samples {
			switch name := s.labels.Get("cluster"); {
			case name == "" || name == clusterName:
			case clusterName == "":
				clusterName, clusterSource = name, t.source
			default:
				return nil, severalClusters(fmt.Sprintf("%s (%s)", clusterSource, clusterName), fmt.Sprintf("%s (%s)", t.source, name))
			}
		}
		all, _ := t.collectors()
		for j, later := range in.targets {
			if later.taken.Sub(t.taken) > sameMoment {
				all = slices.DeleteFunc(all, func(name string) bool { return slices.Contains(working[j], name) })
			}
		}
		if len(all) == 0 && len(working[i]) > 0 && !t.taken.IsZero() {
			in.report.note("Left out %s, which later input replaces.", t.source)
			continue
		}
		current = append(current, t)
	}
	return current, nil
}
