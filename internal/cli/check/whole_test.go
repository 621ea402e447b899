package check

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/test/samples"
)

func TestAFaultShowsWhereverItLies(t *testing.T) {
	healthy, offline := contents(t, captures+"healthy.xml"), contents(t, captures+"fenced-offline.xml")
	unready := listOf(master0, node("m1", "master", "False", 5))
	prefixed := func(host, text string) string {
		return host + ": " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+host+": ") + "\n"
	}
	banner := strings.Repeat("#####\nAuthorized use only.\n", 20) + "Last login: Fri Dec 25 16:00:00 2026\n[core@m0 ~]$ a command\n"
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"after a byte-order mark": {files{"a": "\uFEFF" + healthy + "\uFEFF" + offline}, "NodeOffline"},
		"after a host's prefix":   {files{"a": prefixed("m0", healthy) + prefixed("m1", offline)}, "NodeOffline"},
		"JSON after a status":     {files{"a": healthy + unready}, "NodeNotReady"},
		"YAML after a status":     {files{"a": healthy + toYAML(t, unready)}, "NodeNotReady"},
		"a status after YAML":     {files{"a": toYAML(t, twoNodes) + offline}, "NodeOffline"},
		"a status after a page":   {files{"a": nodesPage(1798216802, 1) + offline}, "NodeOffline"},
		"JSON under a banner":     {files{"a": healthy, "b": banner + unready}, "NodeNotReady"},
		"YAML under a banner":     {files{"a": healthy, "b": banner + toYAML(t, unready)}, "NodeNotReady"},
		"a page under a banner":   {files{"a": healthy, "b": banner + nodesPage(1798216600, 0)}, "NodeNotReady"},
		"a status under a banner": {files{"a": twoNodes, "b": banner + offline}, "NodeOffline"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := judge(t, defaults(), c.files.write(t)); !strings.Contains(verdicts(r), c.want) || len(r.Skipped) > 0 {
				t.Errorf("want %s, got\n%s", c.want, r.Text())
			}
		})
	}
}

func pacemakerPage(t *testing.T, capture string) string {
	registry := prometheus.NewRegistry()
	facts := collectors.Pacemaker(samples.Capture(t, capture), collectors.PacemakerOptions{Profile: defaults().Profile})
	registry.MustRegister(collectors.Counted(collectors.PacemakerName, append(facts, collectors.Health(collectors.PacemakerName, nil, time.Unix(1798216802, 0))...)))
	families, err := registry.Gather()
	must(t, err)
	var page bytes.Buffer
	for _, family := range families {
		_, err := expfmt.MetricFamilyToText(&page, family)
		must(t, err)
	}
	return page.String()
}

func TestAFileThatIsCutAnywhereIsRefused(t *testing.T) {
	objects := listOf(master0, master1, dualReplica)
	for form, whole := range map[string]string{
		"metrics": pacemakerPage(t, "fenced-offline.xml"), "XML": contents(t, captures+"fenced-offline.xml"), "JSON": objects, "YAML": toYAML(t, objects),
	} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			factsOf(t, archive.Stdin, whole)
			if whole = strings.TrimSpace(whole); form == "metrics" {
				// Nothing shows that the very last number has lost digits.
				whole = whole[:strings.LastIndex(whole, " ")+2]
			}
			for end := 1; end < len(whole); end++ {
				// Every end of a line, and places in between.
				if whole[end] != '\n' && whole[end-1] != '\n' && end%97 != 0 && end < len(whole)-20 {
					continue
				}
				in := newInput(defaults())
				if must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{archive.Stdin}, strings.NewReader(whole[:end])))); len(in.report.Errors) == 0 {
					t.Errorf("no error for a file that ends in %q", whole[max(0, end-60):end])
				}
			}
		})
	}
}

func TestAPageWithoutItsFactsIsUnknown(t *testing.T) {
	t.Parallel()
	var page string
	for _, collector := range []string{"nodes", "operators", "pacemaker", "pools", "routers"} {
		page += `outrigger_collector_success{collector="` + collector + `"} 1` + "\n"
	}
	r := judge(t, defaults(), files{"a": page}.write(t))
	if good := r.goodNames(); len(good) > 0 || !r.Incomplete() {
		t.Errorf("got\n%s", r.Text())
	}
	wantLine(t, r.Notes, "cannot show that it is whole")
}
