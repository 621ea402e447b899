package e2e

import (
	"errors"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const stuckRules = `
jobs:
  - {name: hangs, alert: Hangs, nodeLabel: node, template: {spec: {activeDeadlineSeconds: 5, template: &pod {spec: {containers: [{name: fix, image: fix}]}}}}}
  - {name: fix, alert: Broken, nodeLabel: node, template: {spec: {template: *pod}}}
`

// TestNothingStaysStuckInSilence causes each fault for real, all at once, and requires that the admin is told.
func TestNothingStaysStuckInSilence(t *testing.T) {
	t.Parallel()
	const node, ourAlerts = "sno", "Outrigger(Remediat.+|CordonOverdue)"
	stage := story.NewStageWith(t, stack.PrometheusOptions{RuleFiles: append(stack.RuleFiles(t), stack.Path(t, "rules/optional/heartbeat.yaml"))})
	stuck := stage.NewSite(t, "stuck")
	// With no kubelet, the node is as good as dead: it neither starts a pod nor stops one.
	c := stuck.StartCluster(stack.ClusterOptions{Controllers: true})
	c.AddNode(node, stack.ControlPlane)
	c.SetTopology(nodes.SingleReplica)
	operator, exporter := c.MachineConfig(), stuck.StartExporter()
	c.Kubectl("create", "clusterrole", "repair", "--verb=*", "--resource=configmaps,events,jobs")
	c.Kubectl("create", "clusterrole", "cordon", "--verb=patch", "--resource=nodes")
	c.Kubectl("create", "clusterrole", "look", "--verb=get,list,watch", "--resource=nodes,infrastructures")
	for _, role := range []string{"repair", "cordon", "look"} {
		c.Kubectl("create", "clusterrolebinding", role, "--clusterrole="+role, "--user=remediator")
	}
	kubeconfig := c.UserKubeconfig("remediator")
	r := stuck.StartRemediator(stack.RemediatorOptions{Kubeconfig: kubeconfig, Config: stuckRules, Act: []string{"cordon", "job"}})

	// The other sites borrow that cluster. Their remediators run dry, on a ledger of their own.
	c.AddNamespace("others")
	dry := stack.RemediatorOptions{Kubeconfig: kubeconfig, Args: []string{"--namespace=others"}}
	site := func(name string) *story.Site {
		s := stage.NewSite(t, name)
		s.Scrape(exporter)
		return s
	}
	bare, cutOff, deaf, dead := site("bare"), site("cut-off"), site("deaf"), site("dead")
	cutOff.Scrape(stack.StartRemediator(t, dry))
	doomed := dead.StartRemediator(dry)
	secrets := stack.Dir(t, "secrets")
	dry.TokenFile = stack.WriteFile(t, secrets, "token", stack.Token)
	tokenless := deaf.StartRemediator(dry)
	dead.Await("the heartbeat arrives", stage.Prometheus.Has(dead.Series("outrigger_remediator_alerts_received_total")+" > 0"))
	doomed.Kill()
	stack.WriteFile(t, secrets, "token", "")
	if stack.Answers(tokenless.URL+"/-/ready")() == nil {
		t.Error("with no token, the remediator is ready")
	}

	// The alerts name the node as Pacemaker might.
	on := func(alert, node string) stack.Alert {
		return stack.Firing(alert, stack.Labels{"cluster": stuck.Name, "node": node})
	}
	decides(t, r, on("Hangs", node+".example.com"), "JobCreated")
	decides(t, r, on("Broken", node+".example.com"), "JobCreated")
	for job := range strings.FieldsSeq(c.Kubectl("--namespace="+stack.Namespace, "get", "jobs", "--output=name")) {
		if strings.Contains(job, "outrigger-fix-") {
			c.Kubectl("--namespace="+stack.Namespace, "patch", job, `--patch={"spec": {"suspend": true}}`)
		}
	}
	chart.Fire(t, stage.Alertmanager, on("Broken", "nowhere").Labels)

	operator.Render("master")
	operator.Assign(node)
	stuck.Await("the node is cordoned", story.Decided("Cordoned", 1, r))
	c.Kubectl("delete", "clusterrolebinding", "cordon")
	stack.Eventually(t, "the right to lift the cordon is gone", func() error {
		if _, err := c.TryKubectl("", "--kubeconfig="+kubeconfig, "auth", "can-i", "patch", "nodes"); err == nil {
			return errors.New("the remediator still has it")
		}
		return nil
	})
	operator.Done(node)

	stack.Eventually(t, "the ledger is filled", func() error {
		stored, err := c.ConfigMaps(stack.Namespace).Get(t.Context(), ledger.Name, metav1.GetOptions{})
		if err == nil {
			const draw = `"2026-01-01T00:00:00Z"`
			stored.Data["spent"] = `{"job/retired": [` + strings.Repeat(draw+",", ledger.MaxBytes/len(draw)) + draw + "]}"
			_, err = c.ConfigMaps(stack.Namespace).Update(t.Context(), stored, metav1.UpdateOptions{})
		}
		return err
	})
	chart.Fire(t, stage.Alertmanager, on("Broken", node).Labels)

	stuck.Await("each has its alert",
		stuck.Firing("OutriggerRemediationStuck", `reason="PastDeadline"`), stuck.Firing("OutriggerRemediationStuck", `reason="Suspended"`),
		stuck.Firing("OutriggerRemediationRefused", `reason="NodeNotFound"`), stuck.Paged("OutriggerCordonOverdue"), stuck.Paged("OutriggerRemediatorLedgerUnusable"),
		stuck.Silent("OutriggerRemediator(Down|Unreachable|RefusingAlerts)"))
	// The other remediators see the borrowed node's cordon too, so only the alerts about themselves count.
	const aboutRemediator = "OutriggerRemediator.+"
	for s, alert := range map[*story.Site]string{dead: "OutriggerRemediatorDown", deaf: "OutriggerRemediatorRefusingAlerts", cutOff: "OutriggerRemediatorUnreachable"} {
		s.Await(s.Name+" has one alert", s.Paged(alert), s.Silent(aboutRemediator, `alertname!="`+alert+`"`))
	}
	bare.Await("an install with no remediator is silent", bare.Firing("OutriggerHeartbeat"), bare.Silent(ourAlerts))

	t.Log("the runbooks' remedies end them")
	stack.WriteFile(t, secrets, "token", stack.Token)
	c.Kubectl("uncordon", node)
	c.Kubectl("--namespace="+stack.Namespace, "delete", "jobs", "--all", "--wait=false")
	stuck.Await("the Jobs count as failed", story.Decided("JobFailed", 2, r), stuck.Silent("OutriggerRemediationStuck|OutriggerCordonOverdue"), deaf.Silent(aboutRemediator))
}
