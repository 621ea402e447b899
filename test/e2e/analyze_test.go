package e2e

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// runOutrigger requires an exit code, and returns standard output and error.
func runOutrigger(t *testing.T, wantCode int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), args...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != wantCode {
		t.Fatalf("outrigger %q: %v, want exit code %d\n%s%s", args, err, wantCode, &out, &errs)
	}
	return out.String(), errs.String()
}

func runAnalyze(t *testing.T, wantCode int, prometheus string, start, end time.Time, args ...string) *analyze.Report {
	t.Helper()
	stdout, _ := runOutrigger(t, wantCode, append([]string{
		"analyze", "-o", "json", "--prometheus", prometheus, "--start", start.Format(time.RFC3339Nano), "--end", end.Format(time.RFC3339Nano),
	}, args...)...)
	var report analyze.Report
	stack.Must(t, json.Unmarshal([]byte(stdout), &report))
	return &report
}

func requireText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// analyzePools studies the pools story afterwards.
func analyzePools(t *testing.T, stage *story.Stage, times story.PoolTimes) {
	// A busy machine misses scrapes and evaluations. Gaps are tested on the stored history.
	args := []string{"--cluster", times.Site, "--always", "machine-config/Upgradeable", "--max-gap=1m"}
	scaleUp := runAnalyze(t, 0, stage.Prometheus.URL, times.ScaleUp.Start, times.ScaleUp.End, append(args, "--never=Degraded", "--never=Progressing")...)
	workers := scaleUp.Clusters[0].Nodes[slices.IndexFunc(scaleUp.Clusters[0].Nodes, func(n analyze.NodeCount) bool { return n.Role == "worker" })]
	if last := workers.Levels[len(workers.Levels)-1]; last.Count != 2 {
		t.Errorf("the scale-up ended with %d workers, want 2", last.Count)
	}

	evidence := runAnalyze(t, 1, stage.Prometheus.URL, times.ScaleUp.Start, times.Seen.End, args...).Assertions[0].Evidence
	if len(evidence) != 1 || evidence[0].Why() != "DegradedPool (pool=worker)" {
		t.Fatalf("want one spell of the worker pool, got %+v", evidence)
	}
	// A sample bears the time at which its evaluation was due, so the spell is exactly that of the samples.
	bad, err := stage.Prometheus.Samples(fmt.Sprintf(`outrigger:condition{cluster=%q,condition="Upgradeable",reason="DegradedPool"}`, times.Site), times.ScaleUp.Start)
	stack.Must(t, err)
	spell, first, last := evidence[0].Span, bad[0].Values[0].Timestamp.Time(), bad[0].Values[len(bad[0].Values)-1].Timestamp.Time()
	if !spell.Start.Equal(first) || !spell.End.After(last) {
		t.Errorf("the spell is %v, and the bad samples run from %v to %v", spell, first, last)
	}
	if spell.Start.Before(times.Degraded.Start) || spell.Start.After(times.Seen.Start) || spell.End.Before(times.Degraded.End) || spell.End.After(times.Seen.End) {
		t.Errorf("the spell is %v, but the pool was degraded %v and seen so %v", spell, times.Degraded, times.Seen)
	}
	runOutrigger(t, 0, "wait", "--prometheus", stage.Prometheus.URL, "--cluster", times.Site, "--for=Settled", "--timeout=2m", "--interval=200ms")
}

