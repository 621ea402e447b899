package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/prometheus/common/model"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	collectorSuccess = "outrigger_collector_success"
	collectorFailure = "outrigger_collector_failure"
	forecastFailure  = "outrigger_pacemaker_forecast_failure"
	rightMissing     = "outrigger_collector_permission_missing"
	configSuccess    = "outrigger_pacemaker_config_success"

	restoreRoles = "Restore the chart's roles and bindings with `helm upgrade --reset-then-reuse-values`, or by applying the manifests again."
)

func (e *exam) permitted(ctx context.Context) Finding {
	if e.chart != nil {
		if fault := e.chart.missingRight(ctx, e.config()); fault.Status == Broken {
			return fault
		} else if fault.found() {
			e.note("%s", fault.Detail)
		}
	}
	health, err := e.ownSeries(ctx, fmt.Sprintf(`{__name__=~"%s|%s|%s|%s|%s"}`, collectorSuccess, collectorFailure, rightMissing, forecastFailure, configSuccess))
	for _, p := range e.pages {
		for _, sample := range p.samples {
			sample.Metric[model.InstanceLabel] = model.LabelValue(p.from.base.Host)
		}
		health = append(health, p.samples...)
	}
	if len(named(health, collectorSuccess)) == 0 {
		if targets, _ := e.targets(); len(e.pages) > 0 || (err == nil && slices.ContainsFunc(targets, func(t target) bool { return t.up && t.exporter })) {
			return broken("no exporter runs any collector").
				fix("Switch one on with a flag such as --collector.pacemaker. The exporter then reports what that collector lacks.")
		}
		return unknown("no exporter's metrics could be read").fix("Have Prometheus scrape the exporters.")
	}
	return e.judgeCollectors(health)
}

func (e *exam) judgeCollectors(health model.Vector) Finding {
	for _, sample := range slices.Concat(named(health, collectorFailure), named(health, forecastFailure)) {
		collector := sample.Metric["collector"]
		source := fmt.Sprintf("the %s collector", collector)
		if sample.Metric[model.MetricNameLabel] == forecastFailure {
			source = "the failover forecast"
		}
		detail := fmt.Sprintf("%s on %s fails: %s", source, sample.Metric[model.InstanceLabel], sample.Metric["reason"])
		advice := map[failure.Reason]string{
			failure.NoPermission: e.grant(collector),
			failure.NotInstalled: "Install what it reads, or switch it off. docs/reference/collectors.md says what each source needs.",
		}[failure.Reason(sample.Metric["reason"])]
		switch {
		case advice == "":
			e.note("%s", detail)
		// An admin may choose to go without the forecast.
		case sample.Metric[model.MetricNameLabel] != forecastFailure:
			return broken("%s", detail).fix(advice)
		default:
			e.note("%s, so FailoverReady cannot be True. %s", detail, advice)
		}
	}
	if missing := named(health, rightMissing); len(missing) > 0 {
		sample := missing[0]
		return broken("the %s collector may not list and watch %s", sample.Metric["collector"], sample.Metric["resource"]).fix(e.grant(sample.Metric["collector"]))
	}
	for _, sample := range named(health, configSuccess) {
		if sample.Value == 0 {
			return broken("the exporter on %s reads Pacemaker's status, but not its configuration", sample.Metric[model.InstanceLabel]).
				fix("Let its user run `cibadmin --query`: with ACLs on, it needs a role that reads /cib. See docs/exporter.md.")
		}
	}

	// A source that is down is the cluster's fault, but it leaves the right to read it unproven.
	type source struct{ cluster, collector model.LabelValue }
	works := map[source]bool{}
	for _, sample := range named(health, collectorSuccess) {
		s := source{sample.Metric[clusterLabel], sample.Metric["collector"]}
		works[s] = works[s] || sample.Value == 1
	}
	names := map[bool][]string{}
	for s, ok := range works {
		names[ok] = append(names[ok], string(s.collector))
	}
	if len(names[false]) > 0 {
		return unknown("collectors that work on no exporter of a cluster: %s", some(names[false])).
			fix("Restore the services that those collectors read. The runbook OutriggerCollectorFailing explains each reason.")
	}
	return sound("collectors that read their source: %s", strings.Join(slices.Compact(slices.Sorted(slices.Values(names[true]))), ", "))
}

func (e *exam) grant(collector model.LabelValue) string {
	switch collector {
	case "pacemaker":
		return "Run the exporter in group haclient and, with ACLs on, give its user a role that reads /cib. See docs/exporter.md."
	case "", "corosync":
		return "Run the exporter in group haclient or, with sudo, allow the commands that its log names. See docs/exporter.md."
	case "sbd":
		return "Let the exporter read SBD's disks: being in group haclient is not enough. See docs/exporter.md."
	case model.LabelValue(collectors.WorkloadsName):
		return e.either(restoreRoles+" To go without this collector, set workloads.enabled=false.",
			"Give the user of the exporter's kubeconfig the rights in docs/reference/collectors.md, or go without this collector by --no-collector.workloads.")
	default:
		return e.either(restoreRoles, "Give the user of the exporter's kubeconfig the rights in docs/reference/collectors.md.")
	}
}

