package exporter

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/exec"
)

// newForecaster gives a forecaster Pacemaker's tools.
func (p Pacemaker) newForecaster(cib *pacemaker.CIBReader, log *slog.Logger) *forecaster {
	f := &forecaster{
		readCIB: cib.Read, saved: p.Reader.Status.File != "" || cib.File != "",
		commands: forecastCommands(cib.Command),
		retry:    min(12*cmp.Or(p.Interval, pollInterval), time.Minute), maxLag: p.ForecastMaxLag,
		log: log, wake: make(chan struct{}, 1),
	}
	// A simulation prints the resources twice, and every action.
	scheduler := &pacemaker.Scheduler{Route: p.Reader.Route(), Limits: exec.Limits{Timeout: p.ForecastTimeout, MaxBytes: 4 * p.Reader.MaxBytes}}
	step := func(ctx context.Context, cib *pacemaker.CIB) (pacemaker.Plan, error) {
		f.simulations.Add(1)
		return scheduler.Plan(ctx, cib)
	}
	f.simulate = func(ctx context.Context, in forecast.Input) (forecast.Forecast, error) {
		// The scheduler may run on this machine, and must read time-based rules by the node's clock all the same.
		scheduler.Limits.Zone, in.NodeLocal = in.Status.TZ(), p.Options.NodeLocal
		return forecast.Run(ctx, step, in)
	}
	return f
}

// forecastCommands lists them as a sudo rule would, without the wrappers, whose arguments may hold credentials.
func forecastCommands(query exec.Line) string {
	read := "cibadmin --query"
	if _, program := query.RouteTo("pcs"); program != "" {
		read = "pcs cluster cib"
	}
	return read + ", " + strings.Join(new(pacemaker.Scheduler).Command(), " ")
}
