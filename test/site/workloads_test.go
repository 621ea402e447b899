package site

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	shopNamespace = "shop"
	// shopExtras gives "local" its volume and "held" its budget.
	shopExtras = `
{apiVersion: v1, kind: List, items: [
  {apiVersion: v1, kind: PersistentVolume, metadata: {name: local}, spec: {capacity: &size {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /var/tmp},
    nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [master-1]}]}]}}}},
  {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: local, namespace: shop}, spec: {accessModes: [ReadWriteOnce], resources: {requests: *size}}},
  {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: held, namespace: shop}, spec: {minAvailable: 1, selector: {matchLabels: {app: held}}}}]}`
	mountsLocal = `          volumeMounts: [{name: data, mountPath: /data}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: local}}]
---
`
)

// shop is two workers under a control plane that stays up. master-1 is the node that things happen to.
type shop struct {
	*site
	survivor, victim *guest
	inbox            *chart.Inbox
	// heard is how many of the inbox's messages have been accounted for.
	heard int
}

func TestWorkloads(t *testing.T) {
	s := startSite(t, 2)
	defer s.finish()
	s.startKubernetes()
	s.pushReleased()
	s.prepareForChart(nodes.External, "restricted")
	w := &shop{site: s, survivor: s.guests[0], victim: s.guests[1]}
	s.join(w.victim, stack.Worker)
	w.open()
	s.join(w.survivor, stack.Worker)

	release := w.upgradeFromReleased()
	began := time.Now()
	w.inbox = s.monitor(release)
	w.awaitSpread(began)
	await(t, "doctor is content", s.doctorIsContent())
	s.checkPods()

	w.drain()
	w.cutPower()
	if rest := w.inbox.Messages(chart.People)[w.heard:]; len(rest) > 0 {
		t.Errorf("people were also sent %+v", rest)
	}
}

// open starts every pod on the victim, which is the only node so far.
func (w *shop) open() {
	w.cluster.AddNamespace(shopNamespace)
	w.cluster.Apply(shopExtras)
	for name, replicas := range map[string]int{"mover": 1, "local": 1, "held": 1, "spread": 2} {
		manifests := fmt.Sprintf(workload, name, shopNamespace, replicas, "app: "+name)
		if name == "local" {
			manifests = strings.Replace(manifests, "---\n", mountsLocal, 1)
		}
		w.cluster.Apply(manifests)
	}
	w.cluster.Kubectl("annotate", "deployment/spread", "--namespace="+shopNamespace, workloads.SpreadAnnotation+"=true")
	await(w.t, "the shop is open", w.runs("mover", w.victim), w.runs("local", w.victim), w.runs("held", w.victim), w.runs("spread", w.victim, w.victim))
}

func (w *shop) runs(app string, guests ...*guest) stack.Check {
	return w.readyOn(shopNamespace, "app="+app, guests...)
}

// upgradeFromReleased takes the changelog's steps that apply here. The other one is the stack's file, which monitor merges.
func (w *shop) upgradeFromReleased() *chart.Release {
	t, c := w.t, w.cluster
	running := stack.All(w.readyOn(stack.Namespace, component("exporter"), w.guests...), w.readyOn(stack.Namespace, component("remediator"), w.guests...))
	helm := func(args ...string) {
		_, err := chart.Helm(t, append(args, "--kubeconfig="+c.Kubeconfig)...)
		stack.Must(t, err)
	}
	helm("install", "outrigger", stack.Path(t, releasedTree+"/deploy/chart"), ourImage, "--set=image.tag=released,topology=External,replicas=2")
	ledger := []string{"get", "configmap", "outrigger-ledger", "--namespace=" + stack.Namespace, "--output=jsonpath={.metadata.uid}"}
	await(t, "the earlier release runs", running, func() error {
		_, err := c.TryKubectl("", ledger...)
		return err
	})
	before := c.Kubectl(ledger...)

	release := chart.Install(t, c, "--reset-then-reuse-values", ourImage, "--set=image.tag=dev,remediator.actions.evictDuplicate=true",
		"--set=remediator.config.evictDuplicate.namespaces={"+shopNamespace+"}")
	await(t, "this one has taken its place, and has kept its ledger", running, w.prints(before, ledger...),
		w.prints(strings.TrimSpace(strings.Repeat(repository+":dev ", 4)), "get", "pods", "--namespace="+stack.Namespace, "--output=jsonpath={.items[*].spec.containers[0].image}"))
	return release
}

// expect waits for the next message, which must be "SEVERITY STATUS ALERT" and come in that span after a time. It returns the alert's text.
func (w *shop) expect(want string, after time.Time, earliest, latest time.Duration) string {
	t := w.t
	t.Helper()
	await(t, "people are sent: "+want, func() error {
		if len(w.inbox.Messages(chart.People)) == w.heard {
			return fmt.Errorf("there is no message after the first %d", w.heard)
		}
		return nil
	})
	message := w.inbox.Messages(chart.People)[w.heard]
	w.heard++
	alert, took := message.Alerts[0], message.At.Sub(after).Round(time.Second)
	got := alert.Labels["severity"] + " " + alert.Status + " " + alert.Labels["alertname"]
	t.Logf("after %v: %s: %s", took, got, alert.Annotations["description"])
	if got != want || len(message.Alerts) != 1 || took < earliest || took > latest {
		t.Errorf("want %q alone, after %v to %v", want, earliest, latest)
	}
	return alert.Annotations["description"]
}

