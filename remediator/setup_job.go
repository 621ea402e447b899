package remediator

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

const (
	setupEnvPrefix     = "OUTRIGGER_"
	checkContainerName = "check-nodes"
)

// setupJobName has the same length whatever the nodes are called.
func setupJobName(plan *ledger.Setup, step *ledger.Step) string {
	return "outrigger-" + string(step.Phase) + "-" +
		digest(string(plan.Pair[0].UID), string(plan.Pair[1].UID), strconv.Itoa(plan.Round), step.Node, strconv.Itoa(step.Retries))
}

func (p *pass) setupJob(plan *ledger.Setup, step *ledger.Step, pair []*corev1.Node) *batchv1.Job {
	// A step that either node could take is pinned too, or the scheduler might pick a worker.
	node, peer := pair[0], pair[1]
	if step.Node == peer.Name {
		node, peer = peer, node
	}
	config := p.opts.Config.TwoNodeSetup
	job := p.newJob(config.Templates.of(step.Phase), setupAction, setupJobName(plan, step), node.Name, []corev1.EnvVar{
		literal(setupEnvPrefix+"PHASE", string(step.Phase)),
		literal(setupEnvPrefix+"NODE", node.Name), literal(setupEnvPrefix+"NODE_ADDRESS", internalAddress(node)),
		literal(setupEnvPrefix+"PEER", peer.Name), literal(setupEnvPrefix+"PEER_ADDRESS", internalAddress(peer)),
	})
	job.Labels["outrigger.local/phase"] = string(step.Phase)
	pod := &job.Spec.Template.Spec
	pod.InitContainers = slices.Insert(pod.InitContainers, 0, corev1.Container{
		Name: checkContainerName, Image: config.Image,
		Command:                  []string{"/bin/remediator", "check-nodes", "--uid=" + string(node.UID), "--uid=" + string(peer.UID)},
		TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		Resources: corev1.ResourceRequirements{Requests: corev1.ResourceList{
			corev1.ResourceCPU: resource.MustParse("10m"), corev1.ResourceMemory: resource.MustParse("32Mi"),
		}},
		SecurityContext: &corev1.SecurityContext{
			AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
			Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		},
	})
	return job
}

func internalAddress(node *corev1.Node) string {
	for _, address := range node.Status.Addresses {
		if address.Type == corev1.NodeInternalIP {
			return address.Address
		}
	}
	return ""
}

// CheckNodes fails unless the control plane is two nodes, and among them every node with one of these UIDs.
func CheckNodes(ctx context.Context, client *kube.Client, uids []string) error {
	nodes, err := readControlPlane(ctx, client)
	if err != nil {
		return err
	}
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	if len(nodes) != 2 {
		return fmt.Errorf("two-node setup needs exactly 2 control-plane nodes and finds %d: %s", len(nodes), strings.Join(names, ", "))
	}
	for _, uid := range uids {
		if !slices.ContainsFunc(nodes, func(n *corev1.Node) bool { return string(n.UID) == uid }) {
			return fmt.Errorf("this Job was made for the node with UID %s, which is neither %s", uid, strings.Join(names, " nor "))
		}
	}
	return nil
}
