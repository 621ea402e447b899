package site

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/outrigger/outrigger/test/stack"
)

const kernelOptions = "root=/dev/vda rw console=ttyS0 quiet net.ifnames=0" +
	// Emulation is quicker without these. With fixed addresses, QEMU translates a program once and not at each start.
	" norandmaps mitigations=off audit=0 apparmor=0 init_on_alloc=0 cryptomgr.notests" +
	" hardened_usercopy=off randomize_kstack_offset=off psi=0" +
	// QEMU empties its caches at each switch between processes, and these make that rarer.
	" highres=off preempt=none rcupdate.rcu_expedited=1" +
	// A guest that has to wait for the host's CPU is not broken.
	" nosoftlockup no_timer_check tsc=reliable systemd.default_timeout_start_sec=600 systemd.default_device_timeout_sec=600"

// guest is a virtual machine that starts from the root which build-root.sh makes.
type guest struct {
	name, address, podNetwork string

	t    *testing.T
	disk string

	mu         sync.Mutex
	qemu       *stack.Process
	on, broken bool
}

func newGuest(t *testing.T, index int, devices ...string) *guest {
	g := &guest{
		name: fmt.Sprint("master-", index), address: fmt.Sprint("192.0.2.1", index), podNetwork: fmt.Sprintf("10.244.%d.0/24", index),
		t: t, on: true,
	}
	g.disk = filepath.Join(stack.Dir(t, g.name), "disk.qcow2")
	g.wipe()
	root := stack.Path(t, ".tools/site")
	g.qemu = stack.Start(t, stack.Command{Path: "qemu-system-x86_64", Args: append([]string{
		"-name", g.name, "-accel", accelerator(t), "-m", "1536", "-nodefaults", "-display", "none", "-serial", "stdio",
		"-kernel", root + "/vmlinuz", "-initrd", root + "/initrd.img",
		"-append", kernelOptions + clockRate(t) + " systemd.hostname=" + g.name + " systemd.setenv=SITE_ADDRESS=" + g.address,
		"-drive", "if=none,id=root,cache=unsafe,file=" + g.disk, "-device", "virtio-blk-pci,drive=root",
		"-netdev", "tap,id=site,script=no,downscript=no,ifname=" + g.name,
		"-device", fmt.Sprint("virtio-net-pci,netdev=site,romfile=,mac=52:54:00:00:00:1", index),
		"-device", "virtio-rng-pci",
	}, devices...)})
	return g
}

// cpuInfo returns a field of this machine's first CPU.
func cpuInfo(t *testing.T, field string) string {
	t.Helper()
	cpus, err := os.ReadFile("/proc/cpuinfo")
	stack.Must(t, err)
	match := regexp.MustCompile(`(?m)^` + field + `\s*: (.*)`).FindSubmatch(cpus)
	if match == nil {
		t.Fatalf("/proc/cpuinfo has no %s; the site needs an amd64 machine", field)
	}
	return string(match[1])
}

// accelerator is KVM only on a CPU that can virtualize. Elsewhere a /dev/kvm is something else.
func accelerator(t *testing.T) string {
	flags := strings.Fields(cpuInfo(t, "flags"))
	if _, err := os.Stat("/dev/kvm"); err == nil && (slices.Contains(flags, "vmx") || slices.Contains(flags, "svm")) {
		return "kvm"
	}
	return "tcg,tb-size=512"
}

// clockRate tells a guest the rate of the cycle counter, which is this machine's and half its BogoMIPS.
// One that measures it while the machine is busy can get a clock that runs many times too fast.
func clockRate(t *testing.T) string {
	bogoMIPS, err := strconv.ParseFloat(cpuInfo(t, "bogomips"), 64)
	stack.Must(t, err)
	return fmt.Sprintf(" tsc_early_khz=%.0f", bogoMIPS/2*1000)
}

// wipe gives a machine that is off a new disk.
func (g *guest) wipe() {
	g.t.Helper()
	run(g.t, "qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", stack.Path(g.t, ".tools/site/root.img"), g.disk)
}

func (g *guest) running() bool { return g.qemu.PID() != 0 }

// press is the power button.
func (g *guest) press(on bool) { g.set(func() { g.on = on }) }

// cutPower switches the machine off. Switching it on then boots nothing, until it is repaired.
func (g *guest) cutPower() { g.set(func() { g.on, g.broken = false, true }) }
func (g *guest) repair()   { g.set(func() { g.broken = false }) }

func (g *guest) isOn() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.on
}

func (g *guest) set(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if change(); !g.on || g.broken {
		g.qemu.Kill()
	} else if !g.running() {
		g.qemu.Start()
	}
}

// try runs a script as root, and returns what it prints.
func (g *guest) try(script string, stdin io.Reader) (string, error) {
	address := g.address + ":22"
	conn, err := net.DialTimeout("tcp", address, 10*time.Second)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return "", err
	}
	server, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{User: "root", HostKeyCallback: ssh.InsecureIgnoreHostKey()})
	if err != nil {
		return "", err
	}
	session, err := ssh.NewClient(server, channels, requests).NewSession()
	if err != nil {
		return "", err
	}
	var stderr bytes.Buffer
	session.Stdin, session.Stderr = stdin, &stderr
	out, err := session.Output("set -eu -o pipefail; PATH=/usr/local/bin:$PATH\n" + script)
	if err != nil {
		err = fmt.Errorf("on %s, %s: %w: %s%s", g.name, script, err, out, &stderr)
	}
	return strings.TrimSpace(string(out)), err
}

func (g *guest) run(script string) string {
	g.t.Helper()
	out, err := g.try(script, nil)
	stack.Must(g.t, err)
	return out
}

// succeeds holds when the script does.
func (g *guest) succeeds(script string) stack.Check {
	return func() error {
		_, err := g.try(script, nil)
		return err
	}
}

func (g *guest) write(path, content string) {
	g.t.Helper()
	_, err := g.try(fmt.Sprintf("mkdir -p %s; cat >%s; sync", filepath.Dir(path), path), strings.NewReader(content))
	stack.Must(g.t, err)
}

func (g *guest) upload(path, source string) {
	g.t.Helper()
	content, err := os.ReadFile(source)
	stack.Must(g.t, err)
	g.write(path, string(content))
}

func (g *guest) awaitBoot() {
	g.t.Helper()
	await(g.t, g.name+" has booted", g.succeeds("true"))
}

const bootID = "/proc/sys/kernel/random/boot_id"

// rebooted holds once the machine has started again since now.
func (g *guest) rebooted() stack.Check {
	g.t.Helper()
	return g.succeeds(fmt.Sprintf("grep -qv %s %s", g.run("cat "+bootID), bootID))
}
