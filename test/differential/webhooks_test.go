package differential

import (
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/workloadtest"
)

// webhookHandler stands for each webhook's Service: it allows everything for as long as one of the workload's pods is Ready.
func (p *plane) webhookHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/{namespace}/{app}", func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		list, err := p.Pods(r.PathValue("namespace")).List(r.Context(), metav1.ListOptions{LabelSelector: workloadtest.AppLabel + "=" + r.PathValue("app")})
		if err != nil || json.NewDecoder(r.Body).Decode(&review) != nil || !slices.ContainsFunc(list.(*corev1.PodList).Items, serves) {
			http.Error(w, "no endpoints", http.StatusBadGateway)
			return
		}
		review.Request, review.Response = nil, &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
		_ = json.NewEncoder(w).Encode(review)
	})
	return mux
}

// installWebhooks returns when the API server has taken them all up.
func (p *plane) installWebhooks(clusters ...*workloadtest.Cluster) {
	// One that has no pod, and is made last, shows that.
	last := workloadtest.New(probeNamespace)
	last.Webhook("nobody", "configmaps")
	for _, c := range append(clusters, last) {
		for _, config := range c.Validating {
			config = config.DeepCopy()
			service := config.Webhooks[0].ClientConfig.Service
			config.Webhooks[0].ClientConfig = registrationv1.WebhookClientConfig{
				URL:      new(p.webhooks.URL + "/" + service.Namespace + "/" + service.Name),
				CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.webhooks.Certificate().Raw}),
			}
			create(p, registrationv1.GroupName, "validatingwebhookconfigurations", config)
		}
	}
	stack.Eventually(p.t, "the webhooks are called", func() error {
		_, err := p.ConfigMaps(probeNamespace).Create(p.t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: probeName}}, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err == nil || !strings.Contains(err.Error(), "no endpoints") {
			return errors.Join(errors.New("the last one has not refused"), err)
		}
		return nil
	})
}
