package analyze

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

// night is a cluster's samples, drawn with a letter for each step of 30 s.
type night struct {
	data  model.Matrix
	steps int
}

// where keeps the steps that have one of the letters, as a sample of a value.
func where(steps, letters string, value rune) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(letters, r) {
			return value
		}
		return '.'
	}, steps)
}

var faultLetters = map[rune][]string{
	's': {"NodeOutOfService", "node=a"}, 'o': {"NodeOffline", "node=a"}, 'u': {"NodeUnclean", "node=a"}, 'r': {"ResourceUnhealthy", "node=a", "resource=etcd"},
	'O': {"NodeOffline", "node=b"}, 'U': {"NodeUnclean", "node=b"}, 'R': {"ResourceUnhealthy", "node=b", "resource=etcd"},
	'I': {"RoutersUnavailable", "ingresscontroller=default"}, 'D': {"ServiceDown", "resource=db"}, 'W': {"ResourceWouldStop", "node=b", "resource=db"}, 'N': {"NodeNotReady", "node=A.example.com"},
}

// faults draws a condition in layers of faultLetters. A dot in the first layer is a gap, and a dash is nothing.
func (n night) faults(name string, c Condition, layers ...string) night {
	good, bad := '0', '1'
	if c.Normal() == True {
		good, bad = bad, good
	}
	calm, reasons := []rune(where(layers[0], "-", good)), map[string][]rune{}
	for _, layer := range layers {
		for i, letter := range layer {
			if fault, is := faultLetters[letter]; is {
				if calm[i] = '.'; reasons[fault[0]] == nil {
					reasons[fault[0]] = []rune(strings.Repeat(".", len(layer)))
				}
				reasons[fault[0]][i] = bad
			}
		}
		for letter, fault := range faultLetters {
			n.data = append(n.data, series(faultMetric, where(layer, string(letter), '1'), append(fault[1:], "name="+name, "condition="+string(c), "reason="+fault[0])...))
		}
	}
	for reason, samples := range reasons {
		n.data = append(n.data, condition(name, c, reason, string(samples)))
	}
	n.data, n.steps = append(n.data, condition(name, c, "AsExpected", string(calm))), len(layers[0])
	return n
}

func degradedBy(layers ...string) night { return night{}.faults("pacemaker", Degraded, layers...) }

func calmFor(steps int) night { return degradedBy(strings.Repeat("-", steps)) }

func (n night) with(metric, samples string, labels ...string) night {
	n.data = append(slices.Clone(n.data), series(metric, samples, labels...))
	return n
}

func (n night) work(steps string) night { return n.with(workMetric, where(steps, "w", '1'), "node=a") }
func (n night) db(samples string) night { return n.with(upMetric, samples, "resource=db") }

// moment adds one of Pacemaker's times, as seconds after the epoch, at the steps that have an x.
func (n night) moment(metric string, seconds float64, steps string, labels ...string) night {
	n = n.with("outrigger_pacemaker_"+metric+"_timestamp_seconds", where(steps, "x", '0'), labels...)
	for i := range n.data[len(n.data)-1].Values {
		n.data[len(n.data)-1].Values[i].Value = model.SampleValue(float64(epoch.Unix()) + seconds)
	}
	return n
}

// since is reported by the exporters of both nodes.
func (n night) since(task, node string, seconds float64, steps string) night {
	for _, exporter := range []string{"a", "b"} {
		n = n.moment("service_since", seconds, steps, "resource=db", "task="+task, "node="+node, "instance="+exporter)
	}
	return n
}

func (n night) halt(task, node string, seconds float64, steps string) night {
	return n.moment("service_halt", seconds, steps, "resource=db", "task="+task, "node="+node)
}

func (n night) fenced(node string, seconds float64, steps string) night {
	return n.moment("last_fence", seconds, steps, "target="+node, "status=success")
}

