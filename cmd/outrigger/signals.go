package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal lets a command remove its temporary data and end its children before the program exits.
func untilSignal() (context.Context, context.CancelFunc) {
	// Caught, SIGPIPE only fails the write. It must end nothing, because a connection that breaks raises it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ending := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// To catch it would undo nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		ending = append(ending, syscall.SIGHUP)
	}
	return signal.NotifyContext(context.Background(), ending...)
}

// stdout drops what its reader no longer wants, so that `| head` changes neither the exit code nor any file.
var stdout io.Writer = mayClose{os.Stdout}

type mayClose struct{ pipe io.Writer }

func (m mayClose) Write(p []byte) (int, error) {
	n, err := m.pipe.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		return len(p), nil
	}
	return n, err
}
