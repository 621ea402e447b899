package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// show is what the stories share. Whatever they start stays up until close.
type show struct {
	ctx    context.Context
	began  time.Time
	failed atomic.Bool

	mu       sync.Mutex
	cleanups []func()
}

// begin starts a part, whose lines are kept until its turn comes.
func (s *show) begin(part func(*narrator)) *narrator {
	n := &narrator{show: s}
	n.playing.Go(func() { part(n) })
	return n
}

func (s *show) close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		isolate(cleanup)
	}
}

// isolate lets f end its goroutine, as Fatalf does.
func isolate(f func()) {
	var done sync.WaitGroup
	done.Go(f)
	done.Wait()
}

// narrator is a stack.T that prints to the terminal.
type narrator struct {
	*show
	failed  atomic.Bool
	playing sync.WaitGroup

	writing sync.Mutex
	hasTurn bool
	untold  strings.Builder
}

// tell prints what the part has said so far, and goes on until it has ended or failed.
func (n *narrator) tell() {
	n.writing.Lock()
	fmt.Print(n.untold.String())
	n.hasTurn = true
	n.writing.Unlock()
	n.playing.Wait()
}

func (n *narrator) Context() context.Context { return n.ctx }
func (n *narrator) Helper()                  {}
func (n *narrator) Failed() bool             { return n.failed.Load() }

func (n *narrator) Cleanup(f func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cleanups = append(n.cleanups, f)
}

func (n *narrator) Logf(format string, args ...any) {
	n.writing.Lock()
	defer n.writing.Unlock()
	line := "  " + fmt.Sprintf(format, args...) + "\n"
	if n.hasTurn {
		fmt.Print(line)
	} else {
		n.untold.WriteString(line)
	}
}

func (n *narrator) Errorf(format string, args ...any) {
	// After Ctrl-C every wait fails, which is no reason to keep logs.
	if n.ctx.Err() == nil {
		n.failed.Store(true)
		n.show.failed.Store(true)
		n.Logf("FAILED: "+format, args...)
	}
}

func (n *narrator) Fatalf(format string, args ...any) {
	n.Errorf(format, args...)
	runtime.Goexit()
}
