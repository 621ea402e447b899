package remediator

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/flags"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/fakeapi"
)

const testToken = "sesame"

// site is a remediator on a fake cluster and a fake clock, for what takes hours or a crash at one exact point.
type site struct {
	t          *testing.T
	opts       Options
	nodes      fakeapi.Resource[*corev1.Node]
	pods       fakeapi.Resource[*corev1.Pod]
	configMaps fakeapi.Resource[*corev1.ConfigMap]
	events     fakeapi.Resource[*corev1.Event]
	jobs       fakeJobs
	evict      func(*corev1.Pod) error

	registry *prometheus.Registry
	mux      *http.ServeMux
	stop     func()
}

// fakeJobs remembers every Job that was created, and can refuse to create any.
type fakeJobs struct {
	fakeapi.Resource[*batchv1.Job]
	latency time.Duration
	mu      sync.Mutex
	refusal error
	created []string
}

func (f *fakeJobs) refuse(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refusal = err
}

func (f *fakeJobs) Create(ctx context.Context, job *batchv1.Job, opts metav1.CreateOptions) (*batchv1.Job, error) {
	time.Sleep(f.latency)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.refusal != nil {
		return nil, f.refusal
	}
	job, err := f.Resource.Create(ctx, job, opts)
	if err == nil {
		f.created = append(f.created, job.Name)
	}
	return job, err
}

// Patch is only ever asked to remove the finalizer.
func (f *fakeJobs) Patch(ctx context.Context, name string, _ types.PatchType, _ []byte, _ metav1.PatchOptions, _ ...string) (*batchv1.Job, error) {
	job, err := f.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	job.Finalizers = nil
	return f.Update(ctx, job, metav1.UpdateOptions{})
}

// onSite runs a test on a cluster with the Ready nodes a and b.
func onSite(t *testing.T, config string, act []string, test func(*site)) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{t: t, opts: Options{
			Cluster: flags.Cluster{Namespace: "outrigger", Routers: cluster.OpenShiftRouters()}, TokenFile: filepath.Join(t.TempDir(), "token"), Act: act,
		}}
		s.must(os.WriteFile(s.opts.TokenFile, []byte(testToken+"\n"), 0o600))
		var err error
		s.opts.Config, err = parseConfig([]byte(config))
		s.must(err)
		s.setNode("a", true)
		s.setNode("b", true)
		s.start()
		defer func() { s.stop() }()
		test(s)
	})
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) start() {
	ctx, cancel := context.WithCancel(s.t.Context())
	s.registry, s.mux = prometheus.NewRegistry(), http.NewServeMux()
	r := New(ctx, &kube.Client{
		Nodes:      &s.nodes,
		Pods:       func(string) kube.Resource[*corev1.Pod] { return &s.pods },
		ConfigMaps: func(string) kube.Resource[*corev1.ConfigMap] { return &s.configMaps },
		Events:     func(string) kube.Resource[*corev1.Event] { return &s.events },
		Jobs:       func(string) kube.Resource[*batchv1.Job] { return &s.jobs },
		Evict:      func(_ context.Context, pod *corev1.Pod) error { return s.evict(pod) },
	}, s.opts, s.registry, slog.New(slog.DiscardHandler))
	r.Routes(s.mux)
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx) })
	s.stop = func() {
		cancel()
		running.Wait()
	}
	s.pass(2 * tick)
}

// restart leaves the remediator down for a while.
func (s *site) restart(down time.Duration) {
	s.stop()
	s.pass(down)
	s.start()
}

func (*site) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *site) setNode(name string, ready bool) {
	status := map[bool]corev1.ConditionStatus{true: corev1.ConditionTrue, false: corev1.ConditionFalse}[ready]
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: status}}
	node.Status.Allocatable = corev1.ResourceList{}
	pods := node.Status.Allocatable[corev1.ResourcePods]
	pods.Set(100)
	node.Status.Allocatable[corev1.ResourcePods] = pods
	s.nodes.Put(node)
}

func (s *site) setPaused(value string) {
	stored := s.configMaps.All()[0]
	stored.Annotations = map[string]string{ledger.PausedAnnotation: value}
	s.configMaps.Put(stored)
}

// firingNow makes an alert from its name and pairs of label and value.
func firingNow(name string, pairs ...string) alert {
	a := alert{Status: firing, StartsAt: time.Now(), Labels: map[string]string{"alertname": name}}
	for pair := range slices.Chunk(pairs, 2) {
		a.Labels[pair[0]] = pair[1]
	}
	return a
}

func (s *site) post(authorization, body string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodPost, "/alerts", strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Authorization", authorization)
	s.mux.ServeHTTP(response, request)
	return response
}

func (s *site) notify(alerts ...alert) (status int) {
	body, err := json.Marshal(notification{Version: "4", Alerts: alerts})
	s.must(err)
	return s.post("Bearer "+testToken, string(body)).Code
}

// count adds up the decisions with this "RESULT/REASON" since the last start.
func (s *site) count(decision string) (sum int) {
	families, err := s.registry.Gather()
	s.must(err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if l := m.GetLabel(); len(l) == 3 && l[2].GetValue()+"/"+l[1].GetValue() == decision {
				sum += int(m.GetCounter().GetValue())
			}
		}
	}
	return sum
}

// expect sends an alert, and requires 200 and that decision.
func (s *site) expect(a alert, decision string) {
	s.t.Helper()
	s.expectStatus(a, decision, http.StatusOK)
}

func (s *site) expectStatus(a alert, decision string, want int) {
	s.t.Helper()
	before := s.count(decision)
	if status := s.notify(a); status != want || s.count(decision) != before+1 {
		s.t.Fatalf("got status %d and %d new %s, want %d and 1", status, s.count(decision)-before, decision, want)
	}
	s.pass(2 * tick)
}
