// Package verdict is the one table from collectors to the conditions that the rules draw from them.
package verdict

import (
	"slices"

	"github.com/outrigger/outrigger/collectors"
)

// The values of the name label.
const (
	Pacemaker     = "pacemaker"
	ControlPlane  = "control-plane"
	MachineConfig = "machine-config"
	Nodes         = "nodes"
	Ingress       = "ingress"
	Operators     = "operators"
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
	Collectors []collectors.Name
	Conditions []string
}

// Components lists the components in the order of a report.
func Components() []Component {
	return []Component{
		{Name: Pacemaker, Collectors: []collectors.Name{collectors.PacemakerName}, Conditions: []string{Degraded, Upgradeable, FailoverReady}},
		{Name: ControlPlane, Collectors: []collectors.Name{collectors.NodesName, collectors.SetupName}, Conditions: []string{Degraded, Upgradeable}},
		{Name: MachineConfig, Collectors: []collectors.Name{collectors.PoolsName}, Conditions: []string{Degraded, Upgradeable, Progressing}},
		{Name: Nodes, Collectors: []collectors.Name{collectors.NodesName}, Conditions: []string{Upgradeable}},
		{Name: Ingress, Collectors: []collectors.Name{collectors.RoutersName}, Conditions: []string{Degraded, Upgradeable}},
		{Name: Operators, Collectors: []collectors.Name{collectors.OperatorsName}, Conditions: []string{Degraded, Upgradeable}},
	}
}

// ComponentsOf returns the components that a cluster with this collector is sure to have.
func ComponentsOf(collector collectors.Name) []Component {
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
