package collectors

import (
	"regexp"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var (
	operatorsCatalog = &metric.Catalog{Title: "Cluster operators"}

	operatorCount = operatorsCatalog.Gauge("outrigger_operators",
		"ClusterOperators. Absent when there is none.")
	operatorAdverse = operatorsCatalog.Gauge("outrigger_operator_adverse_condition",
		"1 for Degraded true, Available false, Upgradeable false, and for either of the first two when it is unknown or missing. The cause is the operator's reason.",
		"operator", "condition", "status", "cause")
)

var oneToken = regexp.MustCompile(`^[\w:.+-]{0,128}$`)

// token keeps free text out of a label. A reason or a version is meant to be one word, but nothing enforces that.
func token(text string) string {
	if !oneToken.MatchString(text) {
		return "Other"
	}
	return text
}

// Operators states what is amiss with each ClusterOperator. A healthy one has no series.
func Operators(operators []*configv1.ClusterOperator) metric.Metrics {
	var out metric.Set
	if len(operators) > 0 {
		out.Put(operatorCount, float64(len(operators)))
	}
	for _, o := range operators {
		for kind, bad := range map[configv1.ClusterStatusConditionType]configv1.ConditionStatus{
			configv1.OperatorDegraded: configv1.ConditionTrue, configv1.OperatorAvailable: configv1.ConditionFalse, configv1.OperatorUpgradeable: configv1.ConditionFalse,
		} {
			c := openshift.ConditionOf(o.Status.Conditions, kind)
			status, decided := map[configv1.ConditionStatus]string{configv1.ConditionTrue: "true", configv1.ConditionFalse: "false"}[c.Status]
			switch {
			case c.Status == bad:
				out.Put(operatorAdverse, 1, o.Name, string(kind), status, token(c.Reason))
			case !decided && kind != configv1.OperatorUpgradeable: // OpenShift takes only False to hold an upgrade back
				out.Put(operatorAdverse, 1, o.Name, string(kind), "unknown", token(c.Reason))
			}
		}
	}
	return out.Metrics()
}