func TestAnalyzeStoredHistory(t *testing.T) {
	t.Parallel()
	// Three hours of the fast cluster do not fit in one query.
	prometheus := startHistory(t, "--query.max-samples=9000")
	start, end := historyAt(0), historyAt(historyMinutes)
	minutes := func(s analyze.Span) string {
		return fmt.Sprintf("%.5g-%.5g", s.Start.Sub(start).Minutes(), s.End.Sub(start).Minutes())
	}

	for _, c := range []struct {
		name, cluster, flags string
		code                 int
		evidence             []string
	}{
		{"two reasons are one spell", markupCluster, "--never=Degraded:5m", 1, []string{"pacemaker True 100-106 NodeUnclean for 3m, then NodeOffline (node=<img src=x onerror=alert(1)>) for 3m"}},
		{"replicas fill each other's gaps", markupCluster, "--never=Degraded:6m", 0, nil},
		{"a gap inside the lookback", "gap", "--always=ingress/Upgradeable", 2, []string{"ingress Unknown 70-72 no data"}},
		{"grace does not excuse a gap", "gap", "--never=Degraded:5m", 2, []string{"ingress Unknown 70-72 no data"}},
		{"a gap that is allowed", "gap", "--never=Degraded --max-gap=150s", 0, nil},
		{"a gap just too long", "gap", "--never=Degraded --max-gap=149s", 2, []string{"ingress Unknown 70-72 no data"}},
		{"one bad sample in four hours", "fast", "--never=Degraded", 1, []string{"ingress True 200.25-200.27 RoutersColocated"}},
		{"a condition that never came", "fast", "--always=Upgradeable", 2, []string{"ingress Unknown 0-240 no data"}},
		{"a site that fell silent before", "silent", "--never=Degraded", 2, []string{"machine-config Unknown 0-240 no data"}},
		{"a cluster's name is no pattern", ".*", "--never=Degraded", 2, nil},
		{"a mistyped name", "openshift", "--always=machine-confg/Upgradeable", 2, nil},
		{"OpenShift alone", "openshift", "--always=machine-config/Upgradeable", 1, []string{"co/machine-config False 120-128 PoolUpdating"}},
		{"a short spell", "openshift", "--never=Degraded:5m --always=Available", 0, nil},
		{"the other source", "openshift", "--never=Degraded:5m --source=outrigger", 2, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := runAnalyze(t, c.code, prometheus, start, end, append(strings.Fields(c.flags), "--cluster", c.cluster)...)
			var got []string
			for _, e := range report.Assertions[0].Evidence {
				got = append(got, fmt.Sprint(e.Component(), " ", e.Status, " ", minutes(e.Span), " ", e.Why()))
			}
			if !slices.Equal(got, c.evidence) || len(report.Clusters) != 1 {
				t.Errorf("got %q in %d clusters, want %q in one", got, len(report.Clusters), c.evidence)
			}
		})
	}

	t.Run("events and node counts", func(t *testing.T) {
		var got []string
		for _, c := range runAnalyze(t, 0, prometheus, start, end, "--cluster", markupCluster, "--cluster=openshift").Clusters {
			for _, e := range c.Events {
				got = append(got, fmt.Sprint(e.Name, " ", e.Status, " ", minutes(e.Span), " x", e.Count))
			}
			for _, n := range c.Nodes {
				line := fmt.Sprint(n.Role, " ready=", n.Ready)
				for _, level := range n.Levels {
					line += fmt.Sprint(" ", minutes(level.Span), ":", level.Count)
				}
				got = append(got, line)
			}
		}
		want := []string{
			"master-1 success 102.75-102.75 x1", "OutriggerPacemakerNodeOffline critical 104-106 x1", "evict-duplicate acted 115-115 x1",
			"control-plane ready=false 0-240:2", "worker ready=false 0-150:1 150-240:3",
			"control-plane ready=true 0-101:2 101-107:1 107-240:2", "worker ready=true 0-160:1 160-240:3",
			// Counts from kube-state-metrics are taken each half minute, which here is 23 s after a sample.
			"worker ready=false 0.38333-120.38:1 120.38-240:2", "worker ready=true 0.38333-126.38:1 126.38-240:2",
		}
		if !slices.Equal(got, want) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})

	t.Run("all formats at once, from the first sample", func(t *testing.T) {
		dir := t.TempDir()
		table, _ := runOutrigger(t, 1, "analyze", "--prometheus", prometheus, "--end", fmt.Sprint(end.Unix()), "--never=Degraded:5m",
			"--html", filepath.Join(dir, "html"), "--junit", filepath.Join(dir, "junit"), "--json", filepath.Join(dir, "json"))
		requireText(t, table, "2026-01-10T08:00:07Z to 2026-01-10T12:00:07Z", "PASSED: nothing was Degraded for over 5m in cluster fast", "Cluster silent")
		for name, want := range map[string]string{"html": "&lt;b&gt;edge", "junit": `tests="6" failures="3"`, "json": `"outcome": "inconclusive"`} {
			text, err := os.ReadFile(filepath.Join(dir, name))
			stack.Must(t, err)
			requireText(t, string(text), want)
		}
	})

	t.Run("no data", func(t *testing.T) {
		_, stderr := runOutrigger(t, 2, "analyze", "--prometheus", prometheus)
		requireText(t, stderr, "no data on any condition")
	})

	t.Run("token and authority", func(t *testing.T) {
		target, err := url.Parse(prometheus)
		stack.Must(t, err)
		proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer sesame" {
				http.Error(w, "no", http.StatusUnauthorized)
				return
			}
			httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
		}))
		defer proxy.Close()
		dir := t.TempDir()
		ca := stack.WriteFile(t, dir, "ca", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: proxy.Certificate().Raw})))
		token := stack.WriteFile(t, dir, "token", "\ufeffsesame\r\n")
		config := stack.WriteFile(t, dir, "http.yaml", "{authorization: {credentials: sesame}, tls_config: {ca_file: "+ca+"}}")
		runAnalyze(t, 0, proxy.URL, start, end, "--cluster=gap", "--ca-file", ca, "--token-file", token)
		runAnalyze(t, 0, proxy.URL, start, end, "--cluster=gap", "--http.config.file", config)
		_, stderr := runOutrigger(t, 2, "analyze", "--prometheus", proxy.URL, "--token-file", token)
		requireText(t, stderr, "unknown authority")
		_, stderr = runOutrigger(t, 2, "analyze", "--prometheus", proxy.URL, "--insecure-skip-verify")
		requireText(t, stderr, "401", "token")
	})
}