type right = authorizationv1.ResourceAttributes

// rights are those that a workload needs. An action's would otherwise show only when it is needed,
// and a watch outlives the right that opened it.
func (w workload) rights(config actions.Config) []right {
	switch w.component() {
	case exporterComponent:
		return w.collectorRights()
	case remediatorComponent:
		return w.actionRights(config)
	default:
		return nil
	}
}

// collectorRights leaves out those of two-node setup, which depend on the topology.
func (w workload) collectorRights() (needed []right) {
	routers := cmp.Or(w.flag("routers.namespace")...)
	cluster := snapshot.Cluster{Namespace: w.Namespace, Routers: workloads.Routers{Namespace: routers}}
	for _, source := range collectors.Kubernetes() {
		off := slices.Contains(w.spec.Containers[0].Args, "--no-collector."+string(source.Name))
		if off || source.Name == collectors.SetupName || source.Name == collectors.RoutersName && routers == "" {
			continue
		}
		for _, need := range source.Needs {
			where := need.In(cluster)
			r := right{Verb: "list", Group: need.Resource.Group, Resource: need.Resource.Resource, Name: where.Name, Namespace: where.Namespace}
			if !slices.Contains(needed, r) {
				needed = append(needed, r)
			}
		}
	}
	return needed
}

func (w workload) actionRights(config actions.Config) []right {
	needed := []right{{Verb: "list", Resource: "nodes"}}
	for _, namespace := range w.flag("routers.namespace") {
		needed = append(needed, right{Verb: "list", Resource: "pods", Namespace: namespace})
	}
	onLedger := right{Verb: "get", Resource: "configmaps", Name: ledger.Name, Namespace: w.Namespace}
	needed = append(needed, onLedger)
	onLedger.Verb = "update"
	namespaces := map[plan.Scope][]string{
		plan.WholeCluster: {""}, plan.OwnNamespace: {w.Namespace}, plan.RouterNamespace: w.flag("routers.namespace"),
		plan.ListedNamespaces: config.EvictDuplicate.Namespaces,
	}
	for _, action := range config.Actions() {
		if !slices.Contains(w.flag("act"), action.Name) {
			continue
		}
		needed = append(needed, onLedger)
		for _, r := range action.Rights {
			if r.ForJobs || len(namespaces[cmp.Or(r.For, r.Scope)]) == 0 {
				continue
			}
			resource, subresource, _ := strings.Cut(r.Resource, "/")
			for _, namespace := range namespaces[r.Scope] {
				needed = append(needed, right{
					Verb: r.Verb, Group: r.Group, Resource: resource, Subresource: subresource, Name: cmp.Or(r.Names...), Namespace: namespace,
				})
			}
		}
	}
	return needed
}

func (c *chart) missingRight(ctx context.Context, config actions.Config) Finding {
	for _, w := range c.workloads {
		for _, needed := range w.rights(config) {
			allowed, err := c.allows(ctx, w.spec.ServiceAccountName, needed)
			if err != nil {
				return unknown("the ServiceAccounts' rights were not reviewed: %v", err)
			}
			if !allowed {
				what := strings.TrimSuffix(needed.Resource+"/"+needed.Subresource+needed.Name, "/")
				if needed.Namespace != "" {
					what += " in " + needed.Namespace
				}
				return broken("the ServiceAccount %s may not %s %s", w.spec.ServiceAccountName, needed.Verb, what).fix(restoreRoles)
			}
		}
	}
	return Finding{}
}

func (c *chart) allows(ctx context.Context, account string, needed right) (bool, error) {
	review := authorizationv1.SubjectAccessReview{
		TypeMeta: metav1.TypeMeta{APIVersion: "authorization.k8s.io/v1", Kind: "SubjectAccessReview"},
		Spec: authorizationv1.SubjectAccessReviewSpec{
			ResourceAttributes: &needed, User: "system:serviceaccount:" + c.namespace + ":" + account,
			Groups: []string{"system:authenticated", "system:serviceaccounts", "system:serviceaccounts:" + c.namespace},
		},
	}
	body, err := json.Marshal(review)
	if err == nil {
		body, err = c.client.REST.Post().AbsPath("/apis", review.APIVersion, "subjectaccessreviews").
			SetHeader("Content-Type", "application/json").Body(body).Do(ctx).Raw()
	}
	if err == nil {
		err = json.Unmarshal(body, &review)
	}
	return review.Status.Allowed, err
}
