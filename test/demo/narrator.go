package main

import (
	"context"
	"fmt"
	"runtime"
	"slices"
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

// play runs a part under a name, and returns when it has ended or failed.
func (s *show) play(name string, part func(*narrator)) {
	isolate(func() { part(&narrator{show: s, name: name}) })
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
	name   string
	failed atomic.Bool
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
	fmt.Printf("%3.0fs  %-9s %s\n", time.Since(n.began).Seconds(), n.name, fmt.Sprintf(format, args...))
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
