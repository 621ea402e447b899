package tsdb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/prometheus/prometheus/tsdb"

	"github.com/outrigger/outrigger/internal/sys/archive"
)

const (
	blockID  = `[0-9A-HJKMNP-TV-Z]{26}`
	metaFile = "meta.json"
	// A zip archive that comes through a pipe is held in memory.
	maxZipBytes = 128 << 20
)

var (
	blockName = regexp.MustCompile(`\A` + blockID + `\z`)
	// dataFile splits a path into the data folder and the place in it. The log has all that chunks_head has.
	// A snapshot's files are hard links, so an archive may hold a block's content under either name.
	dataFile = regexp.MustCompile(`\A(.*?)(?:/snapshots/[^/]+)?/(` + blockID + `/(?:meta\.json|index|tombstones|chunks/\d+)|w[ab]l/(?:checkpoint\.\d+/)?\d+)\z`)
	// A CI system wraps what a job has saved in an archive of its own.
	archiveName = regexp.MustCompile(`(?i)\.(zip|t[gx]z|tbz2?|tzst|tar(\.\w+)?)\z`)

	errNoData = errors.New("found no block and no write-ahead log with a sample; give Prometheus's data folder, a snapshot, or an archive of one")
)

// unpack writes only files whose whole path it knows the form of, so no name in the archive can lead out of dir.
func unpack(ctx context.Context, opts Options, dir string) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var folder string
	var unopened error
	archive.Walker{
		MaxBytes: opts.MaxBytes, MaxZipBytes: maxZipBytes, Stdin: os.Stdin, Progress: opts.Progress,
		Skip:  func(name string) bool { return !dataFile.MatchString(name) && !archiveName.MatchString(name) },
		Enter: archiveName.MatchString,
		Visit: func(f archive.File, _ []byte, content io.Reader) error {
			parts := dataFile.FindStringSubmatch(f.Name)
			switch {
			case f.Named:
				return errNoData
			case parts == nil:
				return errors.New("this is no archive")
			case folder != "" && folder != parts[1]:
				return fmt.Errorf("the archive also holds %s; unpack it, and give one data folder", folder)
			}
			folder = parts[1]
			return write(filepath.Join(dir, parts[2]), content)
		},
		Fail: func(f archive.File, err error) {
			tooLarge := errors.Is(err, archive.ErrTooLarge)
			if tooLarge {
				err = fmt.Errorf("%w; --tsdb.max-bytes raises it", err)
			}
			if !f.Named {
				err = fmt.Errorf("%s: %w", f.Name, err)
			}
			// An archive that has given no data may be of something else, so it matters only if no other has any.
			if !f.Named && !tooLarge && archiveName.MatchString(f.Name) && !strings.HasPrefix(folder+"/", f.Name+"/") {
				unopened = cmp.Or(unopened, err)
				return
			}
			stop(err)
		},
	}.Walk(ctx, opts.Path)
	if folder == "" {
		stop(cmp.Or(unopened, errNoData))
	}
	return context.Cause(ctx)
}

func write(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// linkBlocks gives each block a folder of links in view. What Prometheus deletes or repairs there is then only a link.
func linkBlocks(source, view string) (int, error) {
	source, err := filepath.Abs(source)
	if err != nil {
		return 0, err
	}
	entries, err := os.ReadDir(source)
	if err != nil {
		return 0, err
	}
	var blocks []string
	for _, entry := range entries {
		if blockName.MatchString(entry.Name()) {
			blocks = append(blocks, filepath.Join(source, entry.Name()))
		} else if entry.Name() == metaFile {
			blocks = append(blocks, source)
		}
	}
	for _, block := range blocks {
		if err := linkBlock(block, view); err != nil {
			return 0, fmt.Errorf("block %s: %w", filepath.Base(block), err)
		}
	}
	return len(blocks), nil
}

func linkBlock(block, view string) error {
	// A server passes over a block whose description it cannot read, which would look like a quiet time.
	text, err := os.ReadFile(filepath.Join(block, metaFile))
	if err != nil {
		return err
	}
	var meta tsdb.BlockMeta
	if err := json.Unmarshal(text, &meta); err != nil || meta.Version != 1 {
		return errors.New(metaFile + " is damaged, or of a version other than 1")
	}
	linked := filepath.Join(view, meta.ULID.String())
	if err := os.MkdirAll(linked, 0o700); err != nil {
		return err
	}
	for _, name := range []string{metaFile, "index", "chunks", "tombstones"} {
		if _, err := os.Stat(filepath.Join(block, name)); err != nil && (name != "tombstones" || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		if err := os.Symlink(filepath.Join(block, name), filepath.Join(linked, name)); err != nil {
			return err
		}
	}
	return nil
}

// noData points to data that lies a little deeper, if there is any.
func noData(source string) error {
	for _, pattern := range []string{"*/wal", "*/*/" + metaFile, "prometheus*.tar*", "*/prometheus*.tar*"} {
		if found, _ := fs.Glob(os.DirFS(source), pattern); len(found) > 0 {
			folder := found[0]
			for filepath.Base(folder) == "wal" || filepath.Base(folder) == metaFile || blockName.MatchString(filepath.Base(folder)) {
				folder = filepath.Dir(folder)
			}
			return fmt.Errorf("%w, such as %s", errNoData, filepath.Join(source, folder))
		}
	}
	return errNoData
}
