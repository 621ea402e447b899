package site

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// pair is a two-node cluster. master-1 is the node that things happen to.
type pair struct {
	*site
	survivor, victim *guest
	bmcCertificate   string
	inbox            *chart.Inbox
}

// TestTwoNodes is one story, because each step needs the cluster that those before it leave.
func TestTwoNodes(t *testing.T) {
	s := startSite(t, 2)
	defer s.finish()
	s.startKubernetes()
	s.prepareForChart(nodes.DualReplica, "privileged")
	p := &pair{site: s, survivor: s.guests[0], victim: s.guests[1], bmcCertificate: startBMCs(t, s.guests)}
	p.addNode(p.survivor)
	s.colocateRouters()
	p.addNode(p.victim)

	s.cluster.Kubectl("create", "secret", "generic", "outrigger-pcsd", "--namespace="+stack.Namespace, "--from-literal=token=site-pcsd-token")
	// With no etcd operator here, setup is ours to do.
	release := chart.Install(t, s.cluster, chart.Values(t, "openshift-two-node"), ourImage,
		"--set=openshift=false,remediator.actions.twoNodeSetup=true,remediator.actions.evictDuplicate=true",
		"--set-file=remediator.config="+stack.WriteFile(t, t.TempDir(), "config.yaml", setupExample(t)))
	await(t, "every pod is Ready", p.podsReady())
	stopVisiting := s.visitRouters()
	p.inbox = s.monitor(release)
	await(t, "the routers are spread", s.readyOn(routerNamespace, routerLabel, s.guests...))

	firstSetup := []string{"after-setup master-0", "after-setup master-1", "auth master-0", "auth master-1", "setup master-0"}
	p.awaitSetup(firstSetup)
	if seen := stopVisiting(); len(seen.failures) > 0 || len(seen.answersByPod) != 3 {
		t.Errorf("want answers from two routers and one replacement, and no failure: %v", seen)
	} else {
		t.Logf("the routers answered every request: %v", seen.answersByPod)
	}
	p.awaitHealth()
	await(t, "doctor is content", s.doctorIsContent())
	s.checkPods()

	p.cutPower()
	s.checkMemory()
	p.checkJobs(firstSetup)
	p.replaceVictim()
	p.awaitSetup(append(firstSetup, "after-setup master-0", "after-setup master-1", "auth master-0", "auth master-1", "update-setup master-0"))
	p.awaitHealth()
	s.checkPods()
	s.uninstall(release)
}

// setupExample is the example with Outrigger's image, and with the patience that emulation needs.
func setupExample(t *testing.T) string {
	example := stack.ReadFile(t, "examples/remediator/two-node-setup.yaml")
	for from, to := range map[string]string{
		"localhost/outrigger:latest":                          repository + ":dev",
		"docker.io/library/debian:12-slim":                    repository + ":dev",
		`"$OUTRIGGER_PEER" "addr=$OUTRIGGER_PEER_ADDRESS" ||`: `"$OUTRIGGER_PEER" "addr=$OUTRIGGER_PEER_ADDRESS" totem token=20000 ||`,
		"password_script=/etc/outrigger/bmc-password\n":       "password_script=/etc/outrigger/bmc-password pcmk_reboot_timeout=300s op start timeout=300s monitor interval=10m timeout=300s\n",
	} {
		if !strings.Contains(example, from) {
			t.Fatalf("the example no longer has %q", from)
		}
		example = strings.ReplaceAll(example, from, to)
	}
	return example
}

// addNode gives a guest what the example asks of its hosts, and joins it.
func (p *pair) addNode(g *guest) {
	g.awaitBoot()
	g.write("/etc/ssl/certs/ca-certificates.crt", p.bmcCertificate)
	g.write("/etc/outrigger/bmc-password", "#!/bin/sh\necho "+bmcPassword+"\n")
	g.run("chmod 700 /etc/outrigger/bmc-password; systemctl start --no-block site-pcs")
	p.join(g, stack.ControlPlane, stack.Worker)
}

func (p *pair) podsReady() stack.Check {
	var checks []stack.Check
	for _, name := range []string{"exporter", "remediator", "pacemaker"} {
		checks = append(checks, p.readyOn(stack.Namespace, component(name), p.guests...))
	}
	return stack.All(checks...)
}

