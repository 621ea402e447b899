package check

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/exporter"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Live judges the Kubernetes cluster and the local Pacemaker, read once by the exporter's own sources.
// Status prints Pacemaker's status. If it is empty, crm_mon does, where that is installed.
func Live(ctx context.Context, opts Options, status exec.Line, timeout time.Duration) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	in := newInput(opts)
	var reading pacemaker.Cluster
	local := exporter.Pacemaker{
		Mode: exporter.On, Options: opts.collecting(), AuditObserver: func(seen audit.Input) { in.audit = seen },
		Observers: []func(pacemaker.Cluster){func(c pacemaker.Cluster) { reading = c }},
	}
	if len(status) == 0 {
		local.Mode, status = exporter.Auto, pacemaker.DefaultStatusCommand()
	}
	local.Reader = &pacemaker.Reader{
		Status: pacemaker.Source{Command: status}, Config: pacemaker.Source{Command: pacemaker.ConfigCommand(status)},
		Limits: exec.Limits{Timeout: timeout, MaxBytes: opts.MaxPacemakerBytes},
	}
	remote := exporter.Kubernetes{
		Cluster: opts.Cluster, Observer: in.observe,
		Connect: func() (*kube.Client, error) { return kube.Connect(opts.Cluster.Kubeconfig, "outrigger-check") },
	}
	log := slog.New(slog.DiscardHandler)
	localSources, remoteSources := local.Sources(log), remote.Sources(ctx, log)

	if err := exporter.Once(ctx, slices.Concat(localSources, remoteSources), timeout); err != nil {
		for line := range strings.Lines(err.Error()) {
			in.report.note("The %s.", strings.TrimSpace(line))
		}
	}
	in.saw(time.Now())
	forecast := in.forecastLive(ctx, local.Reader, reading)
	for name, from := range map[string]sources{localPacemaker: {localSources, forecast}, "the Kubernetes API": {all: remoteSources}} {
		if t := in.gather(name, in.newest, from); len(t.Samples) > 0 {
			in.targets = append(in.targets, t)
		}
	}
	if len(in.targets) == 0 {
		return in.report, errors.New("found neither Pacemaker nor a Kubernetes cluster; give --kubeconfig, or the path of a dump, or - for standard input")
	}
	return in.report, in.judge(ctx)
}

const localPacemaker = "the local Pacemaker"

// forecastLive bounds each command and not the whole, which on a large cluster takes longer than reading it does.
func (in *input) forecastLive(ctx context.Context, reader *pacemaker.Reader, reading pacemaker.Cluster) (facts metric.Metrics) {
	if reading.Status == nil {
		return nil
	}
	limits := reader.Limits
	limits.MaxBytes, limits.Zone = in.ToolLimits().MaxBytes, reading.TZ()
	p := Pacemaker{Cluster: reading, at: in.newest, scheduler: &pacemaker.Scheduler{Route: reader.Route(), Limits: limits}}
	if whole := reader.WholeCIB(); whole.Given() {
		var err error
		if p.cib, _, err = whole.Read(ctx); err == nil {
			facts, err = in.head(ctx, &p, false)
		}
		if err != nil {
			in.cannotUse(whyNoForecast(localPacemaker, err), verdict.Forecast)
			facts = collectors.Forecast(nil, err)
		}
	}
	if in.adopt(p); in.SkipFailovers {
		// A failure is the Corosync collector's to report.
		in.report.basis.Votes, _ = (&corosync.Reader{Route: reader.Route(), Limits: reader.Limits}).Read(ctx)
	}
	return facts
}

// sources are those of one exporter, with further facts.
type sources struct {
	all  []*exporter.Source
	more metric.Metrics
}

func (sources) Describe(chan<- *prometheus.Desc) {}

func (s sources) Collect(out chan<- prometheus.Metric) {
	for _, source := range s.all {
		source.Collect(out)
	}
	s.more.Collect(out)
}
