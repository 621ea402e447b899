package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	monitoringv1 "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"github.com/prometheus/common/model"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	chartRebootAlert  = "OutriggerSingleNodeRebootPending"
	chartQuickScrapes = "--set=exporter.scrapeInterval=1s,pacemaker.scrapeInterval=1s,remediator.scrapeInterval=1s"
	chartAuditPolicy  = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Metadata, userGroups: ["system:serviceaccounts:outrigger"]}]
`
)

// chartCluster is ready for the chart, in a namespace at that Pod Security level.
func chartCluster(t *testing.T, level string) *stack.Cluster {
	c := stack.StartCluster(t, stack.ClusterOptions{Scheduler: true, Controllers: true, AuditPolicy: chartAuditPolicy})
	chart.InstallCRDs(t, c)
	c.Kubectl("label", "namespace", stack.Namespace, "pod-security.kubernetes.io/enforce="+level)
	return c
}

// chartLackedNoRight fails if the API server has refused one of the chart's ServiceAccounts anything.
func chartLackedNoRight(t *testing.T, c *stack.Cluster) {
	t.Helper()
	requests := c.Audit()
	if len(requests) == 0 {
		t.Fatal("the chart's ServiceAccounts have made no request")
	}
	for _, request := range requests {
		if request.ResponseStatus.Code == 403 && !isDryRun(request) {
			t.Fatalf("%s was refused %s %s", request.User.Username, request.Verb, request.RequestURI)
		}
	}
}

// chartRefused holds when the API server refuses the remediator a kubectl command, with those words.
func chartRefused(c *stack.Cluster, words string, args ...string) stack.Check {
	kubeconfig := c.ServiceAccountKubeconfig(stack.Namespace, "outrigger-remediator")
	return func() error {
		out, err := c.TryKubectl("", append(args, "--kubeconfig="+kubeconfig, "--dry-run=server")...)
		if err == nil || !strings.Contains(err.Error(), words) {
			return fmt.Errorf("kubectl %v gave %q and %v, want a refusal with %q", args, out, err, words) //nolint:errorlint // err may be nil
		}
		return nil
	}
}

// The rules and every interval keep their real lengths here.
func TestChartOnSingleNodeOpenShift(t *testing.T) {
	t.Parallel()
	const node = stack.Master0
	c := chartCluster(t, "restricted")
	c.AddNode(node, stack.ControlPlane)
	c.SetTopology(nodes.SingleReplica)
	mco := c.MachineConfig()
	c.StartKubelet(stack.KubeletOptions{})
	release := chart.Install(t, c, chart.Values(t, "openshift-single-node"),
		"--set=remediator.actions.cordon=true,remediator.watchNode=false,clusterName=shop-7")

	exporter := release.Run(release.Pods("exporter", node)[0])
	remediator := release.Run(release.Pods("remediator", node)[0])
	routes := release.Merge(chart.OpenShiftBase(t), remediator)
	am := routes.Start(t)
	p := release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: []*chart.Server{exporter, remediator}, Speedup: 1, UserWorkload: true})
	stack.Eventually(t, "the node is seen at rest", p.Has(`outrigger_single_node_updating{cluster="shop-7"} == 0`))

	mco.Render("master")
	mco.Assign(node)
	changed := time.Now()
	stack.Eventually(t, "the node is cordoned", c.Cordoned(node, true))
	bound := chartCordonBound(t, release, routes)
	t.Logf("the cordon came %v after the change; the intervals allow %v", time.Since(changed).Round(100*time.Millisecond), bound)
	if bound > 15*time.Second {
		t.Errorf("the intervals add up to %v, want at most 15s", bound)
	}
	stack.Must(t, chart.Delivers(am, "alertname="+chartRebootAlert, "remediator "+chartRebootAlert, "outrigger-nobody "+chartRebootAlert)())
	chartLackedNoRight(t, c)

	stack.Eventually(t, "the policy is in force", chartRefused(c, "labels", "label", "node", node, "colour=red"))
	for words, patch := range map[string]string{
		"labels, finalizers or owners": `{"metadata": {"labels": {"node-role.kubernetes.io/master": null}}}`,
		"finalizers or owners":         `{"metadata": {"finalizers": ["example.com/keep"]}}`,
		"or owners":                    `{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Namespace", "name": "gone", "uid": "gone"}]}}`,
		"but unschedulable":            `{"spec": {"taints": [{"key": "drain", "effect": "NoExecute"}]}}`,
		"node's spec":                  `{"spec": {"providerID": "other://1"}}`,
		"only the cordon's":            `{"metadata": {"annotations": {"machineconfiguration.openshift.io/desiredConfig": "other"}}}`,
		"cordon's annotations":         `{"metadata": {"annotations": {"machineconfiguration.openshift.io/state": null}}}`,
	} {
		stack.Must(t, chartRefused(c, words, "patch", "node", node, "--type=merge", "--patch="+patch)())
	}
	stack.Must(t, chartRefused(c, "cannot delete", "delete", "pod", "--namespace="+stack.Namespace, exporter.Pod.Name)())
	if warnings := c.Kubectl("get", "validatingadmissionpolicy/outrigger-cordon", "--output=jsonpath={.status.typeChecking.expressionWarnings}"); warnings != "" {
		t.Errorf("the policy does not type-check: %s", warnings)
	}

	// With the action off, a new pod starts under the cordon, and can lift it but not make another.
	token := chart.Get[corev1.Secret](release, "Secret", "outrigger-webhook").Data["token"]
	remediator.Stop()
	if err := release.TryUpgrade("--set=remediator.enabled=false"); err == nil || !strings.Contains(err.Error(), "nothing could lift our cordon") {
		t.Fatalf("removing the remediator under its cordon gave %v", err)
	}
	release.Upgrade("--set=remediator.actions.cordon=false")
	release.Upgrade()
	if !slices.Equal(token, chart.Get[corev1.Secret](release, "Secret", "outrigger-webhook").Data["token"]) {
		t.Error("an upgrade changed the token")
	}
	remediator = release.Run(release.Pods("remediator", node)[0])
	mco.Done(node)
	stack.Eventually(t, "the cordon is lifted", c.Cordoned(node, false))
	stack.Eventually(t, "only a lift is allowed", chartRefused(c, "may only lift", "patch", "node", node, `--patch={"spec": {"unschedulable": true}}`))
	remediator.Stop()
	release.Upgrade()
	stack.Eventually(t, "the right is gone", chartRefused(c, "cannot patch", "patch", "node", node, `--patch={"spec": {"unschedulable": true}}`))

	// The watch needs no alert. Uninstalling lifts a cordon that no remediator is left to lift.
	release.Upgrade("--set=remediator.actions.cordon=true,remediator.watchNode=true")
	remediator = release.Run(release.Pods("remediator", node)[0])
	mco.Render("master")
	mco.Assign(node)
	stack.Eventually(t, "the node is cordoned again", c.Cordoned(node, true))
	remediator.Stop()
	release.Uninstall()
	stack.Must(t, c.Cordoned(node, false)())
	if left := c.Kubectl("get", "clusterroles,clusterrolebindings,roles,rolebindings,serviceaccounts,jobs,validatingadmissionpolicies",
		"--all-namespaces", "--selector=app.kubernetes.io/name=outrigger", "--output=name"); left != "" {
		t.Errorf("uninstalling left:\n%s", left)
	}
}

