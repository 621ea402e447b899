//go:build linux

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const asProgram = "RUN_AS_NSENTER"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// sandbox runs a script as process 1 of a user namespace, where it may make and enter others with no privilege.
// In it, `nsenter` is ours, and `start FLAGS SCRIPT` leaves $target in new namespaces that the script has prepared.
func sandbox(t *testing.T, script string) (string, int) {
	t.Helper()
	const prelude = `
mount -t proc proc /proc
nsenter() { RUN_AS_NSENTER=1 "$0" "$@"; }
start() {
	mkfifo ready
	unshare $1 sh -ec "$2; read pid rest </proc/self/stat; echo \$pid >ready; exec sleep 600" >/dev/null 2>&1 &
	read target <ready
}
`
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", prelude+script, self)
	cmd.Dir = t.TempDir()
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWPID | syscall.CLONE_NEWNS | syscall.CLONE_NEWUTS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out)), cmd.ProcessState.ExitCode()
}

func TestNsenter(t *testing.T) {
	for _, c := range []struct {
		name, script, want string
		code               int
	}{
		{name: "enters what is named and nothing else", want: "mnt uts net", script: `
start "--mount --uts --ipc --net" true
nsenter --target $target --mount --uts --net --pid -- sh -c 'for ns in mnt uts ipc net; do
	[ $(readlink /proc/self/ns/$ns) != $(readlink /proc/$0/ns/$ns) ] || printf "%s " $ns
done' $target`},
		{name: "finds the program among the target's files", want: "on the host", code: 7, script: `
mkdir bin
start --mount "mount -t tmpfs tmpfs bin; printf '#!/bin/sh\ncat; exit 7' >bin/tool; chmod +x bin/tool"
PATH=$PWD/bin:$PATH
echo on the host | nsenter -t $target -m tool --its-own-flag`},
		{name: "missing program", script: `nsenter --target 1 --mount -- no-such-program`, want: "failed to execute no-such-program", code: 127},
		{name: "forbidden program", script: `touch plain; nsenter --target 1 -- ./plain`, want: "permission denied", code: 126},
		{name: "missing process", script: `nsenter --target 99999 --net -- true`, want: "net namespace of process 99999", code: 1},
		{name: "other processes", script: `start "--pid --fork" true; nsenter --target $target --pid -- true`, want: "does not fork", code: 1},
		{name: "no program", script: `nsenter --target 1 --mount`, want: "usage", code: 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			if out, code := sandbox(t, c.script); code != c.code || !strings.Contains(out, c.want) || c.code == 0 && out != c.want {
				t.Errorf("it exits %d with %q, want %d with %q", code, out, c.code, c.want)
			}
		})
	}
}
