package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/outrigger/outrigger/internal/exporter/statusobject"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/samples"
	"github.com/outrigger/outrigger/test/stack"
)

const statusSyncs = "outrigger_status_object_syncs_total"

func TestStatusObject(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	// Pacemaker prints no address for an offline node, and none at all in shapes.xml.
	for i, name := range []string{stack.Master0, stack.Master1, "a", "b"} {
		c.AddNode(name)
		c.Kubectl("patch", "node", name, "--subresource=status", "--type=merge",
			fmt.Sprintf(`--patch={"status": {"addresses": [{"type": "InternalIP", "address": "2001:db8::%d"}]}}`, i+1))
	}

	c.InstallCRDs(stack.PacemakerClusterCRD)
	everyCaptureIsAccepted(t, c, "v1alpha1")
	c.Kubectl("delete", "crd", "pacemakerclusters.etcd.openshift.io")
	c.InstallCRDFile(pacemakerClusterV1(t))
	everyCaptureIsAccepted(t, c, "v1")
	c.Kubectl("delete", "pacemakercluster", "cluster")

	dir := stack.Dir(t, "status")
	show := func(capture string) string {
		return stack.WriteFile(t, dir, "status.xml", stack.ReadFile(t, "test/captures/"+capture))
	}
	args := []string{"--kubeconfig=" + c.Kubeconfig, "--pacemaker.status-object", "--pacemaker.interval=200ms", "--pacemaker.file=" + show("healthy.xml")}
	exporters := []*stack.Server{stack.StartExporter(t, args...), stack.StartExporter(t, args...)}
	await := func(healthy bool) (status etcdv1alpha1.PacemakerClusterStatus) {
		stack.Eventually(t, "the object follows Pacemaker", func() (err error) {
			if status, err = readStatusObject(t, c, "v1"); err == nil && (status.Nodes == nil || meta.IsStatusConditionTrue(status.Conditions, "Healthy") != healthy) {
				err = fmt.Errorf("the conditions are %v", status.Conditions)
			}
			return err
		})
		return status
	}
	before := await(true)
	time.Sleep(time.Until(before.LastUpdated.Add(time.Second))) // these times count whole seconds
	show("etcd-start-failed-infinity.xml")
	after := await(false)
	for node, wantMoved := range []bool{false, true} {
		was, is := (*before.Nodes)[node], (*after.Nodes)[node]
		for i, condition := range is.Conditions {
			if moved := !condition.LastTransitionTime.Equal(&was.Conditions[i].LastTransitionTime); moved != (wantMoved && condition.Type == "Healthy") {
				t.Errorf("%s: %v became %v", is.NodeName, was.Conditions[i], condition)
			}
		}
	}

	c.AddNamespace("openshift-etcd")
	c.Kubectl("create", "cronjob", "pacemaker-status-collector", "--namespace=openshift-etcd", "--image=none", "--schedule=* * * * *")
	show("healthy.xml")
	for _, exporter := range exporters {
		stack.Eventually(t, "the exporter stands back", func() error {
			left, err := exporter.Sum(statusSyncs, stack.Labels{"result": "left_to_openshift"})
			if err == nil && left == 0 {
				err = fmt.Errorf("not yet:\n%s", exporter.Log())
			}
			return err
		})
		stack.Must(t, exporter.Shows(statusSyncs, stack.Labels{"result": "failed"}, 0)())
	}
	await(false)
}

// pacemakerClusterV1 derives the version that OpenShift serves now, which also allows a node with no fencing agent.
func pacemakerClusterV1(t *testing.T) string {
	alpha, err := os.ReadFile(filepath.Join(stack.ModuleDir(t, "github.com/openshift/api"), string(stack.PacemakerClusterCRD)))
	stack.Must(t, err)
	addresses, agents, _ := strings.Cut(strings.Replace(string(alpha), "name: v1alpha1", "name: v1", 1), "fencingAgents:")
	return stack.WriteFile(t, stack.Dir(t, "crd"), "v1.yaml", addresses+"fencingAgents:"+strings.Replace(agents, "minItems: 1\n", "minItems: 0\n", 1))
}

func readStatusObject(t *testing.T, c *stack.Cluster, version string) (etcdv1alpha1.PacemakerClusterStatus, error) {
	var object etcdv1alpha1.PacemakerCluster
	body, err := c.REST.Get().AbsPath("/apis/etcd.openshift.io", version, "pacemakerclusters/cluster").DoRaw(t.Context())
	if err == nil {
		err = json.Unmarshal(body, &object)
	}
	return object.Status, err
}

func everyCaptureIsAccepted(t *testing.T, c *stack.Cluster, version string) {
	files, err := filepath.Glob(stack.Path(t, "test/captures/*.xml"))
	stack.Must(t, err)
	for _, file := range files {
		if strings.HasPrefix(filepath.Base(file), "error-") {
			continue
		}
		reader := pacemaker.Reader{Status: pacemaker.Source{File: file}}
		reader.MaxBytes = pacemaker.DefaultMaxBytes
		reading, err := reader.Read(t.Context())
		stack.Must(t, err)
		// A new writer counts from zero, and so shows when it has dealt with this reading.
		registry := prometheus.NewRegistry()
		writer := statusobject.New(c.Client, registry, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
		ctx, stop := context.WithCancel(t.Context())
		go writer.Run(ctx)
		stack.Eventually(t, version+" accepts "+filepath.Base(file), func() error {
			counts := samples.Gather(t, registry)
			if len(counts.Unmet(`status_object_syncs_total{result="written"} 0`, `status_object_syncs_total{result="current"} 0`)) == 0 {
				writer.Observe(reading)
				return fmt.Errorf("%s", counts)
			}
			return nil
		})
		stop()
		if status, err := readStatusObject(t, c, version); err != nil || len(*status.Nodes) != 2 {
			t.Fatalf("%s: want both nodes, got %v, %v", file, status, err)
		}
	}
}
