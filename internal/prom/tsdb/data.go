// Package tsdb answers PromQL from the files that a Prometheus has left, and changes none of them.
//
// Prometheus's own storage package does the reading, in a private folder. There each block is a set of links, and the
// write-ahead log is a copy with only the wanted series: replaying all of it would take as much memory as the server had.
package tsdb

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/promql"
	"github.com/prometheus/prometheus/promql/parser"
	"github.com/prometheus/prometheus/tsdb"

	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

// DefaultMaxBytes is several times what a long CI run leaves.
const DefaultMaxBytes = 32 << 30

// Options says what to open.
type Options struct {
	// Path is a data folder, a snapshot, one block, or an archive of any of them.
	Path string
	// Reads is an expression whose selectors cover every series that will be asked for.
	Reads string
	// MaxBytes limits what an archive unpacks to.
	MaxBytes int64
	Progress *terminal.Progress
}

// Data is an opened folder.
type Data struct {
	private string
	db      *tsdb.DB
	engine  *promql.Engine
	// newest is the time of the last sample of any series, in milliseconds.
	newest   int64
	warnings []string
}

// Open prepares the data for queries. Close must follow.
func Open(ctx context.Context, opts Options) (*Data, error) {
	reads, err := eval.Parser.ParseExpr(opts.Reads)
	if err != nil {
		return nil, err
	}
	private, err := os.MkdirTemp("", "outrigger-tsdb-")
	if err != nil {
		return nil, fmt.Errorf("%w; TMPDIR names the place for temporary files", err)
	}
	d := &Data{private: private, engine: eval.NewEngine(time.Minute), newest: math.MinInt64}
	if err := d.load(ctx, opts, parser.ExtractSelectors(reads)); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", opts.Path, err), d.Close())
	}
	return d, nil
}

func (d *Data) load(ctx context.Context, opts Options, selectors [][]*labels.Matcher) error {
	source, view := opts.Path, filepath.Join(d.private, "view")
	if info, err := os.Stat(source); err != nil || !info.IsDir() {
		source = filepath.Join(d.private, "unpacked")
		if err := unpack(ctx, opts, source); err != nil {
			return err
		}
	}
	blocks, err := linkBlocks(source, view)
	if err != nil {
		return err
	}
	logs := logCopier{Options: opts, selectors: selectors, wanted: seriesRefs{}, newest: math.MinInt64}
	for _, log := range []string{"wal", "wbl"} {
		if err := logs.copy(ctx, filepath.Join(source, log), filepath.Join(view, log)); err != nil {
			return fmt.Errorf("the write-ahead log: %w", err)
		}
	}
	d.newest, d.warnings = logs.newest, logs.warnings
	if blocks == 0 && d.newest == math.MinInt64 {
		return noData(source)
	}

	opts.Progress.Show("opening %d blocks", blocks)
	settings := tsdb.DefaultOptions()
	settings.RetentionDuration = 0
	if d.db, err = tsdb.Open(view, nil, nil, settings, nil); err != nil {
		return err
	}
	d.db.DisableCompactions()
	for _, block := range d.db.Blocks() {
		// A block of late samples is as wide as a whole one, whatever it holds.
		if meta := block.Meta(); !meta.Compaction.FromOutOfOrder() || d.newest == math.MinInt64 {
			d.newest = max(d.newest, meta.MaxTime-1)
		}
	}
	return nil
}

// Close removes the private folder.
func (d *Data) Close() error {
	var err error
	if d.db != nil {
		err = d.db.Close()
	}
	return errors.Join(err, os.RemoveAll(d.private))
}
