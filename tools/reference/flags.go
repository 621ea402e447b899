package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// unwanted is trailing space, the flags that every command has, and one that only Linux has: the page must be the same
// wherever it is generated.
var unwanted = regexp.MustCompile(`(?m) +$|^ *(-h, )?--\[no-\](help|version|web\.systemd-socket) .*\n( {20}.*\n)*`)

func flagsPage(page io.Writer) error {
	commands, err := run("outrigger --completion-bash")
	if err != nil {
		return err
	}
	lines := []string{"exporter --help", "remediator --help-long"}
	for _, command := range strings.Fields(commands) {
		if command != "help" {
			lines = append(lines, "outrigger "+command+" --help")
		}
	}
	fmt.Fprint(page, "# Flags\n\nEvery command also takes `--help` and `--version`, and on Linux the two servers take `--web.systemd-socket`.\n")
	for _, line := range lines {
		help, err := run(line)
		if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
		title, _, _ := strings.Cut(line, " --")
		fmt.Fprintf(page, "\n## %s\n\n```\n%s\n```\n", title, strings.TrimSpace(unwanted.ReplaceAllString(help, "")))
	}
	return nil
}

func run(line string) (string, error) {
	command := exec.Command("go", strings.Fields("run -buildvcs=false ./cmd/"+line)...)
	command.Env, command.Stderr = append(os.Environ(), "COLUMNS=120"), os.Stderr
	output, err := command.Output()
	return string(output), err
}
