package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cli/output/shell"
	"github.com/outrigger/outrigger/internal/cli/remediations"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/stack"
)

func TestTheCommandForAGivenUpEvictionLeavesOtherControllersAlone(t *testing.T) {
	t.Parallel()
	// This name is in the command, as part of what is written back.
	const other = `it's "$HOME"`
	c := stack.StartCluster(t, stack.ClusterOptions{})
	store := func(state ledger.EvictionState) *ledger.Eviction {
		l, cm := ledger.Empty(), &corev1.ConfigMap{}
		l.Evictions["default"] = &ledger.Eviction{State: ledger.EvictionGivenUp, Node: "a", Attempts: 3}
		l.Evictions[other] = &ledger.Eviction{State: state, Node: "b", Pod: "router", PodUID: "uid", Attempts: 1}
		stack.Must(t, l.Encode(cm))
		data, err := json.Marshal(cm.Data)
		stack.Must(t, err)
		c.Apply(fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": %q, "namespace": %q}, "data": %s}`, ledger.Name, stack.Namespace, data))
		return l.Evictions[other]
	}
	stored := func() map[string]*ledger.Eviction {
		var cm corev1.ConfigMap
		stack.Must(t, json.Unmarshal([]byte(c.Kubectl("get", "configmap", ledger.Name, "--namespace="+stack.Namespace, "--output=json")), &cm))
		l, err := ledger.Decode(&cm)
		stack.Must(t, err)
		return l.Evictions
	}
	offered := func() string {
		var s remediations.Status
		printed, _ := runOutrigger(t, 0, "remediations", "--kubeconfig="+c.Kubeconfig, "--namespace="+stack.Namespace, "--output=json")
		if stack.Must(t, json.Unmarshal([]byte(printed), &s)); len(s.GivenUp) != 1 {
			t.Fatalf("given up: %+v", s.GivenUp)
		}
		return s.GivenUp[0].Command
	}
	paste := func(command string) (string, error) {
		cmd := stack.Exec(t, "sh", "-c", "PATH="+shell.Line(filepath.Dir(stack.Tool(t, "kubectl")))+"; "+command)
		cmd.Env = append(cmd.Env, "KUBECONFIG="+c.Kubeconfig)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	store(ledger.EvictionReserved)
	stale := offered()
	want := store(ledger.EvictionDone)
	if out, err := paste(stale); err == nil || !strings.Contains(out, "has been modified") || len(stored()) != 2 || stored()[other].State != want.State {
		t.Fatalf("a command from before the other controller's eviction gave %v, %s", err, out)
	}
	if out, err := paste(offered()); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if left := stored(); len(left) != 1 || fmt.Sprint(left[other]) != fmt.Sprint(want) {
		t.Errorf("the ledger has %q with %+v, want only %+v", slices.Collect(maps.Keys(left)), left[other], want)
	}
}
