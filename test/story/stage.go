// Package story holds the scenarios that are both tested and shown. A story is a function that acts on a site,
// tells each step as it happens, and fails if Outrigger does not respond as told. test/e2e and test/demo call the same ones.
package story

import (
	"fmt"
	"strings"

	"github.com/outrigger/outrigger/test/stack"
)

// Stage is one Prometheus and one Alertmanager that watch any number of sites, as a fleet's would.
// Stories may run on it at the same time.
type Stage struct {
	Prometheus   *stack.Prometheus
	Alertmanager *stack.Alertmanager
}

// NewStage starts a stage whose rules run at stack.DefaultSpeedup.
func NewStage(t stack.T) *Stage {
	t.Helper()
	return NewStageWith(t, stack.PrometheusOptions{})
}

// NewStageWith is [NewStage] with another Prometheus, or other rules.
func NewStageWith(t stack.T, options stack.PrometheusOptions) *Stage {
	t.Helper()
	options.Alertmanager = stack.StartAlertmanager(t, stack.AlertmanagerOptions{})
	return &Stage{stack.StartPrometheus(t, options), options.Alertmanager}
}

// Site is one cluster. Its series and alerts carry its name as the label `cluster`.
type Site struct {
	*Stage
	Name string
	// Cluster is nil until StartCluster.
	Cluster *stack.Cluster

	t stack.T
}

// NewSite starts nothing yet. The name must be new to the stage.
func (s *Stage) NewSite(t stack.T, name string) *Site { return &Site{Stage: s, Name: name, t: t} }

// StartCluster gives the site a Kubernetes control plane.
func (s *Site) StartCluster(options stack.ClusterOptions) *stack.Cluster {
	s.t.Helper()
	s.Cluster = stack.StartCluster(s.t, options)
	return s.Cluster
}

// StartExporter starts and scrapes an exporter that reads the site's Kubernetes cluster.
func (s *Site) StartExporter(args ...string) *stack.Server {
	s.t.Helper()
	kubeconfig := s.Cluster.UserKubeconfig("exporter", stack.Admins)
	return s.Scrape(stack.StartExporter(s.t, append([]string{"--kubeconfig=" + kubeconfig}, args...)...))
}

// StartRemediator starts and scrapes a remediator that gets the site's alerts.
// Unless options has a kubeconfig, it is the all-powerful user "remediator".
func (s *Site) StartRemediator(options stack.RemediatorOptions) *stack.Server {
	s.t.Helper()
	if options.Kubeconfig == "" {
		options.Kubeconfig = s.Cluster.UserKubeconfig("remediator", stack.Admins)
	}
	options.Args = append([]string{"--cluster-name=" + s.Name}, options.Args...)
	remediator := stack.StartRemediator(s.t, options)
	s.Alertmanager.Route(remediator, s.matcher())
	return s.Scrape(remediator)
}

// Scrape makes a server part of the site.
func (s *Site) Scrape(server *stack.Server) *stack.Server {
	s.t.Helper()
	s.Prometheus.Scrape(server.Target(stack.Labels{"cluster": s.Name}))
	return server
}

// Say tells a step.
func (s *Site) Say(format string, args ...any) {
	s.t.Helper()
	s.t.Logf(format, args...)
}

// Await waits until all the checks hold at once, and then tells that they do.
func (s *Site) Await(what string, checks ...stack.Check) {
	s.t.Helper()
	stack.Eventually(s.t, what, stack.All(checks...))
	s.Say("  -> %s", what)
}

// Series returns the selector of the site's series of a metric. A matcher is like `node="a"`.
func (s *Site) Series(metric string, matchers ...string) string {
	return metric + "{" + strings.Join(append([]string{s.matcher()}, matchers...), ",") + "}"
}

func (s *Site) matcher() string { return fmt.Sprintf("cluster=%q", s.Name) }
