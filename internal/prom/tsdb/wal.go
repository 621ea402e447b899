package tsdb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/prometheus/common/promslog"
	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/tsdb/chunks"
	"github.com/prometheus/prometheus/tsdb/record"
	"github.com/prometheus/prometheus/tsdb/wlog"
	"github.com/prometheus/prometheus/util/compression"
)

// The log is written a page at a time.
const pageSize = 32 << 10

type seriesRefs map[chunks.HeadSeriesRef]bool

// logCopier copies the records of the wanted series from one write-ahead log to another.
type logCopier struct {
	Options
	selectors [][]*labels.Matcher
	wanted    seriesRefs
	newest    int64
	warnings  []string

	decoder record.Decoder
	samples []record.RefSample
}

func (c *logCopier) copy(ctx context.Context, from, to string) (err error) {
	if _, err := os.Stat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	segments, err := segmentsOf(from)
	if err != nil {
		return err
	}
	log := promslog.NewNopLogger()
	out, err := wlog.New(log, nil, to, compression.Snappy)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	c.decoder = record.NewDecoder(labels.NewSymbolTable(), log)
	for i, path := range segments {
		c.Progress.Show("reading the write-ahead log, segment %d of %d", i+1, len(segments))
		err := c.copySegment(ctx, path, out)
		damage, damaged := errors.AsType[*wlog.CorruptionErr](err)
		switch {
		case damaged && i == len(segments)-1 && inLastPage(path, damage.Offset):
			// A copy of a running server's folder stops in the middle of a record.
		case damaged:
			// A server, too, keeps what comes before.
			name, _ := filepath.Rel(filepath.Dir(from), path)
			c.warnings = append(c.warnings, fmt.Sprintf("%s is damaged at byte %d (%s), so the rest of the log is left out", name, damage.Offset, damage.Err))
			return nil
		case err != nil:
			return err
		}
	}
	return nil
}

func inLastPage(path string, offset int64) bool {
	info, err := os.Stat(path)
	return err == nil && offset+pageSize > info.Size()
}

// segmentsOf lists the files of the last checkpoint, and then those that it does not cover.
func segmentsOf(dir string) ([]string, error) {
	var paths []string
	next := 0
	switch checkpoint, covered, err := wlog.LastCheckpoint(dir); {
	case err == nil:
		if paths, err = segmentsOf(checkpoint); err != nil {
			return nil, err
		}
		next = covered + 1
	case !errors.Is(err, record.ErrNotFound):
		return nil, err
	}
	first, last, err := wlog.Segments(dir)
	if err != nil {
		return nil, err
	}
	// The log of late samples has no checkpoints, since it leans on the other for its series.
	if filepath.Base(dir) == wlog.WblDirName {
		next = max(first, 0)
	}
	if first > next {
		return nil, fmt.Errorf("segment %s is missing, and no checkpoint covers it", filepath.Base(wlog.SegmentName(dir, next)))
	}
	for ; next <= last; next++ {
		paths = append(paths, wlog.SegmentName(dir, next))
	}
	return paths, nil
}

func (c *logCopier) copySegment(ctx context.Context, path string, out *wlog.WL) error {
	segment, err := wlog.OpenReadSegment(path)
	if err != nil {
		return err
	}
	buffered := wlog.NewSegmentBufReader(segment)
	defer buffered.Close()
	r := wlog.NewReader(buffered)
	for r.Next() {
		kept, err := c.narrow(r.Record())
		if err != nil {
			return &wlog.CorruptionErr{Err: err, Offset: r.Offset()}
		}
		if len(kept) > 0 {
			if err := errors.Join(out.Log(kept), context.Cause(ctx)); err != nil {
				return err
			}
		}
	}
	return errors.Join(r.Err(), context.Cause(ctx))
}

// narrow returns what is wanted of a record, if anything. The replay passes over samples of a series that it lacks.
func (c *logCopier) narrow(whole []byte) (_ []byte, err error) {
	var encoder record.Encoder
	keep := false
	see := func(ref chunks.HeadSeriesRef, t int64) {
		c.newest, keep = max(c.newest, t), keep || c.wanted[ref]
	}
	switch c.decoder.Type(whole) {
	case record.Series:
		series, err := c.decoder.Series(whole, nil)
		if series = slices.DeleteFunc(series, func(s record.RefSeries) bool { return !c.selects(s.Labels) }); len(series) == 0 {
			return nil, err
		}
		for _, s := range series {
			c.wanted[s.Ref] = true
		}
		return encoder.Series(series, nil), err
	case record.Samples, record.SamplesV2:
		c.samples, err = c.decoder.Samples(whole, c.samples[:0])
		kept := c.samples[:0]
		for _, s := range c.samples {
			if c.newest = max(c.newest, s.T); c.wanted[s.Ref] {
				kept = append(kept, s)
			}
		}
		if len(kept) == 0 {
			return nil, err
		}
		return encoder.Samples(kept, nil), err
	case record.HistogramSamples, record.CustomBucketsHistogramSamples, record.HistogramSamplesV2:
		var samples []record.RefHistogramSample
		samples, err = c.decoder.HistogramSamples(whole, nil)
		for _, s := range samples {
			see(s.Ref, s.T)
		}
	case record.FloatHistogramSamples, record.CustomBucketsFloatHistogramSamples, record.FloatHistogramSamplesV2:
		var samples []record.RefFloatHistogramSample
		samples, err = c.decoder.FloatHistogramSamples(whole, nil)
		for _, s := range samples {
			see(s.Ref, s.T)
		}
	case record.Tombstones:
		keep = true
	}
	if !keep {
		return nil, err
	}
	return whole, err
}

func (c *logCopier) selects(series labels.Labels) bool {
	return slices.ContainsFunc(c.selectors, func(matchers []*labels.Matcher) bool { return labels.Selector(matchers).Matches(series) })
}
