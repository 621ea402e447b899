package stack

import (
	"fmt"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube"
)

// MachineConfigPrefix starts the name of each of the operator's node annotations.
const MachineConfigPrefix = "machineconfiguration.openshift.io/"

// Annotations are the operator's node annotations, named without their prefix.
type Annotations map[string]string

// MachineConfig plays OpenShift's machine config operator, one step at a time. After each step the pools'
// status is what the real operator would write. A node's update is Assign, Drain (not on a single node),
// Reboot, Boot, Uncordon and Done.
type MachineConfig struct {
	c       *Cluster
	renders int
}

// MachineConfig installs the pools' CRD, makes the pools master and worker, and settles every existing node in its pool.
func (c *Cluster) MachineConfig() *MachineConfig {
	c.t.Helper()
	c.InstallCRDs(PoolCRD)
	m := &MachineConfig{c: c}
	for _, name := range []string{"master", "worker"} {
		pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name}}
		pool.Spec.NodeSelector = &metav1.LabelSelector{MatchLabels: map[string]string{rolePrefix + name: ""}}
		pool.Spec.Configuration.Name = "rendered-" + name + "-0"
		_, err := c.pools().Create(c.t.Context(), pool, metav1.CreateOptions{})
		Must(c.t, err)
	}
	for _, node := range m.nodes() {
		m.FirstBoot(node.Name)
		m.Uncordon(node.Name)
	}
	m.Sync()
	return m
}

// FirstBoot is the daemon's first report from a node that has just joined. Uncordon completes the joining.
func (m *MachineConfig) FirstBoot(node string) {
	config := m.target(node)
	m.Annotate(node, Annotations{"firstPivotConfig": config, "currentConfig": config, "desiredConfig": config, "state": "Done"})
}

// Render gives a pool a new config, and returns its name.
func (m *MachineConfig) Render(pool string) string {
	m.renders++
	config := fmt.Sprintf("rendered-%s-%d", pool, m.renders)
	m.PatchPool(pool, fmt.Sprintf(`{"spec": {"configuration": {"name": %q}}}`, config))
	return config
}

// Assign starts the node's update to its pool's config.
func (m *MachineConfig) Assign(node string) {
	m.Annotate(node, Annotations{"desiredConfig": m.target(node), "state": "Working"})
}

// Request asks for "drain", "cordon" or "uncordon", and returns the text that answers the request.
func (m *MachineConfig) Request(node, verb string) string {
	request := verb + "-" + m.Annotation(node, "desiredConfig")
	m.Annotate(node, Annotations{"desiredDrain": request})
	return request
}

// Drain requests a drain and carries it out, short of evicting pods.
func (m *MachineConfig) Drain(node string) { m.carryOut(node, "drain", "true") }

// Reboot takes the node down.
func (m *MachineConfig) Reboot(node string) {
	m.Annotate(node, Annotations{"post-config-action": "Rebooting"})
	m.c.SetNodeReady(node, false)
	m.Sync()
}

// Boot brings the node back.
func (m *MachineConfig) Boot(node string) {
	m.c.SetNodeReady(node, true)
	m.Annotate(node, Annotations{"post-config-action": ""})
}

// Uncordon requests the update's last step and carries it out, whoever cordoned the node.
func (m *MachineConfig) Uncordon(node string) { m.carryOut(node, "uncordon", "null") }

// Done ends the node's update.
func (m *MachineConfig) Done(node string) {
	m.Annotate(node, Annotations{"currentConfig": m.Annotation(node, "desiredConfig"), "state": "Done", "reason": ""})
}

// Degrade makes the node's update fail. Assign tries it again.
func (m *MachineConfig) Degrade(node, reason string) {
	m.Annotate(node, Annotations{"state": "Degraded", "reason": reason})
}

func (m *MachineConfig) carryOut(node, verb, unschedulable string) {
	request := m.Request(node, verb)
	m.c.PatchNode(node, "machine-config-controller", `{"spec": {"unschedulable": `+unschedulable+`}}`)
	m.Annotate(node, Annotations{"lastAppliedDrain": request})
}

// Annotation reads one annotation.
func (m *MachineConfig) Annotation(node, name string) string {
	return m.c.Node(node).Annotations[MachineConfigPrefix+name]
}

// Annotate takes a step that has no method of its own.
func (m *MachineConfig) Annotate(node string, annotations Annotations) {
	prefixed := map[string]string{}
	for name, value := range annotations {
		prefixed[MachineConfigPrefix+name] = value
	}
	m.c.PatchNode(node, "machine-config-daemon", `{"metadata": {"annotations": `+toJSON(m.c.t, prefixed)+`}}`)
	m.Sync()
}

// PatchPool sends a JSON merge patch.
func (m *MachineConfig) PatchPool(pool, patch string) {
	_, err := m.c.pools().Patch(m.c.t.Context(), pool, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	Must(m.c.t, err)
	m.Sync()
}

// Sync brings the pools' status up to date. Call it after changing nodes by other means.
func (m *MachineConfig) Sync() {
	t := m.c.t
	pools, err := kube.List(t.Context(), m.c.pools(), kube.Query[kube.Object]{})
	Must(t, err)
	nodes := m.nodes()
	for _, pool := range pools {
		patch := `{"status": ` + toJSON(t, poolStatus(pool.(*mcfgv1.MachineConfigPool), nodes)) + `}`
		_, err := m.c.pools().Patch(t.Context(), pool.GetName(), types.MergePatchType, []byte(patch), metav1.PatchOptions{}, "status")
		Must(t, err)
	}
}

func (m *MachineConfig) nodes() []*corev1.Node {
	nodes, err := kube.List(m.c.t.Context(), m.c.Nodes, kube.Query[*corev1.Node]{})
	Must(m.c.t, err)
	return nodes
}

func (m *MachineConfig) target(node string) string {
	pool, err := m.c.pools().Get(m.c.t.Context(), poolOf(m.c.Node(node)), metav1.GetOptions{})
	Must(m.c.t, err)
	return pool.(*mcfgv1.MachineConfigPool).Spec.Configuration.Name
}

func (c *Cluster) pools() kube.Resource[kube.Object] { return c.needed("machineconfigpools") }
