package doctor

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/prom/client"
)

// The end-to-end tests break each link on the real programs. These are the states that those cannot make.

func requireFinding(t *testing.T, got Finding, status Status, words string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Detail+" "+got.Fix, words) {
		t.Errorf("got %+v, want %s with %q", got, status, words)
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func connected(t *testing.T, opts Options) *exam {
	t.Helper()
	opts.Prometheus.Timeout = time.Minute
	e, err := connect(opts)
	if err != nil {
		t.Fatal(err)
	}
	e.targets = func() ([]target, error) { return nil, nil }
	return e
}

// pageOf serves a /metrics page, and returns its URL.
func pageOf(t *testing.T, lines string) string {
	return serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, strings.ReplaceAll(lines, "; ", "\n")) })
}

func TestCollectorsThatLackRightsAreNamed(t *testing.T) {
	const works = `outrigger_collector_success{collector="pacemaker",instance="a"} 1; `
	fails := func(collector, reason string) string {
		return fmt.Sprintf(`outrigger_collector_success{collector=%q,instance="b"} 0; outrigger_collector_failure{collector=%[1]q,instance="b",reason=%q} 1`, collector, reason)
	}
	for _, c := range []struct {
		page   string
		status Status
		words  string
	}{
		{works + fails("corosync", "no_permission"), Broken, "the corosync collector on b fails: no_permission Run the exporter in group haclient"},
		{works + fails("sbd", "no_permission"), Broken, "read SBD's disks"},
		{works + fails("sbd", "not_installed"), Broken, "Install what it reads"},
		{works + fails("sbd", "no_permission"), Broken, "Let the exporter read SBD's disks"},
		{works + `outrigger_pacemaker_forecast_failure{instance="a",reason="not_installed"} 1`, OK, "FailoverReady cannot be True"},
		{works + `outrigger_pacemaker_forecast_failure{instance="a",reason="no_permission"} 1`, OK, "the failover forecast on a fails: no_permission, so"},
		{works + `outrigger_pacemaker_forecast_failure{instance="a",reason="not_installed"} 1`, OK, "Install what it reads"},
		{works + `outrigger_pacemaker_config_success{instance="a"} 0`, Broken, "not its configuration"},
		{works + `outrigger_collector_permission_missing{collector="pools",resource="pods"} 1`, Broken, "may not list and watch pods"},
		{works + fails("pacemaker", "not_running"), OK, "pacemaker"},
		{fails("pacemaker", "not_running"), Unknown, "work on no exporter"},
	} {
		e := connected(t, Options{Prometheus: client.Options{URL: pageOf(t, c.page)}})
		health, err := e.prometheus.metrics(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		got := e.judgeCollectors(health)
		got.Fix += strings.Join(e.notes, " ")
		requireFinding(t, got, c.status, c.words)
	}
}

func TestWhatOnlyAKubeletSaysOfAPod(t *testing.T) {
	waiting := func(reason string) corev1.ContainerState {
		return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: "not found"}}
	}
	exited := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Error", Message: "jobs[0].name: is required"}}
	for words, container := range map[string]corev1.ContainerStatus{
		"image.pullSecrets":         {State: waiting("ImagePullBackOff")},
		"jobs[0].name: is required": {State: waiting("CrashLoopBackOff"), LastTerminationState: exited},
		"A Secret that it mounts":   {State: waiting("ContainerCreating")},
		"not ready":                 {State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}, LastTerminationState: exited},
	} {
		pod := &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{container}}}
		requireFinding(t, (&chart{}).podFault(pod), Broken, words)
	}
}

func TestOnlyANamedAlertmanagerGetsPrometheussToken(t *testing.T) {
	var authorization atomic.Value
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) { authorization.Store(r.Header.Get("Authorization")) })
	prometheus := client.Options{Token: "secret", URL: serve(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"data": {"activeAlertmanagers": [{"url": "%s/api/v2/alerts"}]}}`, other)
	})}
	for named, want := range map[string]string{"": "", other: "Bearer secret"} {
		e := connected(t, Options{Prometheus: prometheus, Alertmanager: named, Exporters: []string{other}})
		if e.routed(t.Context()); authorization.Swap("unasked") != want {
			t.Errorf("with --alertmanager=%s, it was not sent %q", named, want)
		}
		if e.running(t.Context()); authorization.Swap("unasked") != "" {
			t.Error("an exporter was sent the token, or not asked")
		}
	}
}

func TestAPagerThatNeverAnswersIsBroken(t *testing.T) {
	const counters = `alertmanager_notification_requests_total{integration="email"} 4; alertmanager_notification_requests_failed_total{integration="email"} `
	examine := func(failed string) (Finding, []string) {
		url := pageOf(t, counters+failed)
		e := connected(t, Options{Prometheus: client.Options{URL: url}, Alertmanager: url})
		return e.failedDeliveries(t.Context()), e.notes
	}
	always, _ := examine("4")
	requireFinding(t, always, Broken, "all 4 of Alertmanager's email notifications")
	if once, notes := examine("1"); once.found() || len(notes) != 1 {
		t.Errorf("one failure gives %+v and %q", once, notes)
	}
}

func TestLastRise(t *testing.T) {
	for _, c := range []struct {
		what        string
		first, want int64
		values      []model.SampleValue
	}{
		{"an old count", 10, 0, []model.SampleValue{5, 5, 5}},
		{"a rise", 10, 11, []model.SampleValue{5, 6, 6}},
		{"a restart", 10, 0, []model.SampleValue{5, 0, 0}},
		{"a count after a restart", 10, 11, []model.SampleValue{5, 1, 1}},
		{"a series that is born with its count", 200, 200, []model.SampleValue{1, 1}},
	} {
		var samples []model.SamplePair
		for i, value := range c.values {
			samples = append(samples, model.SamplePair{Timestamp: model.TimeFromUnix(c.first + int64(i)), Value: value})
		}
		if got := lastRise(samples, time.Unix(0, 0)).Unix(); got != c.want {
			t.Errorf("%s: the last rise is at %d, want %d", c.what, got, c.want)
		}
	}
}

func TestAServersWordsStayText(t *testing.T) {
	report := Report{Links: []Link{{"scraped", broken("a\x1b[2Jb\nrouted ok").fix("c\rd"), []string{"e\af"}}}}
	if text := report.Text(); strings.ContainsAny(text, "\x1b\r\a") || strings.Contains(text, "\nrouted") {
		t.Errorf("the report is %q", text)
	}
}

func TestACollectorThatIsOffNeedsNoRights(t *testing.T) {
	for arg, want := range map[string]bool{"--collector.workloads": true, "--no-collector.workloads": false} {
		rights := workload{spec: corev1.PodSpec{Containers: []corev1.Container{{Args: []string{arg}}}}}.collectorRights()
		if slices.Contains(rights, right{Verb: "list", Resource: "pods"}) != want || !slices.Contains(rights, right{Verb: "list", Resource: "nodes"}) {
			t.Errorf("with %s, the exporter needs %+v", arg, rights)
		}
	}
}
