// Package exec runs the programs that a source reads, and leaves none of their processes behind.
package exec

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// Line is a program and its arguments. No shell is involved.
type Line []string

// Limits bound one run.
type Limits struct {
	Timeout  time.Duration
	MaxBytes int64
	// Zone, if set, is the command's time zone in place of ours.
	Zone string
}

// Longest is how long a run can take, with the moment that a command gets to die in.
func (l Limits) Longest() time.Duration { return l.Timeout + 2*killGrace }

const (
	maxStderr = 64 << 10
	killGrace = time.Second
)

// Installed reports whether the program can be found.
func (l Line) Installed() bool {
	_, err := exec.LookPath(l[0])
	return err == nil
}

// Output is what a command printed, whether or not it succeeded.
type Output struct {
	// Text is the standard output.
	Text   []byte
	stderr []byte
}

// Mentions reports whether the errors, or the start of the text, hold any of these lower-case phrases.
func (o Output) Mentions(phrases ...string) bool {
	said := bytes.ToLower(slices.Concat(o.stderr, o.Text[:min(len(o.Text), maxStderr)]))
	return slices.ContainsFunc(phrases, func(p string) bool { return bytes.Contains(said, []byte(p)) })
}

// Empty reports whether the command printed nothing at all.
func (o Output) Empty() bool { return len(o.Text)+len(o.stderr) == 0 }

// Exit is the status of a command that ran and failed.
type Exit int

func (e Exit) Error() string {
	if e < 0 {
		return "ended by a signal"
	}
	return fmt.Sprintf("exit status %d", int(e))
}

// Run runs the command. Its errors quote neither arguments nor output, which may hold credentials.
func (l Line) Run(ctx context.Context, limits Limits) (Output, error) {
	return l.run(ctx, limits, nil)
}

func (l Line) run(ctx context.Context, limits Limits, stdin io.Reader) (Output, error) {
	ctx, cancel := context.WithTimeout(ctx, limits.Timeout)
	defer cancel()

	stdout, stderr := &cappedBuffer{limit: limits.MaxBytes, full: cancel}, &cappedBuffer{limit: maxStderr, full: func() {}}
	cmd := l.prepare(ctx)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	if limits.Zone != "" {
		cmd.Env = append(cmd.Env, "TZ="+limits.Zone)
	}
	err := runGroup(cmd)

	text, readErr := textfile.Read(&stdout.kept, limits.MaxBytes)
	out := Output{text, stderr.kept.Bytes()}
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case readErr != nil:
		return Output{}, readErr
	// ErrWaitDelay means that the command succeeded, and a child of its own still held a pipe.
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return out, nil
	case ctx.Err() != nil:
		return Output{}, failure.Errorf(failure.Timeout, "no answer within %s", limits.Timeout)
	case exited:
		return out, explain(Exit(exit.ExitCode()), out)
	default:
		return Output{}, ExplainOpen(err)
	}
}

func (l Line) prepare(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, l[0], l[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	// Wrappers have children of their own, so the whole group is signalled. TERM comes first
	// because sudo passes it on to a child that we have no right to kill.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = killGrace
	return cmd
}

func runGroup(cmd *exec.Cmd) error {
	err := cmd.Run()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails when the group is already gone
	}
	return err
}

// explain looks past wrappers: pcs, sudo and nsenter all exit 1 whatever went wrong.
func explain(e Exit, out Output) error {
	switch {
	case e == 126, out.Mentions("permission denied", "not permitted", "insufficient privileges", "password is required", "not allowed to", "sudoers"):
		return failure.Errorf(failure.NoPermission, "not permitted (%w)", e)
	case e == 127, out.Mentions("command not found", "failed to execute"):
		return failure.Errorf(failure.NotInstalled, "not installed (%w)", e)
	default:
		return e
	}
}

// ExplainOpen gives a reason to the failure to open a program or a file.
func ExplainOpen(err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return failure.Errorf(failure.NotInstalled, "%w", err)
	case errors.Is(err, fs.ErrPermission):
		return failure.Errorf(failure.NoPermission, "%w", err)
	default:
		return err
	}
}

// cappedBuffer keeps one byte more than its limit, so that the excess shows, and drops the rest.
type cappedBuffer struct {
	kept  bytes.Buffer
	limit int64
	full  func()
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	room := b.limit + 1 - int64(b.kept.Len())
	b.kept.Write(p[:min(int64(len(p)), room)])
	if int64(b.kept.Len()) > b.limit {
		b.full()
	}
	return len(p), nil
}
