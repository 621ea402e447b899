package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"slices"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Failover is what the failure of one node would do, and its drain.
type Failover struct {
	// Node is Pacemaker's name for it, if Pacemaker has one.
	Node string `json:"node"`
	// Layers are the components that have a forecast for it. Moves and Stops are Pacemaker's.
	Layers []string `json:"layers"`
	Moves  []Move   `json:"moves"`
	Stops  []Stop   `json:"stops"`

	KubernetesNode string `json:"kubernetesNode,omitempty"`
	// StopsAPI means that no API server or no majority of etcd would be left.
	StopsAPI bool   `json:"stopsAPI,omitempty"`
	Loss     *Event `json:"loss,omitempty"`
	Drain    *Event `json:"drain,omitempty"`
}

// Move is a resource that would be started or promoted on another node.
type Move struct {
	Resource string `json:"resource"`
	Role     string `json:"role"`
	To       string `json:"to"`
}

// Stop is a resource that would have no instance left in the role.
type Stop struct {
	Resource string          `json:"resource"`
	Role     string          `json:"role"`
	Excused  bool            `json:"excused"`
	Causes   []effects.Cause `json:"causes"`
}

func whyNoForecast(source string, err error) string {
	if errors.Is(err, exec.ErrNotFound) {
		return "the forecast needs crm_simulate on the PATH, from the package pacemaker-cli or pacemaker-cli-utils"
	}
	return fmt.Sprintf("the forecast from %s failed: %s", source, err)
}

const forecastPrefix = dump.MetricPrefix + "pacemaker_forecast_"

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
	failovers, causes := map[string]*Failover{}, map[stopKey][]effects.Cause{}
	keyOf := func(s sample) stopKey {
		return stopKey{s.Labels.Get("node"), s.Labels.Get("resource"), s.Labels.Get("role")}
	}
	for _, s := range samples {
		switch key := keyOf(s); s.Name() {
		case forecastPrefix + "lost_resources":
			failovers[key.node] = &Failover{Node: key.node, Layers: []string{verdict.Pacemaker}, Moves: []Move{}, Stops: []Stop{}}
		case forecastPrefix + "stop_cause":
			causes[key] = append(causes[key], effects.Explain(key.role, forecast.Cause{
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
			f.Stops = append(f.Stops, Stop{key.resource, key.role, name == forecastPrefix+"resource_excused", append([]effects.Cause{}, causes[key]...)})
		}
	}
	for _, node := range slices.Sorted(maps.Keys(failovers)) {
		in.report.Forecast = append(in.report.Forecast, *failovers[node])
	}
}
