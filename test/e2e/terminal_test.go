package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

func TestTheExampleNeedsNoFiles(t *testing.T) {
	t.Parallel()
	cmd := stack.Exec(t, stack.Binary(t, "outrigger"), "check", "--example", "--junit=junit.xml")
	cmd.Dir, cmd.Env = t.TempDir(), []string{"PATH="}
	output, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stack.ReadFile(t, "docs/check.md"), strings.TrimSpace(string(output))) {
		t.Errorf("%v; docs/check.md must show this output:\n%s", err, output)
	}
	junit, err := os.ReadFile(filepath.Join(cmd.Dir, "junit.xml"))
	stack.Must(t, err)
	requireText(t, string(junit), `name="pacemaker is not Degraded"`, `failures="4"`)
	_, stderr := runOutrigger(t, 2, "check", "--example", "status.xml")
	requireText(t, stderr, "takes no path")
}

func TestATerminalGetsProgressAndColour(t *testing.T) {
	t.Parallel()
	slow := filepath.Join(t.TempDir(), "slow")
	stack.Must(t, syscall.Mkfifo(slow, 0o600))
	source, err := os.OpenFile(slow, os.O_RDWR, 0)
	stack.Must(t, err)
	defer source.Close()
	cmd := stack.Exec(t, stack.SystemTool(t, "script"), "--quiet", "--return", "--command", fmt.Sprintf("timeout --foreground 120 '%s' check '%s'", stack.Binary(t, "outrigger"), slow), os.DevNull)
	stdout, err := cmd.StdoutPipe()
	stack.Must(t, err)
	stack.Must(t, cmd.Start())

	screen := bufio.NewReader(stdout)
	for line := ""; !strings.Contains(line, "s reading /"); {
		line, err = screen.ReadString('\r')
		stack.Must(t, err)
	}
	_, err = source.WriteString(stack.ReadFile(t, "test/captures/healthy.xml"))
	stack.Must(t, err)
	stack.Must(t, source.Close())
	rest, err := io.ReadAll(screen)
	stack.Must(t, err)
	stack.Must(t, cmd.Wait())
	requireText(t, string(rest), "\x1b[K\x1b[32mNo fault in pacemaker (not Degraded).")
}
