package program

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	versioncollector "github.com/prometheus/client_golang/prometheus/collectors/version"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/common/version"
	"github.com/prometheus/exporter-toolkit/web"
)

// Server serves /metrics, the two probes and a landing page.
type Server struct {
	// Program is "exporter" or "remediator".
	Program     string
	Description string
	Flags       *web.FlagConfig
	Registry    *prometheus.Registry
	Ready       func() bool
	// Routes may add to the mux.
	Routes func(*http.ServeMux)
	Log    *slog.Logger
}

const shutdownGrace = 10 * time.Second

// Run serves until ctx ends, and then lets requests in flight finish.
func (s Server) Run(ctx context.Context) error {
	s.Registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		versioncollector.NewCollector("outrigger_"+s.Program),
	)
	landing, err := web.NewLandingPage(web.LandingConfig{
		Name: "Outrigger " + s.Program, Description: s.Description, Version: version.Info(), Profiling: "false",
		Links: []web.LandingLinks{{Address: "/metrics", Text: "Metrics"}},
	})
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", landing)
	mux.Handle("GET /metrics", cutOffStalled(maxStall, compress(promhttp.HandlerFor(s.Registry, promhttp.HandlerOpts{
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelError), MaxRequestsInFlight: 40, DisableCompression: true,
	}))))
	mux.HandleFunc("GET /-/healthy", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "healthy") })
	mux.HandleFunc("GET /-/ready", func(w http.ResponseWriter, _ *http.Request) {
		if !s.Ready() {
			http.Error(w, "not ready", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	})
	if s.Routes != nil {
		s.Routes(mux)
	}

	srv := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, IdleTimeout: 5 * time.Minute}
	stopped := make(chan error, 1)
	context.AfterFunc(ctx, func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		stopped <- srv.Shutdown(grace)
	})
	if err := web.ListenAndServe(srv, s.Flags, s.Log); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return <-stopped
}
