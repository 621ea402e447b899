package collectors

import (
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	riskCatalog = &metric.Catalog{Title: "Pacemaker: risks"}

	riskCount = riskCatalog.Gauge("outrigger_pacemaker_risks",
		"How many risks the audit found, accepted or not. Absent unless the configuration was read.")
	openRisk = riskCatalog.Gauge("outrigger_pacemaker_risk",
		"1 for a mistake in the configuration that does no harm yet. The level is warning or advice, and the object is a resource or cluster.",
		"check", "level", "cause", "object", "detail")
	acceptedRisk = riskCatalog.Gauge("outrigger_pacemaker_risk_accepted",
		"1 for a risk that --pacemaker.accept-file says is meant. It has no series in the metric above.",
		"check", "level", "cause", "object", "detail")
)

// Risks audits a configuration. There are no facts without one.
func Risks(in audit.Input, accepted audit.Accepted) metric.Metrics {
	if in.Config == nil {
		return nil
	}
	var out metric.Set
	risks := audit.Run(in)
	out.Put(riskCount, float64(len(risks)))
	for _, r := range risks {
		family := openRisk
		if accepted.Covers(r) {
			family = acceptedRisk
		}
		out.Put(family, 1, r.Check, string(r.Level), r.Cause, r.Object, r.Detail)
	}
	return out.Metrics()
}
