package doctor

import (
	"context"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/cli/doctor/routing"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/config"
)

func (e *exam) readConfig(ctx context.Context) actions.Config {
	c := actions.Defaults()
	if e.chart == nil {
		return c
	}
	file, err := kube.Find(ctx, e.Kube.ConfigMaps(e.chart.namespace), "outrigger-remediator")
	if file != nil {
		err = yaml.Unmarshal([]byte(file.Data["remediator.yaml"]), &c)
	}
	if err != nil {
		e.note("the remediator's config could not be read, so only its built-in actions were checked: %v", err)
	}
	return c
}

// triggersRouted follows the alert of each trigger to the remediator.
func (e *exam) triggersRouted(routes *routing.Config, own []model.LabelSet, external model.LabelSet) Finding {
	for _, action := range e.config().Actions() {
		for _, t := range action.Triggers {
			alerts := own
			if t.Name != "" && !e.loaded(t.Alert) {
				var fault Finding
				if alerts, fault = e.usersLabels(routes, t, external); fault.found() {
					return fault
				}
			}
			for _, alert := range alerts {
				if string(alert[model.AlertNameLabel]) != t.Alert {
					continue
				}
				if fault := e.delivers(routes, t, alert); fault.found() {
					return fault
				}
			}
		}
	}
	return Finding{}
}

func (e *exam) delivers(routes *routing.Config, t config.Trigger, alert model.LabelSet) Finding {
	receivers := slices.DeleteFunc(routes.Receivers(alert), func(r routing.Receiver) bool { return !isRemediator(r) })
	switch {
	case len(receivers) == 0:
		return broken("no route sends %s to the remediator", t.Alert).fix(e.either(
			"Alertmanager has not loaded the chart's AlertmanagerConfig. Apply your stack's settings from docs/alerting.md, and check the chart's monitoring.labels.",
			`Add the route of deploy/outside/alertmanager.yml, with "remediator" in its receiver's name.`))
	case t.Resolves && !slices.ContainsFunc(receivers, func(r routing.Receiver) bool { return !r.DropsResolved }):
		return broken("the remediator is not told when %s resolves, so the cordons of rule %s last until its maxDuration", t.Alert, t.Name).
			fix("Set send_resolved to true in the receiver " + receivers[0].Name + ".")
	default:
		return mutedAsInfo(routes, alert)
	}
}

// usersLabels returns those that a user's alert has now, or else those that it is known to get.
// The chart's route and the remediator each take only alerts with certain labels, which a user's rule may lack.
func (e *exam) usersLabels(routes *routing.Config, t config.Trigger, external model.LabelSet) (alerts []model.LabelSet, fault Finding) {
	var possible []model.LabelSet
	for _, r := range e.usersAlerts {
		if r.Name != t.Alert {
			continue
		}
		possible = append(possible, external.Merge(r.Labels).Merge(model.LabelSet{model.AlertNameLabel: model.LabelValue(r.Name)}))
		for _, active := range r.Alerts {
			if alert := external.Merge(active.Labels); t.Takes(plain(alert)) {
				alerts = append(alerts, alert)
			}
		}
	}
	if len(possible) == 0 {
		e.note("the route of %s was not checked: it triggers the remediator's rule %s, but this Prometheus has no such alert", t.Alert, t.Name)
	}
	for _, alert := range alerts {
		if lacking := e.lacking(routes, alert); len(lacking) > 0 {
			return nil, broken("%s is active, and the remediator does not take it without %s", t.Alert, verdict.Labels(plain(lacking))).
				fix("Add that to the labels of the alert's rule.")
		}
	}
	for _, alert := range possible {
		lacking := e.lacking(routes, alert)
		if len(lacking) > 0 && len(alerts) == 0 {
			e.note("the remediator takes %s only with %s, which its rule does not set", t.Alert, verdict.Labels(plain(lacking)))
		}
		alerts = append(alerts, alert.Merge(lacking))
	}
	return alerts, Finding{}
}

func (e *exam) lacking(routes *routing.Config, alert model.LabelSet) model.LabelSet {
	lacking := model.LabelSet{}
	if e.chart == nil || e.chart.workload(remediatorComponent) == nil {
		return lacking
	}
	for _, name := range e.chart.workload(remediatorComponent).flag("cluster-name") {
		if string(alert[clusterLabel]) != name {
			lacking[clusterLabel] = model.LabelValue(name)
		}
	}
	arrives := func() bool { return slices.ContainsFunc(routes.Receivers(alert.Merge(lacking)), isRemediator) }
	if !arrives() {
		if lacking["namespace"] = model.LabelValue(e.chart.namespace); !arrives() {
			delete(lacking, "namespace")
		}
	}
	return lacking
}

func plain(labels model.LabelSet) map[string]string {
	all := map[string]string{}
	for name, value := range labels {
		all[string(name)] = string(value)
	}
	return all
}

func isRemediator(r routing.Receiver) bool {
	return slices.Contains(r.Integrations, "webhook") && (strings.Contains(r.Name, "remediator") ||
		slices.ContainsFunc(r.WebhookURLs, func(url string) bool { return strings.HasSuffix(url, ":9791/alerts") }))
}
