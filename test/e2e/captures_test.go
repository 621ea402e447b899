package e2e

import (
	"regexp"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

// capturePlayer is an exporter that reads whichever capture was last shown to it.
type capturePlayer struct {
	*stack.Server
	t   *testing.T
	dir string
}

func startCapturePlayer(t *testing.T, first string) capturePlayer {
	t.Helper()
	p := capturePlayer{t: t, dir: stack.Dir(t, "captures")}
	p.Server = stack.StartExporter(t, "--pacemaker.file="+p.show(first), "--pacemaker.interval=200ms")
	return p
}

func (p capturePlayer) show(capture string) string {
	return stack.WriteFile(p.t, p.dir, "status.xml", stack.ReadFile(p.t, "test/captures/"+capture+".xml"))
}

func (p capturePlayer) showWithFencingsAt(capture string, at time.Time) {
	status := stack.ReadFile(p.t, "test/captures/"+capture+".xml")
	stack.WriteFile(p.t, p.dir, "status.xml", regexp.MustCompile(`completed="[^"]*"`).ReplaceAllString(status, `completed="`+at.UTC().Format("2006-01-02 15:04:05Z")+`"`))
}
