package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

const maxAnswerBytes = 256 << 20

// server is something that answers GET.
type server struct {
	base   *url.URL
	client *http.Client
}

func newServer(address string, options client.Options) (*server, error) {
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return nil, errors.New("the address must be an http or https URL")
	}
	client, err := options.HTTPClient()
	if err != nil {
		return nil, err
	}
	client.Timeout = options.Timeout
	return &server{base, client}, nil
}

// String leaves out the credentials that a URL may hold.
func (s *server) String() string {
	return (&url.URL{Scheme: s.base.Scheme, Host: s.base.Host, Path: s.base.Path}).String()
}

// statusError is an answer that is no success.
type statusError int

func (e statusError) Error() string {
	return fmt.Sprintf("the answer is %d %s", int(e), http.StatusText(int(e)))
}

func answered(err error, codes ...statusError) bool {
	code, ok := errors.AsType[statusError](err)
	return ok && slices.Contains(codes, code)
}

func (s *server) get(ctx context.Context, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.base.JoinPath(path).String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return nil, fmt.Errorf("%s%s: %w", s, path, statusError(response.StatusCode))
	}
	return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxAnswerBytes))
}

func fetch[T any](ctx context.Context, s *server, path string) (answer T, err error) {
	body, err := s.get(ctx, path)
	if err != nil {
		return answer, err
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, fmt.Errorf("%s%s is not the API that was expected: %w", s, path, err)
	}
	return answer, nil
}

func (s *server) metrics(ctx context.Context) (model.Vector, error) {
	body, err := s.get(ctx, "/metrics")
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(body))
	if err != nil {
		return nil, fmt.Errorf("%s/metrics: %w", s, err)
	}
	return expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(families))...)
}

func named(samples model.Vector, name model.LabelValue) model.Vector {
	return slices.DeleteFunc(slices.Clone(samples), func(s *model.Sample) bool { return s.Metric[model.MetricNameLabel] != name })
}
