package remediator

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/outrigger/outrigger/internal/sys/textfile"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	maxBodyBytes = 4 << 20
	maxRequests  = 16
	// heartbeat is sent only to show that alerts arrive, and needs no decision.
	heartbeat = "OutriggerHeartbeat"

	firing   = "firing"
	resolved = "resolved"
)

// notification is the part of Alertmanager's payload that is used. Newer releases add fields.
type notification struct {
	Version   string  `json:"version"`
	Truncated uint32  `json:"truncatedAlerts"`
	Alerts    []alert `json:"alerts"`
}

type alert struct {
	plan.Alert
	Status string `json:"status"`
}

func decodeNotification(body []byte) (*notification, error) {
	var n notification
	if err := json.Unmarshal(body, &n); err != nil {
		return nil, fmt.Errorf("the body is not an Alertmanager notification: %w", err)
	}
	if n.Version != "4" {
		return nil, fmt.Errorf(`version is %.20q, and must be "4"`, n.Version)
	}
	if n.Alerts == nil {
		return nil, errors.New("alerts is missing")
	}
	for i, a := range n.Alerts {
		if a.Status != firing && a.Status != resolved {
			return nil, fmt.Errorf("alerts[%d].status is %.20q, and must be firing or resolved", i, a.Status)
		}
	}
	return &n, nil
}

// readToken is called for each request, so that a rotated Secret needs no restart.
func readToken(path string) (string, error) {
	text, err := textfile.ReadFile(path, 4096)
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(string(text))
	if token == "" || strings.ContainsAny(token, "\r\n") {
		return "", fmt.Errorf("%s must hold a token, on one line", path)
	}
	return token, nil
}

func carriesToken(req *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(req.Header.Get("Authorization"), " ")
	have, want := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return subtle.ConstantTimeCompare(have[:], want[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}

// webhook hands Alertmanager's notifications to the engine.
type webhook struct {
	engine *engine
	log    *slog.Logger
	// inHand admits only so many notifications at once.
	inHand    chan struct{}
	requests  *prometheus.CounterVec
	duration  *prometheus.HistogramVec
	truncated prometheus.Counter
}

func newWebhook(e *engine, registry prometheus.Registerer, log *slog.Logger) *webhook {
	h := &webhook{
		engine: e, log: log, inHand: make(chan struct{}, maxRequests),
		requests: requestsTotal.NewCounter(), duration: requestDuration.NewHistogram(), truncated: truncatedTotal.NewCounter().WithLabelValues(),
	}
	for _, code := range []string{"200", "400", "401", "413", "503"} {
		h.requests.WithLabelValues(code)
	}
	h.duration.WithLabelValues()
	registry.MustRegister(h.requests, h.duration, h.truncated)
	return h
}

// Routes adds the webhook. A GET only tries the token, and is not counted.
func (r *Remediator) Routes(mux *http.ServeMux) {
	h := r.webhook
	mux.Handle("POST /alerts", promhttp.InstrumentHandlerDuration(h.duration, promhttp.InstrumentHandlerCounter(h.requests, h.serve(h.receive))))
	mux.Handle("GET /alerts", h.serve(func(http.ResponseWriter, *http.Request) (int, error) { return http.StatusNoContent, nil }))
}

// serve answers 503 for all that may pass: Alertmanager backs off and retries on 5xx only, not on 429.
func (h *webhook) serve(handle func(http.ResponseWriter, *http.Request) (status int, err error)) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		token, err := readToken(h.engine.opts.TokenFile)
		if err != nil {
			h.log.Error("Cannot read the token", "err", err)
			http.Error(w, "the remediator cannot read its token", http.StatusServiceUnavailable)
			return
		}
		if !carriesToken(req, token) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			h.refuse(w, http.StatusUnauthorized, errors.New("the bearer token is missing or wrong"))
			return
		}
		status, err := handle(w, req)
		if err != nil {
			h.refuse(w, status, err)
			return
		}
		w.WriteHeader(status)
	}
}

func (h *webhook) refuse(w http.ResponseWriter, status int, err error) {
	h.log.Warn("Webhook request failed", "status", status, "err", cut(err.Error()))
	http.Error(w, err.Error(), status)
}

func (h *webhook) receive(w http.ResponseWriter, req *http.Request) (status int, err error) {
	select {
	case h.inHand <- struct{}{}:
		defer func() { <-h.inHand }()
	default:
		return http.StatusServiceUnavailable, fmt.Errorf("over %d requests at once, or stopping", maxRequests)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, req.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return http.StatusRequestEntityTooLarge, fmt.Errorf("the body is over %d bytes", maxBodyBytes)
	}
	if err != nil {
		return http.StatusBadRequest, fmt.Errorf("reading the body: %w", err)
	}
	n, err := decodeNotification(body)
	if err != nil {
		return http.StatusBadRequest, err
	}
	if n.Truncated > 0 {
		h.truncated.Add(float64(n.Truncated))
		h.log.Warn("Alertmanager left alerts out; remove max_alerts from the receiver", "count", n.Truncated)
	}
	var requests []*request
	for i := range n.Alerts {
		requests = append(requests, h.engine.admit(&n.Alerts[i])...)
	}
	if left := h.engine.run(req.Context(), requests); len(left) > 0 {
		return http.StatusServiceUnavailable, fmt.Errorf("%d of %d targets are left: %w", len(left), len(requests), left[0])
	}
	return http.StatusOK, nil
}

// drain waits for the notifications in hand, and admits no more.
func (h *webhook) drain() {
	late := time.After(deadline)
	for range maxRequests {
		select {
		case h.inHand <- struct{}{}:
		case <-late:
			return
		}
	}
}
