// Package promapi reads stored samples from a server that has Prometheus's query API.
package promapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/config"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/textfile"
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
}

// Client is a connection to one server. It is not safe for concurrent use.
type Client struct {
	api      v1.API
	address  string
	timeout  time.Duration
	warnings []string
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
	// Thanos drops samples when it changes replica, which would read as a gap. Prometheus ignores the parameter.
	parameters := address.Query()
	parameters.Set("dedup", "false")
	address.RawQuery = parameters.Encode()
	client, err := api.NewClient(api.Config{Address: address.String(), Client: httpClient})
	if err != nil {
		return nil, err
	}
	address.User, address.RawQuery = nil, ""
	return &Client{api: v1.NewAPI(client), address: address.String(), timeout: opts.Timeout}, nil
}

// HTTPClient carries the options' credentials and trust to whatever URL it is given.
func (o Options) HTTPClient() (*http.Client, error) {
	settings, err := o.httpConfig()
	if err != nil {
		return nil, err
	}
	return config.NewClientFromConfig(settings, "outrigger")
}

func (o Options) httpConfig() (config.HTTPClientConfig, error) {
	settings := config.DefaultHTTPClientConfig
	settings.ProxyFromEnvironment = true
	if o.HTTPConfigFile != "" {
		loaded, _, err := config.LoadHTTPConfigFile(o.HTTPConfigFile)
		if err != nil {
			return settings, fmt.Errorf("HTTP configuration %s: %w", o.HTTPConfigFile, err)
		}
		settings = *loaded
	}
	token := strings.TrimSpace(o.Token)
	if o.TokenFile != "" {
		// Read once, because it may be a pipe.
		text, err := textfile.ReadFile(o.TokenFile, maxTokenBytes)
		if err != nil {
			return settings, fmt.Errorf("token file: %w", err)
		}
		if token = strings.TrimSpace(string(text)); len(strings.Fields(token)) != 1 {
			return settings, fmt.Errorf("token file %s must hold the token and nothing else", o.TokenFile)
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
	return settings, settings.Validate()
}

// Address is the server's URL without credentials.
func (c *Client) Address() string { return c.address }

// TakeWarnings returns and forgets the server's warnings. Thanos reports a partial answer in this way.
func (c *Client) TakeWarnings() []string {
	warnings := c.warnings
	c.warnings = nil
	return warnings
}

// Now is the time by the server's clock, which stamps the samples.
func (c *Client) Now(ctx context.Context) (time.Time, error) {
	now, err := query[*model.Scalar](ctx, c, "time()", time.Time{})
	if err != nil {
		return time.Time{}, err
	}
	return now.Timestamp.Time().UTC(), nil
}

// Instant evaluates an expression at one time.
func (c *Client) Instant(ctx context.Context, expr string, at time.Time) (model.Vector, error) {
	return query[model.Vector](ctx, c, expr, at)
}

func query[V model.Value](ctx context.Context, c *Client, expr string, at time.Time) (V, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	value, warnings, _, err := c.api.Query(ctx, expr, at)
	result, ok := value.(V)
	if err != nil {
		return result, fmt.Errorf("querying %s: %w%s", c.address, err, hint(err))
	}
	if !ok {
		return result, fmt.Errorf("querying %s: the answer to %s has the wrong type", c.address, expr)
	}
	for _, warning := range warnings {
		if !slices.Contains(c.warnings, warning) {
			c.warnings = append(c.warnings, warning)
		}
	}
	return result, nil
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
