package check

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

const captures = "../../../test/captures/"

func defaults() Options {
	return Options{
		Cluster: kube.Options{Cluster: snapshot.Cluster{Namespace: "outrigger", Routers: workloads.OpenShiftRouters()}}, Profile: pacemaker.Auto,
		Limits: dump.Limits{MaxBytes: dump.DefaultMaxBytes, MaxPacemakerBytes: pacemaker.DefaultMaxBytes},
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// files maps paths to their contents.
type files map[string]string

func (f files) write(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func (f files) tar(t *testing.T) string {
	t.Helper()
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	must(t, w.AddFS(os.DirFS(f.write(t))), w.Close())
	return out.String()
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	must(t, err, w.Close())
	return out.String()
}

func judge(t *testing.T, opts Options, paths ...string) *Report {
	t.Helper()
	r, err := Paths(t.Context(), opts, paths, nil)
	must(t, err)
	return r
}

// verdicts gives each name that is covered, with its reasons other than AsExpected and its Unknown conditions.
func verdicts(r *Report) string {
	var words []string
	for _, c := range r.Conditions {
		if !slices.Contains(words, c.Name+":") {
			words = append(words, c.Name+":")
		}
		if c.Status == Unknown {
			words = append(words, c.Condition+"?")
		}
		for _, reason := range c.Reasons {
			if reason != "AsExpected" && !slices.Contains(words, reason) {
				words = append(words, reason)
			}
		}
	}
	return strings.Join(words, " ")
}

func find(r *Report, name, condition string) Condition {
	if i := slices.IndexFunc(r.Conditions, func(c Condition) bool { return c.Name == name && c.Condition == condition }); i >= 0 {
		return r.Conditions[i]
	}
	return Condition{}
}

func fires(r *Report, alert string) bool {
	return slices.ContainsFunc(r.Alerts, func(a Alert) bool { return a.Name == alert })
}

func wantLine(t *testing.T, lines []string, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(lines, "\n"), part) {
		t.Errorf("no %q in %q", part, lines)
	}
}

// The objects are JSON, which is YAML too.

func listOf(items ...string) string {
	return `{"apiVersion": "v1", "items": [` + strings.Join(items, ",") + `], "kind": "List"}`
}

func node(name, role, ready string, version int) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": %q, "resourceVersion": "%d", "labels": {"node-role.kubernetes.io/%s": ""},
		"annotations": {"machineconfiguration.openshift.io/currentConfig": "old", "machineconfiguration.openshift.io/desiredConfig": "old"}},
		"status": {"conditions": [{"type": "Ready", "status": %q}]}}`, name, version, role, ready)
}

func infrastructure(topology, uid string) string {
	return fmt.Sprintf(`{"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure", "metadata": {"name": "cluster", "uid": %q},
		"status": {"controlPlaneTopology": %q}}`, uid, topology)
}

func pool(degraded, target string) string {
	return fmt.Sprintf(`{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "MachineConfigPool", "metadata": {"name": "master"},
		"spec": {"configuration": {"name": %q}, "nodeSelector": {"matchLabels": {"node-role.kubernetes.io/master": ""}}},
		"status": {"machineCount": 2, "configuration": {"name": "old"}, "conditions": [{"type": "Degraded", "status": %q}]}}`, target, degraded)
}

func router(name, node string, version int) string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": %q, "namespace": "openshift-ingress", "resourceVersion": "%d",
		"labels": {%q: "default"}}, "spec": {"nodeName": %q},
		"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-03-01T10:00:00Z"}]}}`,
		name, version, workloads.OpenShiftRouters().GroupLabel, node)
}

func operatorJob(result string) string {
	return fmt.Sprintf(`{"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": "tnf-setup-job", "namespace": "openshift-etcd",
		"labels": {"app.kubernetes.io/component": "two-node-fencing-setup", "app.kubernetes.io/name": "tnf-setup-job"}},
		"status": {"conditions": [{"type": %q, "status": "True"}]}}`, result)
}

var (
	master0, master1 = node("m0", "master", "True", 5), node("m1", "master", "True", 5)
	twoNodes         = listOf(master0, master1)
	dualReplica      = infrastructure("DualReplica", "a")
)

func (r *Report) goodNames() (names []string) {
	for _, c := range r.having(Condition.good) {
		names = append(names, c.Name)
	}
	return names
}
