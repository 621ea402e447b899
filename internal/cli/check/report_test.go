package check

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/output/junit"
	"github.com/outrigger/outrigger/internal/verdict"
)

func TestTheExamples(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), "../../../examples/...")
	if got, want := verdicts(r), "pacemaker: ResourceUnhealthy PacemakerDegraded control-plane: machine-config: nodes: ingress: RoutersColocated"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(r.Sources) != 4 || len(r.Notes) != 2 || r.Incomplete() {
		t.Errorf("sources %q, notes %q, errors %q", r.Sources, r.Notes, r.Errors)
	}
	for _, part := range []string{
		"ResourceUnhealthy node=master-1 resource=etcd", "RoutersColocated ingresscontroller=default node=master-0",
		"critical: OutriggerPacemakerFailureLimitReached node=master-1 resource=etcd",
		"First step: " + strings.Join(strings.Fields(verdict.FirstStep("OutriggerPacemakerFailureLimitReached").String()), " "),
	} {
		wantLine(t, []string{strings.Join(strings.Fields(r.Text()), " ")}, part)
	}
	text, err := json.Marshal(r)
	if err != nil || strings.Contains(string(text), "null") {
		t.Errorf("JSON is %s, error %v", text, err)
	}
	wantLine(t, []string{string(text)}, `{"name":"pacemaker","condition":"Degraded","status":"True","reasons":["ResourceUnhealthy"]`)
}

func TestJUnitFillsInItsFirstSteps(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	must(t, judge(t, defaults(), "../../../examples/...").JUnit(&out))
	wantLine(t, []string{out.String()}, "kubectl -n openshift-ingress get pods")
}

func TestANameCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	evil := strings.Replace(node("m0", "master", "False", 1), `"m0"`, `"m\u001b[2J\nNote: fine"`, 1)
	text := judge(t, defaults(), files{"n": evil}.write(t)).Text()
	if strings.Contains(text, "\x1b") || strings.Contains(text, "\nNote: fine") || !strings.Contains(text, `node=m\x1b[2J\nNote: fine`) {
		t.Errorf("got\n%s", text)
	}
}

func TestEveryAlertHasAFirstStep(t *testing.T) {
	all, err := shippedRules()
	must(t, err)
	for _, rule := range all {
		if step := verdict.FirstStep(rule.Alert).String(); rule.Alert != "" && (step == "" || strings.HasSuffix(step, ":")) {
			t.Errorf("%s: first step is %q", rule.Alert, step)
		}
	}
}

func TestTheCauseComesFirst(t *testing.T) {
	t.Parallel()
	lost := strings.Replace(node("master-1", "master", "Unknown", 1), `"status": "Unknown"`, `"status": "Unknown", "lastTransitionTime": "2026-12-25T16:30:00Z"`, 1)
	r := judge(t, defaults(), captures+"fenced-offline.xml", files{"n": listOf(node("master-0", "master", "True", 1), lost, dualReplica, pool("True", "old"))}.write(t))
	rest := "\n" + r.Text()
	for _, start := range []string{
		"Node master-1 is offline in Pacemaker. 1 other problem is below.", "It was last fenced at 2026-12-25T16:", "First step: ",
		"Node master-1 is offline in Pacemaker.", "  pacemaker is Degraded, not Upgradeable and not FailoverReady: NodeOffline node=master-1",
		"  critical: OutriggerPacemakerNodeOffline", "  so: Control-plane node master-1 is not Ready.", "Pool master is degraded.", "Fine: machine-config (not Progressing).",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, "\n"+start); !found {
			t.Fatalf("no line %q, in its turn, in\n%s", start, r.Text())
		}
	}
	if strings.Contains(r.Text(), "\x1b") || !strings.HasPrefix(r.Coloured(true), "\x1b[") {
		t.Error("the colour does not follow the palette")
	}
}

func TestJUnitAndTheSummaryAgreeWithTheExitCode(t *testing.T) {
	t.Parallel()
	const noKubernetes = " Not judged: control-plane, machine-config, nodes, ingress, operators and workloads."
	page := files{"page": readyPage}.write(t)
	for _, c := range []struct {
		paths             []string
		summary, failures string
	}{
		{[]string{page}, "No fault in pacemaker. The cluster can lose any one node." + noKubernetes, ""},
		{[]string{captures + "healthy.xml"}, "No fault in pacemaker (not Degraded). Not judged: pacemaker Upgradeable, pacemaker FailoverReady, control-plane, machine-config, nodes, ingress, operators and workloads.", ""},
		{[]string{page, "missing"}, "No fault shows in pacemaker, but not all of the input could be read." + noKubernetes, "the input gives a verdict"},
		{
			[]string{page, files{"n": twoNodes[:200]}.write(t)}, "No fault shows, but the state of control-plane and nodes is not known. Not judged: machine-config, ingress, operators and workloads.",
			"the input gives a verdict, control-plane is not Degraded, control-plane is Upgradeable, control-plane is FailoverReady, nodes is Upgradeable",
		},
		{[]string{captures + "stonith-disabled.xml"}, "Fencing is off, or has no device.", "pacemaker is not Degraded, pacemaker is Upgradeable, pacemaker is FailoverReady"},
	} {
		r := judge(t, defaults(), c.paths...)
		var out bytes.Buffer
		var parsed junit.Document
		must(t, r.JUnit(&out))
		must(t, xml.Unmarshal(out.Bytes(), &parsed))
		var failures []string
		for _, test := range parsed.Suite.Cases {
			if test.Failure != nil {
				failures = append(failures, test.Name)
			}
		}
		if got := strings.Join(failures, ", "); got != c.failures || r.Summary[0] != c.summary || (got != "") != (r.Bad() || r.Incomplete()) {
			t.Errorf("got %q and failures %q, want %q and %q", r.Summary, got, c.summary, c.failures)
		}
	}
}
