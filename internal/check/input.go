// Package check judges saved or live state with the shipped collectors and rules.
package check

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/corosync"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/flags"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sbd"
	"github.com/outrigger/outrigger/internal/textfile"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

const (
	// DefaultMaxBytes holds a list of several thousand nodes.
	DefaultMaxBytes = 128 << 20
	// An archive may be this many times as large as a file.
	archiveFactor = 32
	// A file is told by its head, so that a huge log costs no more than a small one.
	headSize = 16 << 10
	// A gzipped file in a gzipped archive is three layers.
	maxLayers = 3
)

// Options is what the user may choose.
type Options struct {
	// At sets the clock. If it is zero, the newest time in the input does.
	At      time.Time
	Cluster flags.Cluster
	Profile pacemaker.Profile
	// NodeLocal matches the resources that are meant to die with their node.
	NodeLocal *regexp.Regexp
	// MaxBytes limits a file once unpacked, and MaxPacemakerBytes one of Pacemaker's.
	MaxBytes, MaxPacemakerBytes int64
}

// input is all that has been read so far.
type input struct {
	Options
	report *Report

	statuses []status
	cibs     []cib
	layers   map[layerKey]*layerText
	// unforecast says why saved input has no forecast.
	unforecast string
	objects    objects
	// nodesLost means that a damaged file may have held a node.
	nodesLost bool
	targets   []target
	// partial holds the conditions for which the input can show a fault, but not that there is none.
	partial map[conditionID]bool
	newest  time.Time
}

func newInput(opts Options) *input {
	return &input{Options: opts, report: newReport(), partial: map[conditionID]bool{}, layers: map[layerKey]*layerText{}}
}

func (in *input) saw(times ...time.Time) {
	for _, t := range times {
		if t.After(in.newest) {
			in.newest = t
		}
	}
}

// file is where some bytes came from. The user expects a named one to be of use; the others only lay in a folder.
type file struct {
	name   string
	named  bool
	layers int
}

func (in *input) fail(f file, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case err == nil:
	case f.named:
		in.report.Errors = append(in.report.Errors, fmt.Sprintf("%s: %s", f.name, err))
	default:
		in.report.note("Skipped %s: %s.", f.name, err)
	}
}

func (in *input) readPath(path string, stdin io.Reader) {
	if path == Stdin {
		f := file{name: "standard input", named: true}
		in.fail(f, in.readStream(f, stdin))
		return
	}
	// Go programmers write a whole tree as DIR/...
	if dir, last := filepath.Split(path); last == "..." {
		path = filepath.Clean(dir)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		in.readFile(file{name: path, named: true})
		return
	}
	_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, err error) error {
		f := file{name: filepath.Join(path, name), named: name == "."}
		info, statErr := os.Stat(f.name)
		switch {
		case err != nil:
			in.fail(f, err)
		case statErr != nil: // a dangling link
		case info.Mode().IsRegular() && info.Size() > 0:
			in.readFile(f)
		case info.IsDir() && !f.named && isLink(f.name):
			in.fail(f, errors.New("a link to a folder is followed only when it is named"))
		}
		return nil
	})
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func (in *input) readFile(f file) {
	opened, err := os.Open(f.name)
	if err == nil {
		defer opened.Close()
		err = in.readStream(f, opened)
	}
	in.fail(f, err)
}

func (in *input) readStream(f file, stream io.Reader) error {
	r := bufio.NewReaderSize(stream, headSize)
	head, err := r.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return cutShort(err)
	}
	gzipped, archived := bytes.HasPrefix(head, []byte("\x1f\x8b")), len(head) > 262 && string(head[257:262]) == "ustar"
	if !gzipped && !archived {
		return in.readText(f, head, r)
	}
	if f.layers++; f.layers > maxLayers {
		return fmt.Errorf("packed over %d times", maxLayers)
	}
	if archived {
		return in.readArchive(f, r)
	}
	unpacked, err := gzip.NewReader(r)
	if err != nil {
		return cutShort(err)
	}
	return in.readStream(f, unpacked)
}

func (in *input) readArchive(f file, r io.Reader) error {
	// CI keeps gigabytes of audit logs and Prometheus data in archives.
	if !f.named {
		return errors.New("an archive is opened only when it is named")
	}
	left := in.MaxBytes * archiveFactor
	for archive := tar.NewReader(r); ; {
		entry, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return cutShort(err)
		}
		const headerSize = 512
		if left -= headerSize; entry.Size > left {
			return fmt.Errorf("the archive holds over %d bytes; unpack it first", in.MaxBytes*archiveFactor)
		}
		left -= entry.Size
		if entry.Typeflag == tar.TypeReg {
			member := file{name: f.name + "/" + strings.TrimPrefix(entry.Name, "./"), layers: f.layers}
			in.fail(member, in.readStream(member, archive))
		}
	}
}

func (in *input) readText(f file, rawHead []byte, r io.Reader) error {
	head, err := textfile.Read(bytes.NewReader(rawHead), headSize)
	if err != nil {
		return err
	}
	var read func(file, []byte) error
	limit, flag := in.MaxBytes, "--max-bytes"
	switch {
	case isPacemaker(head):
		read, limit, flag = in.readPacemaker, in.MaxPacemakerBytes, "--pacemaker.max-bytes"
	case isObjects(head):
		read = in.readObjects
	case isMetrics(head):
		read = in.readMetrics
	case corosync.Recognizes(head):
		read = in.layerReader(collectors.CorosyncName)
	case sbd.Recognizes(head):
		read = in.layerReader(collectors.SBDName)
	case f.named:
		return advise(head)
	default:
		return nil
	}
	text, err := textfile.Read(r, limit)
	if failure.ReasonOf(err) == failure.TooLarge {
		return fmt.Errorf("%w; %s raises it", err, flag)
	}
	if err != nil {
		return cutShort(err)
	}
	return read(f, text)
}

func cutShort(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short; copy it again")
	}
	return err
}
