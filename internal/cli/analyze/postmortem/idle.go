package postmortem

import (
	"bytes"
	"context"
	"crypto/sha256"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

// essence is equal for two inputs that get the same verdicts. It is zero for one that cannot be read.
type essence struct {
	// The scheduler's digest leaves out parameters, and those say what a fence device can fence.
	scheduler, resources [sha256.Size]byte
	// until is when a time-based rule may next change the verdicts, if one can.
	until time.Time
}

func (in *input) essence() essence {
	text, err := in.text()
	if err != nil {
		return essence{}
	}
	cib, err := pacemaker.ParseCIB(text)
	if err != nil {
		return essence{}
	}
	_, resources, _ := bytes.Cut(text, []byte("<resources"))
	resources, _, _ = bytes.Cut(resources, []byte("</resources>"))
	return essence{cib.Digest, sha256.Sum256(resources), cib.HoldsUntil(in.Executed, nil).UTC()}
}

// findIdle marks the inputs that repeat both their neighbours. An agent that stores a counter in the configuration
// leaves thousands. The last of such a run counts, because its transition may have led somewhere.
func findIdle(ctx context.Context, inputs []*input, progress *terminal.Progress) ([]bool, error) {
	essences := make([]essence, len(inputs))
	err := inParallel(ctx, inputs, progress, "compared", func(_ context.Context, i int) error {
		essences[i] = inputs[i].essence()
		return nil
	})
	if err != nil {
		return nil, err
	}
	repeats := func(i int) bool {
		return i > 0 && i < len(inputs) && essences[i] != essence{} && essences[i] == essences[i-1] && !inputs[i-1].beforeGap
	}
	idle := make([]bool, len(inputs))
	for i := range inputs {
		idle[i] = repeats(i) && repeats(i+1)
	}
	return idle, nil
}
