// Package archive finds the files at a path, through folders, archives and compression. It writes nothing.
package archive

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/outrigger/outrigger/internal/sys/terminal"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is where some bytes came from.
type File struct {
	// Name is a path, which goes on into any archives.
	Name string
	// Named means that the user gave this very file, and so expects it to be of use. The others only lay somewhere.
	Named bool
}

// Walker hands each file, unpacked, to Visit.
type Walker struct {
	// Visit gets a file's content, and the first [HeadSize] bytes of it again.
	Visit func(f File, head []byte, content io.Reader) error
	// Fail gets each error of Visit, and each file that cannot be read.
	Fail func(File, error)
	// Skip picks the files that are not opened, and Enter the archives that are, among those that were not named.
	Skip, Enter func(name string) bool

	// MaxBytes limits all that one file on disk unpacks to.
	MaxBytes int64
	// MaxZipBytes limits a zip archive that is no file on disk. Its index comes last, so it is held in memory.
	MaxZipBytes int64

	Stdin io.Reader
	// FS, if it is set, holds the paths in place of the disk.
	FS       fs.FS
	Progress *terminal.Progress
}

// Walk reads a file, a folder or [Stdin].
func (w Walker) Walk(ctx context.Context, path string) {
	if path == Stdin {
		w.unpack(ctx, File{Name: "standard input", Named: true}, w.Stdin)
		return
	}
	if w.FS != nil {
		w.walkFS(ctx, path)
		return
	}
	// Go programmers write a whole tree as DIR/...
	if dir, last := filepath.Split(path); last == "..." {
		path = filepath.Clean(dir)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		w.open(ctx, File{Name: path, Named: true})
		return
	}
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		f := File{Name: filepath.Join(path, name), Named: name == "."}
		info, statErr := os.Stat(f.Name)
		switch {
		case err != nil:
			w.fail(f, err)
		case statErr != nil: // a dangling link
		case info.Mode().IsRegular() && w.Skip(f.Name):
		case info.Mode().IsRegular() && info.Size() == 0: // the kernel's files have that size too, and may block
			w.unpack(ctx, f, bytes.NewReader(nil))
		case info.Mode().IsRegular():
			w.open(ctx, f)
		case info.IsDir() && !entry.IsDir() && !leadsInto(path, f.Name):
			w.fail(f, passedOver("a link to a folder is followed only when it is named"))
		}
		return context.Cause(ctx)
	})
	w.fail(File{Name: path, Named: true}, err)
}

func (w Walker) walkFS(ctx context.Context, path string) {
	w.fail(File{Name: path, Named: true}, fs.WalkDir(w.FS, path, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(w.FS, name)
		if err == nil {
			w.unpack(ctx, File{Name: name, Named: name == path}, bytes.NewReader(content))
		}
		return err
	}))
}

// leadsInto reports whether a link's target is walked anyway. A sosreport has many such links.
func leadsInto(root, link string) bool {
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		path, _ = filepath.EvalSymlinks(path)
		return path
	}
	inside, err := filepath.Rel(resolve(root), resolve(link))
	return err == nil && filepath.IsLocal(inside)
}

func (w Walker) open(ctx context.Context, f File) {
	opened, err := os.Open(f.Name)
	if err != nil {
		w.fail(f, err)
		return
	}
	defer opened.Close()
	w.unpack(ctx, f, opened)
}

func (w Walker) unpack(ctx context.Context, f File, r io.Reader) {
	if file, ok := r.(*os.File); ok && !isRegular(file) {
		pipe := Interruptible(ctx, file)
		defer pipe.Close()
		r = pipe
	}
	u := unpacker{Walker: w, members: budget{limit: w.MaxBytes}, decompressed: budget{limit: w.MaxBytes}}
	w.fail(f, u.read(ctx, f, r, 0))
}

// Interruptible reads a pipe or a terminal until ctx ends, however long that stays silent.
func Interruptible(ctx context.Context, from io.Reader) io.ReadCloser {
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer stop()
		_, err := io.Copy(w, from)
		w.CloseWithError(err)
	}()
	return r
}

// ErrPassedOver matches the errors for what was left alone on purpose.
var ErrPassedOver = errors.New("passed over")

type passedOver string

func (p passedOver) Error() string      { return string(p) }
func (passedOver) Is(target error) bool { return target == ErrPassedOver }

// ErrCutShort stands for an unexpected end of the file.
var ErrCutShort = errors.New("the file is cut short; copy it again")

func (w Walker) fail(f File, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == f.Name {
		err = pathErr.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrCutShort
	}
	if err != nil {
		w.Fail(f, err)
	}
}
