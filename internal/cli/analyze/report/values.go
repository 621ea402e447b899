package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// ValueJSON writes a query's result as the data of Prometheus's own answer.
func ValueJSON(w io.Writer, value model.Value) error {
	return json.NewEncoder(w).Encode(struct {
		Type   model.ValueType `json:"resultType"`
		Result model.Value     `json:"result"`
	}{value.Type(), value})
}

// ValueText writes a line for each series and, below a series that has a range, for each sample.
func ValueText(w io.Writer, value model.Value) error {
	p := printer{Writer: bufio.NewWriter(w)}
	line := func(format string, args ...any) { p.line(terminal.Plain, fmt.Sprintf(format, args...)) }
	at := func(t model.Time) string { return t.Time().UTC().Format(time.RFC3339Nano) }
	switch v := value.(type) {
	case *model.Scalar:
		line("%s", v.Value)
	case *model.String:
		line("%s", v.Value)
	case model.Vector:
		for _, s := range v {
			line("%s %s", s.Metric, words.Either[fmt.Stringer](s.Histogram != nil, s.Histogram, s.Value))
		}
	case model.Matrix:
		for _, s := range slices.SortedFunc(slices.Values(v), func(a, b *model.SampleStream) int { return strings.Compare(a.Metric.String(), b.Metric.String()) }) {
			line("%s", s.Metric)
			for _, sample := range s.Values {
				line("  %s %s", at(sample.Timestamp), sample.Value)
			}
			for _, sample := range s.Histograms {
				line("  %s %s", at(sample.Timestamp), sample.Histogram)
			}
		}
	}
	return p.Flush()
}
