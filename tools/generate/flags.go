package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
)

// unwanted is trailing space, the flags that every command has, and one that only Linux has: the page must be the same
// wherever it is generated.
var unwanted = regexp.MustCompile(`(?m) +$|^ *(-h, )?--\[no-\](help|version|web\.systemd-socket) .*\n( {20}.*\n)*`)

func commands() ([]string, error) {
	names, err := help("outrigger", "--completion-bash")
	return strings.Fields(names), err
}

// help returns what one of the programs prints.
func help(program string, args ...string) (string, error) {
	command := exec.Command("go", append([]string{"run", "-buildvcs=false", "./cmd/" + program}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "COLUMNS=120"), os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(unwanted.ReplaceAllString(string(output), "")), err
}
