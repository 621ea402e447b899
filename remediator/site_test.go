package remediator

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/prometheus/client_golang/prometheus"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
	"github.com/outrigger/outrigger/test/fakeapi"
)

const testToken = "sesame"

func TestMain(m *testing.M) {
	// A fake watch panics when its channel is full, and a batch has a thousand Jobs.
	watch.DefaultChanSize = 2000
	m.Run()
}

// site is a remediator on a fake cluster and a fake clock, for what takes hours or a crash at one exact point.
type site struct {
	t          *testing.T
	opts       Options
	nodes      fakeNodes
	pods       fakeapi.Resource[*corev1.Pod]
	configMaps fakeLedgers
	events     fakeEvents
	jobs       fakeJobs
	evict      func(*corev1.Pod) error
	log        lockedBuffer

	remediator *Remediator
	registry   *prometheus.Registry
	mux        *http.ServeMux
	stop       func()
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *lockedBuffer) count(words string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Count(b.text.String(), words)
}

// fakeLedgers counts the requests that the watch does not make.
type fakeLedgers struct {
	fakeapi.Resource[*corev1.ConfigMap]
	reads, writes atomic.Int64
	refusal       error
}

func (f *fakeLedgers) Create(ctx context.Context, cm *corev1.ConfigMap, opts metav1.CreateOptions) (*corev1.ConfigMap, error) {
	if f.refusal != nil {
		return nil, f.refusal
	}
	return f.Resource.Create(ctx, cm, opts)
}

func (f *fakeLedgers) Get(ctx context.Context, name string, opts metav1.GetOptions) (*corev1.ConfigMap, error) {
	f.reads.Add(1)
	return f.Resource.Get(ctx, name, opts)
}

func (f *fakeLedgers) Update(ctx context.Context, cm *corev1.ConfigMap, opts metav1.UpdateOptions) (*corev1.ConfigMap, error) {
	f.writes.Add(1)
	return f.Resource.Update(ctx, cm, opts)
}

type fakeEvents struct {
	fakeapi.Resource[*corev1.Event]
	latency time.Duration
}

func (f *fakeEvents) Create(ctx context.Context, event *corev1.Event, opts metav1.CreateOptions) (*corev1.Event, error) {
	select {
	case <-time.After(f.latency):
		return f.Resource.Create(ctx, event, opts)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// fakeNodes takes merge patches, and gives spec.unschedulable to whoever sets it.
type fakeNodes struct {
	fakeapi.Resource[*corev1.Node]
	readOnly atomic.Bool
}

func (f *fakeNodes) Patch(ctx context.Context, name string, _ types.PatchType, patch []byte, opts metav1.PatchOptions, _ ...string) (*corev1.Node, error) {
	if f.readOnly.Load() {
		return nil, fakeapi.ErrForbidden
	}
	node, err := f.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	was := node.Spec.Unschedulable
	if err := json.Unmarshal(patch, node); err != nil {
		return nil, err
	}
	maps.DeleteFunc(node.Annotations, func(_, value string) bool { return value == "" })
	if node.Spec.Unschedulable != was {
		node.ManagedFields = plantest.CordonBy(opts.FieldManager)
	}
	return f.Update(ctx, node, metav1.UpdateOptions{})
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

func (f *fakeJobs) createdNames() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.created)
}

func (f *fakeJobs) Create(ctx context.Context, job *batchv1.Job, opts metav1.CreateOptions) (*batchv1.Job, error) {
	time.Sleep(f.latency)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.refusal != nil {
		return nil, f.refusal
	}
	if len(opts.DryRun) > 0 {
		return job, nil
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
			Cluster: kube.Options{Cluster: snapshot.Cluster{Namespace: "outrigger", Routers: workloads.OpenShiftRouters()}}, TokenFile: filepath.Join(t.TempDir(), "token"), Act: act,
		}}
		s.must(os.WriteFile(s.opts.TokenFile, []byte(testToken+"\n"), 0o600))
		s.opts.Config = configOf(t, config)
		s.setNode("a", true)
		s.setNode("b", true)
		s.start()
		defer func() { s.stop() }()
		test(s)
	})
}

func configOf(t testing.TB, text string) actions.Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	c, err := actions.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return c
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
		Nodes:            &s.nodes,
		Namespaces:       &fakeapi.Resource[*corev1.Namespace]{},
		Infrastructures:  &fakeapi.Resource[*configv1.Infrastructure]{},
		ClusterOperators: &fakeapi.Resource[*configv1.ClusterOperator]{},
		Pods:             func(string) kube.Resource[*corev1.Pod] { return &s.pods },
		ConfigMaps:       func(string) kube.Resource[*corev1.ConfigMap] { return &s.configMaps },
		Budgets: func(string) kube.Resource[*policyv1.PodDisruptionBudget] {
			return &fakeapi.Resource[*policyv1.PodDisruptionBudget]{}
		},
		Events: func(string) kube.Resource[*corev1.Event] { return &s.events },
		Jobs:   func(string) kube.Resource[*batchv1.Job] { return &s.jobs },
		Evict:  func(_ context.Context, pod *corev1.Pod) error { return s.evict(pod) },
	}, s.opts, s.registry, slog.New(slog.NewTextHandler(&s.log, nil)))
	r.Routes(s.mux)
	s.remediator = r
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
	metav1.SetMetaDataAnnotation(&stored.ObjectMeta, ledger.PausedAnnotation, value)
	s.configMaps.Put(stored)
}

// firingNow makes an alert from its name and pairs of label and value.
func firingNow(name string, pairs ...string) alert {
	a := alert{Status: firing, Alert: plan.Alert{StartsAt: time.Now(), Labels: map[string]string{"alertname": name}}}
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
	return s.post("Bearer "+testToken, bodyOf(s.t, alerts...)).Code
}

func bodyOf(t testing.TB, alerts ...alert) string {
	list, err := json.Marshal(alerts)
	if err != nil {
		t.Fatal(err)
	}
	return `{"version": "4", "alerts": ` + string(list) + `}`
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

// gauge adds up a gauge's series.
func (s *site) gauge(name string) (sum float64) {
	families, err := s.registry.Gather()
	s.must(err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == "outrigger_remediator_"+name {
				sum += m.GetGauge().GetValue()
			}
		}
	}
	return sum
}

// wantEvents requires this many Events with a reason, and all these words in their message.
func (s *site) wantEvents(count int, reason string, words ...string) {
	s.t.Helper()
	var others []string
	for _, e := range s.events.All() {
		if e.Reason == reason && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(e.Message, w) }) {
			count--
		} else {
			others = append(others, e.Reason+": "+e.Message)
		}
	}
	if count != 0 {
		s.t.Fatalf("%d Events %s with %q are missing; the others are %.2000s", count, reason, words, strings.Join(others, "\n"))
	}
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