// awaitSpread begins when the pods could be seen to have a better place.
func (w *shop) awaitSpread(since time.Time) {
	const alert = " OutriggerWorkloadPodsColocated"
	w.expect("warning firing"+alert, since, 2*time.Minute, 4*time.Minute)
	await(w.t, "the pods are spread", w.runs("spread", w.guests...))
	w.expect("warning resolved"+alert, since, 2*time.Minute, 6*time.Minute)
}

// whatIf requires what it says of the shop's workloads, as "LIST NAME [TO]".
func (w *shop) whatIf(event string, want ...string) {
	t := w.t
	t.Helper()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), "what-if", event+"="+w.victim.name, "--kubeconfig="+w.cluster.Kubeconfig, "--output=json")
	out, _ := cmd.Output()
	type entries []struct{ Workload, To string }
	var answer struct{ Blocks, Moves, Stops entries }
	stack.Must(t, json.Unmarshal(out, &answer))
	var got []string
	for list, all := range map[string]entries{"blocks": answer.Blocks, "moves": answer.Moves, "stops": answer.Stops} {
		for _, e := range all {
			if name, ours := strings.CutPrefix(e.Workload, shopNamespace+"/Deployment/"); ours {
				got = append(got, strings.TrimSpace(list+" "+name+" "+e.To))
			}
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) || cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("what-if %s exits with %d and says %q, want 1 and %q:\n%s", event, cmd.ProcessState.ExitCode(), got, want, out)
	}
}

// serves is for pods whose namesakes may still be on a dead node, or wait for one.
func (w *shop) serves(app string, want ...*guest) stack.Check {
	return func() error {
		var got, names []string
		for _, pod := range w.pods(shopNamespace, "app="+app) {
			if _, ready := workloads.ReadySince(pod); ready && pod.DeletionTimestamp == nil {
				got = append(got, pod.Spec.NodeName)
			}
		}
		for _, g := range want {
			names = append(names, g.name)
		}
		if !slices.Equal(got, names) {
			return fmt.Errorf("%s has Ready pods on %v, want %v", app, got, names)
		}
		return nil
	}
}

func (w *shop) drain() {
	t, c := w.t, w.cluster
	w.whatIf("--stop", "blocks held", "moves mover master-0", "moves spread master-0", "stops local")
	out, err := c.TryKubectl("", "drain", w.victim.name, "--ignore-daemonsets", "--timeout=90s")
	if err == nil || !strings.Contains(err.Error(), "disruption budget") {
		t.Errorf("the drain was to hang on the budget, and gave %v: %s", err, out)
	}
	await(t, "the drain has done what was said", w.runs("held", w.victim), w.runs("mover", w.survivor), w.runs("spread", w.survivor, w.survivor), w.serves("local"))

	// An admin brings the mover back, so that the power cut finds it there.
	c.Kubectl("cordon", w.survivor.name)
	c.Kubectl("uncordon", w.victim.name)
	returned := time.Now()
	c.Kubectl("delete", "pods", "--namespace="+shopNamespace, "--selector=app=mover", "--wait=false")
	await(t, "the node has its pods again", w.runs("mover", w.victim), w.runs("local", w.victim))
	c.Kubectl("uncordon", w.survivor.name)
	w.awaitSpread(returned)
}

func (w *shop) cutPower() {
	t := w.t
	w.whatIf("--fail", "moves held master-0", "moves mover master-0", "moves spread master-0", "stops local")
	w.victim.run("sync")
	w.victim.cutPower()
	cut := time.Now()
	await(t, "Kubernetes has noticed", w.prints("Unknown", "get", "node", w.victim.name, `--output=jsonpath={.status.conditions[?(@.type=="Ready")].status}`))
	noticed := nodes.NotReadySince(w.cluster.Node(w.victim.name))
	t.Logf("that was %v after the cut", noticed.Sub(cut).Round(time.Second))
	page := w.expect("critical firing OutriggerWorkloadDown", noticed, 30*time.Second, 2*time.Minute)
	if want := ": shop/Deployment/held, shop/Deployment/local, shop/Deployment/mover."; !strings.HasSuffix(page, want) {
		t.Errorf("the page does not end in %q", want)
	}
	stack.Must(t, w.serves("spread", w.survivor)())
	await(t, "the loss has done what was said", w.serves("held", w.survivor), w.serves("mover", w.survivor), w.serves("spread", w.survivor, w.survivor), w.serves("local"))
	t.Logf("they returned %v after Kubernetes had noticed", time.Since(noticed).Round(time.Second))

	w.victim.repair()
	w.victim.press(true)
	await(t, "the node is back", w.nodeReady(w.victim))
	back := time.Now()
	await(t, "the local workload runs again", w.runs("local", w.victim))
	served, _ := workloads.ReadySince(w.pods(shopNamespace, "app=local")[0])
	w.expect("critical resolved OutriggerWorkloadDown", served, 0, 2*time.Minute)
	w.awaitSpread(back.Add(-10 * time.Second))
}
