package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/stack"
)

func TestADrainAndAReturnDoWhatWasSaid(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{Scheduler: true, Controllers: true})
	// The names are those of the saved Pacemaker cluster, so one answer covers both.
	for _, name := range []string{"node-0", "node-1"} {
		c.AddNode(name, stack.Worker)
	}
	c.StartKubelet(stack.KubeletOptions{})
	c.AddNamespace("shop")
	deploy := func(name, selector string) {
		c.Apply(fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: shop}, spec: {selector: {matchLabels: {app: %[1]s}},
			template: {metadata: {labels: {app: %[1]s}}, spec: {nodeSelector: {%s}, containers: [{name: main, image: main}]}}}}`, name, selector))
		c.Kubectl("-n", "shop", "rollout", "status", "deployment/"+name, "--timeout="+stack.Patience.String())
	}
	placed := func(want string) stack.Check {
		return func() error {
			if got := c.Kubectl("-n", "shop", "get", "pods", "-o", `jsonpath={range .items[*]}{.metadata.labels.app}:{.spec.nodeName} {end}`); strings.TrimSpace(got) != want {
				return fmt.Errorf("the pods are at %q, want %q", got, want)
			}
			return nil
		}
	}
	c.Kubectl("cordon", "node-1")
	deploy("api", "")
	deploy("pinned", "kubernetes.io/hostname: node-0")
	c.Kubectl("uncordon", "node-1")
	live := []string{"--kubeconfig=" + c.Kubeconfig, wrapped(t, pinnedCluster(t), "route", ""), "--timeout=" + stack.Patience.String()}

	a, printed := runWhatIf(t, append(live, "--stop=node-0")...)
	if a.Safe != check.False || len(a.Stops) != 2 || a.Stops[0].Resource != "web" || a.Stops[1].Workload != "shop/Deployment/pinned" ||
		len(a.Moves) != 1 || a.Moves[0].Workload != "shop/Deployment/api" || a.Moves[0].To != "node-1" {
		t.Fatalf("got:\n%s", printed)
	}
	c.Kubectl("drain", "node-0", "--timeout="+stack.Patience.String())
	stack.Eventually(t, "the drain has done that", placed("api:node-1 pinned:"))

	wantAnswer(t, check.True, []string{"shop/Deployment/pinned gets a pod on node-0", "!api"}, append(live, "--return=node-0")...)
	c.Kubectl("uncordon", "node-0")
	stack.Eventually(t, "the return has done that", placed("api:node-1 pinned:node-0"))
}
