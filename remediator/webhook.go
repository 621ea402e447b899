package remediator

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/outrigger/outrigger/internal/sys/textfile"
)

const (
	maxBodyBytes = 4 << 20
	maxRequests  = 16
	// smallBodyBytes is far more than a notification of one alert, which so never waits for a large one to be read.
	smallBodyBytes = 64 << 10
	// A batch ends at batchBytes, to which each request adds its labels and requestBytes.
	batchBytes, requestBytes = 1 << 20, 512
	// heartbeat is sent only to show that alerts arrive, and needs no decision.
	heartbeat = "OutriggerHeartbeat"
)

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
	// inHand admits only so many notifications at once, and large only one of those that are not small.
	inHand, large chan struct{}
	requests      *prometheus.CounterVec
	duration      *prometheus.HistogramVec
	truncated     prometheus.Counter
}

func newWebhook(e *engine, registry prometheus.Registerer) *webhook {
	h := &webhook{
		engine: e, inHand: make(chan struct{}, maxRequests), large: make(chan struct{}, 1),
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
			h.engine.reporter.warn("Cannot read the token", "err", err)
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
	h.engine.reporter.warn(fmt.Sprint("Answered a webhook request with ", status), "err", cut(err.Error()))
	http.Error(w, err.Error(), status)
}

func (h *webhook) receive(w http.ResponseWriter, req *http.Request) (status int, err error) {
	select {
	case h.inHand <- struct{}{}:
		defer func() { <-h.inHand }()
	default:
		return http.StatusServiceUnavailable, fmt.Errorf("over %d requests at once, or stopping", maxRequests)
	}
	limited := http.MaxBytesReader(w, req.Body, maxBodyBytes)
	if req.ContentLength < 0 || req.ContentLength > smallBodyBytes {
		if err := h.awaitTurn(req.Context()); err != nil {
			// A sender that is still writing would see a reset connection, and not the answer.
			_, _ = io.Copy(io.Discard, limited)
			return http.StatusServiceUnavailable, err
		}
		defer func() { <-h.large }()
	}
	body, err := io.ReadAll(limited)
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
		h.engine.reporter.warn("Alertmanager left alerts out; remove max_alerts from the receiver", "count", n.Truncated)
	}
	if err := h.act(req.Context(), n); err != nil {
		return http.StatusServiceUnavailable, err
	}
	return http.StatusOK, nil
}

// awaitTurn lets one large body be read at a time. The others cost no memory while they wait.
func (h *webhook) awaitTurn(ctx context.Context) error {
	select {
	case h.large <- struct{}{}:
		return nil
	case <-time.After(lastStart):
	case <-h.engine.life.Done():
	case <-ctx.Done():
	}
	return fmt.Errorf("other notifications of over %d bytes came first", smallBodyBytes)
}

// act takes the alerts in batches, which share one deadline.
func (h *webhook) act(ctx context.Context, n *notification) error {
	var (
		began             = time.Now()
		batch             []*request
		size, total, left int
		first             error
	)
	flush := func() {
		failed := h.engine.run(ctx, began, batch)
		if total, left = total+len(batch), left+len(failed); first == nil && len(failed) > 0 {
			first = failed[0]
		}
		batch, size = nil, 0
	}
	err := n.eachAlert(func(a *alert) {
		requests := h.engine.admit(a)
		batch = append(batch, requests...)
		if size += len(requests) * (a.labelBytes + requestBytes); size >= batchBytes {
			flush()
		}
	})
	if flush(); left > 0 {
		return fmt.Errorf("%d of %d targets are left: %w", left, total, first)
	}
	return err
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
