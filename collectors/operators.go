package collectors

import (
	"regexp"
	"slices"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/internal/metric"
)

var (
	operatorsCatalog = &metric.Catalog{Title: "Cluster operators"}

	operatorCount = operatorsCatalog.Gauge("outrigger_operators",
		"ClusterOperators.")
	operatorAdverse = operatorsCatalog.Gauge("outrigger_operator_adverse_condition",
		"1 for Degraded true, Available false, Upgradeable false, and for either of the first two when it is unknown or missing. The cause is the operator's reason.",
		"operator", "condition", "status", "cause")
)

// A reason is meant to be one token, but nothing enforces that.
var reasonToken = regexp.MustCompile(`^[\w:.-]{0,128}$`)

// Operators states what is amiss with each ClusterOperator. A healthy one has no series.
func Operators(operators []*configv1.ClusterOperator) metric.Metrics {
	var out metric.Set
	out.Put(operatorCount, float64(len(operators)))
	for _, o := range operators {
		for kind, bad := range map[configv1.ClusterStatusConditionType]configv1.ConditionStatus{
			configv1.OperatorDegraded: configv1.ConditionTrue, configv1.OperatorAvailable: configv1.ConditionFalse, configv1.OperatorUpgradeable: configv1.ConditionFalse,
		} {
			var c configv1.ClusterOperatorStatusCondition
			if i := slices.IndexFunc(o.Status.Conditions, func(c configv1.ClusterOperatorStatusCondition) bool { return c.Type == kind }); i >= 0 {
				c = o.Status.Conditions[i]
			}
			status, decided := map[configv1.ConditionStatus]string{configv1.ConditionTrue: "true", configv1.ConditionFalse: "false"}[c.Status]
			if !reasonToken.MatchString(c.Reason) {
				c.Reason = "Other"
			}
			switch {
			case c.Status == bad:
				out.Put(operatorAdverse, 1, o.Name, string(kind), status, c.Reason)
			case !decided && kind != configv1.OperatorUpgradeable: // OpenShift takes only False to hold an upgrade back
				out.Put(operatorAdverse, 1, o.Name, string(kind), "unknown", c.Reason)
			}
		}
	}
	return out.Metrics()
}
