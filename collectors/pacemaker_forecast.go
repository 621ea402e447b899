package collectors

import (
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	forecastCatalog = &metric.Catalog{Title: "Pacemaker: the forecast"}

	forecastSuccess = forecastCatalog.Gauge("outrigger_pacemaker_forecast_success",
		"Whether there is a forecast that is current, or lags by less than --pacemaker.forecast-max-lag. Absent with no source for the CIB.")
	forecastAge = forecastCatalog.Gauge("outrigger_pacemaker_forecast_age_seconds",
		"How long before this scrape the forecast was last known to fit the cluster.")
	forecastFailure = forecastCatalog.Gauge("outrigger_pacemaker_forecast_failure",
		"1 while there is none. The reason is stale, or one of outrigger_collector_failure's.", "reason")
	forecastNode = forecastCatalog.Gauge("outrigger_pacemaker_forecast_lost_resources",
		"For each node whose failure was simulated, the resources that would be lost and are not excused.", "node")
	forecastStops = forecastCatalog.Gauge("outrigger_pacemaker_forecast_resource_stops",
		"1 if losing the node leaves the resource with no instance in the role, started or promoted.", "node", "resource", "role")
	forecastExcused = forecastCatalog.Gauge("outrigger_pacemaker_forecast_resource_excused",
		"The same, in its place, for a resource that --pacemaker.node-local matches.", "node", "resource", "role")
	forecastCause = forecastCatalog.Gauge("outrigger_pacemaker_forecast_stop_cause",
		"1 for each of up to four facts that keep such a resource off a survivor. The cause says what the object is. "+
			"For a ban, attributes names the node attributes that its rule reads.",
		"node", "resource", "role", "cause", "survivor", "object", "attributes")
	forecastMoves = forecastCatalog.Gauge("outrigger_pacemaker_forecast_resource_moves",
		"1 if losing the node starts or promotes the resource on a survivor.", "node", "resource", "role", "survivor")
	forecastRuns = forecastCatalog.Counter("outrigger_pacemaker_forecast_simulations_total",
		"Runs of crm_simulate. It stands still while the cluster does.")
)

// Forecast states a forecast, or why there is none.
func Forecast(f forecast.Forecast, err error) metric.Metrics {
	var out metric.Set
	out.PutBool(forecastSuccess, err == nil)
	if err != nil {
		out.Put(forecastFailure, 1, string(failure.ReasonOf(err)))
		return out.Metrics()
	}
	for _, failover := range f {
		for _, move := range failover.Moves {
			out.Put(forecastMoves, 1, failover.Node, move.Resource, string(move.Role), move.To)
		}
		lost := map[string]bool{}
		for _, loss := range failover.Losses {
			if loss.Excused {
				out.Put(forecastExcused, 1, failover.Node, loss.Resource, string(loss.Role))
				continue
			}
			lost[loss.Resource] = true
			out.Put(forecastStops, 1, failover.Node, loss.Resource, string(loss.Role))
			for _, c := range loss.Causes {
				out.Put(forecastCause, 1, failover.Node, loss.Resource, string(loss.Role), string(c.Kind), c.Survivor, c.Object, c.Attributes)
			}
		}
		out.Put(forecastNode, float64(len(lost)), failover.Node)
	}
	return out.Metrics()
}

// ForecastAge states how long ago a forecast was known to be current.
func ForecastAge(age time.Duration) metric.Metrics { return forecastAge.Of(age.Seconds()) }

// Simulations states how often the scheduler has been run.
func Simulations(runs uint64) metric.Metrics { return forecastRuns.Of(float64(runs)) }
