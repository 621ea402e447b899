package exec

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// Follow runs a full-screen program until it or ctx ends, and calls drew whenever it draws.
func (l Line) Follow(ctx context.Context, drew func()) error {
	keyboard, err := silentInput()
	if err != nil {
		return err
	}
	defer keyboard.Close()
	cmd := l.prepare(ctx)
	cmd.Env = append(cmd.Env, "TERM=vt100")
	cmd.Stdin, cmd.Stdout = keyboard, screen(drew)
	// The program has no deadline, so it must also end when we are killed. The kernel ties that signal to the thread.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return runGroup(cmd)
}

type screen func()

func (drew screen) Write(p []byte) (int, error) {
	drew()
	return len(p), nil
}

// silentInput is a pipe that is its own writer, and so never ends. crm_mon spins on input that has ended.
func silentInput() (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	defer w.Close()
	return os.OpenFile(fmt.Sprintf("/proc/self/fd/%d", r.Fd()), os.O_RDWR, 0)
}

// RunOn is Run with a file as standard input. The file is on no disk, and left is what it holds afterwards.
func (l Line) RunOn(ctx context.Context, limits Limits, input []byte) (out Output, left []byte, err error) {
	fd, err := unix.MemfdCreate("outrigger", unix.MFD_CLOEXEC)
	if err != nil {
		return Output{}, nil, fmt.Errorf("memfd_create: %w", err)
	}
	file := os.NewFile(uintptr(fd), "memory")
	defer file.Close()
	if _, err := file.WriteAt(input, 0); err != nil {
		return Output{}, nil, err
	}
	if out, err = l.run(ctx, limits, file); err != nil {
		return out, nil, err
	}
	left, err = io.ReadAll(io.NewSectionReader(file, 0, 2*limits.MaxBytes))
	return out, left, err
}
