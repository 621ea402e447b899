package remediator

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/outrigger/outrigger/internal/textfile"
)

const (
	maxBodyBytes = 4 << 20
	maxRequests  = 16
	// No alert is taken up later than this, so that the one in hand can finish well before the deadline.
	lastStart = deadline / 2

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
	Status   string            `json:"status"`
	Labels   map[string]string `json:"labels"`
	StartsAt time.Time         `json:"startsAt"`
}

func (a *alert) label(name string) string { return a.Labels[name] }
func (a *alert) name() string             { return a.label("alertname") }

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

// Routes adds the webhook.
func (r *Remediator) Routes(mux *http.ServeMux) {
	serve := http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if status, err := r.receive(w, req); err != nil {
			r.reporter.log.Warn("Webhook request failed", "status", status, "err", err)
			http.Error(w, err.Error(), status)
		}
	})
	mux.Handle("POST /alerts", promhttp.InstrumentHandlerDuration(r.reporter.duration, promhttp.InstrumentHandlerCounter(r.reporter.requests, serve)))
}

// receive answers 503 for all that may pass: Alertmanager backs off and retries on 5xx only, not on 429.
func (r *Remediator) receive(w http.ResponseWriter, req *http.Request) (status int, err error) {
	token, err := readToken(r.opts.TokenFile)
	if err != nil {
		r.reporter.log.Error("Cannot read the token", "err", err)
		return http.StatusServiceUnavailable, errors.New("the remediator cannot read its token")
	}
	if !carriesToken(req, token) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		return http.StatusUnauthorized, errors.New("the bearer token is missing or wrong")
	}
	select {
	case r.requests <- struct{}{}:
		defer func() { <-r.requests }()
	default:
		return http.StatusServiceUnavailable, fmt.Errorf("over %d requests at once", maxRequests)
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
	// A sender that hangs up must not cut an action off between its reservation and its confirmation.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(req.Context()), deadline)
	defer cancel()
	return http.StatusServiceUnavailable, r.notify(ctx, n)
}

// notify goes on past an alert that fails, so that one bad target cannot starve the rest of its group.
func (r *Remediator) notify(ctx context.Context, n *notification) (first error) {
	if n.Truncated > 0 {
		r.reporter.truncated.Add(float64(n.Truncated))
		r.reporter.log.Warn("Alertmanager left alerts out; remove max_alerts from the receiver", "count", n.Truncated)
	}
	seen, began := &reads{}, time.Now()
	for i := range n.Alerts {
		if time.Since(began) >= lastStart {
			return fmt.Errorf("out of time after %d of %d alerts", i, len(n.Alerts))
		}
		if err := r.handle(ctx, &n.Alerts[i], seen); first == nil {
			first = err
		}
	}
	return first
}
