package tsdb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql"
	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/internal/prom/client"
)

// Evaluate answers as a server would, if its clock stood at the newest sample.
func (d *Data) Evaluate(ctx context.Context, expr string, at client.Steps) (model.Value, []string, error) {
	if at.End.IsZero() {
		at.End = time.UnixMilli(d.newest)
	}
	var query promql.Query
	var err error
	if at.Step == 0 {
		query, err = d.engine.NewInstantQuery(ctx, d.db, nil, expr, at.End)
	} else {
		query, err = d.engine.NewRangeQuery(ctx, d.db, nil, expr, at.Start, at.End, at.Step)
	}
	if err != nil {
		return nil, nil, err
	}
	defer query.Close()
	result := query.Exec(ctx)
	if _, tooMany := errors.AsType[promql.ErrTooManySamples](result.Err); tooMany {
		return nil, nil, &v1.Error{Type: v1.ErrExec, Msg: result.Err.Error()}
	}
	if result.Err != nil {
		return nil, nil, result.Err
	}
	const mostWarnings = 10
	warnings, _ := result.Warnings.AsStrings(expr, mostWarnings, 0)
	value, err := valueOf(result.Value)
	return value, slices.Concat(d.warnings, warnings), err
}

// valueOf copies the floats of a range itself, because there may be millions.
func valueOf(value parser.Value) (model.Value, error) {
	switch v := value.(type) {
	case promql.Scalar:
		return &model.Scalar{Timestamp: model.Time(v.T), Value: model.SampleValue(v.V)}, nil
	case promql.String:
		return &model.String{Timestamp: model.Time(v.T), Value: v.V}, nil
	case promql.Vector:
		vector := model.Vector{}
		err := throughJSON(v, &vector)
		return vector, err
	case promql.Matrix:
		matrix := make(model.Matrix, len(v))
		for i, s := range v {
			stream := &model.SampleStream{Metric: metricOf(s.Metric), Values: make([]model.SamplePair, len(s.Floats))}
			for j, p := range s.Floats {
				stream.Values[j] = model.SamplePair{Timestamp: model.Time(p.T), Value: model.SampleValue(p.F)}
			}
			if err := throughJSON(s.Histograms, &stream.Histograms); err != nil {
				return nil, err
			}
			matrix[i] = stream
		}
		return matrix, nil
	default:
		return nil, fmt.Errorf("the result has the unknown type %s", value.Type())
	}
}

func metricOf(set labels.Labels) model.Metric {
	metric := make(model.Metric, set.Len())
	set.Range(func(l labels.Label) { metric[model.LabelName(l.Name)] = model.LabelValue(l.Value) })
	return metric
}

// throughJSON converts the engine's samples to the API's, as a server and its client do.
func throughJSON[S ~[]E, E, T any](from S, to *T) error {
	if len(from) == 0 {
		return nil
	}
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
