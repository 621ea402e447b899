package corosync

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
)

func TestTheKeysAreReadAgainOnlyWhenTheyMayMatter(t *testing.T) {
	capture, err := os.ReadFile("../../../test/captures/corosync/two-node.txt")
	if err != nil {
		t.Fatal(err)
	}
	_, votes, _ := strings.Cut(string(capture), "Quorum information")
	dir := t.TempDir()
	route, _ := exec.Line{"sh", "-c", `case $2 in nodelist.) cat "$0/keys" ;; -s) cat "$0/votes" ;; esac`, dir, "corosync-cmapctl"}.RouteTo("corosync-cmapctl")
	r := &Reader{Route: route, Limits: exec.Limits{Timeout: time.Minute, MaxBytes: 1 << 20}}
	// Each reading has keys that give the first node another name.
	expect := func(name string, fresh bool, old, replacement string) {
		t.Helper()
		votes = strings.Replace(votes, old, replacement, 1)
		for file, text := range map[string]string{"votes": votes, "keys": "nodelist.node.0.nodeid (u32) = 1\nnodelist.node.0.name (str) = " + name} {
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if s, err := r.Read(t.Context()); err != nil || (s.Members[0].Name == name) != fresh {
			t.Errorf("%s: got %+v and %v, want fresh keys: %t", name, s, err, fresh)
		}
	}
	expect("first", true, "", "")
	expect("later", false, "21:22:04", "21:22:19")
	expect("new-ring", true, "1.9", "1.d")
	r.keys.readAt = r.keys.readAt.Add(-maxKeyAge)
	expect("a-minute-later", true, "", "")
	expect("tie-breaker", true, "2Node", "AutoTieBreaker")
	expect("tie-breaker-later", true, "", "")
}