// chartCordonBound adds up the longest waits between a node's change and the webhook.
func chartCordonBound(t *testing.T, release *chart.Release, routes chart.Base) time.Duration {
	parse := func(text string) time.Duration {
		d, err := model.ParseDuration(text)
		stack.Must(t, err)
		return time.Duration(d)
	}
	// The exporter rests this long at most between refreshes.
	bound := time.Second
	bound += parse(string(chart.Get[monitoringv1.ServiceMonitor](release, "ServiceMonitor", "outrigger-exporter").Spec.Endpoints[0].Interval))
	groups := release.Rules().Groups
	group := groups[slices.IndexFunc(groups, func(g monitoringv1.RuleGroup) bool { return g.Rules[0].Alert == chartRebootAlert })]
	if group.Interval == nil || group.Rules[0].For != nil || strings.Contains(group.Rules[0].Expr.String(), "outrigger:") {
		t.Fatal("the reboot alert must have an interval of its own, no wait, and read no recorded series")
	}
	route := routes.Route.Routes[0]
	return bound + parse(string(*group.Interval)) + max(parse(route.GroupWait), parse(route.Routes[0].GroupInterval))
}

const chartRouters = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: router-default, namespace: openshift-ingress}
spec:
  replicas: 2
  selector: {matchLabels: &labels {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default}}
  template:
    metadata: {labels: *labels}
    spec: {containers: [{name: router, image: router, resources: {requests: {cpu: 500m}}}]}
