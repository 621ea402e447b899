package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/cli/remediations"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// Only the API server knows that a container's name has no capitals.
const (
	goodRules = `
jobs:
  - {name: fix, alert: Broken, targetLabels: [resource], budget: {max: 1000}, template: &good {spec: {template: {spec: {containers: [{name: fix, image: fix}]}}}}}
  - {name: trial, alert: Slow, matchers: ['severity = critical'], dryRun: true, template: *good}
`
	badRules = goodRules + `
  - {name: typo, alert: Typo, template: &bad {spec: {template: {spec: {containers: [{name: Fix, image: fix}]}}}}}
  - {name: dry-typo, alert: DryTypo, dryRun: true, template: *bad}
`
)

// TestTryingARule does what docs/remediator.md tells a new user to do.
func TestTryingARule(t *testing.T) {
	t.Parallel()
	c := stack.StartCluster(t, stack.ClusterOptions{})
	run := func(program string, args ...string) (string, error) {
		output, err := stack.Exec(t, stack.Binary(t, program), args...).CombinedOutput()
		return string(output), err
	}
	dir, admin := stack.Dir(t, "rules"), "--kubeconfig="+c.Kubeconfig
	good, bad := stack.WriteFile(t, dir, "good.yaml", goodRules), stack.WriteFile(t, dir, "bad.yaml", badRules)
	for _, check := range []struct {
		args  []string
		valid bool
		says  string
	}{
		{[]string{good, admin}, true, "jobs[1].template: the API server accepts it"},
		{[]string{stack.Path(t, "examples/remediator/two-node-setup.yaml"), admin}, true, "twoNodeSetup.templates.updateSetup: the API server accepts it"},
		{[]string{bad, admin}, false, "jobs[2].template: Job.batch"},
		{[]string{bad, admin, "--offline"}, true, "No API server has tried"},
		{[]string{bad, "--kubeconfig=" + c.UserKubeconfig("nobody")}, true, "for want of the right"},
		{[]string{stack.WriteFile(t, dir, "misspelt.yaml", "jbos: []"), "--offline"}, false, `unknown field "jbos"`},
	} {
		if output, err := run("remediator", append([]string{"check-config"}, check.args...)...); (err == nil) != check.valid || !strings.Contains(output, check.says) {
			t.Errorf("check-config %v gave %v and %s", check.args, err, output)
		}
	}
	if output, err := run("outrigger", "remediations", admin); err == nil || !strings.Contains(output, "is --namespace right?") {
		t.Errorf("with no remediator, got %v and %s", err, output)
	}

	status := func() (s remediations.Status) {
		output, err := run("outrigger", "remediations", admin, "--output=json", "--last=10000")
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		stack.Must(t, json.Unmarshal([]byte(output), &s))
		return s
	}
	recorded := func(reason string, words ...string) stack.Check {
		return func() error {
			decisions := status().Decisions
			if !slices.ContainsFunc(decisions, func(d remediations.Decision) bool {
				return d.Reason == reason && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(d.Message, w) })
			}) {
				return fmt.Errorf("no %s with %q in %v", reason, words, decisions)
			}
			return nil
		}
	}
	kubectl := func(command string) { c.Kubectl(strings.Fields(command)[1:]...) }

	t.Log("a remediator that only runs dry can be paused, and deleting its ledger does not resume it")
	r := stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig, Config: badRules})
	stack.Eventually(t, "there is a ledger", func() error {
		_, err := run("outrigger", "remediations", admin)
		return err
	})
	kubectl(status().PauseCommand)
	c.Kubectl("--namespace="+stack.Namespace, "delete", "configmap", ledger.Name, "--wait=false")
	stack.Eventually(t, "it is made again", story.Decided("LedgerRecreated", 1, r))
	decides(t, r, stack.Firing("Broken", stack.Labels{"resource": "etcd"}), "Paused")
	stack.Eventually(t, "it says so", recorded("LedgerRecreated", "still paused"))
	kubectl(status().PauseCommand)
	r.Stop()

	t.Log("two rules run dry beside two that are live")
	r = stack.StartRemediator(t, stack.RemediatorOptions{Kubeconfig: c.Kubeconfig, Config: badRules, Act: []string{"job"}})
	decides(t, r, stack.Firing("Slow", stack.Labels{"severity": "info"}), "NoAction")
	typo := stack.Firing("Typo", stack.Labels{"disk": "sda"})
	for range 2 {
		code, err := r.Notify(stack.Firing("Slow", stack.Labels{"severity": "critical"}), stack.Firing("DryTypo", stack.Labels{}), typo)
		if stack.Must(t, err); code != http.StatusServiceUnavailable {
			t.Fatalf("a rejected Job gives %d", code)
		}
	}
	stack.Eventually(t, "each has its record", stack.All(
		recorded("DryRun", `Slow{severity="critical"}`, "accepts its template"), recorded("DryRun", "DryTypo: ", "would reject", "containers[0].name"),
		recorded("Rejected", `Typo{disk="sda"}`, "containers[0].name"), story.Decided("Rejected", 2, r), story.Decided("InProgress", 0, r)))

	t.Log("a stop in the middle of a batch leaves each Job with its Event, and no reservation")
	var batch []stack.Alert
	for i := range 300 {
		batch = append(batch, stack.Firing("Broken", stack.Labels{"resource": strconv.Itoa(i)}))
	}
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		_, _ = r.Notify(batch...) // It may be cut short or not.
	}()
	watch, err := c.Jobs(stack.Namespace).Watch(t.Context(), metav1.ListOptions{})
	stack.Must(t, err)
	<-watch.ResultChan()
	watch.Stop()
	r.Stop()
	<-answered
	s := status()
	jobs := len(strings.Fields(c.Kubectl("--namespace="+stack.Namespace, "get", "jobs", "--output=name")))
	events := len(slices.DeleteFunc(s.Decisions, func(d remediations.Decision) bool { return d.Reason != "JobCreated" }))
	left := s.Budgets[slices.IndexFunc(s.Budgets, func(b remediations.Budget) bool { return b.Name == "job/fix" })].Left
	if t.Logf("%d Jobs", jobs); events != jobs || len(s.InFlight) != jobs || left != 1000-jobs || !strings.HasPrefix(s.InFlight[0].Target, "Broken{resource=") {
		t.Errorf("%d Jobs have %d Events and %d entries, and leave a budget of %d", jobs, events, len(s.InFlight), left)
	}
}
