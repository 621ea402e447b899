package install

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const node = stack.Master0

// singleNode is a cluster of one node that is ready for the chart. It has no kubelet yet.
func singleNode(t *testing.T, options stack.ClusterOptions) *stack.Cluster {
	options.Scheduler, options.Controllers = true, true
	c := stack.StartCluster(t, options)
	chart.InstallCRDs(t, c)
	c.AddNode(node, stack.ControlPlane)
	c.SetTopology(nodes.SingleReplica)
	return c
}

// prints holds when a kubectl command in our namespace prints these words, in any order.
func prints(c *stack.Cluster, want string, args ...string) stack.Check {
	return func() error {
		got := strings.Fields(c.Kubectl(append(args, "--namespace="+stack.Namespace)...))
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
			return fmt.Errorf("kubectl %v prints %q, want %q", args, got, want)
		}
		return nil
	}
}

// remediatorsReady takes the Ready status of each pod that has a node.
func remediatorsReady(c *stack.Cluster, want string) stack.Check {
	return prints(c, want, "get", "pods", "--selector=app.kubernetes.io/component=remediator", `--output=jsonpath={..conditions[?(@.type=="Ready")].status}`)
}

func TestUpgradesKeepTheOnlyRemediator(t *testing.T) {
	t.Parallel()
	c := singleNode(t, stack.ClusterOptions{})
	const badFlag = "--no-such-flag"
	c.StartKubelet(stack.KubeletOptions{Hold: func(pod *corev1.Pod) bool { return slices.Contains(pod.Spec.Containers[0].Args, badFlag) }})
	values := []string{chart.Values(t, "openshift-single-node"), "--set=image.repository=localhost/outrigger,image.pullSecrets={registry}"}
	// Nothing listens there.
	doctor := chart.Doctor{T: t, Args: []string{"--kubeconfig=" + c.Kubeconfig, "--prometheus=http://" + stack.FreeAddress(t)}}
	release := chart.Install(t, c, values...)
	stack.Eventually(t, "the remediator runs", remediatorsReady(c, "True"))

	// This is what OpenShift's registry controller does to every account.
	c.Apply(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: outrigger-remediator, namespace: outrigger}, imagePullSecrets: [{name: registry}, {name: dockercfg}]}`,
		"--field-manager=openshift.io/image-registry-pull-secrets_service-account-controller")
	working := release.Pods("remediator", node)[0]
	if err := release.TryUpgrade("--set=remediator.config.cordon.maxDuraton=1h"); err == nil || !strings.Contains(err.Error(), "maxDuraton") {
		t.Fatalf("a misspelt field gives %v", err)
	}
	release.Upgrade("--set=remediator.extraArgs={" + badFlag + "}")
	stack.Eventually(t, "the new pod has joined the old", remediatorsReady(c, "False True"))
	stack.Consistently(t, 2*time.Second, "the old pod stays", prints(c, "", "get", "pod", working.Name, "--output=jsonpath={.metadata.deletionTimestamp}"))
	doctor.Await("running broken", "not ready")
	release.Upgrade("--set=remediator.extraArgs={--log.level=debug}")
	if successor := release.Pods("remediator", node)[0]; successor.UID == working.UID {
		t.Error("a sound upgrade did not replace the pod")
	}
}

// documentedKubectl returns the arguments of the command in docs/install.md that has these words.
func documentedKubectl(t *testing.T, words string) []string {
	command := regexp.MustCompile(`(?m)^kubectl .*` + words + `.*$`).FindString(stack.ReadFile(t, "docs/install.md"))
	if command == "" {
		t.Fatalf("docs/install.md has no kubectl command with %q", words)
	}
	return strings.Fields(command)[1:]
}

const heldJob = `
apiVersion: batch/v1
kind: Job
metadata: {name: held, namespace: outrigger, labels: {outrigger.local/action: job}, finalizers: [outrigger.local/result]}
spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: step, image: step}]}}}
`

func TestUninstallOutlastsHelmsPatience(t *testing.T) {
	t.Parallel()
	c := singleNode(t, stack.ClusterOptions{})
	mco := c.MachineConfig()
	var (
		failing atomic.Bool
		kubelet *stack.Kubelet
	)
	kubelet = c.StartKubelet(stack.KubeletOptions{Run: func(ctx context.Context, container stack.Container) ([]byte, error) {
		if failing.Load() {
			return nil, errors.New("the image cannot be run")
		}
		return kubelet.RunBinary(ctx, container)
	}})
	doctor := chart.Doctor{T: t, Args: []string{"--kubeconfig=" + c.Kubeconfig, "--prometheus=http://" + stack.FreeAddress(t)}}
	state := func(cordoned, finalizers string) stack.Check {
		return stack.All(prints(c, cordoned, "get", "node", node, "--output=jsonpath={.spec.unschedulable}"),
			prints(c, finalizers, "get", "job", "held", "--output=jsonpath={.metadata.finalizers[*]}"))
	}
	held, released := state("true", "outrigger.local/result"), state("", "")

	// uninstall leaves a cordon, a finalizer and a hook that has not finished.
	uninstall := func(obstruct func()) {
		c.Apply(heldJob)
		release := chart.Install(t, c, chart.Values(t, "openshift-single-node"), "--set=remediator.actions.cordon=true")
		remediator := release.Run(release.Pods("remediator", node)[0])
		mco.Render("master")
		mco.Assign(node)
		stack.Eventually(t, "the node is cordoned", prints(c, "true", "get", "node", node, "--output=jsonpath={.spec.unschedulable}"))
		remediator.Stop()
		c.Apply(heldJob)
		obstruct()
		if err := release.TryUninstall("--timeout=2s"); err == nil {
			t.Fatal("Helm did not give up")
		}
		stack.Must(t, held())
		doctor.Await("running broken", "outrigger-remediator release --namespace outrigger")
	}

	uninstall(func() { c.Kubectl("taint", "node", node, "full=yes:NoSchedule") })
	c.Kubectl("taint", "node", node, "full-")
	stack.Eventually(t, "the slow hook has finished by itself", released)
	mco.Done(node)

	uninstall(func() { failing.Store(true) })
	repeat := regexp.MustCompile(`(?m)^outrigger-remediator (release .*)$`).FindStringSubmatch(stack.ReadFile(t, "docs/install.md"))
	if out, err := stack.Exec(t, stack.Binary(t, "remediator"), append(strings.Fields(repeat[1]), "--kubeconfig="+c.Kubeconfig)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	stack.Must(t, released())
	c.Kubectl(documentedKubectl(t, "component=release")...)
	stack.Must(t, prints(c, "", "get", "clusterroles,clusterrolebindings,roles,rolebindings,serviceaccounts,jobs", "--selector=app.kubernetes.io/name=outrigger", "--output=name")())
	c.Kubectl("delete", "namespace", stack.Namespace, "--timeout="+stack.Patience.String())
}
