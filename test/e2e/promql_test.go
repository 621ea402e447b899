package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/test/stack"
)

// recipes returns the queries of docs/promql.md by their headings.
func recipes(t *testing.T) map[string]string {
	t.Helper()
	page := stack.ReadFile(t, "docs/promql.md")
	found := map[string]string{}
	for _, match := range regexp.MustCompile("(?s)### ([^\n]+)\n.*?```promql\n(.*?)```").FindAllStringSubmatch(page, -1) {
		found[match[1]] = match[2]
	}
	if blocks := strings.Count(page, "```")/2 - strings.Count(page, "```console"); len(found) != blocks {
		t.Fatalf("the page has %d code blocks, and %d recipes with a heading of their own", blocks, len(found))
	}
	return found
}

func TestRecipesGiveTheKnownAnswers(t *testing.T) {
	t.Parallel()
	api, err := client.New(client.Options{URL: startHistory(t), Timeout: time.Minute})
	stack.Must(t, err)
	want := map[string][]string{
		"What was degraded, and why": {
			`{cluster="edge", name="pacemaker", reason="NodeOffline"} 1`, `{cluster="edge", name="pacemaker", reason="NodeUnclean"} 1`,
			`{cluster="fast", name="ingress", reason="RoutersColocated"} 1`,
		},
		"What blocked an upgrade":       {`{cluster="edge", name="pacemaker", reason="PacemakerDegraded"} 0`},
		"Which objects were at fault":   {`{cluster="edge", name="pacemaker", node="<img src=x onerror=alert(1)>", reason="NodeOffline"} 1`},
		"Minutes degraded":              {`{cluster="edge", name="pacemaker"} 6`, `{cluster="fast", name="ingress"} 0.5`},
		"Degraded for 5 minutes on end": {`{cluster="edge", name="pacemaker"} 1`},
		"Minutes without data":          {`{cluster="gap", name="ingress"} 2`},
		"Minutes that each alert fired": {`{alertname="OutriggerPacemakerNodeOffline", cluster="edge"} 2`},
		"Nodes that were fenced":        {fmt.Sprintf(`{cluster="edge", status="success", target="master-1"} %d`, historyAt(102.75).Unix())},
		"What the remediator did":       {`{action="evict-duplicate", cluster="edge", reason="Evicted"} 1`},
		"How far the node count moved":  {`{cluster="edge", role="worker"} 2`},

		"Operators that blocked an upgrade":                                     {`{cluster="openshift", name="machine-config", reason="PoolUpdating"} 0`},
		"Minutes that operators were degraded or unavailable":                   {`{cluster="openshift", condition="Degraded", name="etcd"} 2`},
		"Whether machine-config blocked upgrades around a change in node count": {`{cluster="openshift"} 8`},
	}
	for title, expr := range recipes(t) {
		result, err := api.Instant(t.Context(), expr, historyAt(historyMinutes))
		stack.Must(t, err)
		var got []string
		for _, sample := range result {
			if sample.Metric["cluster"] == markupCluster {
				sample.Metric["cluster"] = "edge"
			}
			got = append(got, fmt.Sprint(sample.Metric, " ", sample.Value))
		}
		if slices.Sort(got); len(got) == 0 || !slices.Equal(got, want[title]) {
			t.Errorf("%s: got %q, want %q", title, got, want[title])
		}
	}
}
