package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/cli/doctor/routing"
)

const (
	heartbeat = "OutriggerHeartbeat"

	reachAlertmanager = "Start Alertmanager, or give its URL with --alertmanager. docs/alerting.md has the flags for each monitoring stack."
	mergeRouting      = "Merge your stack's file from deploy/monitoring into Alertmanager's configuration, as docs/alerting.md says."
)

func (e *exam) routed(ctx context.Context) Finding {
	if fault := e.findAlertmanager(ctx); fault.found() {
		return fault
	}
	status, err := fetch[struct{ Config struct{ Original string } }](ctx, e.alertmanager, "/api/v2/status")
	if err != nil {
		return unknown("%v", err).fix(reachAlertmanager)
	}
	config, err := routing.Parse(status.Config.Original)
	if err != nil {
		return unknown("reading Alertmanager's configuration: %v", err).fix("Try the routes with `amtool config routes test`.")
	}
	external, fault := e.arrived(ctx)
	if fault.found() {
		return fault
	}
	alerts := e.possibleAlerts(external)
	if len(e.remediators()) > 0 {
		if fault := e.triggersRouted(config, alerts, external); fault.found() {
			return fault
		}
	}
	var pagers []string
	for _, alert := range alerts {
		name, receivers := string(alert[model.AlertNameLabel]), config.Receivers(alert)
		if name == heartbeat {
			if fault := mutedAsInfo(config, alert); fault.found() {
				return fault
			}
		}
		if alert["severity"] != "critical" {
			continue
		}
		if len(reached(receivers)) == 0 {
			return broken("the critical alert %s goes to nobody: its receivers are %s", name, some(namesOf(receivers))).fix(silentReceiverFix(receivers))
		}
		pagers = append(pagers, reached(receivers)...)
	}
	if !e.loaded(heartbeat) {
		e.note("%s is not loaded, so no Outrigger alert pages when the monitoring itself stops: see docs/alerting.md", heartbeat)
	}
	e.noteLesserAlerts(config, alerts, pagers)
	e.noteMutedNamesakes(config, alerts)
	e.noteSilences(ctx, alerts)
	if fault := e.failedDeliveries(ctx); fault.found() {
		return fault
	}
	if len(pagers) == 0 {
		return sound("no loaded alert is critical, and %s has every route that the others need", e.alertmanager)
	}
	return sound("%s sends critical alerts to %s", e.alertmanager, some(pagers))
}

func mutedAsInfo(config *routing.Config, alert model.LabelSet) Finding {
	if config.Inhibits(alert.Merge(model.LabelSet{model.AlertNameLabel: "InfoInhibitor", "severity": "none"}), alert) {
		return broken("InfoInhibitor mutes %s, for every receiver", alert[model.AlertNameLabel]).fix(mergeRouting)
	}
	return Finding{}
}

func (e *exam) findAlertmanager(ctx context.Context) Finding {
	answer, err := fetch[struct{ Data v1.AlertManagersResult }](ctx, e.prometheus, "/api/v1/alertmanagers")
	switch active := answer.Data.Active; {
	case err == nil && len(active) == 0:
		return broken("Prometheus sends its alerts to no Alertmanager").
			fix(e.either("Switch your stack's Alertmanager on, or use one outside: see docs/alerting.md.", "Add one under `alerting` in prometheus.yml, and reload Prometheus."))
	case e.alertmanager != nil:
		// Thanos does not say where its Prometheus sends alerts, but their arrival will.
		return Finding{}
	case err == nil:
		e.alertmanager, err = newServer(strings.TrimSuffix(active[0].URL, "/api/v2/alerts"), e.alertmanagerClient(e.anonymous()))
	}
	if err != nil {
		return unknown("Alertmanager's address is not known: %v", err).fix(reachAlertmanager)
	}
	return Finding{}
}

