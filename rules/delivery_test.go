package rules_test

import (
	"regexp"
	"slices"
	"testing"
)

// Alerts of one group share a message: the second waits for the first, and a recovery arrives as "firing".
func TestStacksGroupByEveryLabelOfAnAlert(t *testing.T) {
	_, alerts := shippedRules(t)
	groupBy, word := regexp.MustCompile(`group_by: \[([^\]]*)`), regexp.MustCompile(`\w+`)
	for _, file := range []string{"openshift-alertmanager.yaml", "kube-prometheus-stack.yaml"} {
		grouped := word.FindAllString(groupBy.FindStringSubmatch(readText(t, "../deploy/monitoring/"+file))[1], -1)
		for _, a := range alerts {
			if a.Labels["severity"] == "info" {
				continue
			}
			for _, label := range grouping(t, a) {
				if !slices.Contains(grouped, label) {
					t.Errorf("deploy/monitoring/%s does not group by the label %s of %s", file, label, a.Alert)
				}
			}
		}
	}
}
