package collectors

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/samples"
)

// timesAfter gives a family's samples with their values as seconds after a time.
func timesAfter(t *testing.T, all samples.Lines, family string, base time.Time) (facts []string) {
	t.Helper()
	for _, line := range all.Starting(family + "_timestamp_seconds{") {
		series, text, _ := strings.Cut(line[strings.Index(line, "{"):], " ")
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		facts = append(facts, fmt.Sprintf("%s %.1f", strings.NewReplacer(`"`, "", `resource="db",`, "").Replace(series), value-float64(base.Unix())))
	}
	return facts
}

func TestServiceTimes(t *testing.T) {
	base := time.Date(2026, 1, 31, 9, 0, 0, 0, time.UTC)
	// An operation is TASK@SECOND, and takes 1.5 s. Their calls are in the order of their times.
	history := func(node, operations string) string {
		text := fmt.Sprintf(`<node name=%q><resource_history id="db">`, node)
		for operation := range strings.FieldsSeq(operations) {
			task, second, _ := strings.Cut(operation, "@")
			text += fmt.Sprintf(`<operation_history call="1%[2]s" task=%[1]q rc="0" last-rc-change="Sat Jan 31 09:00:%[2]s 2026" exec-time="1500ms"/>`, task, second)
		}
		return text + `</resource_history></node>`
	}
	db := func(role, node string) string {
		return fmt.Sprintf(`<resource id="db" resource_agent="ocf:x:y" role=%q active="true"><node name=%q/></resource>`, role, node)
	}
	promotable := `<clone id="c" multi_state="true">` + db("Unpromoted", "a") + db("Promoted", "b") + `</clone>`
	for name, tc := range map[string]struct {
		resources, a, b string
		want            []string
	}{
		"a move":                  {db("Started", "b"), "monitor@01 stop@10", "start@12 monitor@14", []string{"{node=b,task=start} 13.5", "{node=a,task=stop} 10.0"}},
		"a live migration":        {db("Started", "b"), "", "migrate_from@12", []string{"{node=b,task=migrate_from} 13.5"}},
		"after a clean-up":        {db("Started", "b"), "", "probe@20 monitor@21", []string{"{node=b,task=probe} 20.0"}},
		"a promotion":             {promotable, "demote@10 monitor@12", "promote@12 monitor@14", []string{"{node=b,task=promote} 13.5", "{node=a,task=demote} 10.0"}},
		"a start is no promotion": {promotable, "start@01", "start@12", []string{"{node=b,task=probe} 12.0"}},
		"a clone":                 {`<clone id="c">` + db("Started", "a") + db("Started", "b") + `</clone>`, "start@30", "start@12", []string{"{node=,task=start} 13.5"}},
		"one that is stopping":    {db("Stopping", "b"), "", "start@12", nil},
	} {
		all := scrape(t, `<pacemaker-result><summary/><nodes><node name="a" online="true" type="member"/><node name="b" online="true" type="member"/></nodes>
			<resources>`+tc.resources+`</resources><node_history>`+history("a", tc.a)+history("b", tc.b)+`</node_history></pacemaker-result>`, "", PacemakerOptions{})
		if got := append(timesAfter(t, all, "service_since", base), timesAfter(t, all, "service_halt", base)...); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}

	recovered := scrape(t, capture(t, "etcd-monitor-failed-recovered.xml"), "", PacemakerOptions{})
	if got := timesAfter(t, recovered, "service_halt", time.Date(2026, 12, 25, 16, 36, 0, 0, time.UTC)); !slices.Equal(got, []string{"{node=master-1,resource=etcd,task=failure} 37.0"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFencingWasOrderedBeforeItsDelay(t *testing.T) {
	status, ended := capture(t, "fenced-offline.xml"), time.Date(2026, 12, 25, 16, 39, 57, 0, time.UTC)
	const hosts = `name="pcmk_host_list" value="master-1"/>`
	delayed := strings.Replace(strings.ReplaceAll(capture(t, "healthy.cib"), "pcmk_delay_base", "unused"), hosts, hosts+`<nvpair id="d" name="pcmk_delay_base" value="10s"/>`, 1)
	for _, tc := range []struct{ status, cib, want string }{
		{status, "", "{target=master-1} 0.0"},
		{status, delayed, "{target=master-1} -10.0"},
		{strings.ReplaceAll(status, "pacemaker-controld", "stonith_admin"), delayed, ""},
		{capture(t, "fencing-failed.xml"), delayed, ""},
	} {
		if got := strings.Join(timesAfter(t, scrape(t, tc.status, tc.cib, PacemakerOptions{}), "fence_ordered", ended), " "); got != tc.want {
			t.Errorf("got %q, want %q", got, tc.want)
		}
	}
}