// arrived looks for a firing alert in Alertmanager, and returns the labels that it has gained on the way.
func (e *exam) arrived(ctx context.Context) (external model.LabelSet, fault Finding) {
	held, err := fetch[[]struct{ Labels model.LabelSet }](ctx, e.alertmanager, "/api/v2/alerts")
	if err != nil {
		return nil, unknown("%v", err).fix(reachAlertmanager)
	}
	var firing []string
	for _, r := range e.rules {
		for _, alert := range r.Alerts {
			if alert.State != "firing" || !e.ownCluster(alert.Labels[clusterLabel]) {
				continue
			}
			firing = append(firing, r.Name)
			for _, copied := range held {
				if copied.Labels.Merge(alert.Labels).Equal(copied.Labels) {
					maps.DeleteFunc(copied.Labels, func(name model.LabelName, _ model.LabelValue) bool { return alert.Labels[name] != "" })
					return copied.Labels, Finding{}
				}
			}
		}
	}
	if len(firing) > 0 {
		return nil, broken("Prometheus is firing %s, which the Alertmanager at %s does not have", some(firing), e.alertmanager).
			fix("An Alertmanager that has just started needs a minute. " +
				"Otherwise Prometheus sends to another Alertmanager, or cannot send: its log says why.")
	}
	if e.loaded(heartbeat) {
		return nil, unknown("%s has not fired yet, so nothing proves that alerts reach Alertmanager", heartbeat).fix("Try again in a minute.")
	}
	e.note("no alert fires, so nothing proves that alerts reach Alertmanager")
	return nil, Finding{}
}

func (e *exam) ownCluster(cluster model.LabelValue) bool {
	targets, _ := e.targets()
	return cluster == "" || slices.ContainsFunc(targets, func(t target) bool { return t.labels[clusterLabel] == cluster })
}

// possibleAlerts is every loaded alert for every cluster, with the labels that are known before it fires.
func (e *exam) possibleAlerts(external model.LabelSet) (alerts []model.LabelSet) {
	targets, _ := e.targets()
	for _, t := range slices.CompactFunc(slices.Clone(targets), func(a, b target) bool { return a.labels[clusterLabel] == b.labels[clusterLabel] }) {
		for _, r := range e.rules {
			if !r.alerting() {
				continue
			}
			alert := external.Merge(model.LabelSet{model.AlertNameLabel: model.LabelValue(r.Name)})
			if cluster := t.labels[clusterLabel]; cluster != "" {
				alert[clusterLabel] = cluster
			}
			alerts = append(alerts, alert.Merge(r.Labels))
		}
	}
	return alerts
}

// reached names the receivers that pass an alert on to people.
func reached(receivers []routing.Receiver) []string {
	return namesOf(slices.DeleteFunc(slices.Clone(receivers), func(r routing.Receiver) bool { return len(r.Integrations) == 0 || isRemediator(r) }))
}

func namesOf(receivers []routing.Receiver) (names []string) {
	for _, r := range receivers {
		names = append(names, r.Name)
	}
	return names
}

func silentReceiverFix(receivers []routing.Receiver) string {
	if last := receivers[len(receivers)-1]; !isRemediator(last) {
		return fmt.Sprintf("Add your pager to the receiver %q, or route the alert elsewhere.", last.Name)
	}
	return "An alert that has matched the remediator's route no longer falls back to your default receiver. " +
		"Add the alert's name to the route that leads to your default receiver: see docs/alerting.md."
}

func (e *exam) noteLesserAlerts(config *routing.Config, alerts []model.LabelSet, pagers []string) {
	var unheard []string
	for _, alert := range alerts {
		switch name, people := string(alert[model.AlertNameLabel]), reached(config.Receivers(alert)); {
		case name == heartbeat && len(people) == 0:
			e.note("%s goes to nobody, so nothing will page when the monitoring itself stops: see docs/alerting.md", name)
		case name == heartbeat && slices.ContainsFunc(people, func(r string) bool { return slices.Contains(pagers, r) }):
			e.note("%s always fires, and goes to the receiver of critical alerts: see docs/alerting.md", name)
		case alert["severity"] == "warning" && len(people) == 0:
			unheard = append(unheard, name)
		}
	}
	if len(unheard) > 0 {
		e.note("warnings that go to nobody: %s", some(unheard))
	}
}

// noteMutedNamesakes finds the usual inhibition by name and severity, which takes two objects' faults for one.
func (e *exam) noteMutedNamesakes(config *routing.Config, alerts []model.LabelSet) {
	// One cluster's alerts stand for all.
	sample := slices.DeleteFunc(slices.Clone(alerts), func(a model.LabelSet) bool { return a[clusterLabel] != alerts[0][clusterLabel] })
	for _, source := range sample {
		for _, target := range sample {
			name := source[model.AlertNameLabel]
			if name == target[model.AlertNameLabel] && source["severity"] != target["severity"] &&
				config.Inhibits(source.Merge(model.LabelSet{"resource": "one"}), target.Merge(model.LabelSet{"resource": "another"})) {
				e.note("a %s %s for one resource mutes that alert for others, for every receiver: see docs/alerting.md", source["severity"], name)
			}
		}
	}
}
