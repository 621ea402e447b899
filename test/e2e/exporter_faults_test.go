package e2e

import (
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const auditTheIdleExporter = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules: [{level: Metadata, users: [idle]}]
`

// The faults share a cluster, and run side by side, because each takes most of a minute to show.
func TestExporterNeverServesAStaleCache(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{AuditPolicy: auditTheIdleExporter})
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.SetTopology(nodes.DualReplica)
	c.MachineConfig()
	grant := func() {
		c.Kubectl("create", "clusterrolebinding", "revocable", "--clusterrole=cluster-admin", "--user=revocable")
	}
	grant()
	var hang atomic.Bool
	idle := stack.StartExporter(t, "--kubeconfig="+c.UserKubeconfig("idle", stack.Admins))
	revoked := stack.StartExporter(t, "--kubeconfig="+c.UserKubeconfig("revocable"))
	hung := stack.StartExporter(t, "--kubeconfig="+c.MeddledKubeconfig("hung", hangWatches(&hang)))
	counts := func(exporter *stack.Server, count float64) stack.Check {
		return stack.All(exporter.Shows("outrigger_nodes", stack.Labels{"role": "control-plane"}, count),
			exporter.Shows("outrigger_collector_success", nil, 4)) // nodes, pools, setup and workloads
	}
	stack.Eventually(t, "the exporters work", stack.All(counts(idle, 1), counts(revoked, 1), counts(hung, 1)))

	settled := len(c.Audit())
	c.Kubectl("delete", "clusterrolebinding", "revocable")
	hang.Store(true)
	stack.EventuallyWithin(t, time.Minute, "both faults are reported", stack.All(exporterFails(revoked, "no_permission"), exporterFails(hung, "timeout")))
	stack.Must(t, counts(idle, 1)())
	nodeWatches := 0
	for _, request := range c.Audit()[settled:] {
		if request.Verb != "watch" {
			t.Errorf("the idle exporter asked: %s %s", request.Verb, request.RequestURI)
		} else if request.ObjectRef.Resource == "nodes" {
			nodeWatches++
		}
	}
	if nodeWatches == 0 {
		t.Error("the audit log shows no renewed watch, so it proves nothing")
	}

	grant()
	hang.Store(false)
	c.AddNode(stack.Master1, stack.ControlPlane)
	stack.Eventually(t, "the exporters recover", stack.All(counts(idle, 2), counts(revoked, 2), counts(hung, 2)))

	c.APIServer.Kill()
	stack.EventuallyWithin(t, time.Minute, "the lost API server is reported", exporterFails(idle, "unreachable"))
	c.APIServer.Start()
	c.DeleteNode(stack.Master1)
	stack.Eventually(t, "the exporter recovers", counts(idle, 1))
}

// exporterFails holds when the nodes, pools, setup and workloads collectors all give that reason, and no facts.
func exporterFails(exporter *stack.Server, reason string) stack.Check {
	var checks []stack.Check
	for _, collector := range []string{"nodes", "pools", "setup", "workloads"} {
		checks = append(checks, exporter.Shows("outrigger_collector_failure", stack.Labels{"collector": collector, "reason": reason}, 1))
	}
	return stack.All(append(checks, func() error {
		if nodes, err := exporter.Sum("outrigger_nodes", nil); err == nil {
			return fmt.Errorf("it still counts %v nodes", nodes)
		}
		return nil
	})...)
}

// hangWatches keeps watches open and silent while hang is set. Other requests work.
func hangWatches(hang *atomic.Bool) stack.Meddler {
	return func(request *http.Request, apiServer http.RoundTripper) (*http.Response, error) {
		response, err := apiServer.RoundTrip(request)
		if err == nil && request.URL.Query().Has("watch") && response.StatusCode == http.StatusOK {
			response.Body = hangingBody{response.Body, hang, request.Context().Done()}
		}
		return response, err
	}
}

type hangingBody struct {
	io.ReadCloser
	hang      *atomic.Bool
	abandoned <-chan struct{}
}

func (b hangingBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if b.hang.Load() {
		<-b.abandoned
	}
	return n, err
}
