package bench

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/snappy"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/prompb"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/test/stack"
)

// A siteKind is a state that some of the fleet is in.
type siteKind struct {
	capture string
	count   int
}

const healthySites = 950

var siteKinds = []siteKind{
	{"healthy", healthySites - 50}, {"etcd-monitor-failed-recovered", 30}, {"rejoined", 20},
	{"fenced-offline", 20}, {"etcd-start-failed-infinity", 20}, {"fence-device-disabled", 10},
}

// fleet is every series of every site, with its constant value.
type fleet []fleetSeries

type fleetSeries struct {
	labels   []prompb.Label
	value    float64
	recorded bool
	// isClock marks a series whose value is the time.
	isClock bool
}

// specimens has the samples of one site of each kind.
type specimens map[siteKind]model.Vector

// captureSites runs one real site of each kind under the rules, and returns what Prometheus then holds of it.
func captureSites(b *testing.B) specimens {
	c := stack.StartCluster(b, stack.ClusterOptions{APIServerArgs: []string{untainted}})
	populate(b, c, nodes.DualReplica, 2, 2)
	c.AddNamespace(twonode.EtcdNamespace)
	kubernetes := stack.StartExporter(b, "--kubeconfig="+c.Kubeconfig)
	remediator := stack.StartRemediator(b, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig})
	p := stack.StartPrometheus(b, stack.PrometheusOptions{})
	votes := serveCorosync(b)
	for _, kind := range siteKinds {
		for _, node := range []string{"master-0", "master-1"} {
			p.Scrape(stack.Target{Job: "outrigger-corosync", Address: votes, Labels: stack.Labels{"cluster": kind.capture, "instance": node}})
		}
		pacemaker := stack.StartExporter(b,
			"--pacemaker.file="+stack.Path(b, "test/captures/"+kind.capture+".xml"), "--pacemaker.config-file="+stack.Path(b, "test/captures/healthy.cib"))
		for instance, server := range map[string]*stack.Server{"master-0": pacemaker, "master-1": pacemaker, "exporter": kubernetes, "remediator": remediator} {
			p.Scrape(server.Target(stack.Labels{"cluster": kind.capture, "instance": instance}))
		}
	}
	// The slowest group is the last to have its series.
	stack.Eventually(b, "every site is judged", stack.All(
		p.Has(fmt.Sprintf(`count(up == 1) == %d`, 6*len(siteKinds))),
		p.Has(fmt.Sprintf(`count(outrigger:condition{condition="Degraded"}) >= %d`, 5*len(siteKinds))),
		p.Has(`count(outrigger:collector_exporters:max1d) == count(outrigger:collector_exporters)`),
		p.Has(fmt.Sprintf(`count(outrigger:site_remembered > 0) == %d`, len(siteKinds))),
	))

	found := specimens{}
	for _, kind := range siteKinds {
		samples, err := p.Query(fmt.Sprintf(`{__name__=~"outrigger.+|up", cluster=%q}`, kind.capture))
		stack.Must(b, err)
		found[kind] = samples
	}
	// They would take their share of the cores from what is measured.
	p.Kill()
	return found
}

// fleet copies the series whose names match into so many thousand sites.
func (s specimens) fleet(thousands int, names string) (all fleet) {
	wanted := regexp.MustCompile("^(?:" + names + ")$")
	for _, kind := range siteKinds {
		for _, sample := range s[kind] {
			if !wanted.MatchString(string(sample.Metric[model.MetricNameLabel])) {
				continue
			}
			for site := range thousands * kind.count {
				all = append(all, copyTo(fmt.Sprintf("%s-%d", kind.capture, site), sample))
			}
		}
	}
	return all
}

// serveCorosync serves the collector's metrics for a capture, since the exporter reads only a live Corosync.
func serveCorosync(b *testing.B) (address string) {
	state, err := corosync.Parse(stack.ReadFile(b, "test/captures/corosync/two-node.txt"))
	stack.Must(b, err)
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.Corosync(state), collectors.Health(collectors.CorosyncName, nil, time.Now()))
	server := httptest.NewServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	b.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func copyTo(site string, sample *model.Sample) fleetSeries {
	name := string(sample.Metric[model.MetricNameLabel])
	series := fleetSeries{
		value: float64(sample.Value), recorded: strings.Contains(name, ":"), isClock: name == "outrigger_collector_last_success_timestamp_seconds",
	}
	for _, label := range slices.Sorted(maps.Keys(sample.Metric)) {
		value := string(sample.Metric[label])
		switch label {
		case "cluster":
			value = site
		case model.InstanceLabel:
			value += "." + site
		}
		series.labels = append(series.labels, prompb.Label{Name: string(label), Value: value})
	}
	return series
}

func (f fleet) only(recorded bool) fleet {
	return slices.DeleteFunc(slices.Clone(f), func(s fleetSeries) bool { return s.recorded != recorded })
}

// write sends Prometheus a sample of each series at each step from one time up to, but not at, another.
func (f fleet) write(url string, from, until time.Time, step time.Duration) error {
	for batch := range slices.Chunk(f, 2000) {
		request := prompb.WriteRequest{Timeseries: make([]prompb.TimeSeries, len(batch))}
		for i, s := range batch {
			samples := make([]prompb.Sample, 0, until.Sub(from)/step+1)
			for at := from; at.Before(until); at = at.Add(step) {
				if s.isClock {
					s.value = float64(at.Unix())
				}
				samples = append(samples, prompb.Sample{Timestamp: at.UnixMilli(), Value: s.value})
			}
			request.Timeseries[i] = prompb.TimeSeries{Labels: s.labels, Samples: samples}
		}
		body, err := request.Marshal()
		if err != nil {
			return err
		}
		response, err := http.Post(url+"/api/v1/write", "application/x-protobuf", bytes.NewReader(snappy.Encode(nil, body)))
		if err != nil {
			return err
		}
		answer, err := io.ReadAll(response.Body)
		if response.Body.Close(); err != nil || response.StatusCode != http.StatusNoContent {
			return fmt.Errorf("remote write: %s: %s: %w", response.Status, answer, err)
		}
	}
	return nil
}
