package pacemaker

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/textfile"
)

// Command is a program and its arguments. No shell is involved.
type Command []string

// DefaultStatusCommand works from Pacemaker 2.0.3 on.
func DefaultStatusCommand() Command {
	return Command{"crm_mon", "--one-shot", "--inactive", "--output-as=xml"}
}

// Installed reports whether the program can be found.
func (c Command) Installed() bool {
	_, err := exec.LookPath(c[0])
	return err == nil
}

// ConfigCommand returns the command that reads the CIB by the same route, such as sudo or nsenter,
// as this one reads the status. It is nil for a command that runs neither crm_mon nor pcs.
func (c Command) ConfigCommand() Command {
	for i, word := range c {
		switch dir, program := filepath.Split(word); program {
		case "crm_mon":
			return append(slices.Clone(c[:i]), dir+"cibadmin", "--query", "--scope", "configuration")
		case "pcs":
			return append(slices.Clone(c[:i+1]), "cluster", "cib", "--config")
		}
	}
	return nil
}

const (
	maxStderr = 64 << 10
	killGrace = time.Second
)

// run returns the command's output. Its errors quote neither arguments nor output, which may hold credentials.
func (c Command) run(ctx context.Context, timeout time.Duration, maxBytes int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	stdout, stderr := &cappedBuffer{limit: maxBytes, full: cancel}, &cappedBuffer{limit: maxStderr, full: func() {}}
	cmd := exec.CommandContext(ctx, c[0], c[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	cmd.Stdout, cmd.Stderr = stdout, stderr
	// Wrappers have children of their own, so the whole group is signalled. TERM comes first
	// because sudo passes it on to a child that we have no right to kill.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = killGrace
	err := cmd.Run()
	if cmd.Process != nil && (ctx.Err() != nil || errors.Is(err, exec.ErrWaitDelay)) {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails when the group is already gone
	}

	text, readErr := textfile.Read(&stdout.kept, maxBytes)
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case readErr != nil:
		return nil, readErr
	case err == nil:
		return text, nil
	case ctx.Err() != nil:
		return nil, failure.Errorf(failure.Timeout, "no answer within %s", timeout)
	case exited:
		return nil, explainExit(exit.ExitCode(), text, stderr.kept.Bytes())
	default:
		return nil, explainOpen(err)
	}
}

func explainOpen(err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, fs.ErrNotExist):
		return failure.Errorf(failure.NotInstalled, "%w", err)
	case errors.Is(err, fs.ErrPermission):
		return failure.Errorf(failure.NoPermission, "%w", err)
	default:
		return err
	}
}

// explainExit looks past wrappers: pcs, sudo and nsenter all exit 1 whatever went wrong.
func explainExit(code int, stdout, stderr []byte) error {
	said := bytes.ToLower(slices.Concat(stderr, stdout[:min(len(stdout), maxStderr)]))
	mentions := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(p string) bool { return bytes.Contains(said, []byte(p)) })
	}
	switch {
	case code == 126, mentions("permission denied", "not permitted", "insufficient privileges", "password is required", "not allowed to", "sudoers"):
		code = exitNoPrivilege
	case code == 127, mentions("command not found", "failed to execute"):
		code = exitNotInstalled
	case mentions("not connected", "connection refused", "not running", "not currently running", "not available on this node", "unable to get cib"):
		code = exitDisconnected
	}
	return exitError(code)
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
