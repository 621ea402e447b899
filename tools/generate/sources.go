package main

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
)

// writeExporterRights sorts the collectors' needs into the roles of exporter-rbac.yaml.
func writeExporterRights() error {
	placeholders := snapshot.Cluster{Namespace: "release", Routers: workloads.Routers{Namespace: "routers"}}
	roles := map[string][]rbacv1.PolicyRule{}
	var granted []*snapshot.Need
	for _, source := range collectors.Kubernetes() {
		for _, need := range source.Needs {
			if slices.Contains(granted, need) {
				continue
			}
			selection := need.In(placeholders)
			rule := rbacv1.PolicyRule{APIGroups: []string{need.Resource.Group}, Resources: []string{need.Resource.Resource}, Verbs: []string{"list", "watch"}}
			if selection.Name != "" {
				rule.ResourceNames = []string{selection.Name}
			}
			// A role cannot be made in a namespace that the cluster lacks, so any other need is granted cluster-wide.
			role := "cluster"
			switch {
			case source.Name == collectors.SetupName:
				role = "setup/" + selection.Namespace
			case source.Name == collectors.WorkloadsName:
				role = string(source.Name)
			case selection.Namespace == placeholders.Namespace, selection.Namespace == placeholders.Routers.Namespace:
				role = selection.Namespace
			}
			roles[role], granted = append(roles[role], rule), append(granted, need)
		}
	}
	return writeChartFile("exporter-rights.yaml", "collectors/", roles)
}
