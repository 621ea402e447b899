package forecast_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	wt "github.com/outrigger/outrigger/test/workloadtest"
)

// openShift has one of each shape that the operators' manifests give their pods, with all single pods on one node.
func openShift(masters, workers []string, singleInfrastructure bool) *cluster {
	c := wt.New("openshift-monitoring")
	c.SingleInfrastructure = singleInfrastructure
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(masters, workers))))
	for _, name := range all {
		node := c.Node(name, fmt.Sprint("master=", slices.Contains(masters, name), " worker=", slices.Contains(workers, name)))
		if !slices.Contains(workers, name) {
			wt.Tainted("master")(node)
		}
	}
	if singleInfrastructure {
		c.StatefulSet("prometheus-k8s", workers[0])
		c.Deployment("metrics-server", workers[0])
	} else {
		pair := strings.Join(workers[:2], " ")
		c.StatefulSet("prometheus-k8s", pair, wt.Apart("app=prometheus-k8s", host))
		c.Budget("prometheus-k8s", "app=prometheus-k8s", "min=1")
		c.In("openshift-ingress").Deployment("router", pair, wt.Selects("worker=true"), wt.HostPort(443))
		c.Budget("router", "app=router", "max=50%").OwnerReferences = []metav1.OwnerReference{wt.Controller("apps/v1", "Deployment", "router")}
		c.In("openshift-image-registry").Deployment("registry", pair, wt.Spreads(host))
		c.Budget("registry", "app=registry", "min=1")
	}
	c.In("openshift-dns").DaemonSet("dns", strings.Join(all, " "), wt.Tolerates(""))
	if len(masters) > 0 {
		addControlPlane(c, masters)
	}
	return c
}

func addControlPlane(c *cluster, masters []string) {
	onMaster := func(changes ...wt.Change) []wt.Change {
		return append(changes, wt.Selects("master=true"), wt.Tolerates("master"))
	}
	first, pair, each := masters[0], strings.Join(masters[:2], " "), strings.Join(masters, " ")
	c.In("openshift-operators")
	c.Deployment("cluster-version-operator", first, onMaster(wt.LeavesAfter(120), wt.HostPort(9099), wt.Priority(2000000000, mayPreempt))...)
	c.Deployment("insights-operator", first, onMaster(wt.LeavesAfter(900))...)
	c.Deployment("ovnkube-control-plane", pair, onMaster(wt.Tolerates(corev1.TaintNodeUnreachable), wt.HostPort(9108))...)
	c.Deployment("apiserver", each, onMaster(wt.LeavesAfter(120), wt.Apart("app=apiserver", host))...)
	c.Budget("apiserver", "app=apiserver", "max=1")
	c.Deployment("packageserver", pair, onMaster(wt.LeavesAfter(120), wt.Apart("app=packageserver", host))...)
	c.Budget("packageserver", "app=packageserver", "max=1")
	c.Job("collect-profiles", first, wt.Finishes)
	c.Owned(metav1.OwnerReference{APIVersion: "operators.coreos.com/v1alpha1", Kind: "CatalogSource", Name: "catalog"}, "catalog", first, onMaster(wt.LeavesAfter(120))...)
	c.In("openshift-etcd").Budget("etcd-guard-pdb", "app=guard", fmt.Sprint("min=", len(masters)-1))
	for _, node := range masters {
		c.Pod("etcd-guard-"+node, node, wt.Labelled("app=guard"), wt.Pinned(node), wt.Tolerates(""))
		c.Pod("installer-"+node, node, wt.RunsOnce, wt.Finishes, wt.Tolerates(""))
		c.Owned(wt.Controller("v1", "Node", node), "etcd-"+node, node, wt.Tolerates(""))
	}
}

func TestStockOpenShiftIsGreen(t *testing.T) {
	two, three, workers := []string{"m0", "m1"}, []string{"m0", "m1", "m2"}, []string{"w0", "w1"}
	arbiter := openShift(two, two, false)
	arbiter.Node("arbiter", "", wt.Tainted("arbiter"))
	for name, c := range map[string]*cluster{
		"two nodes": openShift(two, two, false), "two nodes and an arbiter": arbiter, "compact": openShift(three, three, false), "three and two": openShift(three, workers, false),
		"hosted": openShift(nil, workers, false), "hosted, with single infrastructure": openShift(nil, workers, true),
	} {
		judged, returning := forecast.New(c.Objects), 0
		for _, findings := range allFindings(judged) {
			for _, f := range findings {
				if f.Outcome == forecast.Returns {
					returning++
				} else if f.Outcome != forecast.Accepted || !c.SingleInfrastructure {
					t.Errorf("%s: %+v", name, f)
				}
			}
		}
		if returning == 0 && name != "hosted" {
			t.Errorf("%s: no workload is displaced", name)
		}
	}
}

func TestMonitoringIsNotExcusedWhereItShouldBeHighlyAvailable(t *testing.T) {
	c := openShift(nil, []string{"w0", "w1"}, true)
	c.SingleInfrastructure = false
	if got := brief(forecast.New(c.Objects).Forecast(forecast.Loss, "w0")); !strings.HasPrefix(got, "prometheus-k8s stops") {
		t.Error(got)
	}
}
