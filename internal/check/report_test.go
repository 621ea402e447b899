package check

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheExamples(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), "../../examples/...")
	if got, want := verdicts(r), "pacemaker: ResourceUnhealthy PacemakerDegraded control-plane: machine-config: nodes: ingress: RoutersColocated"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if len(r.Sources) != 4 || len(r.Notes) != 1 || r.Incomplete() {
		t.Errorf("sources %q, notes %q, errors %q", r.Sources, r.Notes, r.Errors)
	}
	for _, part := range []string{
		"ResourceUnhealthy node=master-1 resource=etcd", "RoutersColocated ingresscontroller=default node=master-0",
		"critical: OutriggerPacemakerFailureLimitReached node=master-1 resource=etcd",
		"First step: " + strings.Join(strings.Fields(firstStep("OutriggerPacemakerFailureLimitReached")), " "),
	} {
		wantLine(t, []string{strings.Join(strings.Fields(r.Text()), " ")}, part)
	}
	text, err := json.Marshal(r)
	if err != nil || strings.Contains(string(text), "null") {
		t.Errorf("JSON is %s, error %v", text, err)
	}
	wantLine(t, []string{string(text)}, `{"name":"pacemaker","condition":"Degraded","status":"True","reasons":["ResourceUnhealthy"]`)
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
		if step := firstStep(rule.Alert); rule.Alert != "" && (step == "" || strings.HasSuffix(step, ":")) {
			t.Errorf("%s: first step is %q", rule.Alert, step)
		}
	}
}

func TestFirstBlock(t *testing.T) {
	for markdown, want := range map[string]string{
		"\n1. Look at\n   the node.\n2. Then this.\n":                          "Look at the node.",
		"1. Run:\n\n   ```sh\n   a\n   b\n   ```\n\n   More.\n2. Then this.\n": "Run:\n  a\n  b",
		"Read the log.\n\n## Mitigation\n\n```\nrm\n```\n":                     "Read the log.",
	} {
		if got := firstBlock(markdown); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
