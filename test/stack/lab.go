package stack

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// The lab's nodes.
const (
	Master0 = "master-0"
	Master1 = "master-1"
)

// Lab is a real two-node Pacemaker cluster in namespaces. test/lab/lab.sh lists the faults that it can have.
type Lab struct {
	// Dir is the script's LAB_DIR.
	Dir string

	t      T
	script string
}

// LabShape is one of the settings that test/lab/lab.sh describes.
type LabShape string

// The shapes. A lab is by default two_node, with one link and with Pacemaker.
const (
	Majority     LabShape = "LAB_QUORUM=majority"
	TieBreaker   LabShape = "LAB_QUORUM=tie_breaker"
	UnevenVotes  LabShape = "LAB_QUORUM=uneven"
	QuorumDevice LabShape = "LAB_QUORUM=device"
	TwoLinks     LabShape = "LAB_LINKS=2"
	CorosyncOnly LabShape = "LAB_PACEMAKER=no"
)

// Qnetd is the host of the quorum device, for [Lab.Kill].
const Qnetd = "qnetd"

// StartLab builds a healthy cluster. It needs root.
func StartLab(t T, shapes ...LabShape) *Lab {
	t.Helper()
	dir := Dir(t, "lab")
	// Pacemaker's daemons are not root.
	Must(t, os.Chmod(dir, 0o755))
	l := &Lab{Dir: filepath.Join(dir, "lab"), t: t, script: Path(t, "test/lab/lab.sh")}
	l.guard()
	up := l.command(t.Context(), "up")
	for _, shape := range shapes {
		up.Env = append(up.Env, string(shape))
	}
	_, err := output(up)
	Must(t, err)
	return l
}

// guard takes the lab down when the test ends or its process dies. Either closes the pipe.
func (l *Lab) guard() {
	l.t.Helper()
	cmd := exec.Command("sh", "-c", `read -r _; exec "$0" down`, l.script)
	cmd.Env, cmd.SysProcAttr = l.environment(), &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	Must(l.t, err)
	Must(l.t, cmd.Start())
	l.t.Cleanup(func() {
		if l.t.Failed() {
			l.keepLogs()
		}
		pipe.Close()
		Must(l.t, cmd.Wait())
	})
}

func (l *Lab) keepLogs() {
	for _, node := range []string{Master0, Master1} {
		kept := filepath.Join(filepath.Dir(l.Dir), node)
		if err := os.CopyFS(kept, os.DirFS(filepath.Join(l.Dir, node, "var/log"))); err == nil {
			l.t.Logf("the logs of %s are in %s", node, kept)
		}
	}
}

func (l *Lab) environment() []string { return append(environment(l.Dir), "LAB_DIR="+l.Dir) }

func (l *Lab) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, l.script, args...)
	cmd.Dir, cmd.Env = "/", l.environment()
	// Entering a node forks, so the whole group has to go.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func (l *Lab) must(args ...string) string {
	l.t.Helper()
	out, err := output(l.command(l.t.Context(), args...))
	Must(l.t, err)
	return out
}

// Exec runs a command on a node, and returns what it prints.
func (l *Lab) Exec(node string, argv ...string) string {
	l.t.Helper()
	return l.must(append([]string{"exec", node}, argv...)...)
}

// TryExec is Exec for a command that may fail.
func (l *Lab) TryExec(node string, argv ...string) (string, error) {
	return output(l.command(l.t.Context(), append([]string{"exec", node}, argv...)...))
}

// Kill pulls a node's plug.
func (l *Lab) Kill(node string) {
	l.t.Helper()
	l.must("kill", node)
}

// Boot starts a node that is off, and waits until it has rejoined.
func (l *Lab) Boot(node string) {
	l.t.Helper()
	l.must("start", node)
}

// IsOn reports whether the node has power.
func (l *Lab) IsOn(node string) bool {
	_, err := l.TryExec(node, "true")
	return err == nil
}

// InitPID returns the PID, as this machine knows it, of the node's PID 1. It changes at each boot.
func (l *Lab) InitPID(node string) string {
	l.t.Helper()
	record, err := os.ReadFile(filepath.Join(l.Dir, node, "pid"))
	Must(l.t, err)
	pid, _, _ := strings.Cut(string(record), " ")
	return pid
}

// RunContainer is a [Runner] that runs a container on its pod's node.
func (l *Lab) RunContainer(ctx context.Context, c Container) ([]byte, error) {
	return l.command(ctx, slices.Concat([]string{"exec", c.Pod.Spec.NodeName, "env"}, c.Env, c.Argv)...).CombinedOutput()
}

// ExporterArgs makes an exporter read a node's Pacemaker often. The node's only link is to its peer, so that
// exporter runs outside it, and a test that kills the node should kill the exporter too.
func (l *Lab) ExporterArgs(node string) []string {
	return []string{l.StatusCommandFlag(node), "--pacemaker.interval=2s", "--no-collector.sbd"}
}

// StatusCommandFlag gives the exporter, or `outrigger check`, a route to the node.
func (l *Lab) StatusCommandFlag(node string) string {
	return "--pacemaker.command=env 'LAB_DIR=" + l.Dir + "' '" + l.script + "' exec " + node + " crm_mon --one-shot --inactive --output-as=xml"
}
