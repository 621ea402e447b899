package stack

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Command describes a server.
type Command struct {
	Path string
	Args []string
	// Env is added to an environment that holds only PATH and an empty HOME.
	Env []string
	// Ready, if set, is awaited after each start.
	Ready Check
}

// Process is a server that can be stopped and started again. It dies with the test's process.
type Process struct {
	// Command may be changed between Stop and Start.
	Command

	t    T
	home string

	mu     sync.Mutex
	pid    int // 0 when it is meant to be stopped
	exited chan struct{}
}

// Start runs a server until the test ends. The test fails if the server exits unasked.
func Start(t T, command Command) *Process {
	t.Helper()
	p := &Process{Command: command, t: t, home: Dir(t, filepath.Base(command.Path))}
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("%s ends:\n%s", p.logPath(), lastLines(p.Log(), 8))
		}
	})
	p.Start()
	return p
}

// Start starts a stopped process again, and waits until it is ready.
func (p *Process) Start() {
	p.t.Helper()
	exited := p.spawn()
	if p.Ready == nil {
		return
	}
	Eventually(p.t, p.Path+" is ready", func() error {
		if closed(exited) {
			p.t.Fatalf("%s exited as it started", p.Path)
		}
		return p.Ready()
	})
}

func (p *Process) spawn() <-chan struct{} {
	p.t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.pid != 0 {
		p.t.Fatalf("%s is already running", p.Path)
	}
	log, err := os.OpenFile(p.logPath(), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	Must(p.t, err)
	defer log.Close()

	cmd := exec.Command(p.Path, p.Args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.home, append(environment(p.home), p.Env...), log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	started, exited := make(chan error), make(chan struct{})
	go func() {
		// The kernel sends Pdeathsig when the parent thread ends, so this one must outlive the child.
		runtime.LockOSThread()
		defer close(exited)
		started <- cmd.Start()
		_ = cmd.Wait() // the log says more than the status
	}()
	Must(p.t, <-started)
	p.pid, p.exited = cmd.Process.Pid, exited
	return exited
}

// Stop asks the process to end, and waits until it has.
func (p *Process) Stop() { p.end(syscall.SIGTERM) }

// Kill ends the process at once, as a power cut would.
func (p *Process) Kill() { p.end(syscall.SIGKILL) }

// Restart kills the process and starts it again.
func (p *Process) Restart() {
	p.t.Helper()
	p.Kill()
	p.Start()
}

func (p *Process) end(signal syscall.Signal) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pid := p.pid
	if p.pid = 0; pid == 0 {
		return
	}
	if closed(p.exited) {
		p.t.Errorf("%s exited unasked", p.Path)
		return
	}
	_ = syscall.Kill(-pid, signal) // fails only if it has just exited
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.t.Errorf("%s ignored the signal %q", p.Path, signal)
		_ = syscall.Kill(-pid, syscall.SIGKILL)
	}
}

// Signal sends a signal, such as SIGSTOP, that does not end the process.
func (p *Process) Signal(signal syscall.Signal) {
	p.t.Helper()
	pid := p.PID()
	if pid == 0 {
		p.t.Fatalf("%s is not running", p.Path)
	}
	Must(p.t, syscall.Kill(pid, signal))
}

// PID is 0 while the process is stopped.
func (p *Process) PID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.pid
}

// Log returns all that the process has printed, across restarts.
func (p *Process) Log() string {
	log, err := os.ReadFile(p.logPath())
	if err != nil {
		return err.Error()
	}
	return string(log)
}

func (p *Process) logPath() string { return filepath.Join(p.home, "log") }

func lastLines(text string, n int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
