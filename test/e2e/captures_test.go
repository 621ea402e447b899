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
	t      *testing.T
	replay stack.Replay
}

func startCapturePlayer(t *testing.T, first string) capturePlayer {
	t.Helper()
	replay := stack.NewCaptureReplay(t, first)
	return capturePlayer{stack.StartExporter(t, replay.ExporterArgs()...), t, replay}
}

func (p capturePlayer) show(capture string) { p.replay.ShowCapture(capture) }

func (p capturePlayer) showWithFencingsAt(capture string, at time.Time) {
	status := stack.ReadFile(p.t, "test/captures/"+capture+".xml")
	p.replay.ShowStatus(regexp.MustCompile(`completed="[^"]*"`).ReplaceAllString(status, `completed="`+at.UTC().Format("2006-01-02 15:04:05Z")+`"`))
}
