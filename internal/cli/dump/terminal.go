package dump

import (
	"bufio"
	"bytes"
	"io"

	"github.com/charmbracelet/x/ansi"

	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// plainText is a file without what a terminal adds: colours, the codes around a prompt, and carriage returns.
type plainText struct {
	from  *bufio.Reader
	ready []byte
	err   error
}

func newText(content io.Reader, limit int64) io.Reader {
	return &plainText{from: bufio.NewReaderSize(textfile.NewReader(content, limit), chunkSize)}
}

func (p *plainText) Read(into []byte) (int, error) {
	const escape, longestCode = 0x1b, 256
	for len(p.ready) == 0 {
		if p.err != nil {
			return 0, p.err
		}
		var chunk []byte
		chunk, p.err = p.from.Peek(chunkSize)
		// A code must not be split between two chunks.
		if last := bytes.LastIndexByte(chunk, escape); p.err == nil && last > chunkSize-longestCode {
			chunk = chunk[:last]
		}
		if p.ready = bytes.ReplaceAll(chunk, []byte("\r"), nil); bytes.IndexByte(chunk, escape) >= 0 {
			p.ready = []byte(ansi.Strip(string(p.ready)))
		}
		_, _ = p.from.Discard(len(chunk)) // it is in the buffer
	}
	n := copy(into, p.ready)
	p.ready = p.ready[n:]
	return n, nil
}
