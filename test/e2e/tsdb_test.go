package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/test/stack"
)

// ciArtifact packs a data folder as OpenShift CI does: gzipped, under a name that does not say so.
func ciArtifact(t *testing.T, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prometheus.tar")
	if output, err := exec.Command("tar", "czf", path, "-C", data, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

// requireSameAnswers runs a command on the server and on each path.
func requireSameAnswers(t *testing.T, server string, paths []string, code int, args ...string) string {
	t.Helper()
	want, _ := runOutrigger(t, code, slices.Concat(args, []string{"--prometheus", server})...)
	for _, path := range paths {
		if got, _ := runOutrigger(t, code, slices.Concat(args, []string{"--tsdb", path})...); strings.Replace(got, path, server, 1) != want {
			t.Errorf("%q: %s gives\n%.3000s\nand the server\n%.3000s", args, path, got, want)
		}
	}
	return want
}

func TestBlocksAnswerAsTheirServerDoes(t *testing.T) {
	t.Parallel()
	server, data := startHistory(t), writeHistory(t)
	start, end := "--start="+historyAt(0).Format(time.RFC3339), historyAt(historyMinutes).Format(time.RFC3339)
	report := requireSameAnswers(t, server, []string{data, ciArtifact(t, data)}, 1, "analyze", "-o", "json", "--never=Degraded:5m", start, "--end", end)
	requireText(t, report, `"secondsToFence": 165`, `"secondsToRecover": 360`)
	ranged := requireSameAnswers(t, server, []string{data}, 0, "query", "max by (role) (outrigger_nodes)", start, "--end", end, "--step=1h")
	requireText(t, ranged, "{role=\"worker\"}\n  2026-01-10T08:00:07Z 1\n", "2026-01-10T12:00:07Z 3\n")

	// With no times at all, the files are read up to their newest sample.
	table, _ := runOutrigger(t, 0, "analyze", "--tsdb", data, "--cluster=openshift")
	requireText(t, table, "1 incident in 4h", "with co/etcd Degraded. The incident lasted 2m", "oc describe clusteroperator etcd")

	for want, args := range map[string][]string{
		"parse error": {"up{", "--tsdb", data}, "either --prometheus or --tsdb": {"up"}, "wider --step": {"up", "--tsdb", data, "--start=4h", "--step=1s"},
		"give --time for an instant query": {"up", "--tsdb", data, "--step=1m"},
	} {
		_, stderr := runOutrigger(t, 2, append([]string{"query"}, args...)...)
		requireText(t, stderr, want)
	}

	api, err := client.New(client.Options{URL: server, Timeout: time.Minute})
	stack.Must(t, err)
	for title, expr := range recipes(t) {
		want, err := api.Instant(t.Context(), expr, historyAt(historyMinutes))
		stack.Must(t, err)
		query := stack.Exec(t, stack.Binary(t, "outrigger"), "query", "-o", "json", "--tsdb", data, "--time", end, "-")
		query.Stdin = strings.NewReader(expr)
		text, err := query.Output()
		stack.Must(t, err)
		var got struct{ Result model.Vector }
		stack.Must(t, json.Unmarshal(text, &got))
		for _, vector := range []model.Vector{got.Result, want} {
			slices.SortFunc(vector, func(a, b *model.Sample) int { return strings.Compare(a.String(), b.String()) })
		}
		if !reflect.DeepEqual(got.Result, want) {
			t.Errorf("%s: the files give %v, and the server %v", title, got.Result, want)
		}
	}
}

func TestAWriteAheadLogAnswersAsItsServerDoes(t *testing.T) {
	t.Parallel()
	p, pacemaker := stack.StartPrometheus(t, stack.PrometheusOptions{}), startCapturePlayer(t, "node-standby")
	p.Scrape(pacemaker.Target(nil))
	stack.Eventually(t, "the fault is recorded", p.Has(`outrigger:condition{reason="NodeOutOfService"}`))
	pacemaker.show("healthy")
	stack.Eventually(t, "the recovery is recorded", p.Has(`outrigger:condition{condition="Degraded",reason="AsExpected"}`))
	end := time.Now()
	stack.Eventually(t, "later samples are recorded", p.Has(fmt.Sprintf(`timestamp(outrigger:condition) > %d`, end.Unix()+2)))

	args := []string{"analyze", "--never=Degraded", "--max-gap=1m", "--end", end.Format(time.RFC3339Nano)}
	requireText(t, requireSameAnswers(t, p.URL, []string{p.Storage()}, 1, args...), "1 incident", "FAILED: something was Degraded")
	requireText(t, requireSameAnswers(t, p.URL, []string{p.Storage()}, 0, "query", "outrigger_pacemaker_node_status[1h]", "--time", end.Format(time.RFC3339Nano)), "standby")
}
