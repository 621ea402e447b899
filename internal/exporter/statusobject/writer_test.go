package statusobject

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/fakeapi"
	"github.com/outrigger/outrigger/test/samples"
)

// api stores the one object, and validates nothing: the end-to-end tests have the real CRD.
type api struct {
	cronJobs fakeapi.Resource[*batchv1.CronJob]
	nodes    fakeapi.Resource[*corev1.Node]

	mu     sync.Mutex
	object []byte
}

func (a *api) RoundTrip(r *http.Request) (*http.Response, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var err error
	if r.Method != http.MethodGet {
		a.object, err = io.ReadAll(r.Body)
	}
	answer := httptest.NewRecorder()
	if a.object == nil {
		answer.WriteHeader(http.StatusNotFound)
	}
	answer.Body.Write(a.object)
	return answer.Result(), err
}

func (a *api) status(t *testing.T) clusterStatus {
	t.Helper()
	var object etcdv1alpha1.PacemakerCluster
	if err := json.Unmarshal(a.object, &object); err != nil {
		t.Fatal(err)
	}
	return object.Status
}

// start runs a writer. Its result shows it a reading every 5 s for a while, and then checks its counts.
func (a *api) start(t *testing.T) func(pacemaker.Cluster, time.Duration, ...string) {
	negotiator := runtime.NewClientNegotiator(serializer.NewCodecFactory(kube.Scheme()).WithoutConversion(), corev1.SchemeGroupVersion)
	client, err := rest.NewRESTClient(&url.URL{}, "", rest.ClientContentConfig{Negotiator: negotiator}, nil, &http.Client{Transport: a})
	if err != nil {
		t.Fatal(err)
	}
	registry := prometheus.NewRegistry()
	w := New(&kube.Client{
		REST: client, Nodes: &a.nodes,
		CronJobs: func(string) kube.Resource[*batchv1.CronJob] { return &a.cronJobs },
		Serves:   func(context.Context, schema.GroupVersionResource) (bool, error) { return true, nil },
	}, registry, slog.New(slog.DiscardHandler))
	go w.Run(t.Context())
	return func(c pacemaker.Cluster, d time.Duration, want ...string) {
		t.Helper()
		for range d / (5 * time.Second) {
			w.Observe(c)
			time.Sleep(5 * time.Second)
		}
		synctest.Wait()
		samples.Gather(t, registry).Expect(t, want...)
	}
}

func syncs(result, count string) string {
	return `status_object_syncs_total{result="` + result + `"} ` + count
}

func TestWritesAChangeAtOnceAndOtherwiseAHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		show := a.start(t)
		show(samples.Capture(t, "healthy.xml"), 65*time.Second, syncs("written", "3"))
		show(samples.Capture(t, "stonith-disabled.xml"), 5*time.Second, syncs("written", "4"))
		time.Sleep(time.Hour)
		if age := time.Since(a.status(t).LastUpdated.Time); age != time.Hour+5*time.Second {
			t.Errorf("the object is %s old; with no readings it must go stale", age)
		}
	})
}

func TestNeverWritesBesideOpenShiftsCollector(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		show := a.start(t)
		a.cronJobs.Fail(fakeapi.ErrForbidden)
		show(samples.Capture(t, "healthy.xml"), 10*time.Second, syncs("failed", "2"))
		a.cronJobs.Fail(nil)
		a.cronJobs.Put(&batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Name: "pacemaker-status-collector"}})
		show(samples.Capture(t, "healthy.xml"), 10*time.Minute, syncs("left_to_openshift", "20"))
		if a.object != nil {
			t.Errorf("wrote %s", a.object)
		}
	})
}

func TestBootingNodeDefersToAPeerThatStillWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		a.start(t)(samples.Capture(t, "healthy.xml"), 5*time.Second, syncs("written", "1"))
		show, booting := a.start(t), samples.Capture(t, "alone-no-quorum.xml", `present="true"`, `present="false"`)
		show(booting, 55*time.Second, syncs("written", "0"))
		show(booting, 5*time.Second, syncs("written", "1"))
		expect(t, "once the peer is silent", describe(a.status(t), isFalse)[:1], "cluster ClusterUnhealthy")
	})
}

func TestAMemberIsListedAsKubernetesSpellsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := &api{}
		a.nodes.Put(&corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: "master-1.example.com"},
			Status:     corev1.NodeStatus{Addresses: []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "192.0.2.11"}}},
		})
		a.start(t)(samples.Capture(t, "fenced-offline.xml", "master-1", "MASTER-1"), 5*time.Second, syncs("written", "1"))
		var names []string
		for _, n := range *a.status(t).Nodes {
			names = append(names, n.NodeName)
		}
		expect(t, "nodes", names, "master-1.example.com", "master-0")
	})
}
