package chart

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/test/stack"
)

// Server is a pod whose container is running.
type Server struct {
	*stack.Process
	Pod     *corev1.Pod
	Address string
}

// Pods waits until a component has rolled out with one pod on each of the nodes and no others, and returns them in that order.
func (r *Release) Pods(component string, nodes ...string) []*corev1.Pod {
	r.t.Helper()
	return r.rolledOut(component, fmt.Sprint(nodes), func(placed []string) bool { return slices.Equal(placed, nodes) })
}

// OnlyPod waits until a component has rolled out with one pod, on any node.
func (r *Release) OnlyPod(component string) *corev1.Pod {
	r.t.Helper()
	return r.rolledOut(component, "one node", func(placed []string) bool { return len(placed) == 1 && placed[0] != "" })[0]
}

func (r *Release) rolledOut(component, where string, wanted func(nodes []string) bool) (pods []*corev1.Pod) {
	r.t.Helper()
	name := "outrigger-" + component
	var template corev1.PodTemplateSpec
	if r.has("DaemonSet", name) {
		template = Get[appsv1.DaemonSet](r, "DaemonSet", name).Spec.Template
	} else {
		template = Get[appsv1.Deployment](r, "Deployment", name).Spec.Template
	}
	stack.Eventually(r.t, name+" runs on "+where, func() (err error) {
		pods, err = kube.List(r.t.Context(), r.cluster.Pods(stack.Namespace), kube.Query[*corev1.Pod]{Labels: "app.kubernetes.io/component=" + component})
		slices.SortFunc(pods, func(a, b *corev1.Pod) int { return strings.Compare(a.Spec.NodeName, b.Spec.NodeName) })
		var placed []string
		for _, pod := range pods {
			if pod.DeletionTimestamp != nil || !slices.Equal(pod.Spec.Containers[0].Args, template.Spec.Containers[0].Args) {
				return fmt.Errorf("%s is on its way out", pod.Name)
			}
			placed = append(placed, pod.Spec.NodeName)
		}
		if err == nil && !wanted(placed) {
			err = fmt.Errorf("its pods are on %q", placed)
		}
		return err
	})
	return pods
}

// Run starts a pod's container with its own arguments, files and ServiceAccount, behind the wrapper if there is one,
// and waits for its probes. Only the mount path and the listen address are changed.
func (r *Release) Run(pod *corev1.Pod, wrapper ...string) *Server {
	r.t.Helper()
	container := pod.Spec.Containers[0]
	s := &Server{Pod: pod, Address: stack.FreeAddress(r.t)}
	mount := container.VolumeMounts[0]
	volume := pod.Spec.Volumes[slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]
	local := strings.NewReplacer(mount.MountPath, r.project(pod.Namespace, volume.VolumeSource), "=:"+strconv.Itoa(int(container.Ports[0].ContainerPort)), "="+s.Address)

	argv := append(wrapper, stack.Binary(r.t, path.Base(container.Command[0])))
	for _, arg := range container.Args {
		argv = append(argv, local.Replace(arg))
	}
	if !slices.Contains(argv, "--web.listen-address="+s.Address) {
		r.t.Fatalf("%s does not listen on its container's port: %q", pod.Name, container.Args)
	}
	s.Process = stack.Start(r.t, stack.Command{
		Path: argv[0], Args: argv[1:],
		Env:   []string{"KUBECONFIG=" + r.cluster.ServiceAccountKubeconfig(pod.Namespace, pod.Spec.ServiceAccountName)},
		Ready: stack.All(s.probe(container.LivenessProbe), s.probe(container.ReadinessProbe)),
	})
	return s
}

// HostPID is the wrapper that gives a container what `hostPID: true` does on a lab node:
// that node's processes, and none of its other namespaces.
func HostPID(lab *stack.Lab, pod *corev1.Pod) []string {
	return []string{"nsenter", "--target", lab.InitPID(pod.Spec.NodeName), "--pid", "--", "unshare", "--mount-proc", "--ipc", "--uts", "--"}
}

// Like the kubelet, this verifies no certificate. Prometheus and Alertmanager do.
var prober = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}}

func (s *Server) probe(probe *corev1.Probe) stack.Check {
	return func() error {
		response, err := prober.Get(strings.ToLower(string(probe.HTTPGet.Scheme)) + "://" + s.Address + probe.HTTPGet.Path)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", probe.HTTPGet.Path, response.Status)
		}
		return nil
	}
}
