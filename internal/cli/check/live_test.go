package check

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
)

func TestLivePacemaker(t *testing.T) {
	t.Setenv("KUBECONFIG", os.DevNull)
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	for capture, want := range map[string]string{
		"node-standby.xml":                 "pacemaker: NodeOutOfService PacemakerDegraded",
		"error-pacemaker-down.crm_mon.xml": "pacemaker: StatusStale PacemakerDegraded FailoverReady?",
	} {
		r, err := Live(t.Context(), defaults(), exec.Line{"cat", filepath.Join(captures, capture)}, time.Minute)
		must(t, err)
		if got := verdicts(r); got != want {
			t.Errorf("%s: got %s, want %s", capture, got, want)
		}
	}

	t.Setenv("PATH", t.TempDir())
	if r, err := Live(t.Context(), defaults(), nil, time.Minute); err == nil || !r.Incomplete() {
		t.Errorf("with nothing to read, the error is %v", err)
	}
}
