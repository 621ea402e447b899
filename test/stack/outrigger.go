package stack

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Token is the webhook token of every remediator that the stack starts.
const Token = "test-webhook-token"

// Server is a running exporter or remediator.
type Server struct {
	*Process
	// Address is HOST:PORT, and URL is http://HOST:PORT.
	Address, URL string

	job string
}

func startServer(t T, program, path string, args []string) *Server {
	t.Helper()
	address := FreeAddress(t)
	s := &Server{Address: address, URL: "http://" + address, job: "outrigger-" + program}
	s.Process = Start(t, Command{
		Path: path, Args: append([]string{"--web.listen-address=" + address}, args...), Ready: Answers(s.URL + "/-/ready"),
	})
	return s
}

var decidesPacemaker = regexp.MustCompile(`^--(pacemaker\.(file|command)|(no-)?collector\.pacemaker)(=|$)`)

// StartExporter starts the built exporter. It reads only the sources that args name, never this machine's own.
func StartExporter(t T, args ...string) *Server {
	t.Helper()
	if !slices.ContainsFunc(args, decidesPacemaker.MatchString) {
		args = append(slices.Clone(args), "--no-collector.pacemaker")
	}
	// A test writes its files once, or they are as old as the checkout.
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--pacemaker.file-max-age") }) {
		args = append(slices.Clone(args), "--pacemaker.file-max-age=0")
	}
	for _, layer := range []string{"corosync", "sbd"} {
		named := regexp.MustCompile(`^--(pacemaker\.command=.* crm_mon |(no-)?collector\.` + layer + `$|` + layer + `\.)`)
		if !slices.ContainsFunc(args, named.MatchString) {
			args = append(slices.Clone(args), "--no-collector."+layer)
		}
	}
	s := startServer(t, "exporter", Binary(t, "exporter"), args)
	if !slices.Contains(args, "--no-collector.pacemaker") {
		s.job = "outrigger-pacemaker"
	}
	return s
}

// Target is the server as Prometheus scrapes it, with more labels.
func (s *Server) Target(labels Labels) Target {
	return Target{Job: s.job, Address: s.Address, Labels: labels}
}

// Metrics scrapes the server.
func (s *Server) Metrics() (model.Vector, error) {
	page, err := Get(s.URL + "/metrics")
	if err != nil {
		return nil, err
	}
	decoder := expfmt.SampleDecoder{
		Dec: expfmt.NewDecoder(bytes.NewReader(page), expfmt.NewFormat(expfmt.TypeTextPlain)), Opts: &expfmt.DecodeOptions{},
	}
	var all model.Vector
	for {
		var family model.Vector
		if err := decoder.Decode(&family); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all = append(all, family...)
	}
}

// Sum adds up the series of a metric that have the labels. It is an error if there are none.
func (s *Server) Sum(name string, labels Labels) (float64, error) {
	samples, err := s.Metrics()
	if err != nil {
		return 0, err
	}
	sum, err := 0.0, fmt.Errorf("no series %s%v", name, labels)
	for _, sample := range samples {
		if string(sample.Metric[model.MetricNameLabel]) == name && includes(sample.Metric, labels) {
			sum, err = sum+float64(sample.Value), nil
		}
	}
	return sum, err
}

// Shows holds when Sum is want.
func (s *Server) Shows(name string, labels Labels, want float64) Check {
	return func() error {
		got, err := s.Sum(name, labels)
		if err == nil && got != want {
			err = fmt.Errorf("%s%v is %v, want %v", name, labels, got, want)
		}
		return err
	}
}

// RemediatorOptions become the remediator's flags.
type RemediatorOptions struct {
	Kubeconfig string
	// Config is the text of the config file, if there is to be one.
	Config string
	// Act names the actions that do not run dry.
	Act  []string
	Args []string
	// Path is another build than the repository's.
	Path string
	// TokenFile is for a test that changes the token. By default the stack writes one.
	TokenFile string
}

// StartRemediator starts the built remediator, with [Token].
func StartRemediator(t T, options RemediatorOptions) *Server {
	t.Helper()
	dir := Dir(t, "remediator-config")
	args := []string{"--kubeconfig=" + options.Kubeconfig, "--webhook.token-file=" + cmp.Or(options.TokenFile, WriteFile(t, dir, "token", Token))}
	if options.Config != "" {
		args = append(args, "--config="+WriteFile(t, dir, "config.yaml", options.Config))
	}
	for _, action := range options.Act {
		args = append(args, "--act="+action)
	}
	return startServer(t, "remediator", cmp.Or(options.Path, Binary(t, "remediator")), append(args, options.Args...))
}

// Alert is an alert in Alertmanager's webhook format.
type Alert struct {
	Status      string            `json:"status"`
	Labels      Labels            `json:"labels"`
	Annotations map[string]string `json:"annotations"`
	StartsAt    time.Time         `json:"startsAt"`
	EndsAt      time.Time         `json:"endsAt"`
}

type notification struct {
	Version string  `json:"version"`
	Status  string  `json:"status"`
	Alerts  []Alert `json:"alerts"`
}

// Firing makes an alert that starts now.
func Firing(name string, labels Labels) Alert {
	return Alert{Status: "firing", Labels: with(labels, model.AlertNameLabel, name), StartsAt: time.Now()}
}

// Notify posts alerts to a remediator as Alertmanager would, and returns the status code.
func (s *Server) Notify(alerts ...Alert) (int, error) {
	return s.Post(Token, toJSON(s.t, notification{Version: "4", Status: "firing", Alerts: alerts}))
}

// Post sends any body to a remediator's webhook, and returns the status code.
func (s *Server) Post(token, body string) (int, error) {
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.URL+"/alerts", strings.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Content-Type", "application/json")
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response.StatusCode, err
}
