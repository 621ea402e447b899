package doctor

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

// Alertmanager repeats the heartbeat to the remediator every minute or two.
const webhookWindow = 5 * time.Minute

func (e *exam) remediators() []target {
	targets, _ := e.targets()
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return !t.remediator })
}

// tokenAccepted goes by the remediator's answers to Alertmanager, which also prove the name, the network and the certificate.
func (e *exam) tokenAccepted(ctx context.Context) Finding {
	if e.remediator != nil {
		if _, err := e.remediator.get(ctx, "/alerts"); answered(err, http.StatusUnauthorized, http.StatusServiceUnavailable) {
			return broken("the remediator refuses the token in %s: %v", e.WebhookTokenFile, err).fix("Give Alertmanager and the remediator the same token, on one line.")
		} else if err != nil {
			return unknown("%v", err).fix("Check --remediator and, for TLS, --ca-file.")
		}
	} else if len(e.remediators()) == 0 {
		return skipped("there is no remediator")
	}
	latest, young, err := e.latestAnswers(ctx)
	if err != nil {
		return unknown("%v", err).fix(reachPrometheus)
	}
	accepted, refused := latest["200"], latest["401"]
	switch {
	case refused != 0 && refused >= accepted:
		return broken("the remediator answers Alertmanager's webhooks with 401").fix("Give Alertmanager the token that the remediator reads. " + e.either(
			"That is the key `token` of the Secret outrigger-webhook, or of the chart's remediator.existingTokenSecret. A change needs a minute or two.",
			"That is the file that --webhook.token-file names."))
	case latest["503"] > accepted:
		return broken("the remediator answers Alertmanager's webhooks with 503").fix("Its log says why: it cannot read its token, its ledger or the API server.")
	case accepted != 0:
		if refused != 0 {
			e.note("a webhook was refused for its token at %s", refused.Time().UTC().Format(time.RFC3339))
		}
		return sound("the remediator accepted a webhook at %s", accepted.Time().UTC().Format(time.RFC3339))
	case e.loaded(heartbeat) && len(e.remediators()) > 0:
		verdict, wait := broken, ""
		if young {
			verdict, wait = unknown, "The remediator has just started, so try again in two minutes. "
		}
		return verdict("no webhook has reached the remediator in %s, not even %s", model.Duration(webhookWindow), heartbeat).fix(wait +
			"Alertmanager's log says why sending fails, unless a route or a silence stops the heartbeat. " + e.either(
			"For a timeout, add Alertmanager's namespace to the chart's networkPolicy.monitoringNamespaces.", "Check the receiver's URL and certificate."))
	case e.remediator != nil:
		return sound("the remediator accepts the token in %s", e.WebhookTokenFile)
	default:
		return skipped("the remediator has had no webhook in %s, and %s is not loaded; test the token with --remediator",
			model.Duration(webhookWindow), heartbeat)
	}
}

// latestAnswers says when each status code was last given, and whether a remediator started within the window.
func (e *exam) latestAnswers(ctx context.Context) (latest map[model.LabelValue]model.Time, young bool, err error) {
	now, err := e.queries.Now(ctx)
	if err != nil {
		return nil, false, err
	}
	from := now.Add(-webhookWindow)
	series, err := e.queries.Samples(ctx, func(width string) string {
		return fmt.Sprintf(`{__name__=~"outrigger_remediator_webhook_requests_total|%s", job=%q}[%s]`, startTime, e.remediatorJob(), width)
	}, from, now)
	latest, remediators := map[model.LabelValue]model.Time{}, e.remediators()
	for _, s := range series {
		if !slices.ContainsFunc(remediators, func(t target) bool { return idOf(t.labels) == idOf(s.Metric) }) {
			continue
		}
		if s.Metric[model.MetricNameLabel] == startTime {
			young = young || int64(s.Values[len(s.Values)-1].Value) > from.Unix()
			continue
		}
		latest[s.Metric["code"]] = max(latest[s.Metric["code"]], lastRise(s.Values, from))
	}
	return latest, young, err
}

func (e *exam) remediatorJob() model.LabelValue {
	for _, t := range e.remediators() {
		return t.labels[model.JobLabel]
	}
	return ""
}

// lastRise is 0 for a counter that has stood still since from.
func lastRise(samples []model.SamplePair, from time.Time) (at model.Time) {
	// A series that begins well into the window was born with its first count. No scrape interval of ours is longer.
	previous := samples[0].Value
	if samples[0].Timestamp.Time().Sub(from) > time.Minute {
		previous = 0
	}
	for _, sample := range samples {
		if sample.Value != previous && sample.Value > 0 {
			at = sample.Timestamp
		}
		previous = sample.Value
	}
	return at
}
