package verdict

import (
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

func TestEveryReasonOfABadConditionIsExplained(t *testing.T) {
	shipped, err := eval.Load(rules.FS, "*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, rule := range shipped {
		f := Fault{Component: rule.Labels["name"], Reason: rule.Labels["reason"]}
		if rule.Record != "outrigger:finding" || rule.Labels["condition"] == "" || f.Reason == "" {
			continue
		}
		if found = append(found, f.Reason); f.FirstStep() == "" {
			t.Errorf("%s needs a line in reasons.go, with an alert that has a runbook", f)
		}
	}
	for i, r := range reasons {
		if !slices.Contains(found, r.name) {
			t.Errorf("no rule gives the reason %s", r.name)
		}
		for _, consequence := range slices.Concat(r.there, r.anywhere) {
			if slices.IndexFunc(reasons, func(r reason) bool { return r.name == consequence }) <= i {
				t.Errorf("%s must be listed after its cause, %s", consequence, r.name)
			}
		}
	}
}

func TestAFaultThatBlocksAnUpgradeHasItsOwnFirstStep(t *testing.T) {
	for _, r := range reasons {
		f := Fault{Reason: r.name, Object: map[string]string{"node": "b"}}
		if strings.HasPrefix(r.name, "Operator") {
			f.Object["operator"] = "dns"
		}
		if step := f.FirstStep(); r.alert == notUpgradeable && !r.echo && !strings.Contains(step, ": oc ") {
			t.Errorf("%s gets %q, which is no command", r.name, step)
		}
	}
}

func onNode(reason, node string) Fault {
	return Fault{"pacemaker", reason, map[string]string{"node": node}}
}

func TestALostNodeExplainsOnlyWhatIsOnIt(t *testing.T) {
	lost := onNode("NodeOffline", "b")
	for _, other := range []Fault{onNode("NodeNotReady", "b"), onNode("EtcdRecovering", "a")} {
		if !lost.Causes(other) {
			t.Errorf("it does not explain %s", other)
		}
	}
	for _, other := range []Fault{onNode("NodeNotReady", "a"), onNode("FencingUnavailable", "b"), {"pacemaker", "ResourceUnhealthy", map[string]string{"resource": "db"}}} {
		if lost.Causes(other) {
			t.Errorf("it explains %s", other)
		}
	}
}

func TestAFailureOnOneNodeExplainsThatItsResourceRunsNowhere(t *testing.T) {
	unhealthy := func(resource, node string) Fault {
		f := Fault{"pacemaker", "ResourceUnhealthy", map[string]string{"resource": resource}}
		if node != "" {
			f.Object["node"] = node
		}
		return f
	}
	failed := unhealthy("web", "a")
	if nowhere := unhealthy("web", ""); !failed.Causes(nowhere) || Compare(failed, nowhere) >= 0 {
		t.Errorf("%s does not come first and explain %s", failed, nowhere)
	}
	for _, other := range []Fault{unhealthy("db", ""), unhealthy("web", "b")} {
		if failed.Causes(other) {
			t.Errorf("it explains %s", other)
		}
	}
}

func TestSentences(t *testing.T) {
	for want, f := range map[string]Fault{
		"Node {node} cannot be fenced":     onNode("FencingUnavailable", "{node}"),
		"Fencing is off, or has no device": {Reason: "FencingUnavailable"},
		"pacemaker Novel (node=a)":         onNode("Novel", "a"),
	} {
		if got := f.Sentence(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyAPlainNameGoesIntoACommand(t *testing.T) {
	step := firstBlock("1. Look\n   here:\n\n   ```sh\n   show NODE \\\n     --all |\n     less\n   other\n   ```\n\n2. Later.\n")
	for node, want := range map[string]string{"a.example": "a.example", "/dev/disk/by-path/pci-0:1": "/dev/disk/by-path/pci-0:1", "a; b": "NODE", "--force": "NODE", "": "NODE"} {
		if got, want := step.Line(map[string]string{"node": node}), "Look here: show "+want+" --all | less"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
