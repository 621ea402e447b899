package e2e

import (
	"testing"

	"github.com/outrigger/outrigger/test/story"
)

func TestPools(t *testing.T) {
	t.Parallel()
	stage := story.NewStage(t)
	analyzePools(t, stage, story.Pools(t, stage))
}
