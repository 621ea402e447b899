package verdict

import (
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/rules"
)

var (
	// looks matches the commands that change nothing and need no Prometheus. Nothing else may be a first step.
	looks = regexp.MustCompile(`\A(` + strings.Join([]string{
		`(kubectl|oc)( -n \S+)? (get|describe|logs) `, `outrigger remediations`, `outrigger-exporter --version`, `oc adm upgrade\z`,
		`crm_mon --one-shot`, `timeout \d+ crm_mon --one-shot`, `crm_node --list`, `crm_attribute --query`, `cibadmin --query`, `pcs status`,
		`stonith_admin --history \S+ --verbose\z`, `stonith_admin --query \S+\z`, `sbd -d \S+ (dump|list)\z`,
		`corosync-(cfgtool -s|quorumtool -s|qdevice-tool -sv|cmapctl (nodelist\.node|quorum\.device\.))\z`,
		`journalctl `, `systemctl status `, `ip -(brief address|stats link)\z`,
	}, "|") + `)`)
	// A word before a colon is a column's heading.
	unfilled     = regexp.MustCompile(`\b[A-Z]{3,}\b([^:]|\z)`)
	labelInWords = regexp.MustCompile(`\{\{ \$labels\.(\w+) \}\}|\{(\w+)\}`)
)

// obstacle says why a reader of `outrigger check` could not take the step. The words name the labels that it is sure to have.
func obstacle(step Step, words string) string {
	known := map[string]string{"routers": "routers", "namespace": "ours"}
	for _, match := range labelInWords.FindAllStringSubmatch(words, -1) {
		known[match[1]+match[2]] = "name"
	}
	switch {
	case len(step.Commands) == 0:
		return "it has no command"
	case strings.Contains(step.Text, "Prometheus"), strings.Contains(step.Text, "outrigger check"):
		return "it sends the reader to Prometheus, or back to check"
	}
	for _, command := range step.For(known).Commands {
		command, _, _ = strings.Cut(command, "    # ")
		if !looks.MatchString(command) {
			return command + " is not known to work on a node and to change nothing"
		}
		if unfilled.MatchString(command) {
			return command + " has a blank that check cannot fill"
		}
	}
	return ""
}

func TestEveryFirstStepCanBeTaken(t *testing.T) {
	shipped, err := eval.Load(rules.FS, "*.yaml")
	if err != nil || len(shipped) == 0 {
		t.Fatalf("got %d rules, %v", len(shipped), err)
	}
	for _, rule := range shipped {
		// That one is about a site that has gone from a Prometheus, and check never lists it.
		// Nor does it list the alert for risks, but each risk with its remedy.
		if rule.Alert == "" || rule.Alert == "OutriggerSiteSilent" && NeedsHistory(rule.Alert) || rule.Alert == "OutriggerPacemakerConfigurationRisk" {
			continue
		}
		if why := obstacle(FirstStep(rule.Alert), rule.Annotations["description"]); why != "" {
			t.Errorf("%s: %s", rule.Alert, why)
		}
	}
	for _, r := range Shipped().reasons {
		if r.Rank == 0 {
			continue
		}
		words := ""
		if len(r.Says) > 0 {
			words = r.Says[len(r.Says)-1]
		}
		if why := obstacle(Fault{Component: r.Component, Reason: r.Name}.Step(), words); why != "" {
			t.Errorf("%s: %s", r.ID(), why)
		}
		for cause, own := range r.ByCause {
			if why := obstacle(Fault{r.Component, r.Name, map[string]string{"cause": cause}}.Step(), own.Says[0]); why != "" {
				t.Errorf("%s with the cause %s: %s", r.ID(), cause, why)
			}
		}
	}
}

func TestAStepThatCannotBeTakenIsFound(t *testing.T) {
	for command, want := range map[string]string{
		"outrigger_collector_failure":                 "not known to work",
		`outrigger:fault{condition="Degraded"}`:       "not known to work",
		"sudo outrigger check":                        "not known to work",
		"pcs stonith confirm NODE":                    "not known to work",
		"stonith_admin --history NODE --cleanup":      "not known to work",
		"kubectl -n NAMESPACE logs POD":               "blank",
		"sbd -d DEVICE dump":                          "blank",
		"outrigger doctor --prometheus http://a:9090": "not known to work",
	} {
		if got := obstacle(Step{"Look:", []string{command}}, "Node {node} is lost"); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestOneLineServesAPlainHostToo(t *testing.T) {
	step := Step{"Read the log:", []string{"kubectl -n NAMESPACE logs a    # Kubernetes", "journalctl -u a    # plain host"}}
	if got, want := step.Line(map[string]string{"namespace": "ours"}), "Read the log: kubectl -n ours logs a (on a plain host: journalctl -u a)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFaultAloneFillsItsFirstStep(t *testing.T) {
	object := map[string]string{}
	for _, label := range ObjectLabels {
		object[label] = "name"
	}
	for _, r := range Shipped().reasons {
		f := Fault{r.Component, r.Name, object}
		if command := strings.TrimPrefix(f.FirstStep(), f.Step().Text); r.Rank > 0 && unfilled.MatchString(command) {
			t.Errorf("%s:%s has a blank that analyze cannot fill", r.ID(), command)
		}
	}
}
