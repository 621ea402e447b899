package chart

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"

	"github.com/prometheus/prometheus/util/strutil"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/test/stack"
)

// startDiscovery returns a URL that lists the release's endpoints with the labels of Prometheus's own discovery, which Debian's build lacks.
func (r *Release) startDiscovery(servers func() ([]*Server, error)) string {
	type group struct {
		Targets []string     `json:"targets"`
		Labels  stack.Labels `json:"labels"`
	}
	services := All[corev1.Service](r, "Service")
	discovery := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		running, err := servers()
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		groups := []group{}
		for _, service := range services {
			for _, s := range running {
				if s.backs(service) {
					groups = append(groups, group{[]string{s.Address}, discovered(service, s.Pod)})
				}
			}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(groups) // Prometheus asks again
	}))
	r.t.Cleanup(discovery.Close)
	return discovery.URL
}

func discovered(service corev1.Service, pod *corev1.Pod) stack.Labels {
	const prefix = "__meta_kubernetes_"
	all := stack.Labels{
		prefix + "namespace": service.Namespace, prefix + "service_name": service.Name, prefix + "endpoint_port_name": service.Spec.Ports[0].Name,
		prefix + "endpoint_address_target_kind": "Pod", prefix + "endpoint_address_target_name": pod.Name, prefix + "pod_name": pod.Name,
		prefix + "pod_node_name": pod.Spec.NodeName, prefix + "pod_container_name": pod.Spec.Containers[0].Name, prefix + "pod_phase": string(pod.Status.Phase),
	}
	for name, value := range service.Labels {
		all[prefix+"service_label_"+strutil.SanitizeLabelName(name)], all[prefix+"service_labelpresent_"+strutil.SanitizeLabelName(name)] = value, "true"
	}
	return all
}

func (s *Server) backs(service corev1.Service) bool {
	return labels.SelectorFromSet(service.Spec.Selector).Matches(labels.Set(s.Pod.Labels)) &&
		service.Spec.Ports[0].TargetPort.StrVal == s.Pod.Spec.Containers[0].Ports[0].Name
}
