package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/test/stack"
)

const hubMinutes = 6 * 60

// hubSpell is some minutes of a site. With no reason, nothing arrives.
type hubSpell struct {
	reason   string
	from, to float64
}

// hubSite writes what one replica of a Pacemaker site sends to a hub, from a time of its own.
func (w historyWriter) hubSite(from float64, spells ...hubSpell) {
	for at := from; at < hubMinutes+1; at += w.every.Minutes() {
		once := func(metric, labels string, value float64) { w.hold(metric, labels, value, at, at+w.every.Minutes()/2) }
		reason := "AsExpected"
		for _, s := range spells {
			if at >= s.from && at < s.to {
				reason = s.reason
			}
		}
		if reason == "" {
			continue
		}
		one := map[bool]float64{true: 1}
		for condition, bad := range map[string]bool{"Degraded": true, "FailoverReady": false, "Upgradeable": false} {
			subject := fmt.Sprintf(`name="pacemaker",condition=%q,reason=%q`, condition, reason)
			if once("outrigger:condition", subject, one[bad == (reason != "AsExpected")]); reason != "AsExpected" {
				once("outrigger:fault", subject+`,node="a"`, 1)
			}
		}
		if once("outrigger:service_up", `resource="db"`, one[reason != "ResourceUnhealthy"]); reason == "NodeOutOfService" {
			once("outrigger:planned_work", `node="a"`, 1)
		}
	}
}

func hubHistory() string {
	var text strings.Builder
	replica := func(site string, n int, every time.Duration) historyWriter {
		return historyWriter{&text, fmt.Sprintf(`cluster=%q,prometheus_replica="%d"`, site, n), every}
	}
	const usual = 30 * time.Second
	for site, spells := range map[string][]hubSpell{
		"a-well": nil, "b-patched": {{"NodeOutOfService", 50, 86}}, "c-fragile": {{"NodeOffline", 30, 210}},
		"d-cut-off": {{"", 100, 118}}, "007": {{"ResourceUnhealthy", 110, 200}},
	} {
		// Each replica misses a stretch that the other has.
		replica(site, 0, usual).hubSite(0, append(spells, hubSpell{"", 130, 135})...)
		replica(site, 1, usual).hubSite(0, append(spells, hubSpell{"", 250, 320})...)
	}
	// One bad sample, of one replica, in an hour that lacks nothing.
	replica("e-blip", 0, usual).hubSite(0)
	replica("e-blip", 1, usual).hubSite(0, hubSpell{"ResourceUnhealthy", 200, 200.5})
	replica("expected", 0, usual).hold("outrigger:site_expected", `source="list"`, 1, 0, hubMinutes+1)
	replica("f-no-verdict", 0, usual).hubSite(0)
	replica("f-no-verdict", 0, usual).hold("outrigger:collector_exporters", `collector="workloads"`, 1, 0, hubMinutes+1)

	random := rand.New(rand.NewPCG(1, 1))
	for n, every := range []time.Duration{15 * time.Second, usual, 35 * time.Second, time.Minute} {
		for second := range 2 {
			var spells []hubSpell
			for _, reason := range []string{"", "", "NodeOutOfService", "ResourceUnhealthy"} {
				from := random.Float64() * hubMinutes
				spells = append(spells, hubSpell{reason, from, from + random.ExpFloat64()*10})
			}
			replica(fmt.Sprint("random-", n), second, every).hubSite(float64(second)*0.2, spells...)
		}
	}
	return text.String() + "# EOF\n"
}

func TestAHubsRanking(t *testing.T) {
	t.Parallel()
	data := backfill(t, hubHistory())
	// An hour of every site fits in one query, and the whole range does not.
	server, start, end := serveHistory(t, data, "--query.max-samples=20000"), historyAt(0), historyAt(hubMinutes)
	full := runAnalyze(t, 0, server, start, end)

	var got []string
	minutes := func(s *analyze.Share) string {
		return fmt.Sprintf("%.4g%% %v/%v/%v", *s.Percent, s.Unplanned/60, s.Planned/60, s.NoData/60)
	}
	for _, site := range slices.DeleteFunc(slices.Clone(full.Ranking), func(s analyze.Site) bool { return strings.HasPrefix(s.Cluster, "random") }) {
		got = append(got, site.Cluster+" "+minutes(&site.Availability)+", "+minutes(site.FailoverReady))
	}
	want := []string{
		"expected 0% 0/0/360, 0% 0/0/360", "007 75% 90/0/0, 75% 90/0/0", "d-cut-off 95% 0/0/18, 95% 0/0/18", "e-blip 99.86% 0.5/0/0, 99.86% 0.5/0/0",
		"f-no-verdict 100% 0/0/0, 0% 0/0/360", "c-fragile 100% 0/0/0, 50% 180/0/0", "b-patched 100% 0/0/0, 90% 0/36/0", "a-well 100% 0/0/0, 100% 0/0/0",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}

	t.Run("the server's sums give what all the samples give", func(t *testing.T) {
		summed := runAnalyze(t, 0, server, start, end, "--ranking")
		if !summed.RankingOnly || len(summed.Ranking) != len(full.Ranking) {
			t.Fatalf("got %+v", summed)
		}
		for i, site := range summed.Ranking {
			if !reflect.DeepEqual(site, full.Ranking[i]) {
				t.Errorf("got %+v and %+v, want %+v and %+v", site, site.FailoverReady, full.Ranking[i], full.Ranking[i].FailoverReady)
			}
		}
	})

	span := []string{"--start", start.Format(time.RFC3339), "--end", end.Format(time.RFC3339)}
	t.Run("the files give what their server gives", func(t *testing.T) {
		sheet := requireSameAnswers(t, server, []string{data}, 0, slices.Concat([]string{"analyze", "--ranking", "-o", "csv"}, span)...)
		requireText(t, sheet, "\r\n\"'007\",\"db\",2026-01-10T08:00:07Z,2026-01-10T14:00:07Z,75.000,16200.000,5400.000,0.000,0.000,0.000,,,,,\r\n")
	})

	t.Run("the table opens with the worst", func(t *testing.T) {
		page, intervals := filepath.Join(t.ArtifactDir(), "hub.html"), filepath.Join(t.TempDir(), "intervals")
		table, _ := runOutrigger(t, 0, slices.Concat([]string{"analyze", "--prometheus", server, "--html", page, "--intervals", intervals}, span)...)
		headline, _, _ := strings.Cut(table, "\n")
		requireText(t, headline, "7 of 12 sites had unplanned trouble in 6h: 007, ", "e-blip", "c-fragile", "more: expected, d-cut-off and f-no-verdict.", "work at 1: b-patched.")
		if worse, better := strings.Index(table, "Cluster e-blip"), strings.Index(table, "Cluster b-patched"); worse < 0 || worse > better {
			t.Errorf("the sites are not the worst first:\n%s", table)
		}
		text, err := os.ReadFile(intervals)
		stack.Must(t, err)
		requireText(t, string(text), `"source": "Disruption"`, `"cluster": "007"`, `"from": "2026-01-10T09:50:07Z"`)

		_, stderr := runOutrigger(t, 2, "analyze", "--prometheus", server, "--ranking", "--never=Degraded")
		requireText(t, stderr, "--ranking goes with none of")
	})
}
