package doctor

import (
	"context"
	"maps"
	"slices"

	"github.com/prometheus/alertmanager/pkg/labels"
	"github.com/prometheus/common/model"
)

// noteSilences is no fault, because a silence is someone's wish. A forgotten one is worth a line.
func (e *exam) noteSilences(ctx context.Context, alerts []model.LabelSet) {
	silences, err := fetch[[]struct {
		ID, EndsAt string
		Status     struct{ State string }
		Matchers   labels.Matchers
	}](ctx, e.alertmanager, "/api/v2/silences")
	if err != nil {
		e.note("the silences were not checked: %v", err)
	}
	for _, silence := range silences {
		var muted []string
		for _, alert := range alerts {
			if silence.Status.State == "active" && silence.Matchers.Matches(alert) {
				muted = append(muted, string(alert[model.AlertNameLabel]))
			}
		}
		if len(muted) > 0 {
			e.note("the silence %s mutes %s until %s", silence.ID, some(muted), silence.EndsAt)
		}
	}
}

// failedDeliveries reads Alertmanager's counters, which know integrations but not receivers. OpenShift's route hides them.
func (e *exam) failedDeliveries(ctx context.Context) Finding {
	counters, err := e.alertmanager.metrics(ctx)
	if err != nil {
		e.note("failed deliveries were not checked: %v", err)
	}
	sum := func(name model.LabelValue) map[model.LabelValue]model.SampleValue {
		sums := map[model.LabelValue]model.SampleValue{}
		for _, sample := range named(counters, name) {
			sums[sample.Metric["integration"]] += sample.Value
		}
		return sums
	}
	sent, failed := sum("alertmanager_notification_requests_total"), sum("alertmanager_notification_requests_failed_total")
	for _, integration := range slices.Sorted(maps.Keys(failed)) {
		// The next link tells whether failing webhooks are the remediator's.
		maybeRemediator := integration == "webhook" && len(e.remediators()) > 0
		switch count := failed[integration]; {
		case count > 0 && count == sent[integration] && !maybeRemediator:
			return broken("all %v of Alertmanager's %s notifications have failed", count, integration).
				fix("Alertmanager's log names the receiver and the cause. Correct that receiver's address or credentials.")
		case count > 0:
			e.note("%v of Alertmanager's %v %s notifications have failed since it started", count, sent[integration], integration)
		}
	}
	return Finding{}
}
