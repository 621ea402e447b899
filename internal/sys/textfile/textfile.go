// Package textfile reads text as editors and shells save it.
package textfile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Read returns all of r as UTF-8, obeying a byte-order mark. It reads at most one byte past limit.
func Read(r io.Reader, limit int64) ([]byte, error) {
	return io.ReadAll(NewReader(r, limit))
}

// NewReader is [Read] as a stream.
func NewReader(r io.Reader, limit int64) io.Reader {
	return transform.NewReader(limited{&io.LimitedReader{R: r, N: limit + 1}, limit}, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

type limited struct {
	*io.LimitedReader
	limit int64
}

func (l limited) Read(p []byte) (int, error) {
	n, err := l.LimitedReader.Read(p)
	if l.N == 0 {
		return 0, failure.Errorf(failure.TooLarge, "input is over the limit of %d bytes", l.limit)
	}
	return n, err
}

// ReadFile is Read for a named file.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := Read(f, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}
