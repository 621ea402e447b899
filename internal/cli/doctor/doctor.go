// Package doctor follows an install from its programs to its receivers, and finds the first broken link.
// It only reads. Its one POST, an access review, is a question that the API server does not store.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/actions"
)

// Options says where the install's parts are.
type Options struct {
	// Kube is nil on plain hosts.
	Kube *kube.Client
	// Namespace narrows the search for the chart's objects.
	Namespace string
	// Cluster narrows a Prometheus that scrapes many to one value of the cluster label.
	Cluster string
	// Exporters are URLs to ask directly, beside what Prometheus says of them.
	Exporters  []string
	Prometheus client.Options
	// Alertmanager is by default the one that Prometheus sends to.
	Alertmanager string
	// AlertmanagerHTTPConfigFile takes the place of Prometheus's credentials.
	AlertmanagerHTTPConfigFile string
	// Remediator is a URL at which to try the token in WebhookTokenFile.
	Remediator, WebhookTokenFile string
}

// exam is one run. Each link leaves what it has found for the links after it.
type exam struct {
	Options
	queries    *client.Client
	prometheus *server
	// exporters, alertmanager and remediator are those that the options name.
	exporters                []*server
	alertmanager, remediator *server

	// chart is nil on plain hosts.
	chart   *chart
	pages   []page
	targets func() ([]target, error)
	// rules are Outrigger's.
	rules, usersAlerts []rule
	// config is the remediator's, as far as it is known.
	config func() actions.Config
	// notes belong to the link in hand.
	notes []string
}

// Run examines the links in order, up to the first that is broken. An error means that the options are wrong.
func Run(ctx context.Context, opts Options) (*Report, error) {
	e, err := connect(opts)
	if err != nil {
		return nil, err
	}
	e.targets = sync.OnceValues(func() ([]target, error) { return e.findTargets(ctx) })
	e.config = sync.OnceValue(func() actions.Config { return e.readConfig(ctx) })
	report, stopped := &Report{}, false
	for _, link := range []struct {
		name    string
		examine func(context.Context) Finding
		// The later links read what this one finds.
		needed bool
	}{
		{"running", e.running, opts.Kube != nil}, {"permitted", e.permitted, false}, {"scraped", e.scraped, true},
		{"rules", e.rulesLoaded, true}, {"routed", e.routed, true}, {"token", e.tokenAccepted, false},
	} {
		finding := skipped("not checked")
		if e.notes = []string{}; !stopped {
			finding = link.examine(ctx)
		}
		stopped = stopped || finding.Status == Broken || (finding.Status == Unknown && link.needed)
		report.Links = append(report.Links, Link{link.name, finding, e.notes})
	}
	return report, nil
}

// connect gives Prometheus's credentials only to Prometheus, and to an Alertmanager that the user has named.
func connect(opts Options) (e *exam, err error) {
	if (opts.Remediator == "") != (opts.WebhookTokenFile == "") {
		return nil, errors.New("--remediator and --webhook.token-file go together")
	}
	e = &exam{Options: opts}
	if e.queries, err = client.New(opts.Prometheus); err != nil {
		return nil, err
	}
	var errs []error
	reach := func(flag, address string, options client.Options) *server {
		s, err := newServer(address, options)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", flag, err))
		}
		return s
	}
	e.prometheus = reach("--prometheus", opts.Prometheus.URL, opts.Prometheus)
	for _, address := range opts.Exporters {
		e.exporters = append(e.exporters, reach("--exporter", address, opts.anonymous()))
	}
	if opts.Alertmanager != "" {
		e.alertmanager = reach("--alertmanager", opts.Alertmanager, opts.alertmanagerClient(opts.Prometheus))
	}
	if opts.Remediator != "" {
		options := opts.anonymous()
		options.TokenFile = opts.WebhookTokenFile
		e.remediator = reach("--remediator", opts.Remediator, options)
	}
	return e, errors.Join(errs...)
}

func (o Options) anonymous() client.Options {
	return client.Options{CAFile: o.Prometheus.CAFile, InsecureSkipVerify: o.Prometheus.InsecureSkipVerify, Timeout: o.Prometheus.Timeout}
}

func (o Options) alertmanagerClient(byDefault client.Options) client.Options {
	if o.AlertmanagerHTTPConfigFile == "" {
		return byDefault
	}
	return client.Options{HTTPConfigFile: o.AlertmanagerHTTPConfigFile, Timeout: o.Prometheus.Timeout}
}

// note records something that is worth knowing, and breaks nothing.
func (e *exam) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(e.notes, text) {
		e.notes = append(e.notes, text)
	}
}

// either picks the advice for this kind of install.
func (e *exam) either(onKubernetes, onHosts string) string {
	return words.Either(e.chart != nil, onKubernetes, onHosts)
}
