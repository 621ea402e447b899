// Package metric declares metrics once, for both the scrape and the reference page.
package metric

import (
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// Family is one metric name.
type Family struct {
	Name, Help string
	Labels     []string
	// Type is gauge, counter or histogram.
	Type string

	desc *prometheus.Desc
}

// Catalog is the metrics of one source, in the order of their declaration.
type Catalog struct {
	Title    string
	Families []*Family
}

func (c *Catalog) add(kind, name, help string, labels []string) *Family {
	f := &Family{Name: name, Help: help, Labels: labels, Type: kind, desc: prometheus.NewDesc(name, help, labels, nil)}
	c.Families = append(c.Families, f)
	return f
}

// Gauge declares a gauge.
func (c *Catalog) Gauge(name, help string, labels ...string) *Family {
	return c.add("gauge", name, help, labels)
}

// Counter declares a counter.
func (c *Catalog) Counter(name, help string, labels ...string) *Family {
	return c.add("counter", name, help, labels)
}

// Histogram declares a histogram.
func (c *Catalog) Histogram(name, help string, labels ...string) *Family {
	return c.add("histogram", name, help, labels)
}

// NewCounter returns a live counter of this family.
func (f *Family) NewCounter() *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{Name: f.Name, Help: f.Help}, f.Labels)
}

// NewHistogram returns a live histogram of this family.
func (f *Family) NewHistogram() *prometheus.HistogramVec {
	return prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: f.Name, Help: f.Help}, f.Labels)
}

// Of returns one sample of this family.
func (f *Family) Of(value float64, labels ...string) Metrics {
	var out Set
	out.Put(f, value, labels...)
	return out.Metrics()
}

// Set is samples. Writing to a series twice merges the values, so a set cannot hold a duplicate,
// which would fail the whole scrape. The zero value is empty and ready.
type Set struct{ values map[series]float64 }

type series struct {
	family *Family
	labels string
}

// Not valid in UTF-8, and so in no label value.
const separator = "\xff"

func (s *Set) key(f *Family, labels []string) series {
	if s.values == nil {
		s.values = map[series]float64{}
	}
	for i, value := range labels {
		labels[i] = strings.ToValidUTF8(value, "\uFFFD")
	}
	return series{f, strings.Join(labels, separator)}
}

// Add adds to a series.
func (s *Set) Add(f *Family, value float64, labels ...string) {
	key := s.key(f, labels)
	s.values[key] += value
}

// Put sets a series. Of several values it keeps the greatest.
func (s *Set) Put(f *Family, value float64, labels ...string) {
	key := s.key(f, labels)
	if old, ok := s.values[key]; !ok || value > old {
		s.values[key] = value
	}
}

// PutBool sets a series to 1 or 0.
func (s *Set) PutBool(f *Family, value bool, labels ...string) { s.Put(f, Bool(value), labels...) }

// PutTime sets a series to a Unix time, unless the time is zero.
func (s *Set) PutTime(f *Family, t time.Time, labels ...string) {
	if !t.IsZero() {
		s.Put(f, float64(t.UnixMicro())/1e6, labels...)
	}
}

// Count returns how many series these families have.
func (s *Set) Count(families ...*Family) (count int) {
	for key := range s.values {
		if slices.Contains(families, key.family) {
			count++
		}
	}
	return count
}

// Bool is 1 for true and 0 for false.
func Bool(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Metrics freezes the set.
func (s *Set) Metrics() Metrics {
	metrics := make(Metrics, 0, len(s.values))
	for key, value := range s.values {
		labels := strings.Split(key.labels, separator)[:len(key.family.Labels)]
		kind := prometheus.GaugeValue
		if key.family.Type == "counter" {
			kind = prometheus.CounterValue
		}
		metrics = append(metrics, prometheus.MustNewConstMetric(key.family.desc, kind, value, labels...))
	}
	return metrics
}

// Metrics is a fixed set of samples, and a prometheus.Collector of them.
type Metrics []prometheus.Metric

// Describe sends nothing: which metrics there are depends on the cluster.
func (Metrics) Describe(chan<- *prometheus.Desc) {}

// Collect sends the samples.
func (m Metrics) Collect(out chan<- prometheus.Metric) {
	for _, sample := range m {
		out <- sample
	}
}