`

func TestChartOnTwoNodeOpenShift(t *testing.T) {
	t.Parallel()
	masters := []string{stack.Master0, stack.Master1}
	lab := stack.StartLab(t)
	c := chartCluster(t, "privileged")
	c.SetTopology(nodes.DualReplica)
	c.InstallCRDs(stack.ClusterOperatorCRD, stack.PacemakerClusterCRD)
	c.AddNamespace("openshift-etcd")
	c.AddNamespace("openshift-ingress")
	kubelet := c.StartKubelet(stack.KubeletOptions{ReadyFor: time.Hour, OnHost: lab.RunContainer})
	routersOn := func(want ...string) stack.Check {
		return func() error {
			got := strings.Fields(c.Kubectl("get", "pods", "--namespace=openshift-ingress", "--output=jsonpath={..nodeName}"))
			if slices.Sort(got); !slices.Equal(got, want) {
				return fmt.Errorf("they are on %v", got)
			}
			return nil
		}
	}
	c.Apply(chartRouters)
	for i, node := range masters {
		c.AddNode(node, stack.ControlPlane, func(n *corev1.Node) {
			n.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: fmt.Sprint("192.0.2.1", i)}}
		})
		stack.Eventually(t, "the routers share a node", routersOn(stack.Master0, stack.Master0))
	}
	c.AddNode("worker-0", stack.Worker, func(n *corev1.Node) {
		n.Spec.Taints = []corev1.Taint{{Key: "reserved", Effect: corev1.TaintEffectNoSchedule}}
	})
	c.MachineConfig()
	c.Kubectl("apply", "--dry-run=server", "--validate=strict", "--filename="+stack.Path(t, "deploy/manifests"))

	release := chart.Install(t, c, chart.Values(t, "openshift-two-node"), chartQuickScrapes,
		"--set-file=pacemaker.accept="+stack.WriteFile(t, t.TempDir(), "accept.yaml", "\ufeffrisks:\r\n- {check: SingleLink, reason: '{{ a bond }}: \"é\"'}\r\n"),
		"--set=pacemaker.statusObject=true,remediator.actions.job=true,remediator.actions.evictDuplicate=true",
		"--set-file=remediator.config="+stack.Path(t, "examples/remediator/resource-cleanup.yaml"))
	var servers []*chart.Server
	for _, pod := range release.Pods("pacemaker", masters...) {
		servers = append(servers, release.Run(pod, chart.HostPID(lab, pod)...))
	}
	for _, pod := range slices.Concat(release.Pods("exporter", masters...), release.Pods("remediator", masters...)) {
		servers = append(servers, release.Run(pod))
	}

	// This fault has outlasted its cause, so the example's Job can clear it.
	lab.Exec(stack.Master1, "sh", "-c", "touch /run/lab/etcd.fail-start; rm /run/lab/etcd.running")
	stack.Eventually(t, "etcd has hit its failure limit", func() error {
		_, err := lab.TryExec(stack.Master1, "sh", "-c", "crm_failcount --query --resource=etcd --node=master-1 | grep 'value=60$'")
		return err
	})
	lab.Exec(stack.Master1, "rm", "/run/lab/etcd.fail-start")

	am := release.StartAlertmanager(chart.OpenShiftBase(t), servers[len(servers)-1])
	p := release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: servers, Speedup: stack.DefaultSpeedup, UserWorkload: true})
	const failoverReady = `outrigger:condition{name="pacemaker", condition="FailoverReady", namespace="outrigger"} == 1`
	stack.Eventually(t, "a Job has brought etcd back", p.Has(failoverReady))
	if runs := kubelet.Runs(); len(runs) != 1 || runs[0].Pod.Spec.NodeName != stack.Master1 {
		t.Errorf("these containers ran: %v", runs)
	}
	stack.Eventually(t, "the routers are spread", routersOn(masters...))
	stack.Eventually(t, "all is well and says so", stack.All(
		p.Has(`count(outrigger:condition{condition="Degraded", reason="AsExpected"} == 0) == 4`),
		p.Has(`count(outrigger_pacemaker_forecast_success == 1) == 2`), p.Has(`count(outrigger_corosync_link_connected == 1) == 2`),
		p.Has(`count(outrigger_pacemaker_risk_accepted{check="SingleLink"}) == 2 unless count(outrigger_pacemaker_risk)`),
		p.Has(`count(up == 1) == 6`), p.Lacks(`outrigger_collector_success == 0`),
		p.Has(`outrigger_two_node_setup_state{state="operator_managed"} == 1`),
		p.Has(`outrigger_status_object_syncs_total{result="written"} > 0`),
		p.Has(`outrigger_remediator_decisions_total{action="job", result="completed"} > 0`),
	))
	if boards := c.Kubectl("get", "configmaps", "--namespace=openshift-config-managed", "--selector=console.openshift.io/dashboard=true", "--output=name"); len(strings.Fields(boards)) != 4 {
		t.Errorf("the console has the boards %q", boards)
	}
	stack.Eventually(t, "the timeline is posted", func() error {
		if c.Kubectl("get", "events", "--namespace=default", "--selector=outrigger.local/timeline", "--output=name") == "" {
			return fmt.Errorf("there is no Event")
		}
		return nil
	})
	chartLackedNoRight(t, c)
	stack.Must(t, chartRefused(c, "cannot delete", "delete", "pods", "--namespace=openshift-ingress", "--all")())
	stack.Must(t, chartRefused(c, "cannot patch", "label", "node", stack.Master0, "colour=red")())

	// One Pacemaker exporter outlives the API server, and the other starts without it.
	c.APIServer.Kill()
	servers[1].Restart()
	lab.Exec(stack.Master0, "crm_standby", "--node="+stack.Master1, "--update=on")
	stack.Eventually(t, "both report Pacemaker with no API server", stack.All(
		p.Has(`count(outrigger_pacemaker_node_status{node="master-1", status="standby", instance=~"master-[01]"} == 1) == 2`),
		p.Has(`outrigger:condition{name="pacemaker", condition="FailoverReady"} == 0`),
	))

	t.Run("systemd unit", func(t *testing.T) { hostUnitOutlastsPacemaker(t, lab) })
}

const chartSetupConfig = `
twoNodeSetup:
  templates:
    auth: &job
      spec: {template: {spec: {serviceAccountName: outrigger-jobs, containers: [{name: step, image: step, command: [/bin/outrigger, --version]}]}}}
    setup: *job
    updateSetup: *job
    afterSetup: *job
