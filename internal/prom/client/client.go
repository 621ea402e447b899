// Package client reads stored samples through PromQL, from a server that has Prometheus's query API or from a stand-in.
package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/config"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

const maxTokenBytes = 64 << 10

// Options says how to reach a server.
type Options struct {
	URL string
	// HTTPConfigFile is in the format of promtool's --http.config.file. The fields below override it.
	HTTPConfigFile     string
	Token, TokenFile   string
	CAFile             string
	InsecureSkipVerify bool
	// Timeout limits each request.
	Timeout time.Duration
	// EachReplica asks Thanos not to merge replicas. It drops samples when it changes replica, which would read as a gap.
	EachReplica bool
}

// Evaluator answers PromQL, with any warnings.
type Evaluator interface {
	Evaluate(ctx context.Context, expr string, at Steps) (model.Value, []string, error)
}

// Steps are the times of a range query. With no Step it is an instant query at End, which if zero is the evaluator's now.
type Steps = v1.Range

// Client asks one evaluator.
type Client struct {
	Progress *terminal.Progress

	evaluator Evaluator
	address   string
	timeout   time.Duration

	mu       sync.Mutex
	warnings []string
}

// Over returns a client that gives each query a time limit. The address is for messages.
func Over(evaluator Evaluator, address string, timeout time.Duration) *Client {
	return &Client{evaluator: evaluator, address: address, timeout: timeout}
}

type remote struct{ api v1.API }

func (r remote) Evaluate(ctx context.Context, expr string, at Steps) (value model.Value, warnings []string, err error) {
	if at.Step == 0 {
		value, warnings, _, err = r.api.Query(ctx, expr, at.End)
	} else {
		value, warnings, _, err = r.api.QueryRange(ctx, expr, at)
	}
	return value, warnings, err
}

// New checks the options and returns a client. It does not contact the server.
func New(opts Options) (*Client, error) {
	address, err := url.Parse(opts.URL)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, errors.New("the address of Prometheus must be an http or https URL, such as http://localhost:9090")
	}
	if opts.Timeout <= 0 {
		return nil, errors.New("the query timeout must be above zero")
	}
	httpClient, err := opts.HTTPClient()
	if err != nil {
		return nil, err
	}
	if opts.EachReplica {
		// Prometheus ignores the parameter.
		parameters := address.Query()
		parameters.Set("dedup", "false")
		address.RawQuery = parameters.Encode()
	}
	client, err := api.NewClient(api.Config{Address: address.String(), Client: httpClient})
	if err != nil {
		return nil, err
	}
	address.User, address.RawQuery = nil, ""
	return Over(remote{v1.NewAPI(client)}, address.String(), opts.Timeout), nil
}

// HTTPClient carries the options' credentials and trust to whatever URL it is given.
func (o Options) HTTPClient() (*http.Client, error) {
	settings := config.DefaultHTTPClientConfig
	settings.ProxyFromEnvironment = true
	if o.HTTPConfigFile != "" {
		loaded, _, err := config.LoadHTTPConfigFile(o.HTTPConfigFile)
		if err != nil {
			return nil, fmt.Errorf("HTTP configuration %s: %w", o.HTTPConfigFile, err)
		}
		settings = *loaded
	}
	token := strings.TrimSpace(o.Token)
	if o.TokenFile != "" {
		// Read once, because it may be a pipe.
		text, err := textfile.ReadFile(o.TokenFile, maxTokenBytes)
		if err != nil {
			return nil, fmt.Errorf("token file: %w", err)
		}
		if token = strings.TrimSpace(string(text)); len(strings.Fields(token)) != 1 {
			return nil, fmt.Errorf("token file %s must hold the token and nothing else", o.TokenFile)
		}
	}
	if token != "" {
		settings.Authorization = &config.Authorization{Type: "Bearer", Credentials: config.Secret(token)}
	}
	if o.CAFile != "" {
		settings.TLSConfig.CA, settings.TLSConfig.CAFile = "", o.CAFile
	}
	if o.InsecureSkipVerify {
		settings.TLSConfig.InsecureSkipVerify = true
	}
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	return config.NewClientFromConfig(settings, "outrigger")
}

// Address is the server's URL without credentials.
func (c *Client) Address() string { return c.address }

// TakeWarnings returns and forgets the server's warnings. Thanos reports a partial answer in this way.
func (c *Client) TakeWarnings() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	warnings := c.warnings
	c.warnings = nil
	return warnings
}

// Now is the time by the server's clock, which stamps the samples.
func (c *Client) Now(ctx context.Context) (time.Time, error) {
	now, err := query[*model.Scalar](ctx, c, "time()", Steps{})
	if err != nil {
		return time.Time{}, err
	}
	return now.Timestamp.Time().UTC(), nil
}

// Instant evaluates an expression at one time.
func (c *Client) Instant(ctx context.Context, expr string, at time.Time) (model.Vector, error) {
	return query[model.Vector](ctx, c, expr, Steps{End: at})
}

// Evaluate runs any query.
func (c *Client) Evaluate(ctx context.Context, expr string, at Steps) (model.Value, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	value, warnings, err := c.evaluator.Evaluate(ctx, expr, at)
	if err != nil {
		return nil, fmt.Errorf("querying %s: %w%s", c.address, err, hint(err))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(c.warnings, warning)
		}
	}
	return value, nil
}

func query[V model.Value](ctx context.Context, c *Client, expr string, at Steps) (V, error) {
	value, err := c.Evaluate(ctx, expr, at)
	result, ok := value.(V)
	if err == nil && !ok {
		err = fmt.Errorf("querying %s: the answer to %s has the wrong type", c.address, expr)
	}
	return result, err
}

func hint(err error) string {
	answer, ok := errors.AsType[*v1.Error](err)
	switch {
	case !ok:
		return ""
	case answer.Msg == "client error: 401", answer.Msg == "client error: 403":
		return " (the token is missing, expired or not allowed to query)"
	case answer.Msg == "client error: 404", answer.Type == v1.ErrBadResponse:
		return " (this is not Prometheus's API; give the URL up to, and without, /api/v1)"
	default:
		return ""
	}
}
