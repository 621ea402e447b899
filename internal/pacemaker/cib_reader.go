package pacemaker

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// CIBReader reads the whole CIB again and again. It is not safe for concurrent use.
type CIBReader struct {
	Source
	limits exec.Limits
	maxAge time.Duration
	file   freshness
	// small means that the last read worked, and found at most smallCIB bytes. The Reader that made this one shares it.
	small atomic.Bool
}

// smallCIB is parsed in about the time that it takes to start cibadmin.
const smallCIB = 128 << 10

// WholeCIB reads the CIB with its status section from where the configuration comes from.
func (r *Reader) WholeCIB() *CIBReader {
	whole := &CIBReader{Source: r.Config, limits: r.Limits, maxAge: r.MaxFileAge}
	if line := query(r.Config.Command, nil, nil); line != nil {
		whole.Source = Source{Command: line}
	}
	r.whole = whole
	return whole
}

// Read also returns a time after which the CIB was taken from Pacemaker. A file goes stale though its configuration is
// current, since a status does not show all that the status section holds.
func (r *CIBReader) Read(ctx context.Context) (_ *CIB, asOf time.Time, err error) {
	began := time.Now()
	if err := r.file.check(r.File, r.maxAge); err != nil {
		return nil, began, failure.Errorf(failure.Stale, "%s: %w", r.File, err)
	}
	cib, err := r.read(ctx)
	return cib, cmp.Or(r.file.written, began), err
}

func (r *CIBReader) read(ctx context.Context) (cib *CIB, err error) {
	out, err := r.fetch(ctx, r.limits)
	if err == nil {
		cib, err = ParseCIB(out.Text)
	}
	r.small.Store(err == nil && len(out.Text) <= smallCIB)
	return cib, err
}