func (p *pair) jobs() []*batchv1.Job {
	jobs, err := kube.List(p.t.Context(), p.cluster.Jobs(stack.Namespace), kube.Query[*batchv1.Job]{})
	stack.Must(p.t, err)
	return jobs
}

func (p *pair) awaitSetup(want []string) {
	for done := 1; done <= len(want); done++ {
		await(p.t, fmt.Sprint(done, " setup Jobs have succeeded"), func() error {
			succeeded := 0
			for _, job := range p.jobs() {
				if slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Type == batchv1.JobFailed }) {
					return fmt.Errorf("%s has failed:\n%s", job.Name, p.cluster.Kubectl("logs", "--namespace="+stack.Namespace, "job/"+job.Name))
				}
				succeeded += int(job.Status.Succeeded)
			}
			if succeeded < done {
				return fmt.Errorf("%d have", succeeded)
			}
			return nil
		})
	}
	await(p.t, "setup is done", p.prometheus.Has(`outrigger_two_node_setup_state{state="done"} == 1`))
	p.checkJobs(want)
	for _, g := range p.guests {
		if got := g.run("systemctl is-enabled pacemaker kubelet || true"); got != "enabled\ndisabled" {
			p.t.Errorf("on %s, pacemaker and kubelet are %q at boot", g.name, got)
		}
	}
}

