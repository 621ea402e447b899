package e2e

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

func requireEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%v is left behind (%v)", left, err)
	}
}

func TestAClosedOutputChangesNeitherFilesNorExitCode(t *testing.T) {
	t.Parallel()
	data, status := ciArtifact(t, writeHistory(t)), stack.ReadFile(t, "test/captures/node-standby.xml")
	for name, c := range map[string]struct {
		args  []string
		files map[string]string
		code  int
	}{
		"analyze": {
			[]string{"analyze", "--tsdb", data, "--never=Degraded", "--html=r.html", "--junit=r.xml", "--json=r.json"},
			map[string]string{"r.html": "</html>", "r.xml": "</testsuite>", "r.json": `"incidents"`}, 1,
		},
		"check": {[]string{"check", "-", "--junit=r.xml"}, map[string]string{"r.xml": "</testsuite>"}, 1},
		"query": {[]string{"query", "--tsdb", data, "vector(1)"}, nil, 0},
		"rules": {[]string{"rules"}, nil, 0},
	} {
		t.Run(name, func(t *testing.T) {
			reader, closed, err := os.Pipe()
			stack.Must(t, errors.Join(err, reader.Close()))
			defer closed.Close()
			var stderr bytes.Buffer
			cmd, temporary := stack.Exec(t, stack.Binary(t, "outrigger"), c.args...), t.TempDir()
			cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Environ(), "TMPDIR="+temporary)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(status), closed, &stderr
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != c.code || stderr.Len() > 0 {
				t.Errorf("got %v, want exit code %d: %s", err, c.code, &stderr)
			}
			for file, want := range c.files {
				text, err := os.ReadFile(filepath.Join(cmd.Dir, file))
				stack.Must(t, err)
				requireText(t, string(text), want)
			}
			requireEmpty(t, temporary)
		})
	}
}

func TestASignalLeavesNoUnpackedData(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(ciArtifact(t, writeHistory(t)))
	stack.Must(t, err)
	for name, c := range map[string]struct {
		wrapper string
		signal  syscall.Signal
		goesOn  bool
	}{
		"interrupt": {"env", syscall.SIGINT, false}, "terminate": {"env", syscall.SIGTERM, false},
		// The tests themselves may run under nohup.
		"hang up": {"env --default-signal=HUP", syscall.SIGHUP, false},
		"nohup":   {"nohup", syscall.SIGHUP, true}, "broken pipe": {"env", syscall.SIGPIPE, true},
	} {
		t.Run(name, func(t *testing.T) {
			argv := slices.Concat(strings.Fields(c.wrapper), []string{stack.Binary(t, "outrigger"), "analyze", "--tsdb", "-"})
			cmd, temporary := exec.CommandContext(t.Context(), argv[0], argv[1:]...), t.TempDir()
			cmd.Env = append(cmd.Environ(), "TMPDIR="+temporary)
			stdin, err := cmd.StdinPipe()
			stack.Must(t, errors.Join(err, cmd.Start()))
			// The download stalls just before its end.
			last := len(data) - 8
			_, err = stdin.Write(data[:last])
			stack.Must(t, err)
			stack.Eventually(t, "the private folder is there", func() error {
				if made, err := os.ReadDir(temporary); len(made) == 0 {
					return errors.Join(err, errors.New("it is not"))
				}
				return nil
			})
			stack.Must(t, cmd.Process.Signal(c.signal))
			want := 2
			if c.goesOn {
				_, err = stdin.Write(data[last:])
				stack.Must(t, errors.Join(err, stdin.Close()))
				want = 0
			}
			defer time.AfterFunc(stack.Patience, func() { _ = cmd.Process.Kill() }).Stop() // the exit code then tells
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != want {
				t.Errorf("got %v, want exit code %d", err, want)
			}
			requireEmpty(t, temporary)
		})
	}
}
