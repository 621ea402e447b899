package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/dump"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/forecast"
	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Failover is what the failure of one node would do.
type Failover struct {
	Node  string `json:"node"`
	Moves []Move `json:"moves"`
	Stops []Stop `json:"stops"`
}

// Move is a resource that would be started or promoted on another node.
type Move struct {
	Resource string `json:"resource"`
	Role     string `json:"role"`
	To       string `json:"to"`
}

// Stop is a resource that would have no instance left in the role.
type Stop struct {
	Resource string  `json:"resource"`
	Role     string  `json:"role"`
	Excused  bool    `json:"excused"`
	Causes   []Cause `json:"causes"`
}

// forecast runs the installed scheduler on a saved CIB.
func (in *input) forecast(ctx context.Context, v view) metric.Metrics {
	c := v.cib
	if c.Whole == nil {
		return nil
	}
	var result forecast.Forecast
	then, err := c.Whole.At(in.clock())
	if err == nil {
		scheduler := &pacemaker.Scheduler{Limits: in.ToolLimits()}
		result, err = forecast.Run(ctx, scheduler, forecast.Input{CIB: then, Status: v.status(), Saved: true, NodeLocal: in.NodeLocal})
	}
	switch {
	case err == nil:
		return collectors.Forecast(result, nil)
	case failure.ReasonOf(err) == failure.NotInstalled:
		in.unforecast = "the forecast needs crm_simulate on the PATH, from the package pacemaker-cli or pacemaker-cli-utils"
	default:
		in.unforecast = fmt.Sprintf("there is no forecast from %s: %s", c.File.Name, err)
	}
	return nil
}

const forecastPrefix = dump.MetricPrefix + "pacemaker_forecast_"

// unproven says what the input lacks for FailoverReady to be True.
func (in *input) unproven() string {
	if len(in.report.Forecast) > 0 {
		return "the input does not show quorum, fencing switched on, and a fence device for each member; or, for two nodes with only a watchdog, the third vote of `corosync-quorumtool -s`"
	}
	why := "the forecast needs the whole CIB, from `cibadmin --query`"
	for _, t := range in.targets {
		for _, s := range t.Samples {
			if s.Name() == forecastPrefix+"failure" {
				why = "the forecast failed, for the reason " + s.Labels.Get("reason")
			}
		}
	}
	return cmp.Or(in.unforecast, why) + ". The input must also show quorum, fencing switched on, and a fence device for each member"
}

// addForecast reads the forecast back from its series, so that a metrics page shows what a CIB does.
func (in *input) addForecast(targets []target) {
	var samples []sample
	for _, t := range targets {
		if slices.ContainsFunc(t.Samples, func(s sample) bool { return s.Name() == forecastPrefix+"success" && s.Value == 1 }) {
			samples = slices.SortedFunc(slices.Values(t.Samples), func(a, b sample) int {
				return cmp.Or(cmp.Compare(a.Labels.Get("resource"), b.Labels.Get("resource")), cmp.Compare(b.Labels.Get("role"), a.Labels.Get("role")),
					cmp.Compare(a.Labels.String(), b.Labels.String()))
			})
			break
		}
	}
	type stopKey struct{ node, resource, role string }
	failovers, causes := map[string]*Failover{}, map[stopKey][]Cause{}
	keyOf := func(s sample) stopKey {
		return stopKey{s.Labels.Get("node"), s.Labels.Get("resource"), s.Labels.Get("role")}
	}
	for _, s := range samples {
		switch key := keyOf(s); s.Name() {
		case forecastPrefix + "lost_resources":
			failovers[key.node] = &Failover{Node: key.node, Moves: []Move{}, Stops: []Stop{}}
		case forecastPrefix + "stop_cause":
			causes[key] = append(causes[key], explainCause(key.role, forecast.Cause{
				Kind: forecast.Kind(s.Labels.Get("cause")), Survivor: s.Labels.Get("survivor"), Object: s.Labels.Get("object"), Attributes: s.Labels.Get("attributes"),
			}))
		}
	}
	for _, s := range samples {
		key := keyOf(s)
		switch f, name := failovers[key.node], s.Name(); {
		case f == nil:
		case name == forecastPrefix+"resource_moves":
			f.Moves = append(f.Moves, Move{key.resource, key.role, s.Labels.Get("survivor")})
		case name == forecastPrefix+"resource_stops", name == forecastPrefix+"resource_excused":
			f.Stops = append(f.Stops, Stop{key.resource, key.role, name == forecastPrefix+"resource_excused", append([]Cause{}, causes[key]...)})
		}
	}
	for _, node := range slices.Sorted(maps.Keys(failovers)) {
		in.report.Forecast = append(in.report.Forecast, *failovers[node])
	}
}
