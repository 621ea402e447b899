//go:build linux

// Command nsenter runs a program in another process's namespaces, which is how a privileged pod runs the host's
// Pacemaker tools. It takes those options of util-linux's nsenter that this needs, and spares the image a base.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

type namespace struct {
	option, short, file string
	kind                int
	wanted              bool
}

func main() {
	namespaces := []*namespace{
		{option: "pid", short: "p", file: "pid", kind: unix.CLONE_NEWPID},
		{option: "cgroup", short: "C", file: "cgroup", kind: unix.CLONE_NEWCGROUP},
		{option: "ipc", short: "i", file: "ipc", kind: unix.CLONE_NEWIPC},
		{option: "uts", short: "u", file: "uts", kind: unix.CLONE_NEWUTS},
		{option: "net", short: "n", file: "net", kind: unix.CLONE_NEWNET},
		// Last, because the others are found through our own /proc.
		{option: "mount", short: "m", file: "mnt", kind: unix.CLONE_NEWNS},
	}
	target := flag.Int("target", 0, "the process whose namespaces to enter")
	flag.IntVar(target, "t", 0, "short for --target")
	for _, ns := range namespaces {
		flag.BoolVar(&ns.wanted, ns.option, false, "enter its "+ns.option+" namespace")
		flag.BoolVar(&ns.wanted, ns.short, false, "short for --"+ns.option)
	}
	flag.Parse()
	if *target <= 0 || flag.NArg() == 0 {
		fail(2, errors.New("usage: nsenter --target PID [--mount] [--uts] [--ipc] [--net] [--pid] [--cgroup] -- PROGRAM [ARGUMENT]"))
	}

	// Namespaces belong to a thread, and the thread that calls exec becomes the process.
	runtime.LockOSThread()
	for _, ns := range namespaces {
		if !ns.wanted {
			continue
		}
		if err := ns.enter(*target); err != nil {
			fail(1, fmt.Errorf("entering the %s namespace of process %d: %w", ns.option, *target, err))
		}
	}
	path, err := exec.LookPath(flag.Arg(0))
	if err == nil {
		err = unix.Exec(path, flag.Args(), os.Environ())
	}
	// A shell's exit codes, by which the exporter tells a missing program from a forbidden one.
	code := 126
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		code = 127
	}
	fail(code, fmt.Errorf("failed to execute %s: %w", flag.Arg(0), err))
}

func (ns *namespace) enter(target int) error {
	theirs, err := os.Open(fmt.Sprintf("/proc/%d/ns/%s", target, ns.file))
	if err != nil {
		return err
	}
	defer theirs.Close()
	switch ns.kind {
	case unix.CLONE_NEWPID:
		return ns.shared(theirs)
	case unix.CLONE_NEWNS:
		// The kernel refuses while other threads share our root and working directory.
		if err := unix.Unshare(unix.CLONE_FS); err != nil {
			return err
		}
	}
	return unix.Setns(int(theirs.Fd()), ns.kind)
}

// shared accepts the PID namespace that we are in, as with hostPID. Only a child could enter another.
func (ns *namespace) shared(theirs *os.File) error {
	their, err := theirs.Stat()
	if err != nil {
		return err
	}
	our, err := os.Stat("/proc/self/ns/" + ns.file)
	if err == nil && !os.SameFile(our, their) {
		err = errors.New("it is not ours, and this nsenter does not fork")
	}
	return err
}

func fail(code int, err error) {
	fmt.Fprintln(os.Stderr, "nsenter:", err)
	os.Exit(code)
}
