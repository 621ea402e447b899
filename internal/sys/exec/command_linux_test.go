package exec

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

var roomy = Limits{Timeout: time.Minute, MaxBytes: 1 << 10}

func awaitGone(t *testing.T, pid string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(pid) + "/stat")
		if err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still there: %s", stat)
		}
	}
}

func TestNoChildOutlivesItsCommand(t *testing.T) {
	for script, want := range map[string]error{
		"sleep 600 >/dev/null 2>&1 & echo $!; exit 1": Exit(1),
		"sleep 600 >/dev/null 2>&1 & echo $!":         nil,
		"sleep 600 & echo $!; exit 1":                 Exit(1),
		// The child holds stderr, and the answer is good all the same.
		"sleep 600 >/dev/null & echo $!": nil,
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			out, err := Line{"sh", "-c", script}.Run(t.Context(), roomy)
			if !errors.Is(err, want) || len(out.Text) == 0 {
				t.Fatalf("got %q and %v, want the child's id and %v", out.Text, err, want)
			}
			awaitGone(t, string(out.Text))
		})
	}
}

func TestFollowReportsDrawingAndEndsWithItsContext(t *testing.T) {
	pidFile := t.TempDir() + "/pid"
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// cat ends at once unless its input stays open.
	err := Line{"sh", "-c", `sleep 600 & echo $! >"$0"; echo drawn; cat; touch "$0.ended"`, pidFile}.Follow(ctx, cancel)
	pid, readErr := os.ReadFile(pidFile)
	if _, ended := os.Stat(pidFile + ".ended"); err == nil || readErr != nil || ended == nil {
		t.Fatalf("got %v and %v, want a program that ran until it was stopped", err, readErr)
	}
	awaitGone(t, string(pid))
}
