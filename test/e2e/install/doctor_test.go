package install

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const auditDoctor = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, users: [doctor]}]
`

// Each link is broken in turn, from the last to the first.
func TestDoctorOnKubernetes(t *testing.T) {
	t.Parallel()
	c := singleNode(t, stack.ClusterOptions{AuditPolicy: auditDoctor})
	c.Kubectl("label", "namespace", stack.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	c.StartKubelet(stack.KubeletOptions{})
	doctor := chart.Doctor{T: t, Args: []string{"--kubeconfig=" + c.UserKubeconfig("doctor", stack.Admins)}}
	stack.Must(t, doctor.With("--prometheus=http://"+stack.FreeAddress(t)).Finds("running broken", "Install the chart")())

	inbox := chart.StartInbox(t)
	c.Kubectl("create", "secret", "generic", "ping", "--namespace="+stack.Namespace, "--from-literal=url="+inbox.URL)
	release := chart.Install(t, c, chart.Values(t, "kube-prometheus-stack"), "--set-file=remediator.config="+stack.Path(t, "examples/remediator/resource-cleanup.yaml"),
		"--set=exporter.scrapeInterval=1s,remediator.scrapeInterval=1s,clusterName=shop-7,remediator.actions.cordon=true",
		"--set=monitoring.heartbeatSecret=ping,tls.existingSecret=unused")
	exporter, remediator := release.Run(release.Pods("exporter", node)[0]), release.Run(release.Pods("remediator", node)[0])
	stacks := inbox.Behind(chart.KubePrometheusBase(t), chart.People)
	merged := func(base chart.Base) chart.Base {
		return release.Merge(base, remediator).Faster(t, stack.DefaultSpeedup)
	}
	am := merged(stacks).Start(t)
	watch := func(servers ...*chart.Server) chart.Doctor {
		return doctor.With("--prometheus=" + release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: servers, Speedup: stack.DefaultSpeedup}).URL)
	}
	watched := watch(exporter, remediator)
	watched.Await("", "1 exporter, 1 remediator", "tls.existingSecret has no effect", "accepted a webhook")
	stack.Must(t, inbox.Got("heartbeat", "OutriggerHeartbeat")())

	token := chart.Get[corev1.Secret](release, "Secret", "outrigger-webhook").Data["token"]
	mistaken := merged(stacks)
	webhook := &mistaken.Receivers[len(mistaken.Receivers)-1].Webhooks[0]
	*webhook = json.RawMessage(strings.Replace(string(*webhook), string(token), "stale", 1))
	mistaken.Apply(t, am)
	watched.Await("token broken", "401", "outrigger-webhook")
	merged(stacks).Apply(t, am)
	watched.Await("", "was refused for its token")
	direct := func(token string) chart.Doctor {
		return watched.With("--insecure-skip-verify", "--remediator=https://"+remediator.Address, "--webhook.token-file="+stack.WriteFile(t, t.TempDir(), "token", token))
	}
	stack.Must(t, direct(string(token)).Finds("")())
	stack.Must(t, direct("stale").Finds("token broken", "refuses the token")())

	// Each of these is the stack with one of the documented settings left out.
	stacks.Apply(t, am)
	watched.Await("routed broken", "to the remediator", "AlertmanagerConfig")
	noFallback := stacks
	noFallback.Route.Routes = stacks.Route.Routes[:1]
	merged(noFallback).Apply(t, am)
	watched.Await("routed broken", "OutriggerPacemakerFailureLimitReached goes to nobody", "no longer falls back")
	muting := merged(stacks)
	for i, rule := range muting.InhibitRules {
		if strings.Contains(rule.Source[0], "InfoInhibitor") {
			muting.InhibitRules[i].Target = rule.Target[:1]
		}
	}
	muting.Apply(t, am)
	watched.Await("routed broken", "InfoInhibitor mutes")

	c.Kubectl("patch", "prometheusrule", "outrigger-rules", "--namespace="+stack.Namespace, "--type=json",
		`--patch=[{"op": "add", "path": "/spec/groups/0/rules/-", "value": {"alert": "OutriggerNewer", "expr": "vector(1)"}}]`)
	stack.Must(t, watched.Finds("rules broken", "OutriggerNewer")())

	partly := watch(exporter)
	partly.Await("scraped broken", "no target for pod "+remediator.Pod.Name, "monitoring.labels")
	c.Kubectl("delete", "servicemonitor", "outrigger-remediator", "--namespace="+stack.Namespace)
	stack.Must(t, partly.Finds("scraped broken", "There is no ServiceMonitor outrigger-remediator")())
	remediator.Kill()
	watched.Await("scraped broken", "connection refused")

	c.Kubectl("delete", "clusterrolebinding", "outrigger-cordon")
	watched.Await("permitted broken", "outrigger-remediator may not patch nodes", "helm upgrade")

	release.Upgrade("--set=pacemaker.enabled=true", "--force-conflicts")
	watched.Await("running broken", "outrigger-pacemaker are refused", "enforce=privileged")
	c.Kubectl("scale", "deployment", "outrigger-exporter", "--replicas=0", "--namespace="+stack.Namespace)
	watched.Await("running broken", "scaled to zero")

	requests := c.Audit()
	if len(requests) == 0 {
		t.Fatal("doctor has made no request")
	}
	for _, request := range requests {
		if !slices.Contains([]string{"get", "list"}, request.Verb) && request.ObjectRef.Resource != "subjectaccessreviews" {
			t.Errorf("doctor sent %s %s", request.Verb, request.RequestURI)
		}
	}
}
