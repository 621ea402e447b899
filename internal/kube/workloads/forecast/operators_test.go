package forecast_test

import (
	"maps"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
	"github.com/outrigger/outrigger/test/nodetest"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

// postgres has its primary on the first node, and the budgets that CloudNativePG makes.
func postgres(c *cluster, on string, changes ...wt.Change) {
	owner := wt.Controller("postgresql.cnpg.io/v1", "Cluster", "db")
	c.Owned(owner, "db", on, append(changes, wt.Labelled("role=replica"))...)
	c.Pods[0].Labels["role"] = "primary"
	c.Budget("db-primary", "role=primary", "min=1").OwnerReferences = []metav1.OwnerReference{owner}
	if len(c.Pods) == 3 {
		c.Budget("db", "role=replica", "min=1").OwnerReferences = []metav1.OwnerReference{owner}
	}
}

func TestCloudNativePG(t *testing.T) {
	const stuck = "db stops not_replaced:Cluster"
	tell(t, []story{
		{name: "one instance", build: func(c *cluster) { postgres(c, "a") }, loss: stuck, fenced: "db returns", drain: "db blocks budget"},
		{name: "a standby", build: func(c *cluster) { postgres(c, "a b") }, loss: "-", drain: "-"},
		{name: "a standby that moves first", build: func(c *cluster) { postgres(c, "a a") }, loss: stuck, fenced: "db returns", drain: "-"},
		{name: "a standby that cannot move", build: func(c *cluster) { postgres(c, "a a", wt.Selects(host+"=a")) },
			loss: stuck, fenced: "db stops node_selector:" + host, drain: "db blocks node_selector:" + host},
		{name: "a standby on a cordoned node", build: func(c *cluster) { c.Node("c", "", nodetest.Cordoned); postgres(c, "a b c") }, loss: "-", drain: "db blocks budget"},
		{name: "a standby that is not Ready", build: func(c *cluster) { postgres(c, "a b"); c.Pods[1].Status.Conditions = nil },
			loss: stuck, fenced: "db returns", drain: "db blocks budget"},
		{name: "a second budget", build: func(c *cluster) { postgres(c, "a b"); c.Budget("whole", "app=db", "max=1") }, loss: "-", drain: "db blocks two_budgets:whole"},
	})
}

func TestKubeVirt(t *testing.T) {
	const (
		oldCPU = "host-model-cpu.node.kubevirt.io/Haswell=true cpu-model-migration.node.kubevirt.io/Haswell=true"
		newCPU = "host-model-cpu.node.kubevirt.io/Icelake=true cpu-model-migration.node.kubevirt.io/Icelake=true cpu-model-migration.node.kubevirt.io/Haswell=true"
		stuck  = "vm stops not_replaced:VirtualMachineInstance"
	)
	machine := func(strategy, migratable, run string, cpus ...string) func(*cluster) {
		return func(c *cluster) {
			for i, cpu := range cpus {
				maps.Copy(c.Nodes[i].Labels, nodetest.Pairs("", cpu))
			}
			c.Owned(wt.Controller("kubevirt.io/v1", "VirtualMachineInstance", "vm"), "vm", "a", wt.RunsOnce, func(p *corev1.Pod) { p.Spec.TerminationGracePeriodSeconds = new(int64(60)) })
			vm, instance := &custom.VirtualMachine{}, &custom.VirtualMachineInstance{}
			vm.Namespace, vm.Name, vm.Spec.RunStrategy = c.Namespace, "vm", run
			instance.Namespace, instance.Name, instance.Spec.EvictionStrategy = c.Namespace, "vm", strategy
			instance.OwnerReferences = []metav1.OwnerReference{wt.Controller("kubevirt.io/v1", "VirtualMachine", "vm")}
			instance.Status.Conditions = []custom.Condition{{Type: "LiveMigratable", Status: migratable}}
			c.VMs, c.VMInstances = append(c.VMs, vm), append(c.VMInstances, instance)
		}
	}
	tell(t, []story{
		{name: "to a newer CPU", build: machine("LiveMigrate", "True", "Always", oldCPU, newCPU), loss: stuck, fenced: "vm returns", drain: "-"},
		{name: "to an older CPU", build: machine("LiveMigrate", "True", "Always", newCPU, oldCPU),
			loss: stuck, fenced: "vm returns", drain: "vm blocks cpu_model:cpu-model-migration.node.kubevirt.io/Icelake"},
		{name: "it must migrate and cannot", build: machine("LiveMigrate", "False", "Always"), loss: stuck, fenced: "vm returns", drain: "vm blocks not_migratable"},
		{name: "it may be restarted", build: machine("LiveMigrateIfPossible", "False", "Always"), loss: stuck, fenced: "vm returns", drain: "vm returns"},
		{name: "started by hand", build: machine("None", "True", "Manual"), loss: "vm stops no_controller", drain: "vm stops no_controller"},
		{name: "evicted by another controller", build: machine("External", "True", "Always"),
			loss: stuck, fenced: "vm returns", drain: "vm unjudged operator_budget:VirtualMachineInstance.kubevirt.io"},
	})
}
