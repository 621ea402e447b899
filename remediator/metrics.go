package remediator

import (
	"cmp"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/internal/cordon"
	"github.com/outrigger/outrigger/remediator/internal/evict"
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
	tokenSuccess = Catalog.Gauge("outrigger_remediator_token_success",
		"Whether the token file holds a token. While it does not, every webhook request is refused.")
	watchSuccess = Catalog.Gauge("outrigger_remediator_watch_success",
		"Whether the watches show all unfinished work. What they do not show is not carried on.")
	evictionGivenUp = Catalog.Gauge("outrigger_remediator_eviction_given_up",
		"1 while evictions have failed to spread the controller's pods and have stopped.", "ingresscontroller", "node")
	spreadGivenUp = Catalog.Gauge("outrigger_remediator_workload_eviction_given_up",
		"The same for a Deployment that asks to be spread.", "workload", "node")
	cordonOverdue = Catalog.Gauge("outrigger_remediator_cordon_overdue",
		"1 if our cordon should have been lifted by now, 0 if it may stand. Absent for a node that has none.", "node")
	alertCordon = Catalog.Gauge("outrigger_remediator_alert_cordon",
		"1 for each alert that a node was cordoned for. The state is standing, expired if the cordon was lifted at its time limit, or drained if it was left to whoever drained the node.",
		"node", "alert", "state")
	jobsStuck = Catalog.Gauge("outrigger_remediator_jobs_stuck",
		"Jobs that block their target and will not end by themselves, by reason: Suspended, PastDeadline. Zeros are left out.", "action", "reason")
	receivedTotal = Catalog.Counter("outrigger_remediator_alerts_received_total",
		"Alerts for this cluster that the webhook has taken in. Each alert that an action takes, and the heartbeat, starts at 0.", "alert")
	requestsTotal = Catalog.Counter("outrigger_remediator_webhook_requests_total",
		"Webhook requests by status code.", "code")
	requestDuration = Catalog.Histogram("outrigger_remediator_webhook_duration_seconds",
		"Time to answer a webhook request.")
	truncatedTotal = Catalog.Counter("outrigger_remediator_truncated_alerts_total",
		"Alerts that Alertmanager left out of notifications because of max_alerts.")
	eventsLostTotal = Catalog.Counter("outrigger_remediator_events_lost_total",
		"Decisions whose Event could not be posted. The log has them.")
	skippedTotal = Catalog.Counter("outrigger_remediator_reports_skipped_total",
		"Log lines, with their Events, that were left out because the same reason came too often. A change is never left out.")
)

// stateCollector reports from the watches, so that a restart changes nothing.
type stateCollector struct{ *engine }

func (stateCollector) Describe(chan<- *prometheus.Desc) {}

func (c stateCollector) Collect(samples chan<- prometheus.Metric) {
	var out metric.Set
	for _, name := range Actions() {
		out.PutBool(actionEnabled, c.opts.acts(name), name)
	}
	_, err := readToken(c.opts.TokenFile)
	out.PutBool(tokenSuccess, err == nil)
	l, err := c.watches.watchedLedger()
	if out.PutBool(ledgerSuccess, err == nil); err == nil {
		out.PutBool(pausedGauge, l.Paused)
		for key, e := range l.Evictions {
			if e.State == ledger.EvictionGivenUp && c.opts.acts(evict.Name) {
				out.Put(words.Either(evict.IsWorkload(key), spreadGivenUp, evictionGivenUp), 1, key, e.Node)
			}
		}
	}
	seen, err := c.watches.snapshot()
	out.PutBool(watchSuccess, err == nil)
	for _, node := range seen.Nodes {
		if ours, overdue := (cordon.Planner{Config: c.opts.Config.Cordon}).Overdue(seen, node); ours {
			out.PutBool(cordonOverdue, overdue, node.Name)
		}
		if record := ledger.AlertCordonOf(node); record != nil {
			for _, alert := range record.Alerts() {
				out.Put(alertCordon, 1, node.Name, alert, string(cmp.Or(record.Ended, "standing")))
			}
		}
	}
	for _, job := range seen.Jobs {
		if obstacle := twonode.JobObstacleOf(job, seen.Now); obstacle != "" {
			out.Add(jobsStuck, 1, job.Labels[twonode.ActionLabel], string(obstacle))
		}
	}
	out.Metrics().Collect(samples)
}
