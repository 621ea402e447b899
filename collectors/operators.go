package collectors

import (
	"regexp"

	configv1 "github.com/openshift/api/config/v1"

	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

var operatorsSource = Source{
	Name: OperatorsName, RunsWhen: "the cluster has ClusterOperators",
	Needs:    []*snapshot.Need{clusterOperators.Need, clusterVersion.Need},
	Catalogs: []*metric.Catalog{operatorsCatalog, versionCatalog},
	Collect:  collectOperators,
}

var clusterOperators = snapshot.Declare[*configv1.ClusterOperator](snapshot.Need{
	Resource: configv1.GroupVersion.WithResource("clusteroperators"), List: &configv1.ClusterOperatorList{}, Custom: true,
	Evidence: []snapshot.Evidence{snapshot.Evidence(OperatorsName)},
	Fields: snapshot.Fields{
		"metadata": snapshot.Metadata,
		"status":   {"conditions": snapshot.Conditions.With("reason", nil), "versions": snapshot.Keep("name", "version")},
	},
}, nil)

var (
	operatorsCatalog = &metric.Catalog{Title: "Cluster operators"}

	operatorCount = operatorsCatalog.Gauge("outrigger_operators",
		"ClusterOperators. Absent when there is none.")
	operatorAdverse = operatorsCatalog.Gauge("outrigger_operator_adverse_condition",
		"1 for Degraded true, Available false, Upgradeable false, and for either of the first two when it is unknown or missing. The cause is the operator's reason.",
		"operator", "condition", "status", "cause")
)

func collectOperators(s snapshot.Snapshot) (metric.Metrics, error) {
	operators := clusterOperators.From(s)
	if operators.NotServed {
		return nil, ErrAbsent
	}
	switch version := clusterVersion.From(s); {
	case len(operators.Items)+len(version.Items) == 0:
		return nil, ErrAbsent
	// That it was not saved, or may not be read, does not show that the cluster has none.
	case version.Missing() && !version.NotServed:
		return Operators(operators.Items), nil
	default:
		return append(Operators(operators.Items), ClusterVersion(version.Only(), operators.Items)...), nil
	}
}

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
