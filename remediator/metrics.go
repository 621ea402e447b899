package remediator

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/metric"
)

// Catalog describes the remediator's metrics.
var Catalog = &metric.Catalog{Title: "Remediator"}

var (
	decisionsTotal = Catalog.Counter("outrigger_remediator_decisions_total",
		"Decisions by result (acted, completed, dry_run, refused, waiting, failed) and reason. All start at 0.", "action", "result", "reason")
	actionEnabled = Catalog.Gauge("outrigger_remediator_action_enabled",
		"1 if the action may change things, 0 if it runs dry.", "action")
	pausedGauge = Catalog.Gauge("outrigger_remediator_paused",
		"Whether an admin has paused the remediator. Absent while the ledger cannot be read.")
	ledgerSuccess = Catalog.Gauge("outrigger_remediator_ledger_success",
		"Whether the ledger can be read. While it cannot, the remediator only lifts its cordons.")
	evictionGivenUp = Catalog.Gauge("outrigger_remediator_eviction_given_up",
		"1 while evictions have failed to spread the controller's pods and have stopped.", "ingresscontroller", "node")
	requestsTotal = Catalog.Counter("outrigger_remediator_webhook_requests_total",
		"Webhook requests by status code.", "code")
	requestDuration = Catalog.Histogram("outrigger_remediator_webhook_duration_seconds",
		"Time to answer a webhook request.")
	truncatedTotal = Catalog.Counter("outrigger_remediator_truncated_alerts_total",
		"Alerts that Alertmanager left out of notifications because of max_alerts.")
)

// stateCollector reports from the watched ledger, so that a restart changes nothing.
type stateCollector struct{ *Remediator }

func (stateCollector) Describe(chan<- *prometheus.Desc) {}

func (c stateCollector) Collect(samples chan<- prometheus.Metric) {
	var out metric.Set
	for _, name := range Actions() {
		out.PutBool(actionEnabled, c.opts.acts(Action(name)), name)
	}
	l, _, err := c.watchedLedger()
	out.PutBool(ledgerSuccess, err == nil)
	if err == nil {
		out.PutBool(pausedGauge, l.Paused)
		for controller, e := range l.Evictions {
			if e.State == ledger.EvictionGivenUp && c.opts.acts(evictAction) {
				out.Put(evictionGivenUp, 1, controller, e.Node)
			}
		}
	}
	out.Metrics().Collect(samples)
}
