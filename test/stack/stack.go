// Package stack runs the real programs around Outrigger, and Outrigger's own, on loopback.
// The end-to-end tests, the benchmarks and the demo are built on it.
//
// Start only the parts that a test needs. Each Start function returns when its part is ready,
// and the part stops when the test ends:
//
//	c := stack.StartCluster(t, stack.ClusterOptions{Controllers: true})
//	c.AddNode("master-0", stack.ControlPlane)
//	exporter := stack.StartExporter(t, "--kubeconfig="+c.Kubeconfig)
//	remediator := stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig})
//	am := stack.StartAlertmanager(t, stack.AlertmanagerOptions{})
//	am.Route(remediator)
//	p := stack.StartPrometheus(t, stack.PrometheusOptions{Alertmanager: am})
//	p.Scrape(exporter.Target(nil), remediator.Target(nil))
//	stack.Eventually(t, "the node is counted", p.Has(`outrigger_nodes{role="control-plane"} == 1`))
//
// Methods that change something fail the test if they cannot. Methods that look return an error or
// a [Check], for [Eventually] and [Consistently]. A failed test keeps its logs and says where.
//
// Three things are stand-ins: the kubelet ([Cluster.StartKubelet]), the machine config operator
// ([Cluster.MachineConfig]), and the agents in the Pacemaker lab ([StartLab]).
// The programs come from .tools/bin, which scripts/install-tools.sh fills. It all needs Linux.
package stack

import (
	"context"
	"os"
	"path/filepath"
)

// T is the part of *testing.T that the stack uses. The demo has one of its own.
type T interface {
	Context() context.Context
	Cleanup(func())
	Helper()
	Failed() bool
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Must fails the test if err is not nil.
func Must(t T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Dir makes a directory that is removed at the end, unless the test has failed.
func Dir(t T, name string) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "outrigger-"+name+"-")
	Must(t, err)
	t.Cleanup(func() {
		if !t.Failed() {
			Must(t, os.RemoveAll(dir))
		}
	})
	return dir
}

// WriteFile replaces a file in one step, so that a reader never sees half of it, and returns its path.
func WriteFile(t T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	Must(t, os.WriteFile(path+".new", []byte(content), 0o600))
	Must(t, os.Rename(path+".new", path))
	return path
}

// ReadFile reads a file of the repository.
func ReadFile(t T, path string) string {
	t.Helper()
	content, err := os.ReadFile(Path(t, path))
	Must(t, err)
	return string(content)
}
