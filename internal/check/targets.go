package check

import (
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/dump"
	"github.com/outrigger/outrigger/internal/metric"
)

// sameMoment is how far apart two dumps may be and still describe one state.
const sameMoment = 5 * time.Minute

type (
	// target is what one scrape of one exporter would have given.
	target = dump.Page
	sample = dump.Sample
)

func (in *input) addTarget(source string, taken time.Time, facts ...metric.Metrics) {
	in.gather(source, taken, slices.Concat(facts...))
}

func (in *input) gather(source string, taken time.Time, from prometheus.Collector) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(from)
	families, err := registry.Gather()
	if err != nil {
		in.report.fail(source, err)
	}
	t := target{Source: source, Taken: taken}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			b := labels.NewBuilder(labels.FromStrings(model.MetricNameLabel, family.GetName()))
			for _, pair := range m.GetLabel() {
				b.Set(pair.GetName(), pair.GetValue())
			}
			t.Samples = append(t.Samples, sample{Labels: b.Labels(), Value: m.GetGauge().GetValue() + m.GetCounter().GetValue()})
		}
	}
	if len(t.Samples) > 0 {
		in.targets = append(in.targets, t)
	}
}

// currentTargets drops each target whose every collector was read again, much later.
func (in *input) currentTargets() ([]target, error) {
	var current []target
	var clusterName, clusterSource string
	working := make([][]string, len(in.targets))
	for i, t := range in.targets {
		_, working[i] = t.Collectors()
	}
	for i, t := range in.targets {
		for _, s := range t.Samples {
			switch name := s.Labels.Get("cluster"); {
			case name == "" || name == clusterName:
			case clusterName == "":
				clusterName, clusterSource = name, t.Source
			default:
				return nil, dump.SeveralClusters(fmt.Sprintf("%s (%s)", clusterSource, clusterName), fmt.Sprintf("%s (%s)", t.Source, name))
			}
		}
		all, _ := t.Collectors()
		for j, later := range in.targets {
			if later.Taken.Sub(t.Taken) > sameMoment {
				all = slices.DeleteFunc(all, func(name string) bool { return slices.Contains(working[j], name) })
			}
		}
		if len(all) == 0 && len(working[i]) > 0 && !t.Taken.IsZero() {
			in.report.note("Left out %s, which later input replaces.", t.Source)
			continue
		}
		current = append(current, t)
	}
	return current, nil
}
