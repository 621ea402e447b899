// Package dump reads saved state: Pacemaker's XML, Corosync's and SBD's output, Kubernetes objects and metrics pages,
// alone or in the archives that support tools make. All of a file is used, or named in a problem or a note.
package dump

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	// DefaultMaxBytes holds a list of several thousand nodes.
	DefaultMaxBytes = 128 << 20
	// An archive may be this many times as large as a file.
	archiveFactor = 32
)

// Limits bound the input, once unpacked.
type Limits struct {
	// MaxBytes limits a file, and MaxPacemakerBytes one of Pacemaker's.
	MaxBytes, MaxPacemakerBytes int64
}

// Options says what to read.
type Options struct {
	Limits
	// Cluster picks the objects that matter.
	Cluster kube.Options
	Stdin   io.Reader
	// FS, if it is set, holds the paths in place of the disk.
	FS       fs.FS
	Progress *terminal.Progress
}

// Set is all that some paths hold.
type Set struct {
	Statuses []Status
	CIBs     []CIB
	// Inputs counts the scheduler inputs that were not named, and LastInput is the latest of them.
	Inputs    int
	LastInput CIB
	Layers    []Layer
	// SBDSettings came without the headers of their disks.
	SBDSettings []sbd.State
	Settings    []Settings
	Objects     Objects
	Pages       []Page

	Problems []Problem
	// Doubts are problems with incidental objects. Each counts only if the evidence that it held is judged.
	Doubts []Problem
	Notes  []string
}

type reader struct {
	Options
	*Set
	reports
	wanted wanted
	layers map[layerKey]*layerText
	lists  int
}

// Read reads files, folders, archives and [archive.Stdin].
func Read(ctx context.Context, opts Options, paths []string) *Set {
	r := &reader{
		Options: opts, Set: &Set{}, wanted: wantedIn(opts.Cluster.Cluster),
		reports: reports{running: map[string]bool{}}, layers: map[layerKey]*layerText{},
	}
	walker := opts.Walker(
		func(f archive.File, head []byte, content io.Reader) error {
			err := r.readFile(f, head, content)
			if errors.Is(err, archive.ErrTooLarge) {
				return err // which ends the whole archive
			}
			r.fail(f, err)
			return nil
		},
		func(f archive.File, err error) { r.fail(f, unopened(f, err)) })
	for _, path := range paths {
		walker.Skip = (&layouts{walked: filepath.Clean(path)}).skip
		walker.Walk(ctx, path)
	}
	r.joinReports()
	r.parseLayers()
	return r.Set
}

// CI keeps gigabytes of audit logs and Prometheus data in archives, so only those with a support tool's name are opened.
var supportArchive = regexp.MustCompile(`(?i)insights|sos-?(report|collect)|must-gather|pcmk-|(crm|hb)[_-]report`)

// Walker finds the files of a path within the limits.
func (o Options) Walker(visit func(archive.File, []byte, io.Reader) error, fail func(archive.File, error)) archive.Walker {
	return archive.Walker{
		MaxBytes: o.MaxBytes * archiveFactor, MaxZipBytes: o.MaxBytes, Stdin: o.Stdin, FS: o.FS, Progress: o.Progress, Visit: visit,
		Skip:  func(string) bool { return false },
		Enter: func(name string) bool { return supportArchive.MatchString(path.Base(name)) },
		Fail: func(f archive.File, err error) {
			if errors.Is(err, archive.ErrTooLarge) {
				err = fmt.Errorf("%w; unpack it first", err)
			}
			fail(f, err)
		},
	}
}

func (r *reader) fail(f archive.File, err error) {
	if err != nil {
		r.Problems = append(r.Problems, Problem{f, err})
	}
}

func (r *reader) doubt(f archive.File, err error, held []verdict.EvidenceName) {
	if len(held) > 0 {
		r.Doubts = append(r.Doubts, Problem{f, damaged(err, held...)})
	}
}

func (r *reader) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *reader) readFile(f archive.File, rawHead []byte, content io.Reader) error {
	head, err := io.ReadAll(newText(bytes.NewReader(rawHead), archive.HeadSize))
	if err != nil {
		return err
	}
	if r.readMark(f, head) {
		return nil
	}
	first, err := recognize(f, head)
	limit, flag := r.MaxBytes, "--max-bytes"
	plain := errors.Is(err, ErrPlainStatus)
	if first == xmlFormat || plain {
		limit, flag = r.MaxPacemakerBytes, "--pacemaker.max-bytes"
	}
	text := newText(content, limit)
	switch {
	case plain:
		if text, err = r.readPlain(f, text); text == nil {
			return err
		}
	case first == nil:
		return err
	}
	err = (&file{reader: r, File: f, wanted: r.wanted.from(f)}).readParts(text)
	switch {
	case failure.ReasonOf(err) == failure.TooLarge:
		return fmt.Errorf("%w; %s raises it", err, flag)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return damaged(archive.ErrCutShort, Problem{Err: err}.Held()...)
	default:
		return err
	}
}
