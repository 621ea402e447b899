package kube

import (
	"net/http"
	"strings"
	"testing"

	configv1 "github.com/openshift/api/config/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

func TestEachVerbMakesItsRequest(t *testing.T) {
	requests := make(chan string, 1)
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		preferred, _, _ := strings.Cut(r.Header.Get("Accept"), ",")
		requests <- strings.TrimSpace(strings.Join([]string{r.Method, r.RequestURI, preferred, r.Header.Get("Content-Type")}, " "))
		w.WriteHeader(http.StatusForbidden)
	})
	sent := func(_ any, err error) string {
		t.Helper()
		if !apierrors.IsForbidden(err) {
			t.Fatalf("got %v, not the server's refusal", err)
		}
		return <-requests
	}
	const protobuf, json = " application/vnd.kubernetes.protobuf", " application/json"
	ctx, named := t.Context(), metav1.ObjectMeta{Name: "x"}
	for _, request := range []struct{ got, want string }{
		{sent(c.Nodes.Get(ctx, "x", metav1.GetOptions{})), "GET /api/v1/nodes/x" + protobuf},
		{sent(c.Pods("").List(ctx, metav1.ListOptions{Limit: 5})), "GET /api/v1/pods?limit=5" + protobuf},
		{
			sent(c.Pods("ns").Watch(ctx, metav1.ListOptions{TimeoutSeconds: new(int64(20))})),
			"GET /api/v1/namespaces/ns/pods?timeout=20s&timeoutSeconds=20&watch=true" + protobuf,
		},
		{
			sent(c.Jobs("ns").Create(ctx, &batchv1.Job{ObjectMeta: named}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})),
			"POST /apis/batch/v1/namespaces/ns/jobs?dryRun=All" + protobuf + protobuf,
		},
		{
			sent(c.ConfigMaps("ns").Update(ctx, &corev1.ConfigMap{ObjectMeta: named}, metav1.UpdateOptions{})),
			"PUT /api/v1/namespaces/ns/configmaps/x" + protobuf + protobuf,
		},
		{
			sent(c.ClusterOperators.Update(ctx, &configv1.ClusterOperator{ObjectMeta: named}, metav1.UpdateOptions{})),
			"PUT /apis/config.openshift.io/v1/clusteroperators/x" + json + json,
		},
		{
			sent(c.Nodes.Patch(ctx, "x", types.MergePatchType, []byte("{}"), metav1.PatchOptions{}, "status")),
			"PATCH /api/v1/nodes/x/status" + protobuf + " application/merge-patch+json",
		},
	} {
		if request.got != request.want {
			t.Errorf("sent %s\nwant %s", request.got, request.want)
		}
	}
}
