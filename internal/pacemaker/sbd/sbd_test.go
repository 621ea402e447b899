package sbd

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

func TestSettings(t *testing.T) {
	for text, want := range map[string]string{
		"SBD_DEVICE=/dev/a": "[/dev/a] 0s",
		"#SBD_DEVICE=/dev/x\r\nSBD_DEVICE=\"/dev/a;/dev/b; /dev/c\"\r": "[/dev/a /dev/b /dev/c] 0s",
		"SBD_DEVICE=/dev/x\nexport SBD_DEVICE='/dev/a' # moved":        "[/dev/a] 0s",
		"SBD_DEVICE=\"\"\nSBD_WATCHDOG_TIMEOUT=12":                     "[] 12s",
		"SBD_PACEMAKER=yes":    "[] 5s",
		`SBD_DEVICE="/dev/a`:   string(failure.BadData),
		`SBD_DEVICE="a;b;c;d"`: string(failure.BadData),
	} {
		s, err := ParseSettings(text)
		var paths []string
		for _, d := range s.Disks {
			paths = append(paths, d.Path)
		}
		got := fmt.Sprint(paths, s.WatchdogTimeout())
		if err != nil {
			got = string(failure.ReasonOf(err))
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

const dump = `==Dumping header on disk /dev/a
Header version     : 2.1
Timeout (watchdog) : 5
Timeout (allocate) : 2
Timeout (loop)     : 1
Timeout (msgwait)  : 10
==Header on disk /dev/a is dumped
`

var dumped = &Timeouts{5 * time.Second, 2 * time.Second, time.Second, 10 * time.Second}

func TestSavedDisksAreWholeOrRefused(t *testing.T) {
	const unreadable = "==Dumping header on disk /dev/b\n==Header on disk /dev/b NOT dumped\n"
	s, err := ParseSaved("SBD_DEVICE=/dev/a;/dev/b\n" + dump + "0\talpha\tclear\t\n1\tbeta\treset\talpha\n" + unreadable)
	if want := []Disk{{"/dev/a", dumped, []Message{{"beta", "reset"}}}, {Path: "/dev/b"}}; err != nil || !reflect.DeepEqual(s.Disks, want) {
		t.Errorf("got %+v and %v", s.Disks, err)
	}
	for name, text := range map[string]string{
		"a disk was not saved": "SBD_DEVICE=/dev/a;/dev/b\n" + dump,
		"cut within a timeout": dump[:len(dump)-len("0\n==Header on disk /dev/a is dumped\n")],
	} {
		if _, err := ParseSaved(text); failure.ReasonOf(err) != failure.BadData {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestHungDiskIsUnreadableAndTheRestAreRead(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"settings": "SBD_DEVICE=/dev/hung;/dev/a;/dev/stuck",
		"fake":     "echo $4 >>" + dir + "/asked; case $4 in /dev/a) echo '" + dump + "';; *) exec sleep 600;; esac",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	route, _ := exec.Line{"sh", dir + "/fake", "sbd"}.RouteTo("sbd")
	r := &Reader{Route: route, Limits: exec.Limits{Timeout: 200 * time.Millisecond, MaxBytes: 1 << 10}, SettingsFile: dir + "/settings"}
	// This stands for a command that even SIGKILL has not ended.
	r.busy.Store("/dev/stuck", true)
	want := []Disk{{Path: "/dev/hung"}, {Path: "/dev/a", Timeouts: dumped}, {Path: "/dev/stuck"}}
	// On a busy machine the good disk too may miss the first deadline.
	for ; ; r.Limits.Timeout *= 2 {
		s, err := r.Read(t.Context())
		if err == nil && reflect.DeepEqual(s.Disks, want) {
			break
		}
		if err != nil || r.Limits.Timeout > 20*time.Second {
			t.Fatalf("got %+v and %v", s.Disks, err)
		}
	}
	if asked, _ := os.ReadFile(dir + "/asked"); !strings.Contains(string(asked), "hung") || strings.Contains(string(asked), "stuck") {
		t.Errorf("a second command must not pile up behind a stuck one, and sbd was run for %q", asked)
	}
}