// checkJobs takes "PHASE NODE" for each Job that there should be, and wants each to have run once.
func (p *pair) checkJobs(want []string) {
	var got []string
	for _, job := range p.jobs() {
		for _, variable := range job.Spec.Template.Spec.Containers[0].Env {
			if variable.Name == "OUTRIGGER_NODE" {
				got = append(got, job.Labels["outrigger.local/phase"]+" "+variable.Value)
			}
		}
		if job.Status.Succeeded != 1 || job.Status.Failed != 0 {
			p.t.Errorf("%s has succeeded %d times and failed %d times", job.Name, job.Status.Succeeded, job.Status.Failed)
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		p.t.Errorf("the Jobs are %q, want %q", got, want)
	}
}

func (p *pair) awaitHealth() {
	has := p.prometheus.Has
	await(p.t, "both DaemonSet pods read their hosts, and all is well", p.podsReady(),
		has(`count(outrigger_collector_success{collector=~"pacemaker|corosync"} == 1) == 4`),
		has(`count(outrigger_corosync_quorate_without == 1) == 4`),
		has(`count(outrigger_pacemaker_forecast_success == 1) == 2`),
		has(`count(outrigger_pacemaker_resource_running{resource=~"kubelet|etcd"} == 1) == 8`),
		has(`outrigger:condition{name="pacemaker", condition="FailoverReady"} == 1`),
		has(`count(up == 1) == 6`),
		p.prometheus.Lacks(`outrigger_collector_success == 0 or outrigger:condition{condition="Degraded", name!="ingress"} == 1`))
}

// pagesIn lists each alert that has fired at people, as "SEVERITY NAME", once for each message that had it.
func pagesIn(inbox *chart.Inbox) []string { return pagesSince(inbox, time.Time{}) }

func pagesSince(inbox *chart.Inbox, since time.Time) (pages []string) {
	for _, message := range inbox.Messages(chart.People) {
		for _, alert := range message.Alerts {
			if alert.Status == "firing" && alert.Labels["severity"] != "info" && message.At.After(since) {
				pages = append(pages, alert.Labels["severity"]+" "+alert.Labels["alertname"])
			}
		}
	}
	return pages
}

func (p *pair) cutPower() {
	t := p.t
	t.Logf("setup has sent people %q", pagesIn(p.inbox))
	await(t, "the cluster has been well for a minute",
		p.prometheus.Has(`count(count_over_time(outrigger:condition{name=~"pacemaker|control-plane", condition="Degraded", reason="AsExpected"}[90s]) >= 3) == 2`),
		p.prometheus.Lacks(`max_over_time(outrigger:condition{condition="Degraded"}[90s]) == 1`))
	p.victim.run("sync")
	cut := time.Now()
	p.victim.cutPower()
	await(t, "people are paged", p.inbox.Got(chart.People, "OutriggerPacemakerNodeOffline"))
	// By then every other alert about the node would have had its five minutes too.
	await(t, "Kubernetes has long seen the node gone", p.prometheus.Has(
		`count_over_time(outrigger:fault{name="control-plane", condition="Degraded", reason="NodeNotReady"}[1m] offset 5m30s)`))
	restored := time.Now()
	p.victim.repair()
	p.awaitHealth()
	await(t, "no critical alert is left", p.prometheus.Lacks(`ALERTS{severity="critical"}`))

	pages := pagesSince(p.inbox, cut)
	t.Logf("the power cut has sent people %q", pages)
	if critical := slices.DeleteFunc(pages, func(page string) bool { return !strings.HasPrefix(page, "critical") }); len(critical) != 1 {
		t.Errorf("want one page, got %q", critical)
	}
	p.checkEvents(cut, restored)
	p.checkAnalysis(cut, restored)
}

func (p *pair) checkEvents(cut, restored time.Time) {
	events, err := kube.List(p.t.Context(), p.cluster.Events("default"), kube.Query[*corev1.Event]{Labels: "outrigger.local/timeline"})
	stack.Must(p.t, err)
	slices.SortStableFunc(events, func(a, b *corev1.Event) int { return a.FirstTimestamp.Compare(b.FirstTimestamp.Time) })
	down, back := map[string]int{}, map[string]int{}
	for _, event := range events {
		if at := event.FirstTimestamp.Time; at.After(cut) {
			p.t.Logf("%s %s %s: %s", at.Format(time.TimeOnly), event.InvolvedObject.Name, event.Reason, event.Message)
			if event.InvolvedObject.Name == p.victim.name && at.Before(restored) {
				down[event.Reason]++
			} else if event.InvolvedObject.Name == p.victim.name {
				back[event.Reason]++
			}
		}
	}
	if down["PacemakerNodeFenced"] != 1 || down["PacemakerNodeUnhealthy"] == 0 || back["PacemakerNodeFenced"] != 0 ||
		back["PacemakerNodeHealthy"] != 1 || back["PacemakerResourceStarted"] < 2 {
		p.t.Errorf("the node's Events are %v while it was down, and then %v", down, back)
	}
}

func (p *pair) checkAnalysis(cut, restored time.Time) {
	t, file := p.t, p.t.TempDir()+"/report.json"
	t.Log(run(t, stack.Binary(t, "outrigger"), "analyze", "--prometheus="+p.prometheus.URL, fmt.Sprint("--start=", cut.Unix()-30), "--json="+file))
	var report analyze.Report
	stack.Must(t, json.Unmarshal([]byte(run(t, "cat", file)), &report))
	told := report.Clusters[0]

	fencings := slices.DeleteFunc(told.Events, func(e analyze.Event) bool { return e.Kind != analyze.Fencing })
	if len(fencings) != 1 || fencings[0].Name != p.victim.name || fencings[0].Status != "success" || fencings[0].Start.Before(cut) || fencings[0].Start.After(restored) {
		t.Errorf("analyze tells of these fencings: %+v", fencings)
	}
	for name, reason := range map[string]string{"pacemaker": "NodeOffline", "control-plane": "NodeNotReady"} {
		at := slices.IndexFunc(told.Conditions, func(c analyze.Track) bool { return c.Name == name && c.Condition == analyze.Degraded })
		spells := told.Conditions[at].Intervals
		if len(spells) != 3 || spells[0].Status != analyze.False || spells[2].Status != analyze.False ||
			!slices.Contains(spells[1].Reasons, reason) || spells[1].Start.Before(cut) || spells[1].End.Before(restored) {
			t.Errorf("want %s Degraded once, for %s, from the cut until the node was back: %+v", name, reason, spells)
		}
	}
}

func (p *pair) replaceVictim() {
	t := p.t
	p.survivor.run("stonith_admin --fence=" + p.victim.name + " --timeout=300")
	if p.victim.running() {
		t.Fatal("fencing has left the guest on")
	}
	p.cluster.DeleteNode(p.victim.name)
	p.victim.wipe()
	p.victim.press(true)
	await(t, "the old node's pods are gone", p.prints("", "get", "pods", "--all-namespaces", "--field-selector=spec.nodeName="+p.victim.name, "--output=name"))
	p.addNode(p.victim)
	await(t, "update-setup waits for approval", p.prometheus.Has(`outrigger_two_node_setup_state{state="awaiting_approval"} == 1`))
	p.cluster.Kubectl("annotate", "--namespace="+stack.Namespace, "--overwrite", "configmap", "outrigger-ledger",
		"outrigger.local/approve-update-setup="+string(p.cluster.Node(p.victim.name).UID))
}
