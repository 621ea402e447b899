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
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Live judges the Kubernetes cluster and the local Pacemaker, read once by the exporter's own sources.
// Status prints Pacemaker's status. If it is empty, crm_mon does, where that is installed.
func Live(ctx context.Context, opts Options, status exec.Line, timeout time.Duration) (*Report, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	local := exporter.Pacemaker{
		Mode: exporter.On, Options: collectors.PacemakerOptions{Profile: opts.Profile},
		Forecast: true, ForecastTimeout: timeout, NodeLocal: opts.NodeLocal,
	}
	if len(status) == 0 {
		local.Mode, status = exporter.Auto, pacemaker.DefaultStatusCommand()
	}
	local.Reader = &pacemaker.Reader{
		Status: pacemaker.Source{Command: status}, Config: pacemaker.Source{Command: pacemaker.ConfigCommand(status)},
		Limits: exec.Limits{Timeout: timeout, MaxBytes: opts.MaxPacemakerBytes},
	}
	remote := exporter.Kubernetes{
		Cluster: opts.Cluster,
		Connect: func() (*kube.Client, error) { return kube.Connect(opts.Cluster.Kubeconfig, "outrigger-check") },
	}
	log := slog.New(slog.DiscardHandler)
	localSources, remoteSources := local.Sources(log), remote.Sources(ctx, log)

	in := newInput(opts)
	if err := exporter.Once(ctx, slices.Concat(localSources, remoteSources), timeout); err != nil {
		for line := range strings.Lines(err.Error()) {
			in.report.note("The %s.", strings.TrimSpace(line))
		}
	}
	in.saw(time.Now())
	for name, from := range map[string]sources{"the local Pacemaker": localSources, "the Kubernetes API": remoteSources} {
		if t := in.gather(name, in.newest, from); len(t.Samples) > 0 {
			in.targets = append(in.targets, t)
		}
	}
	if err := localSources[0].Shortfall; err != nil {
		in.cannotUse(whyNoForecast("the local Pacemaker", err), verdict.Forecast)
	}
	if len(in.targets) == 0 {
		return in.report, errors.New("found neither Pacemaker nor a Kubernetes cluster; give --kubeconfig, or the path of a dump, or - for standard input")
	}
	return in.report, in.judge(ctx)
}

type sources []*exporter.Source

func (sources) Describe(chan<- *prometheus.Desc) {}

func (all sources) Collect(out chan<- prometheus.Metric) {
	for _, s := range all {
		s.Collect(out)
	}
}