func (n night) report(t *testing.T) *Report {
	t.Helper()
	report, err := Run(t.Context(), &fakeServer{data: n.data, now: stoppedAt(n.steps)}, Options{Start: Moment{given: true, at: epoch}, Sources: []Source{Outrigger, OpenShift}})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func inSeconds(s Span) string {
	return fmt.Sprintf("%.4g-%.4g", s.Start.Sub(epoch).Seconds(), s.End.Sub(epoch).Seconds())
}

func TestAServicesOutages(t *testing.T) {
	const before, after, always = "xxx.....", "...xxxxx", "11111111"
	onA := calmFor(8).db(always).since("start", "a", -3600, before)
	for name, tc := range map[string]struct {
		night night
		want  string
	}{
		"a power cut that no sample saw": {
			onA.since("start", "b", 80, after).fenced("a", 80, after).moment("fence_ordered", 78, after, "target=a"), "1 moves; 71.4-80 nodeLost 2..26",
		},
		"the same with one exporter has no upper limit": {
			calmFor(8).db(always).moment("service_since", -3600, before, "resource=db", "task=start", "node=a").since("start", "b", 80, after).
				moment("fence_ordered", 78, after, "target=a"), "1 moves; 71.4-80 nodeLost 2..",
		},
		"a node that an admin fenced was not missed first": {onA.since("start", "b", 80, after).fenced("a", 77, after), "1 moves; 77-80 nodeLost 3..26"},
		"a move":                        {onA.since("start", "b", 82, after).halt("stop", "a", 70, after), "1 moves; 70-82 stopped 11..13"},
		"a stop overwrites a demotion":  {calmFor(8).db(always).since("promote", "a", -9, before).since("promote", "b", 82, after).halt("stop", "a", 80, after), "1 moves; 80-82 stopped 1..28"},
		"a live migration":              {onA.since("migrate_from", "b", 82, after).halt("stop", "a", 83, after), "1 moves;"},
		"a failure, and its stop":       {onA.since("start", "b", 82, after).halt("failure", "a", 70, after).halt("stop", "a", 70, after), "1 moves; 70-82 failed 11.."},
		"a restart or a reload":         {onA.since("start", "a", 82, after), "0 moves; 55-82 0..28"},
		"a clean-up":                    {onA.since("probe", "a", 82, after), "0 moves;"},
		"a stop on another node":        {onA.since("start", "a", 82, after).halt("stop", "b", 70, after), "0 moves; 55-82 0..28"},
		"an old failure is not a cause": {onA.since("start", "b", 82, after).halt("failure", "a", -7200, "xxxxxxxx"), "1 moves; 55-82 0..28"},
		"a clock that is an hour ahead": {onA.since("start", "b", 3682, after).halt("stop", "a", 3670, after), "1 moves; 55-90 0..36"},
		"an exporter that lags": {
			onA.moment("service_since", -3600, "xxxxxx..", "resource=db", "task=start", "node=a", "instance=c").since("start", "b", 82, after).halt("stop", "a", 70, after),
			"1 moves; 70-82 stopped 11..13",
		},
		"samples are sharpened, not counted twice": {
			calmFor(8).db("11110011").since("start", "a", -9, before).since("start", "b", 140, ".....xxx").halt("stop", "a", 70, after), "1 moves; 70-140 stopped 69..71",
		},
		"two failures, of which samples saw the second": {
			calmFor(8).db("11110011").since("start", "a", -9, before).since("start", "a", 82, "...x....").since("start", "a", 170, "......xx").
				halt("failure", "a", 80, "...x....").halt("failure", "a", 100, "....xxxx"), "0 moves; 80-82 failed 1.. 100-170 failed 69..",
		},
		"disabled for a while": {
			calmFor(8).db("111..111").with(excusedMetric, "...11...", "resource=db").since("start", "a", -9, before).since("start", "a", 140, ".....xxx").halt("stop", "a", 70, "...xx..."),
			"0 moves;",
		},
		"Prometheus went down with the node": {
			degradedBy("---...--").db("111...11").since("start", "a", -9, before).since("start", "b", 100, "......xx").moment("fence_ordered", 90, "......xx", "target=a"),
			"1 moves; 83.4-100 nodeLost 0..46",
		},
		"a gap alone is no outage": {degradedBy("---...--").db("111...11").since("start", "a", -9, before).since("start", "b", 100, "......xx"), "1 moves;"},
		"a clone whose oldest instance fails after another has started": {
			calmFor(8).db(always).since("start", "", -9, before).since("start", "", 70, after).halt("failure", "a", 80, after), "0 moves;",
		},
		"a clone whose last instance fails": {
			calmFor(8).db(always).since("start", "", -9, before).since("start", "", 85, after).halt("stop", "b", 61, after).halt("failure", "a", 80, after), "0 moves; 80-85 failed 4..",
		},
		"on a hub":               {calmFor(8).db("11000011"), "60-180 55.."},
		"down at the end":        {calmFor(8).db("11110000").since("start", "a", -9, before).halt("failure", "a", 70, after), "0 moves; 70-240 failed 104.. not back"},
		"replicas that disagree": {calmFor(8).db(always).with(upMetric, "11100111", "resource=db", "replica=1"), "90-150 0.."},
	} {
		s := tc.night.report(t).Clusters[0].Services[0]
		var got []string
		if s.Moves != nil {
			got = append(got, fmt.Sprint(*s.Moves, " moves;"))
		}
		for _, o := range s.Outages {
			limits := fmt.Sprintf("%.4g..", o.AtLeast)
			if o.AtMost != nil {
				limits += fmt.Sprintf("%.4g", *o.AtMost)
			}
			if got = append(got, inSeconds(o.Span), string(o.Onset), limits); !o.Back {
				got = append(got, "not back")
			}
		}
		if text := strings.Join(strings.Fields(strings.Join(got, " ")), " "); text != tc.want {
			t.Errorf("%s: got %q, want %q", name, text, tc.want)
		}
	}
}

func TestEachEventHasItsOwnIncident(t *testing.T) {
	days := func(letter string) string { return strings.Repeat(letter, 40) }
	for name, tc := range map[string]struct {
		night night
		want  []string
	}{
		"a power cut soon after patching": {
			degradedBy("-ssoos-OOO--").work("..wwwww.....").fenced("b", 205, ".......xxxxx"),
			[]string{"planned 30-180, a 30-180", "205-300, b 210-300, fenced b"},
		},
		"the same in data that does not say what was planned": {
			degradedBy("-ssoos-OOO--").fenced("b", 205, ".......xxxxx"),
			[]string{"30-180, a 30-180", "205-300, b 210-300, fenced b"},
		},
		"the same node is cut just after its return": {
			degradedBy("-ssoosrooo--").work("..wwwww.....").fenced("a", 205, ".......xxxxx"),
			[]string{"planned 30-210, a 30-180", "205-300, a 210-300, fenced a"},
		},
		"the other node is lost during the work": {
			degradedBy("-ssssssss-", "----UOO---").work(".wwwwwwww.").fenced("b", 140, ".....xxxxx"),
			[]string{"planned 30-270, a 30-270", "120-210, b 120-210, fenced b after 20"},
		},
		"the node in standby is lost": {
			degradedBy("-sssuooo--").work(".www......").fenced("a", 140, ".....xxxxx"),
			[]string{"planned 30-120, a 30-120", "120-240, a 120-240, fenced a after 20"},
		},
		"the service is back long before the node": {
			degradedBy("---OOOOOO-").db("1111111111").since("promote", "b", -9, "xxx.......").since("promote", "a", 80, "...xxxxxxx").
				fenced("b", 80, "...xxxxxxx").moment("fence_ordered", 78, "...xxxxxxx", "target=b"),
			[]string{"71.4-270, db 71.4-80, b 71.4-270, fenced b"},
		},
		"a fault that shows as late as it can": {degradedBy("-----OO-").fenced("b", 87, "....xxxx"), []string{"87-210, b 150-210, fenced b"}},
		"a planned move": {
			degradedBy("---sssss--").work("....wwwww.").db("1111111111").since("start", "a", -9, "xxx.......").since("start", "b", 82, "...xxxxxxx").halt("stop", "a", 70, "...xxxxxxx"),
			[]string{"planned 70-240, db 70-82, a 90-240"},
		},
		"a failback at the end of the work": {
			degradedBy("-ssss-----").work(".wwww.....").db("1111111111").since("start", "b", -9, "xxxxx.....").since("start", "a", 142, ".....xxxxx").halt("stop", "b", 135, ".....xxxxx"),
			[]string{"planned 30-150, db 135-142, a 30-150"},
		},
		"a move between two other nodes at that time": {
			degradedBy("-ssss-----").work(".wwww.....").db("1111111111").since("start", "b", -9, "xxxxx.....").since("start", "c", 142, ".....xxxxx").halt("stop", "b", 135, ".....xxxxx"),
			[]string{"planned 30-150, a 30-150", "135-142, db 135-142"},
		},
		"a move in which the start fails": {
			degradedBy("---sssss--", "---DD-----").work("...wwwww..").db("1110011111").since("start", "a", -9, "xxx.......").since("start", "b", 140, ".....xxxxx").
				halt("stop", "a", 70, "...xxxxxxx").halt("failure", "b", 95, "....xxxxxx"),
			[]string{"70-150, db 70-140", "planned 90-240, a 90-240"},
		},
		"a service that fails long into a standby": {
			degradedBy("-"+days("s")+"sss-", "-"+days("-")+"D---").work("." + days("w") + "www.").db("1" + days("1") + "0111"),
			[]string{"planned 30-1320, a 30-1320", "1230-1260, db 1230-1260"},
		},
		"a service that does not come back from the move": {
			degradedBy("-"+days("s")+"-", "-"+days("D")+"-").work("." + days("w") + ".").db("1" + days("0") + "1"),
			[]string{"planned 30-1230, a 30-1230", "30-1230, db 30-1230"},
		},
		"a fault on the other node": {degradedBy("-ssss-", "--R---").work(".wwww."), []string{"planned 30-150, a 30-150", "60-90"}},
		"Kubernetes has another name for the node": {
			degradedBy("-ssoo---").faults("control-plane", Degraded, "----NNN-").work(".wwww..."), []string{"planned 30-210, a 30-210"},
		},
		"a reload is no incident": {calmFor(6).db("111111").since("start", "a", -9, "xxx...").since("start", "a", 82, "...xxx"), nil},
		"a failure that no sample saw is one": {
			calmFor(6).db("111111").since("start", "a", -9, "xxx...").since("start", "a", 82, "...xxx").halt("failure", "a", 79, "...xxx"), []string{"79-82, db 79-82"},
		},
	} {
		var got []string
		for _, in := range tc.night.report(t).Clusters[0].Incidents {
			line := inSeconds(in.Span)
			if in.Planned {
				line = "planned " + line
			}
			for _, s := range in.Services {
				line += ", " + s.Name + " " + inSeconds(s.Span)
			}
			for _, n := range in.Nodes {
				line += ", " + n.Name + " " + inSeconds(n.Span)
			}
			for _, e := range in.Fencings {
				line += ", fenced " + e.Name
			}
			if in.SecondsToFence != nil {
				line += fmt.Sprint(" after ", *in.SecondsToFence)
			}
			got = append(got, line)
		}
		if !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}

// inSteps gives the steps that were up, unplanned, planned and without data.
func inSteps(s *Share) string {
	if s == nil {
		return "none"
	}
	per := float64(step / time.Second)
	return fmt.Sprint(s.Up/per, "/", s.Unplanned/per, "/", s.Planned/per, "/", s.NoData/per)
}

func TestOnlyWhatWasSeenCountsAsUp(t *testing.T) {
	ready := func(layers ...string) night { return calmFor(8).faults("pacemaker", FailoverReady, layers...) }
	const fine = "--------"
	kubernetes := night{}.faults("control-plane", Degraded, "------..")
	for name, tc := range map[string]struct {
		night               night
		available, failover string
	}{
		"healthy":                     {ready(fine).db("11111111"), "8/0/0/0", "8/0/0/0"},
		"a gap":                       {ready("--..----").db("11..1111"), "6/0/0/2", "6/0/0/2"},
		"data without services":       {ready(fine), "0/0/0/8", "8/0/0/0"},
		"no verdict on failover":      {calmFor(8).db("11111111"), "8/0/0/0", "0/0/0/8"},
		"outages that overlap":        {ready(fine).db("10011111").with(upMetric, "11001111", "resource=web"), "5/3/0/0", "8/0/0/0"},
		"a service that is added":     {ready(fine).db("11111111").with(upMetric, "....1111", "resource=web"), "8/0/0/0", "8/0/0/0"},
		"all that is disabled":        {ready(fine).db("1111....").with(excusedMetric, "....1111", "resource=db"), "4/0/0/0", "8/0/0/0"},
		"work, and its consequence":   {ready("-sso----", "-WWW----").work("..www...").db("10111111"), "7/0/1/0", "5/0/3/0"},
		"a fault older than the work": {ready("----sss-", "WWWWWWWW").work("....www.").db("11111111"), "8/0/0/0", "0/8/0/0"},
		"a loss during work":          {ready("-ssssss-", "----UO--").work(".wwwwww.").db("11111111"), "8/0/0/0", "2/2/4/0"},
		"every layer must be ready":   {ready("-O------").db("11111111").faults("workloads", FailoverReady, "--W..---"), "8/0/0/0", "4/2/0/2"},
		"a single node":               {kubernetes.with(exemptMetric, "11111111", "name=control-plane", "condition=FailoverReady"), "6/0/0/2", "none"},
		"no router":                   {kubernetes.faults("ingress", Degraded, "-II-R---"), "4/2/0/2", "0/0/0/8"},
		"OpenShift alone":             {night{steps: 8}.with("cluster_operator_conditions", "1100111.", "name=ingress", "condition=Available"), "5/2/0/1", "0/0/0/8"},
		"a site that never reported":  {night{steps: 8}.with(expectedMetric, "11111111", "cluster=new"), "0/0/0/8", "0/0/0/8"},
	} {
		site := tc.night.report(t).Ranking[0]
		if available, failover := inSteps(&site.Availability), inSteps(site.FailoverReady); available != tc.available || failover != tc.failover {
			t.Errorf("%s: got %s and %s, want %s and %s", name, available, failover, tc.available, tc.failover)
		}
	}
}
