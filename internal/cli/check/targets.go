package check

import (
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/verdict"
)

// sameMoment is how far apart two dumps may be and still describe one state.
const sameMoment = 5 * time.Minute

type (
	// target is what one scrape of one exporter would have given.
	target = dump.Page
	sample = dump.Sample
)

func (in *input) addTarget(source string, taken time.Time, facts ...metric.Metrics) {
	in.targets = append(in.targets, in.target(source, taken, facts...))
}

func (in *input) target(source string, taken time.Time, facts ...metric.Metrics) target {
	return in.gather(source, taken, slices.Concat(facts...))
}

func (in *input) gather(source string, taken time.Time, from prometheus.Collector) target {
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
	return t
}

// currentTargets sets aside each target whose every collector was read again, much later.
func (in *input) currentTargets() (current []target) {
	working := make([][]string, len(in.targets))
	var status time.Time
	for i, t := range in.targets {
		if _, working[i] = t.Collectors(); slices.Contains(working[i], string(collectors.PacemakerName)) && t.Taken.After(status) {
			status = t.Taken
		}
	}
	for i, t := range in.targets {
		all, _ := t.Collectors()
		for j, later := range in.targets {
			if later.Taken.Sub(t.Taken) > sameMoment {
				all = slices.DeleteFunc(all, func(name string) bool { return slices.Contains(working[j], name) })
			}
		}
		if len(all) == 0 && len(working[i]) > 0 && !t.Taken.IsZero() {
			in.report.note("Left out %s, which later input replaces.", t.Source)
			in.aside = append(in.aside, t)
			continue
		}
		for _, layer := range []verdict.EvidenceName{verdict.Votes, verdict.SBDDisks} {
			if age := status.Sub(t.Taken); age > outdated && !t.Taken.IsZero() && slices.Contains(all, string(layer)) {
				in.cannotUse(tooOld(t.Source, age), layer)
			}
		}
		current = append(current, t)
	}
	return current
}
