package dump

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

const chunkSize = 64 << 10

// cursor moves through a text that may be too large to hold.
type cursor struct {
	from io.Reader
	// watch sees all of the text once, in pieces that overlap.
	watch func([]byte)
	// ahead has been read from the source and not yet taken.
	ahead []byte
	err   error
	// line is the number of the line that ahead starts on.
	line int
	tail []byte
}

func newCursor(from io.Reader, watch func([]byte)) *cursor {
	return &cursor{from: from, watch: watch, line: 1}
}

// failure is the source's error, if it did not simply end.
func (c *cursor) failure() error {
	if errors.Is(c.err, io.EOF) {
		return nil
	}
	return c.err
}

func (c *cursor) more() bool {
	const overlap = 256
	if c.err != nil {
		return false
	}
	held := len(c.ahead)
	c.ahead = slices.Grow(c.ahead, chunkSize)
	for end := held + chunkSize; len(c.ahead) < end && c.err == nil; {
		var n int
		n, c.err = c.from.Read(c.ahead[len(c.ahead):end])
		c.ahead = c.ahead[:len(c.ahead)+n]
	}
	c.tail = append(append(c.tail[:0], c.tail[max(0, len(c.tail)-overlap):]...), c.ahead[held:]...)
	c.watch(c.tail)
	return len(c.ahead) > held
}

// peek returns the next n bytes, or fewer at the end.
func (c *cursor) peek(n int) []byte {
	for len(c.ahead) < n && c.more() { //nolint:revive // more does the work
	}
	return c.ahead[:min(n, len(c.ahead))]
}

// peekLine returns the rest of the line with its line end. It is empty only at the end of the text.
func (c *cursor) peekLine() []byte {
	for searched := 0; ; {
		if at := bytes.IndexByte(c.ahead[searched:], '\n'); at >= 0 {
			return c.ahead[:searched+at+1]
		}
		if searched = len(c.ahead); !c.more() {
			return c.ahead
		}
	}
}

// take moves past text that was peeked at. What it returns stays valid.
func (c *cursor) take(n int) []byte {
	taken := c.ahead[:n:n]
	c.ahead, c.line = c.ahead[n:], c.line+bytes.Count(taken, newline)
	return taken
}

func (c *cursor) takeLine() []byte { return c.take(len(c.peekLine())) }

func (c *cursor) Read(p []byte) (int, error) {
	if len(c.peek(1)) == 0 {
		return 0, c.err
	}
	return copy(p, c.take(min(len(p), len(c.ahead)))), nil
}

// giveBack returns what a decoder has read past its document.
func (c *cursor) giveBack(text []byte) {
	c.ahead, c.line = append(text, c.ahead...), c.line-bytes.Count(text, newline)
}

var newline = []byte("\n")
