package sbd

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// Reader reads SBD again and again.
type Reader struct {
	Route  exec.Route
	Limits exec.Limits
	// Root is where the node's files are seen. SettingsFile, if set, replaces the usual places below it.
	Root, SettingsFile string

	// busy holds the disks whose last command has not ended. A process that waits for a dead disk cannot be killed.
	busy sync.Map
}

// Longest is how long Read can take.
func (r *Reader) Longest() time.Duration { return 2 * r.Limits.Longest() }

// Read reads all disks at once. One that cannot be read is a fact, not an error, unless it is we who lack the means.
func (r *Reader) Read(ctx context.Context) (State, error) {
	s, err := r.readSettings()
	if err != nil {
		return State{}, err
	}
	type answer struct {
		index int
		disk  Disk
		err   error
	}
	answers, asked := make(chan answer, len(s.Disks)), 0
	for i, d := range s.Disks {
		if _, busy := r.busy.LoadOrStore(d.Path, true); !busy {
			asked++
			go func() {
				disk, err := r.readDisk(ctx, d.Path)
				r.busy.Delete(d.Path)
				answers <- answer{i, disk, err}
			}()
		}
	}
	for deadline := time.After(r.Longest()); asked > 0; asked-- {
		select {
		case a := <-answers:
			s.Disks[a.index], err = a.disk, errors.Join(err, a.err)
		case <-deadline:
			return s, err
		}
	}
	return s, err
}

func (r *Reader) readSettings() (State, error) {
	paths := []string{r.SettingsFile}
	if r.SettingsFile == "" {
		paths = []string{filepath.Join(r.Root, "/etc/sysconfig/sbd"), filepath.Join(r.Root, "/etc/default/sbd")}
	}
	var err error
	for _, path := range paths {
		var text []byte
		if text, err = textfile.ReadFile(path, r.Limits.MaxBytes); err == nil {
			return ParseSettings(string(text))
		} else if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return State{}, exec.ExplainOpen(err)
}

func (r *Reader) readDisk(ctx context.Context, path string) (Disk, error) {
	var text []byte
	for _, verb := range []string{"dump", "list"} {
		// Without -R, sbd locks its memory and takes real-time priority.
		out, err := r.Route.To("sbd", "-R", "-d", path, verb).Run(ctx, r.Limits)
		switch reason := failure.ReasonOf(err); {
		case err == nil:
			text = append(text, out.Text...)
		case reason == failure.NoPermission, reason == failure.Other && r.barredFrom(path):
			return Disk{}, failure.Errorf(failure.NoPermission, "no permission to read SBD: allow opening %s, or `sbd -R -d %[1]s dump` and `sbd -R -d %[1]s list`", path)
		case reason == failure.NotInstalled:
			return Disk{}, err
		default:
			return Disk{Path: path}, nil
		}
	}
	return parseDisk(path, string(text)), nil
}

// barredFrom opens the disk as sbd does. sbd says "unreadable" alike for a dead disk and for one that it may not open.
func (r *Reader) barredFrom(path string) bool {
	if r.Route.ChangesUser() {
		return false
	}
	f, err := os.OpenFile(filepath.Join(r.Root, path), os.O_RDWR|syscall.O_NONBLOCK, 0)
	if err == nil {
		f.Close()
	}
	return errors.Is(err, fs.ErrPermission)
}
