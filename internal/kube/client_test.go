package kube

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

func serve(t *testing.T, handler http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	client, err := newClient(&rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestListFollowsPagesAndTrims(t *testing.T) {
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		page := r.URL.Query().Get("continue")
		fmt.Fprintf(w, `{"apiVersion":"v1","kind":"NodeList","metadata":{"continue":%q},"items":[{"metadata":{"name":"n%s"}}]}`, map[string]string{"": "2"}[page], page)
	})
	nodes, err := List(t.Context(), client.Nodes, Query[*corev1.Node]{Trim: func(n *corev1.Node) { n.Name = strings.ToUpper(n.Name) }})
	if err != nil || len(nodes) != 2 || nodes[0].Name != "N" || nodes[1].Name != "N2" {
		t.Errorf("got %v, %v", nodes, err)
	}
}

func TestEvictNamesTheUIDAndAsksOnce(t *testing.T) {
	requests := make(chan string, 20)
	client := serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- r.Method + " " + r.URL.Path + " " + string(body)
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	err := client.Evict(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "p", UID: "u"}})
	if !apierrors.IsTooManyRequests(err) || len(requests) != 1 {
		t.Fatalf("got %v after %d requests", err, len(requests))
	}
	if got := <-requests; !strings.HasPrefix(got, "POST /api/v1/namespaces/ns/pods/p/eviction ") || !strings.Contains(got, `"preconditions":{"uid":"u"}`) {
		t.Errorf("sent %s", got)
	}
}

func TestForbiddenMeansAbsentOnlyIfDiscoveryAgrees(t *testing.T) {
	forbidden := apierrors.NewForbidden(ClusterOperatorResource.GroupResource(), "", errors.New("no rights"))
	for name, c := range map[string]struct {
		code  int
		lists string
		want  bool
	}{
		"no such group":    {http.StatusNotFound, "", true},
		"no such resource": {http.StatusOK, "clusterversions", true},
		"served":           {http.StatusOK, "clusteroperators", false},
		"discovery fails":  {http.StatusInternalServerError, "", false},
	} {
		client := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.code)
			fmt.Fprintf(w, `{"resources":[{"name":%q}]}`, c.lists)
		})
		if got := client.Lacks(t.Context(), ClusterOperatorResource, forbidden); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestOnlyNoKubeconfigAtAllMeansNoCluster(t *testing.T) {
	empty := filepath.Join(t.TempDir(), "empty")
	if err := os.WriteFile(empty, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBECONFIG", empty)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	for _, named := range []string{"", empty, empty + ".missing"} {
		if _, err := Connect(named, "test"); err == nil || errors.Is(err, ErrNoCluster) != (named == "") {
			t.Errorf("--kubeconfig=%q: got %v", named, err)
		}
	}
}
