// Package verdict declares the conditions, their evidence and their reasons, and puts a fault into words.
package verdict

import "slices"

// The values of the name label.
const (
	Pacemaker     = "pacemaker"
	ControlPlane  = "control-plane"
	MachineConfig = "machine-config"
	Nodes         = "nodes"
	Ingress       = "ingress"
	Operators     = "operators"
	Workloads     = "workloads"
)

// The values of the condition label.
const (
	Degraded      = "Degraded"
	Upgradeable   = "Upgradeable"
	FailoverReady = "FailoverReady"
	Progressing   = "Progressing"
)

// Component is a part of a cluster that has conditions.
type Component struct {
	Name string
	// Collectors are those of which any one means that the cluster has this component. The first proves a good state.
	// Each has the name of the evidence that it gives.
	Collectors []EvidenceName
	// Conditions are those that it has, unless outrigger:condition_exempt says that a cluster does not.
	Conditions []string
}

// Components lists the components in the order of a report.
func Components() []Component {
	return []Component{
		{Name: Pacemaker, Collectors: []EvidenceName{Status}, Conditions: []string{Degraded, Upgradeable, FailoverReady}},
		{Name: ControlPlane, Collectors: []EvidenceName{ControlNodes, Setup}, Conditions: []string{Degraded, Upgradeable, FailoverReady}},
		{Name: MachineConfig, Collectors: []EvidenceName{Pools}, Conditions: []string{Degraded, Upgradeable, Progressing}},
		{Name: Nodes, Collectors: []EvidenceName{ControlNodes}, Conditions: []string{Upgradeable}},
		{Name: Ingress, Collectors: []EvidenceName{Routers}, Conditions: []string{Degraded, Upgradeable}},
		{Name: Operators, Collectors: []EvidenceName{OperatorList}, Conditions: []string{Degraded, Upgradeable}},
		{Name: Workloads, Collectors: []EvidenceName{WorkloadList}, Conditions: []string{Upgradeable, FailoverReady}},
	}
}

// ComponentsOf returns the components that a cluster with this collector is sure to have.
func ComponentsOf(collector EvidenceName) []Component {
	return slices.DeleteFunc(Components(), func(c Component) bool { return !slices.Contains(c.Collectors, collector) })
}

// ComponentNamed returns the component with this name, or the zero value.
func ComponentNamed(name string) Component {
	all := Components()
	if i := slices.IndexFunc(all, func(c Component) bool { return c.Name == name }); i >= 0 {
		return all[i]
	}
	return Component{}
}
