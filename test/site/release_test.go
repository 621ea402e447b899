package site

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	ourImage = "--set=image.repository=" + repository
	ourPods  = "app.kubernetes.io/name=outrigger"
)

func component(name string) string { return ourPods + ",app.kubernetes.io/component=" + name }

// prepareForChart pushes the image, and makes the namespace enforce that Pod Security level.
func (s *site) prepareForChart(topology nodes.Topology, level string) {
	s.pushOutrigger()
	chart.InstallCRDs(s.t, s.cluster)
	s.cluster.SetTopology(topology)
	s.cluster.Kubectl("label", "namespace", stack.Namespace, "pod-security.kubernetes.io/enforce="+level)
}

// monitor starts OpenShift's user-workload monitoring, with every duration as shipped, and returns what people are sent.
func (s *site) monitor(release *chart.Release) *chart.Inbox {
	inbox := chart.StartInbox(s.t)
	remediator := &chart.Server{Pod: s.pods(stack.Namespace, component("remediator"))[0], Address: s.expose(stack.Namespace, "outrigger-remediator")}
	s.prometheus = release.StartPrometheus(chart.PrometheusOptions{
		Alertmanager: release.StartAlertmanager(inbox.Behind(chart.OpenShiftBase(s.t), chart.People), remediator),
		Discover:     s.discover, Speedup: 1, UserWorkload: true,
	})
	return inbox
}

// discover lists the chart's pods that have an address, ready or not, as their Services' endpoints do.
func (s *site) discover() (servers []*chart.Server, err error) {
	pods, err := kube.List(s.t.Context(), s.cluster.Pods(stack.Namespace), kube.Query[*corev1.Pod]{Labels: ourPods})
	for _, pod := range pods {
		if ports := pod.Spec.Containers[0].Ports; pod.Status.PodIP != "" && len(ports) > 0 {
			servers = append(servers, &chart.Server{Pod: pod, Address: fmt.Sprint(pod.Status.PodIP, ":", ports[0].ContainerPort)})
		}
	}
	return servers, err
}

func (s *site) doctorIsContent() stack.Check {
	return chart.Doctor{T: s.t, Args: []string{"--kubeconfig=" + s.cluster.Kubeconfig, "--prometheus=" + s.prometheus.URL}}.Finds("")
}

// checkPods fails if one of the chart's pods has restarted, or uses too much memory.
func (s *site) checkPods() {
	s.t.Helper()
	s.checkMemory()
	for _, pod := range s.pods(stack.Namespace, ourPods) {
		if status := pod.Status.ContainerStatuses[0]; status.RestartCount > 0 {
			s.t.Errorf("%s has restarted: %s", pod.Name, toJSON(status.LastTerminationState))
		}
	}
}

// checkMemory compares each pod's working set with its request, as the kubelet does when it picks a pod to evict.
// After a reboot a pod also pays for its program's pages, which until then count against containerd.
func (s *site) checkMemory() {
	t := s.t
	t.Helper()
	pods, used := s.pods(stack.Namespace, ourPods), map[string]memorySample{}
	// A kubelet's first sample of a pod is from before its program ran, and the next comes a minute or two later.
	await(t, "each pod's memory has been measured since it was Ready", func() error {
		used = s.podMemory()
		for _, pod := range pods {
			if since, _ := workloads.ReadySince(pod); !used[pod.Name].Time.After(since) || used[pod.Name].WorkingSetBytes == 0 {
				return fmt.Errorf("%s has only %+v", pod.Name, used[pod.Name])
			}
		}
		return nil
	})
	for _, pod := range pods {
		bytes, request := used[pod.Name].WorkingSetBytes, pod.Spec.Containers[0].Resources.Requests.Memory()
		t.Logf("%s on %s uses %.1fMi of %s", pod.Name, pod.Spec.NodeName, float64(bytes)/(1<<20), request)
		if bytes > request.Value() {
			t.Errorf("%s is not within its memory request", pod.Name)
		}
	}
}

type memorySample struct {
	Time            time.Time
	WorkingSetBytes int64
}

// podMemory is by the pod's name.
func (s *site) podMemory() map[string]memorySample {
	samples := map[string]memorySample{}
	for _, g := range s.guests {
		var summary struct {
			Pods []struct {
				PodRef struct{ Name string }
				Memory memorySample
			}
		}
		stack.Must(s.t, json.Unmarshal([]byte(s.cluster.Kubectl("get", "--raw=/api/v1/nodes/"+g.name+"/proxy/stats/summary?only_cpu_and_memory=true")), &summary))
		for _, pod := range summary.Pods {
			samples[pod.PodRef.Name] = pod.Memory
		}
	}
	return samples
}

// uninstall also deletes the namespace, which a finalizer that was left behind would hold up.
func (s *site) uninstall(release *chart.Release) {
	stack.Must(s.t, release.TryUninstall("--timeout="+patience.String()))
	await(s.t, "nothing of the chart is left", s.prints("", "get", "--all-namespaces", "--selector="+ourPods, "--output=name",
		"all,networkpolicies,serviceaccounts,clusterroles,clusterrolebindings,roles,rolebindings,validatingadmissionpolicies,validatingadmissionpolicybindings"))
	s.cluster.Kubectl("delete", "namespace", stack.Namespace, "--timeout="+patience.String())
	for _, g := range s.guests {
		await(s.t, "nothing of Outrigger runs on "+g.name, g.succeeds("! pgrep --list-full --exact 'exporter|remediator|crm_mon'"))
	}
}

// prints holds when kubectl prints these words.
func (s *site) prints(want string, args ...string) stack.Check {
	return func() error {
		out, err := s.cluster.TryKubectl("", args...)
		if got := strings.Join(strings.Fields(out), " "); err == nil && got != want {
			err = fmt.Errorf("kubectl %v prints %q, want %q", args, got, want)
		}
		return err
	}
}
