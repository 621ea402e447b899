package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAShellReadsTheWordsBack(t *testing.T) {
	words := []string{"--node=a.example", "", "a b", "it's", `"$HOME"`, "`echo a`", "a; echo b", "*", "~", "#", `{"a":"{\"b\":1}"}`, "a\nb"}
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\0' `+Line(words...)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
}
