package terminal

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	patience  = 2 * time.Second
	redraw    = 200 * time.Millisecond
	clearLine = "\r\x1b[K"
)

// Progress is one line that says what a slow command is doing. A nil one shows nothing.
type Progress struct {
	text atomic.Pointer[string]
	stop func()
}

// StartProgress returns a line that appears after two seconds, or nil if f is not a terminal.
func StartProgress(f *os.File) *Progress {
	if !capable(f) {
		return nil
	}
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil || columns < 20 {
		columns = 80
	}
	return startProgress(f, columns)
}

func startProgress(w io.Writer, columns int) *Progress {
	p, began := &Progress{}, time.Now()
	p.Show("")
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		select {
		case <-stopped:
			return
		case <-time.After(patience):
		}
		defer fmt.Fprint(w, clearLine)
		for {
			line := []rune(fmt.Sprintf("%s %s", time.Since(began).Round(time.Second), Printable(*p.text.Load())))
			// A line that wraps cannot be cleared.
			fmt.Fprint(w, clearLine, string(line[:min(len(line), columns-1)]))
			select {
			case <-stopped:
				return
			case <-time.After(redraw):
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

// Show sets the text. It is safe for concurrent use.
func (p *Progress) Show(format string, args ...any) {
	if p != nil {
		p.text.Store(new(fmt.Sprintf(format, args...)))
	}
}

// Stop clears the line. It may be called more than once.
func (p *Progress) Stop() {
	if p != nil {
		p.stop()
	}
}
