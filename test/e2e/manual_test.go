package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/stack"
)

const guide = "docs/getting-started.md"

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	promptLine   = regexp.MustCompile(`(?m)^\$ (.*)\n`)
	// Times, durations, counts and the ends of Jobs' names differ from run to run, and with them the width of a column.
	varyingWord = regexp.MustCompile(`(^|[\s(])\d[\w.:]*(-\d[\w.:]*)*|-[0-9a-f]{12}\b`)
	padding     = regexp.MustCompile(` +`)
)

// showsTruly runs the commands of the console blocks under a heading, and requires the output that stands there.
// A line of three dots stands for any lines.
func showsTruly(t *testing.T, file, heading string, env ...string) {
	t.Helper()
	_, section, _ := strings.Cut("\n"+stack.ReadFile(t, file), "\n"+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := consoleBlock.FindAllStringSubmatch(section, -1)
	if blocks == nil {
		t.Fatalf("%s has no console block under %q", file, heading)
	}
	steady := func(text string) string {
		return padding.ReplaceAllString(varyingWord.ReplaceAllString(text, "${1}N"), " ")
	}
	path := fmt.Sprintf("PATH=%s:%s:$PATH; ", filepath.Dir(stack.Binary(t, "outrigger")), filepath.Dir(stack.Tool(t, "kubectl")))
	for _, block := range blocks {
		shown := promptLine.Split(block[1], -1)[1:]
		for i, command := range promptLine.FindAllStringSubmatch(block[1], -1) {
			shell := stack.Exec(t, "bash", "-c", path+command[1])
			shell.Dir, shell.Env = stack.Path(t, ""), append(shell.Env, env...)
			printed, _ := shell.CombinedOutput() // a bad verdict is an exit code too
			want := strings.ReplaceAll(regexp.QuoteMeta(steady(shown[i])), `\.\.\.`+"\n", `(?:.*\n)*`)
			if !regexp.MustCompile(`\A` + want + `\z`).MatchString(steady(string(printed))) {
				t.Errorf("%s shows for `%s`:\n%s\nbut it prints:\n%s", file, command[1], shown[i], printed)
			}
		}
	}
}

func TestTheManualOnSavedFiles(t *testing.T) {
	t.Parallel()
	showsTruly(t, "README.md", "## Ask before you act")
	showsTruly(t, "docs/analyze.md", "## Explain an incident without Prometheus")
	for _, heading := range []string{"## Read a support archive", "## Complete commands in your shell"} {
		showsTruly(t, guide, heading)
	}
}

// With CIB_file, Pacemaker's tools take a saved cluster for the live one.
func TestTheManualOnANewConfiguration(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cib := stack.WriteFile(t, dir, "cib.xml", stack.ReadFile(t, "test/captures/failover/healthy-pair/cib.xml"))
	enter := stack.WriteFile(t, dir, "enter", fmt.Sprintf("cd '%s'; PATH=$PATH:%s", dir, filepath.Dir(stack.SystemTool(t, "pcs"))))
	showsTruly(t, "docs/what-if.md", "# outrigger what-if", "CIB_file="+cib, "BASH_ENV="+enter, "KUBECONFIG=/dev/null")
}

func TestTheManualOnALiveCluster(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	c.SetTopology(nodes.SingleReplica)
	c.AddNode(stack.Master0, stack.ControlPlane)
	c.AddNode("worker-0", stack.Worker)
	c.MachineConfig()
	c.Kubectl("cordon", "worker-0")
	p := stack.StartPrometheus(t, stack.PrometheusOptions{})
	p.Scrape(stack.StartExporter(t, "--kubeconfig="+c.Kubeconfig, "--no-collector.pacemaker").Target(nil))
	stack.Eventually(t, "the cordon is seen", p.Has(`outrigger:condition{reason="RolloutWouldStall"}`))
	env := []string{"KUBECONFIG=" + c.Kubeconfig, "PROMETHEUS=" + p.URL}
	showsTruly(t, guide, "## Gate an upgrade", env...)

	r := stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig, Config: stack.ReadFile(t, "examples/remediator/resource-cleanup.yaml")})
	alert := stack.Firing("OutriggerPacemakerFailureLimitReached", stack.Labels{"node": stack.Master0, "resource": "etcd"})
	stack.Eventually(t, "the decision has its Event", func() error {
		if _, err := r.Notify(alert); err != nil {
			return err
		}
		if events := c.Kubectl("get", "events", "--all-namespaces"); !strings.Contains(events, "Dry run") {
			return fmt.Errorf("there are only:\n%s", events)
		}
		return nil
	})
	showsTruly(t, guide, "## Turn a repair on", env...)
}
