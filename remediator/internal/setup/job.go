package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/launch"
	"github.com/outrigger/outrigger/remediator/plan"
)

// jobName has the same length whatever the nodes are called.
func jobName(sequence *ledger.Setup, step ledger.Step) string {
	return "outrigger-" + string(step.Phase) + "-" +
		plan.Digest(string(sequence.Pair[0].UID), string(sequence.Pair[1].UID), strconv.Itoa(sequence.Round), step.Node, strconv.Itoa(step.Retries))
}

// NewJob returns the Job for a step.
func NewJob(c *Config, sequence *ledger.Setup, step ledger.Step, pair []*corev1.Node) *batchv1.Job {
	// A step that either node could take is pinned too, or the scheduler might pick a worker.
	node, peer := pair[0], pair[1]
	if step.Node == peer.Name {
		node, peer = peer, node
	}
	target := fmt.Sprintf("%s{node=%q, phase=%q}", alertName, node.Name, step.Phase)
	templates := map[ledger.Phase]*config.Template{
		ledger.PhaseAuth: &c.Templates.Auth, ledger.PhaseForm: &c.Templates.Setup, ledger.PhaseUpdate: &c.Templates.UpdateSetup,
	}
	template := cmp.Or(templates[step.Phase], &c.Templates.AfterSetup)
	job := launch.NewJob(template, action, jobName(sequence, step), target, node.Name, []corev1.EnvVar{
		launch.Literal(envPrefix+"PHASE", string(step.Phase)),
		launch.Literal(envPrefix+"SEQUENCE", string(twonode.MiddleStep(sequence).Phase)),
		launch.Literal(envPrefix+"NODE", node.Name), launch.Literal(envPrefix+"NODE_ADDRESS", internalAddress(node)),
		launch.Literal(envPrefix+"PEER", peer.Name), launch.Literal(envPrefix+"PEER_ADDRESS", internalAddress(peer)),
	})
	job.Labels["outrigger.local/phase"] = string(step.Phase)
	pod := &job.Spec.Template.Spec
	pod.InitContainers = slices.Insert(pod.InitContainers, 0, corev1.Container{
		Name: config.CheckContainerName, Image: c.Image,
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
