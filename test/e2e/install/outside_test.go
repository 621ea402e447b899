package install

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// behindAPIServer stands in for OpenShift's kube-rbac-proxy, which passes a request on only once the API server has vouched for it.
func behindAPIServer(t *testing.T, c *stack.Cluster, am *stack.Alertmanager) *stack.Alertmanager {
	target, err := url.Parse(am.URL)
	stack.Must(t, err)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := c.REST.Get().AbsPath("/version").MaxRetries(0).Do(r.Context()).Error(); err != nil {
			http.Error(w, err.Error(), http.StatusUnauthorized)
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return &stack.Alertmanager{Address: proxy.Listener.Addr().String()}
}

func TestLostQuorumPagesWithoutTheAPIServer(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	chart.InstallCRDs(t, c)
	dir := stack.Dir(t, "status")
	show := func(capture string) {
		stack.WriteFile(t, dir, "status.xml", stack.ReadFile(t, "test/captures/"+capture))
	}
	show("healthy.xml")
	exporters := []*stack.Server{stack.StartExporter(t, "--pacemaker.file="+filepath.Join(dir, "status.xml"), "--pacemaker.interval=1s")}

	inside := chart.StartInbox(t)
	c.Kubectl("create", "secret", "generic", "ping", "--namespace="+stack.Namespace, "--from-literal=url="+inside.URL)
	release := chart.Install(t, c, "--set=monitoring.heartbeatSecret=ping,remediator.enabled=false")
	ownAlertmanager := release.Merge(inside.Behind(chart.OpenShiftBase(t), chart.People), nil).Faster(t, stack.DefaultSpeedup).Start(t)
	own := chart.StartPlainPrometheus(t, strings.Replace(chart.HostConfig(t, "deploy/host/prometheus.yml", exporters, behindAPIServer(t, c, ownAlertmanager)),
		"global:\n", "global:\n  external_labels: {namespace: outrigger}\n", 1), stack.DefaultSpeedup)

	outside := chart.StartInbox(t)
	outer := chart.StartPlainPrometheus(t, chart.HostConfig(t, "deploy/outside/prometheus.yml", exporters,
		outside.Behind(chart.HostBase(t), chart.People, "tickets").Faster(t, stack.DefaultSpeedup).Start(t)), stack.DefaultSpeedup)

	// This is the service's rule: page after 5 minutes without a message.
	stopped := func() error {
		beats := inside.Messages("heartbeat")
		if quiet := time.Since(beats[len(beats)-1].At); quiet < stack.DefaultSpeedup.Of(5*time.Minute) {
			return fmt.Errorf("the last beat came %v ago", quiet)
		}
		return nil
	}
	stack.Eventually(t, "the heartbeat beats", inside.Got("heartbeat", "OutriggerHeartbeat"))

	// What the cluster can send by itself is not sent twice.
	show("cluster-maintenance.xml")
	stack.Eventually(t, "only the cluster tells of maintenance", stack.All(inside.Got(chart.People, "OutriggerPacemakerInMaintenance"),
		outer.Has(`ALERTS{alertname="OutriggerPacemakerInMaintenance", alertstate="firing"}`)))
	if beats := len(inside.Messages("heartbeat")); beats < 2 {
		t.Fatalf("the heartbeat has come %d times in 5 minutes", beats)
	}

	c.APIServer.Kill()
	show("alone-no-quorum.xml")
	stack.Eventually(t, "the outside Prometheus pages with the cause", outside.Got(chart.People, "OutriggerPacemakerNoQuorum"))
	stack.Eventually(t, "the heartbeat has stopped", stopped)
	stack.Must(t, own.Has(`ALERTS{alertname="OutriggerPacemakerNoQuorum", alertstate="firing"}`)())
	if inside.Got(chart.People, "OutriggerPacemakerNoQuorum")() == nil {
		t.Error("the cluster paged by itself, so this has tested nothing")
	}
	if slices.ContainsFunc(inside.Messages("heartbeat"), func(m chart.Message) bool { return m.Status != "firing" }) {
		t.Error("the heartbeat's end was sent, and would count as a beat")
	}
	if warnings := outside.Messages("tickets"); len(warnings) > 0 {
		t.Errorf("the outside Prometheus sent %+v", warnings)
	}
}

func TestAnOutsideAlertmanagerReachesTheRemediator(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	c.AddNode(node, stack.ControlPlane)
	remediator := stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig, Args: []string{"--cluster-name=example"}})
	piece := chart.ReadBase(t, strings.NewReplacer(
		"https://outrigger-remediator-outrigger.apps.example.com", remediator.URL,
		"/etc/alertmanager/example-token", stack.WriteFile(t, t.TempDir(), "token", stack.Token),
	).Replace(stack.ReadFile(t, "deploy/outside/alertmanager.yml")))
	base := chart.HostBase(t)
	base.Route.Routes = slices.Concat(piece.Route.Routes[:1], base.Route.Routes, piece.Route.Routes[1:])
	base.Receivers = append(base.Receivers, piece.Receivers...)
	am := base.Start(t)

	const colocated = "OutriggerRouterPodsColocated"
	for _, cluster := range []string{"example", "other"} {
		chart.Fire(t, am, stack.Labels{"alertname": colocated, "severity": "warning", "cluster": cluster, "node": node, "ingresscontroller": "default"})
	}
	stack.Eventually(t, "each cluster's alert has its receivers, and the remediator has taken its own", stack.All(
		chart.Delivers(am, "cluster=example", "example-remediator "+colocated, "tickets "+colocated), chart.Delivers(am, "cluster=other", "tickets "+colocated),
		remediator.Shows("outrigger_remediator_webhook_requests_total", stack.Labels{"code": "200"}, 1)))
}
