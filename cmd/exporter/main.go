// Command exporter turns Pacemaker, node, machine config pool, router and workload state into Prometheus metrics.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/promslog"
	promslogflag "github.com/prometheus/common/promslog/flag"
	"github.com/prometheus/exporter-toolkit/web/kingpinflag"
	"k8s.io/klog/v2"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/exporter"
	"github.com/outrigger/outrigger/internal/exporter/statusobject"
	"github.com/outrigger/outrigger/internal/exporter/timeline"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/sys/program"
)

const description = "Turns Pacemaker, node, machine config pool, router and workload state into Prometheus metrics."

func main() {
	app := program.New("exporter", "outrigger exporter", description)
	webFlags := kingpinflag.AddFlags(app, ":9790")
	logConfig := &promslog.Config{}
	promslogflag.AddFlags(app, logConfig)
	once := app.Flag("once", "Print the metrics and exit, non-zero if a collector failed.").Bool()
	pacemaker := addPacemakerFlags(app)
	withTimeline := app.Flag("pacemaker.timeline", "Log what Pacemaker does and, given a Kubernetes cluster, post it as Events.").Bool()
	withStatusObject := app.Flag("pacemaker.status-object", "Keep OpenShift's PacemakerCluster object current.").Bool()
	kubernetes := exporter.Kubernetes{Modes: map[collectors.Name]exporter.Mode{}}
	for _, source := range collectors.Kubernetes() {
		addCollectorFlag(app, source.Name, func(mode exporter.Mode) { kubernetes.Modes[source.Name] = mode })
	}
	cluster := kube.AddFlags(app)
	program.AddNodeLocalWorkloads(app, &cluster.NodeLocal)
	_, err := app.Parse(os.Args[1:])
	app.FatalIfError(err, "")
	app.FatalIfError(completePacemaker(pacemaker, *once), "")

	// Most of the heap is the watches' caches, which Go's default would let garbage double.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(75)
	}
	log := promslog.New(logConfig)
	klog.SetSlogLogger(log)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	registry := prometheus.NewRegistry()
	kubernetes.Cluster = *cluster
	kubernetes.Connect = sync.OnceValues(func() (*kube.Client, error) {
		return kube.Connect(cluster.Kubeconfig, "outrigger-exporter", kube.Nearby)
	})

	var running sync.WaitGroup
	if *withTimeline && !*once {
		t := timeline.New(registry, log)
		if client, err := kubernetes.Connect(); err == nil {
			t.Events, t.Nodes = client.Events(timeline.Namespace), client.Nodes
		} else {
			log.Warn("The timeline goes to the log only", "err", err)
		}
		pacemaker.Observers = append(pacemaker.Observers, t.Observe)
		running.Go(func() { t.Run(ctx) })
	}
	if *withStatusObject && !*once {
		client, err := kubernetes.Connect()
		app.FatalIfError(err, "--pacemaker.status-object")
		w := statusobject.New(client, registry, log)
		pacemaker.Observers = append(pacemaker.Observers, w.Observe)
		running.Go(func() { w.Run(ctx) })
	}
	sources := slices.Concat(pacemaker.Sources(log), kubernetes.Sources(ctx, log))
	for _, source := range sources {
		registry.MustRegister(source)
	}

	if *once {
		err = printOnce(ctx, sources, registry, log)
	} else {
		for _, source := range sources {
			running.Go(func() { source.Run(ctx) })
		}
		err = program.Server{
			Program: "exporter", Description: description, Flags: webFlags, Registry: registry, Log: log,
			Ready: func() bool { return !slices.ContainsFunc(sources, func(s *exporter.Source) bool { return !s.Ready() }) },
		}.Run(ctx)
	}
	stop()
	running.Wait() // so that no child process outlives us
	app.FatalIfError(err, "")
}

func printOnce(ctx context.Context, sources []*exporter.Source, registry *prometheus.Registry, log *slog.Logger) error {
	failed := exporter.Once(ctx, sources, time.Minute)
	families, err := registry.Gather()
	if len(families) == 0 {
		log.Warn("Found neither Pacemaker nor a Kubernetes cluster")
	}
	for _, family := range families {
		if _, err := expfmt.MetricFamilyToText(os.Stdout, family); err != nil {
			return fmt.Errorf("writing the metrics: %w", err)
		}
	}
	return errors.Join(failed, err)
}
