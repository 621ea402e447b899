package e2e

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

var saveCommand = regexp.MustCompile("`kubectl (get \\S+ -A -o yaml)`")

// savedAsAdvised runs the command that check gives for an input.
func savedAsAdvised(t *testing.T, c *stack.Cluster, input string) string {
	t.Helper()
	notes := strings.Join(runCheck(t, anyExitCode, input, "-").Notes, "\n")
	commands := saveCommand.FindAllStringSubmatch(notes, -1)
	if len(commands) != 1 {
		t.Fatalf("want one command in\n%s", notes)
	}
	return c.Kubectl(strings.Fields(commands[0][1])...)
}

// workloadVerdicts has nothing for a condition that is left out.
func workloadVerdicts(r check.Report) string {
	statuses := map[string]check.Status{}
	for _, c := range r.Conditions {
		statuses[c.Name+" "+c.Condition] = c.Status
	}
	return fmt.Sprintf("%s,%s", statuses["workloads Upgradeable"], statuses["workloads FailoverReady"])
}

const databaseCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: clusters.postgresql.cnpg.io}
spec:
  group: postgresql.cnpg.io
  scope: Namespaced
  names: {kind: Cluster, plural: clusters}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

func TestTheCommandThatCheckGivesSavesAllThatItNeeds(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{Scheduler: true, Controllers: true})
	for _, name := range []string{"a", "b", "c"} {
		c.AddNode(name, stack.ControlPlane, stack.Worker)
	}
	c.StartKubelet(stack.KubeletOptions{})
	c.AddNamespace("shop")
	c.Kubectl("-n", "shop", "create", "deployment", "web", "--image=web")
	c.Kubectl("-n", "shop", "rollout", "status", "deployment/web", "--timeout="+stack.Patience.String())
	live := []string{"--kubeconfig=" + c.Kubeconfig, "--pacemaker.command=cat '" + stack.Path(t, "test/captures/healthy.xml") + "'", "--timeout=" + stack.Patience.String()}
	agrees := func(want string) {
		t.Helper()
		saved, now := runCheck(t, anyExitCode, savedAsAdvised(t, c, c.Kubectl("get", "nodes,pods", "-A", "-o", "yaml")), "-"), runCheck(t, anyExitCode, "", live...)
		if workloadVerdicts(saved) != want || workloadVerdicts(now) != want || len(saved.Forecast) != 3 || !reflect.DeepEqual(saved.Forecast, now.Forecast) {
			t.Fatalf("want %s; the dump gives %+v, and the live cluster %+v", want, saved, now)
		}
	}

	// The cluster has no budget, volume, webhook or custom kind.
	agrees("True,True")

	c.Kubectl("-n", "shop", "create", "poddisruptionbudget", "web", "--selector=app=web", "--min-available=1")
	c.SetTopology(nodes.HighlyAvailable)
	c.MachineConfig()
	agrees("False,True")

	const kinds = "nodes,namespaces,pods,replicasets,deployments,services"
	for narrowing, want := range map[string]string{
		kinds + " -A": ",", kinds + ",poddisruptionbudgets,priorityclasses -n default": ",", kinds + ",poddisruptionbudgets,priorityclasses -n shop": "False,",
	} {
		if got := runCheck(t, anyExitCode, c.Kubectl(strings.Fields("get -o yaml "+narrowing)...), "-"); workloadVerdicts(got) != want {
			t.Errorf("get %s: want %s, got %+v", narrowing, want, got)
		}
	}

	// Only the database's own object says that it may stop with its node.
	c.InstallCRDFile(stack.WriteFile(t, t.TempDir(), "crd.yaml", databaseCRD))
	c.Apply(`{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, metadata: {name: db, namespace: shop, annotations: {outrigger.local/node-local: "true"}}}`)
	uid := c.Kubectl("-n", "shop", "get", "clusters.postgresql.cnpg.io/db", "-o", "jsonpath={.metadata.uid}")
	c.Apply(`{apiVersion: v1, kind: Pod, spec: {containers: [{name: db, image: db}]}, metadata: {name: db-1, namespace: shop,
		ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: db, controller: true, uid: "` + uid + `"}]}}`)
	c.Kubectl("-n", "shop", "wait", "--for=condition=Ready", "pod/db-1", "--timeout="+stack.Patience.String())
	agrees("False,True")
	firstTry := runCheck(t, 1, savedAsAdvised(t, c, c.Kubectl("get", "nodes", "-o", "yaml")), "-")
	if !slices.ContainsFunc(firstTry.Notes, func(note string) bool { return strings.Contains(note, "clusters.postgresql.cnpg.io") }) {
		t.Errorf("with the database's pod and not its object, the notes are %q", firstTry.Notes)
	}
}
