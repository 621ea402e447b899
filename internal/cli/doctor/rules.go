package doctor

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/rules"
)

// rule is one that Prometheus has loaded.
type rule struct {
	Type, Name, Query, LastError string
	Labels                       model.LabelSet
	Alerts                       []struct {
		State  string
		Labels model.LabelSet
	}
}

func (r rule) alerting() bool { return r.Type == "alerting" }

func (e *exam) loaded(name string) bool {
	return slices.ContainsFunc(e.rules, func(r rule) bool { return r.Name == name })
}

var recordedName = regexp.MustCompile(`\boutrigger:[\w:]+`)

// rulesLoaded compares no wait, severity or expression with ours: users tune those, and may run another release.
func (e *exam) rulesLoaded(ctx context.Context) Finding {
	answer, err := fetch[struct {
		Data struct{ Groups []struct{ Rules []rule } }
	}](ctx, e.prometheus, "/api/v1/rules")
	if err != nil {
		return unknown("%v", err).fix("Give --prometheus the server that evaluates the rules, or a Thanos Query in front of it.")
	}
	alerts := 0
	for _, group := range answer.Data.Groups {
		for _, r := range group.Rules {
			if strings.HasPrefix(strings.ToLower(r.Name), "outrigger") {
				e.rules = append(e.rules, r)
				if r.alerting() && r.Name != heartbeat {
					alerts++
				}
			} else if r.alerting() {
				e.usersAlerts = append(e.usersAlerts, r)
			}
		}
	}
	if fault := e.unloadedObject(ctx); fault.found() {
		return fault
	}
	loadAll := e.either("Set the chart's monitoring.enabled, or load what `outrigger rules` prints.",
		"Name /usr/share/outrigger/rules.yaml under rule_files, run `promtool check config` on prometheus.yml, and reload Prometheus.")
	if alerts == 0 {
		return broken("Prometheus has loaded none of Outrigger's alerts, not counting the heartbeat").fix(loadAll)
	}
	for _, r := range e.rules {
		if r.LastError != "" {
			return broken("the rule %s fails: %s", r.Name, r.LastError).fix("Load each rule once, and scrape each exporter once.")
		}
		for _, name := range recordedName.FindAllString(r.Query, -1) {
			if !e.loaded(name) {
				return broken("%s reads %s, which no rule records", r.Name, name).fix("Some of the rules are missing. " + loadAll)
			}
		}
	}
	if fault := e.missingVerdict(ctx); fault.found() {
		return fault
	}
	e.noteDropped()
	return sound("rules loaded: %d, of which %d are alerts other than the heartbeat", len(e.rules), alerts)
}

// unloadedObject finds a PrometheusRule that the operator has not passed on, or whose update it has refused.
func (e *exam) unloadedObject(ctx context.Context) Finding {
	if e.chart == nil {
		return Finding{}
	}
	objects, err := listOwn[struct {
		Spec struct {
			Groups []struct {
				Rules []struct{ Record, Alert string }
			}
		}
	}](ctx, e.Kube, operatorGroup, e.chart.namespace, "prometheusrules")
	if err != nil {
		e.note("%v", err)
	}
	var missing []string
	for _, object := range objects {
		for _, group := range object.Spec.Groups {
			for _, r := range group.Rules {
				if name := r.Record + r.Alert; !e.loaded(name) {
					missing = append(missing, name)
				}
			}
		}
	}
	if len(missing) == 0 {
		return Finding{}
	}
	return broken("Prometheus has not loaded these of the chart's rules: %s", some(missing)).fix("A change needs a minute or two. " +
		"Otherwise the Prometheus operator's log says why it refused the PrometheusRule, or Prometheus does not select it: " + selectOurObjects)
}

func (e *exam) missingVerdict(ctx context.Context) Finding {
	working, err := e.ownSeries(ctx, collectorSuccess+" == 1")
	if err != nil {
		return unknown("%v", err).fix(reachPrometheus)
	}
	// A working collector is enough for a verdict, except on kubelets whose versions cannot be read, and on workloads that cannot be judged.
	conditions, err := e.query(ctx, `group by (cluster, name) (outrigger:condition or outrigger:condition_evidence{evidence=~"all_nodes|workload_drains"})`)
	if err != nil {
		return unknown("%v", err).fix(reachPrometheus)
	}
	judged := map[[2]model.LabelValue]bool{}
	for _, sample := range conditions {
		judged[[2]model.LabelValue{sample.Metric[clusterLabel], sample.Metric["name"]}] = true
	}
	for _, sample := range working {
		collector := sample.Metric["collector"]
		for _, c := range verdict.ComponentsOf(verdict.EvidenceName(collector)) {
			if string(c.Collectors[0]) == string(collector) && !judged[[2]model.LabelValue{sample.Metric[clusterLabel], model.LabelValue(c.Name)}] {
				return broken("the %s collector works on %s, but the rules record no condition for %s",
					collector, sample.Metric[model.InstanceLabel], c.Name).
					fix("New rules need a minute. Otherwise some are missing, or are of another release than the exporter.")
			}
		}
	}
	return Finding{}
}

func (e *exam) noteDropped() {
	shipped, _ := eval.Load(rules.FS, "*.yaml") // the rules' own tests load them
	var dropped []string
	for _, r := range shipped {
		if r.Alert != "" && !e.loaded(r.Alert) {
			dropped = append(dropped, r.Alert)
		}
	}
	if len(dropped) > 0 {
		e.note("these alerts are not loaded, because they are disabled or the install is older than this program: %s", some(dropped))
	}
}
