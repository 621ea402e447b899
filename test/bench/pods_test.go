package bench

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// realisticTemplate has a program and its proxy, with the labels, settings, probes and mounts that a chart gives them.
func realisticTemplate(name string, milliCPU int) corev1.PodTemplateSpec {
	container := func(role string, port int32, milliCPU, settings int) corev1.Container {
		memory := *resource.NewQuantity(int64(milliCPU)*3<<20, resource.BinarySI)
		probe := &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/healthz", Port: intstr.FromInt32(port)}}}
		c := corev1.Container{
			Name: role, Image: "registry.example.com/" + name + "/" + role + "@sha256:" + digest(name+role, 0), Args: []string{"--config=/etc/config/" + role + ".yaml"},
			Ports: []corev1.ContainerPort{{Name: role, ContainerPort: port}}, LivenessProbe: probe, ReadinessProbe: probe,
			VolumeMounts:    []corev1.VolumeMount{{Name: "config", MountPath: "/etc/config"}, {Name: "tls", MountPath: "/etc/tls"}},
			SecurityContext: &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}},
			Resources: corev1.ResourceRequirements{
				Requests: corev1.ResourceList{corev1.ResourceCPU: *resource.NewMilliQuantity(int64(milliCPU), resource.DecimalSI), corev1.ResourceMemory: memory},
				Limits:   corev1.ResourceList{corev1.ResourceMemory: memory},
			},
		}
		for i := range settings {
			c.Env = append(c.Env, corev1.EnvVar{Name: fmt.Sprint("SERVICE_SETTING_", i), Value: digest(name, i)[:24]})
		}
		return c
	}
	const proxyCPU = 10
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{
			Labels: map[string]string{
				"app.kubernetes.io/name": name, "app.kubernetes.io/instance": name, "app.kubernetes.io/managed-by": "Helm", "app.kubernetes.io/version": "1." + digest(name, 0)[:3],
			},
			Annotations: map[string]string{"checksum/config": digest(name, 0)},
		},
		Spec: corev1.PodSpec{
			NodeSelector: map[string]string{corev1.LabelOSStable: "linux"}, RestartPolicy: corev1.RestartPolicyAlways,
			Containers: []corev1.Container{container("server", 8080, milliCPU-proxyCPU, 15), container("proxy", 8443, proxyCPU, 3)},
			Volumes: []corev1.Volume{
				{Name: "config", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}}}},
				{Name: "tls", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name + "-tls"}}},
			},
		},
	}
}

// realisticPod is Ready, with what admission, the network and a kubelet add to a template.
func realisticPod(namespace, name, node string, template corev1.PodTemplateSpec) *corev1.Pod {
	const address = "10.128.2.17"
	own := template.DeepCopy()
	pod := &corev1.Pod{ObjectMeta: own.ObjectMeta, Spec: own.Spec, Status: corev1.PodStatus{Phase: corev1.PodRunning, PodIP: address, HostIP: "10.0.0.1", StartTime: &lastWeek}}
	pod.Namespace, pod.Name, pod.Spec.NodeName = namespace, name, node
	pod.Annotations["k8s.v1.cni.cncf.io/network-status"] = fmt.Sprintf(
		`[{"name": "ovn-kubernetes", "interface": "eth0", "ips": [%q], "mac": %q, "default": true, "dns": {}}]`, address, digest(name, 0)[:17])
	if !slices.Contains(pod.Spec.Tolerations, corev1.Toleration{Operator: corev1.TolerationOpExists}) {
		for _, taint := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
			pod.Spec.Tolerations = append(pod.Spec.Tolerations,
				corev1.Toleration{Key: taint, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300))})
		}
	}
	for _, kind := range []corev1.PodConditionType{corev1.PodReadyToStartContainers, corev1.PodInitialized, corev1.PodReady, corev1.ContainersReady, corev1.PodScheduled} {
		pod.Status.Conditions = append(pod.Status.Conditions, corev1.PodCondition{Type: kind, Status: corev1.ConditionTrue, LastTransitionTime: lastWeek})
	}
	for _, c := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, corev1.ContainerStatus{
			Name: c.Name, Image: c.Image, ImageID: c.Image, ContainerID: "cri-o://" + digest(name+c.Name, 0), Ready: true, Started: new(true),
			State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: lastWeek}}, Resources: &c.Resources, AllocatedResources: c.Resources.Requests,
		})
	}
	return pod
}
