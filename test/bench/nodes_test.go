package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	nodeCount, routerCount = 5000, 200
	idleTime               = time.Minute
)

const auditExporters = `
apiVersion: audit.k8s.io/v1
kind: Policy
rules:
  - {level: Metadata, users: [exporter, kube-state-metrics]}
`

// BenchmarkNodes runs the exporter and kube-state-metrics on one large cluster.
func BenchmarkNodes(b *testing.B) {
	installTools(b, "kubernetes")
	peerPath, ourPath := installPeer(b, "kube-state-metrics"), stack.Binary(b, "exporter")
	// The stack's own etcd is too old for streaming lists.
	c := stack.StartCluster(b, stack.ClusterOptions{Etcd: installPeer(b, "etcd3.7"), AuditPolicy: auditExporters, APIServerArgs: []string{untainted}})
	populate(b, c, nodes.HighlyAvailable, nodeCount, routerCount)

	withAndWithoutStreaming(c, func(streaming bool) {
		ours := exporterOf(b, c, ourPath, func(p page) bool {
			return p.has(fmt.Sprint(`outrigger_nodes_ready{role="worker"} `, nodeCount-3)) &&
				p.count("outrigger_router_pods{") == routerCount && p.has(`outrigger_collector_success{collector="pools"} 1`)
		}, "--no-collector.workloads")
		peer := kubeStateMetricsOf(b, c, peerPath, func(p page) bool {
			return p.count("kube_node_spec_unschedulable{") == nodeCount && p.count("kube_pod_info{") == routerCount
		}, "--resources=nodes,pods", "--metric-allowlist=kube_node_role,kube_node_status_condition,kube_node_spec_unschedulable,kube_pod_info")
		compareOnNodes(b, c, ours, peer, streaming)
	})
}

func withAndWithoutStreaming(c *stack.Cluster, compare func(streaming bool)) {
	compare(true)
	c.APIServer.Args = append(c.APIServer.Args, "--feature-gates=WatchList=false")
	c.APIServer.Restart()
	compare(false)
}

// contender is a program that reports on the cluster, and what has been measured of it.
type contender struct {
	endpoint
	user     string
	command  stack.Command
	complete func(page) bool

	process *stack.Process
	starts  []time.Duration
	peaks   []size
}

func exporterOf(b *testing.B, c *stack.Cluster, path string, complete func(page) bool, args ...string) *contender {
	const user = "exporter"
	address := stack.FreeAddress(b)
	return &contender{
		endpoint: local(address), user: user, complete: complete,
		command: stack.Command{Path: path, Args: append(args,
			"--kubeconfig="+c.UserKubeconfig(user, stack.Admins), "--web.listen-address="+address, "--no-collector.pacemaker",
		)},
	}
}

func kubeStateMetricsOf(b *testing.B, c *stack.Cluster, path string, complete func(page) bool, args ...string) *contender {
	const user = "kube-state-metrics"
	address := stack.FreeAddress(b)
	host, port, _ := strings.Cut(address, ":")
	_, telemetryPort, _ := strings.Cut(stack.FreeAddress(b), ":")
	return &contender{
		endpoint: local(address), user: user, complete: complete,
		command: stack.Command{Path: path, Args: append(args,
			"--kubeconfig="+c.UserKubeconfig(user, stack.Admins),
			"--host="+host, "--port="+port, "--telemetry-host="+host, "--telemetry-port="+telemetryPort,
		)},
	}
}

func (c *contender) start(b *testing.B) {
	began := time.Now()
	c.process = stack.Start(b, c.command)
	c.starts = append(c.starts, c.await(b, c.user+" shows the whole cluster", c.complete).Sub(began))
}

func (c *contender) stop(b *testing.B) memory {
	used := memoryOf(b, c.process.PID())
	c.peaks = append(c.peaks, used.peak)
	c.process.Kill()
	return used
}

func compareOnNodes(b *testing.B, c *stack.Cluster, ours, peer *contender, streaming bool) {
	// The API server fills its cache of the nodes after it says that it is ready.
	ours.start(b)
	ours.stop(b)
	ours.starts, ours.peaks = nil, nil

	began := time.Now()
	for range 6 {
		for _, contender := range []*contender{ours, peer} {
			contender.start(b)
			contender.stop(b)
		}
	}
	// The last run of each goes on, so that its peak includes serving and idling.
	ours.start(b)
	peer.start(b)
	ourGzipped, _ := medianScrapes(b, ours.endpoint, peer.endpoint)
	ourScrape, peerScrape := medianScrapes(b, ours.uncompressed(), peer.uncompressed())
	idleFrom, ourCPU, peerCPU := time.Now(), cpuTime(b, ours.process.PID()), cpuTime(b, peer.process.PID())
	time.Sleep(idleTime)
	ourCPU, peerCPU = cpuTime(b, ours.process.PID())-ourCPU, cpuTime(b, peer.process.PID())-peerCPU
	ourPage, peerPage := ours.mustScrape(b), peer.mustScrape(b)
	if !ours.complete(ourPage) || !peer.complete(peerPage) {
		b.Fatal("a page is no longer complete after idling")
	}
	ourMemory, peerMemory := ours.stop(b), peer.stop(b)

	audit := c.Audit()
	for _, user := range []string{ours.user, peer.user} {
		listed := slices.ContainsFunc(requests(audit, user, began), func(e stack.AuditEvent) bool { return e.Verb == "list" && e.ObjectRef.Resource == "nodes" })
		if listed == streaming {
			b.Fatalf("streaming is %t, but whether %s listed the nodes is %t", streaming, user, listed)
		}
	}
	idle := requests(audit, ours.user, idleFrom)
	others := slices.DeleteFunc(slices.Clone(idle), func(e stack.AuditEvent) bool { return e.Verb == "watch" })

	heading(fmt.Sprintf("5,000 nodes and 200 routers, against kube-state-metrics; streaming lists: %t", streaming))
	ratio("peak RSS", slices.Max(ours.peaks), slices.Max(peer.peaks), 0.25)
	detail("pages of the executable in that", ourMemory.program, peerMemory.program)
	ratio("median scrape, both uncompressed", ourScrape, peerScrape, 0.1)
	detail("ours with gzip", ourGzipped, peerScrape)
	ratio("series", ourPage.series(), peerPage.series(), 0.01)
	ratio("first complete scrape", median(ours.starts), median(peer.starts), 1)
	limit("requests in an idle minute, other than watches", len(others), 0)
	detail("watches opened", len(idle)-len(others))
	ratio("CPU in an idle minute", ourCPU, peerCPU, 1)
}

func requests(audit []stack.AuditEvent, user string, since time.Time) []stack.AuditEvent {
	return slices.DeleteFunc(slices.Clone(audit), func(e stack.AuditEvent) bool {
		return e.User.Username != user || e.Stage != "RequestReceived" || e.RequestReceivedTimestamp.Before(since)
	})
}
