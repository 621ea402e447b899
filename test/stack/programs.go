package stack

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var repository = sync.OnceValues(func() (string, error) {
	gomod, err := output(exec.Command("go", "env", "GOMOD"))
	return filepath.Dir(gomod), err
})

// Path makes a path within the repository absolute.
func Path(t T, path string) string {
	t.Helper()
	root, err := repository()
	Must(t, err)
	return filepath.Join(root, path)
}

// Tool returns the path of a program that scripts/install-tools.sh installs.
func Tool(t T, name string) string {
	t.Helper()
	path := Path(t, ".tools/bin/"+name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is not installed; run scripts/install-tools.sh: %v", name, err)
	}
	return path
}

var binaries = map[string]func() (string, error){
	"exporter": buildOnce("exporter"), "remediator": buildOnce("remediator"), "outrigger": buildOnce("outrigger"),
}

// Binary returns the path of exporter, remediator or outrigger, which it builds once in a run.
func Binary(t T, name string) string {
	t.Helper()
	build, ok := binaries[name]
	if !ok {
		t.Fatalf("there is no cmd/%s", name)
	}
	path, err := build()
	Must(t, err)
	return path
}

func buildOnce(name string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		root, err := repository()
		if err != nil {
			return "", err
		}
		dir := filepath.Join(root, ".tools", "build")
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return "", err
		}
		path := filepath.Join(dir, name)
		cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, "./cmd/"+name)
		// With its scratch space on the same file system, go renames the result into place, under any other test run.
		cmd.Dir, cmd.Env = root, append(os.Environ(), "CGO_ENABLED=0", "GOTMPDIR="+dir)
		_, err = output(cmd)
		return path, err
	})
}

// ModuleDir returns the source directory of a module that go.mod requires, or of MODULE@VERSION.
func ModuleDir(t T, module string) string {
	t.Helper()
	_, err := output(exec.CommandContext(t.Context(), "go", "mod", "download", module))
	Must(t, err)
	dir, err := output(exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", module))
	Must(t, err)
	return dir
}

// Exec prepares a program that runs to its end. Like a [Process], it sees nothing of the user's environment.
func Exec(t T, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Env = environment(Dir(t, "home"))
	return cmd
}

// environment leaves out KUBECONFIG, the real home and a pod's variables, each of which may lead to a real cluster.
func environment(home string) []string {
	return []string{"HOME=" + home, "PATH=" + os.Getenv("PATH") + ":/usr/sbin:/sbin"}
}

// output returns what cmd prints, trimmed. An error includes what it printed to standard error.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(stdout)), err
}
