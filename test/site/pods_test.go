package site

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
)

func (s *site) pods(namespace, selector string) []*corev1.Pod {
	s.t.Helper()
	pods, err := kube.List(s.t.Context(), s.cluster.Pods(namespace), kube.Query[*corev1.Pod]{Labels: selector})
	stack.Must(s.t, err)
	return pods
}

// readyOn holds when the pods are all Ready, and there is one for each time that a guest is named.
func (s *site) readyOn(namespace, selector string, guests ...*guest) stack.Check {
	return func() error {
		var got, want []string
		for _, pod := range s.pods(namespace, selector) {
			if _, ready := workloads.ReadySince(pod); !ready || pod.DeletionTimestamp != nil {
				return fmt.Errorf("%s is not Ready, or is leaving: %s", pod.Name, toJSON(pod.Status.ContainerStatuses))
			}
			got = append(got, pod.Spec.NodeName)
		}
		for _, g := range guests {
			want = append(want, g.name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			return fmt.Errorf("the pods with %s are on %v", selector, got)
		}
		return nil
	}
}

func (s *site) readyAddresses(ctx context.Context, namespace, service string) ([]string, error) {
	body, err := s.cluster.REST.Get().AbsPath("/apis/discovery.k8s.io/v1/namespaces", namespace, "endpointslices").
		Param("labelSelector", discoveryv1.LabelServiceName+"="+service).DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	var list discoveryv1.EndpointSliceList
	err = json.Unmarshal(body, &list)
	var ready []string
	for _, slice := range list.Items {
		for _, e := range slice.Endpoints {
			if *e.Conditions.Ready {
				ready = append(ready, fmt.Sprintf("%s:%d", e.Addresses[0], *slice.Ports[0].Port))
			}
		}
	}
	return ready, err
}

// expose returns an address that leads to a Service's ready pods.
func (s *site) expose(namespace, service string) string {
	listener := listen(s.t, "127.0.0.1:0")
	forward(listener, func() (string, error) {
		ready, err := s.readyAddresses(s.t.Context(), namespace, service)
		if len(ready) == 0 {
			return "", fmt.Errorf("%s has no ready pod: %w", service, err)
		}
		return ready[rand.IntN(len(ready))], nil
	})
	return listener.Addr().String()
}

func toJSON[T any](value T) string {
	text, _ := json.Marshal(value) // of plain data
	return string(text)
}

// workload is a Deployment and its Service. Its arguments are the name, the namespace, the replicas and the pods' labels.
const workload = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: %[2]s}
spec:
  replicas: %[3]d
  selector: {matchLabels: {%[4]s}}
  template:
    metadata: {labels: {%[4]s}}
    spec:
      containers:
        - name: server
          image: ` + workloadImage + `
          args: [":8080"]
          readinessProbe: {httpGet: {port: 8080}, timeoutSeconds: 10}
---
apiVersion: v1
kind: Service
metadata: {name: %[1]s, namespace: %[2]s}
spec: {selector: {%[4]s}, ports: [{port: 8080}]}
`

func TestOneGuestRunsOnePod(t *testing.T) {
	s := startSite(t, 1)
	defer s.finish()
	s.startKubernetes()
	s.join(s.guests[0], stack.Worker)
	s.cluster.Apply(fmt.Sprintf(workload, "shop", "default", 1, "app: shop"))
	await(t, "the pod is Ready", s.readyOn("default", "app=shop", s.guests[0]))
	url := "http://" + s.expose("default", "shop")
	await(t, "it answers through its Service", func() error {
		answer, err := stack.Get(url)
		if err == nil && !strings.HasPrefix(string(answer), "shop-") {
			err = fmt.Errorf("the answer is %q", answer)
		}
		return err
	})
}
