package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"syscall"

	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube"
)

const startUnit = "On that host, run `systemctl enable --now outrigger-exporter`. If it does not stay up, read `journalctl -u outrigger-exporter`."

// page is what an exporter has answered to us.
type page struct {
	from    *server
	samples model.Vector
}

func (e *exam) running(ctx context.Context) Finding {
	if e.Kube != nil {
		return e.podsRunning(ctx)
	}
	for _, exporter := range e.exporters {
		samples, err := exporter.metrics(ctx)
		switch {
		case errors.Is(err, syscall.ECONNREFUSED):
			return broken("nothing listens at %s", exporter).fix(startUnit)
		case answered(err, http.StatusUnauthorized):
			return unknown("%v", err).fix("Put the user and password into the URL.")
		case err != nil:
			return unknown("%v", err).fix("Check the address, the firewall and, for TLS, --ca-file.")
		case len(named(samples, exporterInfo)) == 0:
			return broken("what answers at %s is not Outrigger's exporter", exporter).fix("Check the port, which is 9790 by default.")
		}
		e.pages = append(e.pages, page{exporter, samples})
	}
	targets, err := e.targets()
	up := 0
	for _, t := range targets {
		if strings.Contains(t.lastError, "connection refused") && !e.answersUs(t) {
			return broken("nothing listens at %s: %s", t, t.lastError).fix(startUnit + " If it runs, open its port in the firewall.")
		}
		if t.up {
			up++
		}
	}
	if running := max(up, len(e.pages)); running > 0 {
		return sound("Outrigger processes that answer: %d", running)
	}
	return unknown("%v", cmp.Or(err, errors.New("no exporter is up in Prometheus"))).
		fix("Give an exporter's URL with --exporter.")
}

// answersUs means that a refused connection is the fault of the way from Prometheus.
func (e *exam) answersUs(t target) bool {
	return slices.ContainsFunc(e.pages, func(p page) bool { return p.from.base.Host == t.String() })
}

func (e *exam) podsRunning(ctx context.Context) Finding {
	c, err := findChart(ctx, e.Kube, e.Namespace)
	if err != nil {
		return unknown("%v", err).fix("Check the kubeconfig, or give --namespace. For an install on plain hosts, give --hosts.")
	}
	if e.chart = c; c.workload(exporterComponent) == nil {
		return e.notInstalled(ctx)
	}
	var counts []string
	for _, w := range c.workloads {
		if fault := c.workloadFault(w); fault.found() {
			return fault
		}
		counts = append(counts, fmt.Sprint(len(w.pods), " ", w.component()))
	}
	if web, err := kube.Find(ctx, e.Kube.ConfigMaps(c.namespace), "outrigger-web"); err == nil && web != nil {
		for line := range strings.Lines(web.Annotations["outrigger.local/ignored-values"]) {
			e.note("the chart's %s", strings.TrimSpace(line))
		}
	}
	return sound("pods ready in %s: %s", c.namespace, strings.Join(counts, ", "))
}

func (e *exam) notInstalled(ctx context.Context) Finding {
	hooks, err := kube.List(ctx, e.Kube.Jobs(e.chart.namespace), kube.Query[*batchv1.Job]{Labels: ownLabel + "," + componentLabel + "=release"})
	if err == nil && len(hooks) > 0 && hooks[0].Status.Succeeded == 0 {
		return broken("Outrigger was uninstalled, but the Job %s/%s has not yet removed Outrigger's cordon and finalizers",
			hooks[0].Namespace, hooks[0].Name).
			fix(fmt.Sprintf("Do the Job's work with `outrigger-remediator release --namespace %s`.", hooks[0].Namespace))
	}
	return broken("%s has no Deployment outrigger-exporter", cmp.Or(e.chart.namespace, "the cluster")).
		fix("Install the chart, as docs/install.md says. For an install on plain hosts, give --hosts.")
}

func (c *chart) workloadFault(w workload) Finding {
	for _, pod := range w.pods {
		if fault := c.podFault(pod); fault.found() {
			return fault
		}
	}
	switch {
	case strings.Contains(w.refusal, "PodSecurity") && w.kind == "DaemonSet":
		return broken("the pods of %s are refused: %s", w.Name, w.refusal).
			fix(fmt.Sprintf("The namespace must allow privileged pods, and any pod in it can then take over its node. "+
				"If only admins can create pods there, run "+
				"`kubectl label --overwrite namespace %s pod-security.kubernetes.io/enforce=privileged`.", c.namespace))
	case w.refusal != "":
		return broken("the pods of %s are refused: %s", w.Name, w.refusal).fix("Change the chart value, quota or policy that the message names.")
	case w.wanted == 0 && w.kind == "DaemonSet":
		return broken("%s runs on no node", w.Name).fix("Make the chart's pacemaker.nodeSelector match the Pacemaker nodes.")
	case w.wanted == 0:
		return broken("%s is scaled to zero", w.Name).
			fix("Find out whether somebody stopped it on purpose, since a remediator acts again as soon as it runs. If not, run " + c.kubectl("scale deployment "+w.Name+" --replicas=1") + ".")
	case len(w.pods) < w.wanted:
		return broken("%s has %d of %d pods", w.Name, len(w.pods), w.wanted).fix("Read " + c.kubectl("describe "+strings.ToLower(w.kind)+" "+w.Name) + ".")
	}
	return Finding{}
}

func (c *chart) podFault(pod *corev1.Pod) Finding {
	for _, condition := range pod.Status.Conditions {
		switch {
		case condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue:
			return Finding{}
		case condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse:
			return broken("pod %s cannot be scheduled: %s", pod.Name, condition.Message).
				fix("Bring a node back or make room on one, or change the chart's replicas, nodeSelector, affinity or tolerations.")
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		waiting, ended := container.State.Waiting, cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated)
		switch {
		case waiting != nil && strings.Contains(waiting.Reason, "Image"):
			return broken("pod %s cannot pull its image: %s", pod.Name, waiting.Message).
				fix("Correct the chart's image.repository, image.tag or image.pullSecrets.")
		case ended != nil && container.State.Running == nil:
			return broken("pod %s exits (%s): %s", pod.Name, ended.Reason, ended.Message).
				fix("Correct the chart value that the message names. Or run `helm -n " + c.namespace + " rollback outrigger`, " +
					"which also switches on the actions that were on in the previous revision.")
		}
	}
	return broken("pod %s is %s and not ready", pod.Name, pod.Status.Phase).
		fix("Read " + c.kubectl("describe pod "+pod.Name) + " and " + c.kubectl("logs "+pod.Name) + ". A Secret that it mounts may be missing or empty.")
}