`

func TestChartOnKubePrometheusStack(t *testing.T) {
	t.Parallel()
	nodes := []string{stack.Master0, stack.Master1}
	c := chartCluster(t, "baseline")
	for _, node := range nodes {
		c.AddNode(node, stack.ControlPlane)
	}
	kubelet := c.StartKubelet(stack.KubeletOptions{})
	release := chart.Install(t, c, chart.Values(t, "kube-prometheus-stack"), chartQuickScrapes, "--set=topology=DualReplica",
		"--set-file=remediator.config="+stack.WriteFile(t, t.TempDir(), "config.yaml", chartSetupConfig))

	// start runs one pod of each Deployment. InfoInhibitor fires there whenever an info alert does.
	start := func() (*stack.Prometheus, []*chart.Server) {
		servers := []*chart.Server{release.Run(release.Pods("exporter", nodes...)[0]), release.Run(release.Pods("remediator", nodes...)[0])}
		am := release.StartAlertmanager(chart.KubePrometheusBase(t), servers[1])
		chart.Fire(t, am, stack.Labels{"alertname": "InfoInhibitor", "namespace": stack.Namespace, "severity": "none"})
		// With no Pacemaker exporter the rule has no evidence, so an admin raises the alert, as the runbook says.
		chart.Fire(t, am, stack.Labels{"alertname": "OutriggerTwoNodeSetupNeeded", "state": "not_started", "namespace": stack.Namespace, "severity": "info"})
		return release.StartPrometheus(chart.PrometheusOptions{Alertmanager: am, Servers: servers, Speedup: stack.DefaultSpeedup}), servers
	}
	p, servers := start()
	stack.Eventually(t, "the alert is taken, dry", p.Has(`outrigger_remediator_decisions_total{action="two-node-setup", result="dry_run"} > 0`))
	stack.Must(t, p.Lacks(`outrigger_collector_success == 0 or outrigger_collector_success{collector!~"nodes|setup|workloads"}`)())
	for _, request := range c.Audit() {
		makesLedger := request.Verb == "create" && request.ObjectRef.Resource == "configmaps"
		if !slices.Contains([]string{"get", "list", "watch"}, request.Verb) && request.ObjectRef.Resource != "events" && !makesLedger && !isDryRun(request) {
			t.Errorf("with no action on, %s sent %s %s", request.User.Username, request.Verb, request.RequestURI)
		}
	}
	p.Kill()
	for _, server := range servers {
		server.Stop()
	}

	certificate := chart.Get[corev1.Secret](release, "Secret", "outrigger-tls").Data["tls.crt"]
	release.Upgrade("--set=remediator.actions.twoNodeSetup=true")
	if !slices.Equal(certificate, chart.Get[corev1.Secret](release, "Secret", "outrigger-tls").Data["tls.crt"]) {
		t.Error("an upgrade changed the certificate")
	}
	p, _ = start()
	stack.Eventually(t, "setup is done", p.Has(`outrigger_two_node_setup_state{state="done"} == 1`))
	if runs := kubelet.Runs(); len(runs) != 10 || runs[0].Pod.Spec.InitContainers[0].Image != "localhost/outrigger:dev" {
		t.Errorf("want five Jobs, each with an init container from the chart's image: %v", runs)
	}
	chartLackedNoRight(t, c)
}

// isDryRun holds for a request that stores nothing. The remediator asks for those without knowing whether it may.
func isDryRun(request stack.AuditEvent) bool {
	return strings.Contains(request.RequestURI, "dryRun=All")
}
