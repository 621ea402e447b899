package e2e

import (
	"path/filepath"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

// The unit tests run these files on the newest engine. This is the oldest Prometheus that the rules support.
func TestPromtool(t *testing.T) {
	t.Parallel()
	tests, err := filepath.Glob(stack.Path(t, "rules/tests/*.yaml"))
	if len(tests) == 0 {
		t.Fatalf("found no rule tests: %v", err)
	}
	for _, args := range [][]string{
		append([]string{"check", "rules", "--lint-fatal"}, stack.RuleFiles(t)...),
		append([]string{"test", "rules"}, tests...),
	} {
		if out, err := stack.Exec(t, stack.Tool(t, "promtool"), args...).CombinedOutput(); err != nil {
			t.Errorf("promtool %s rules: %v\n%s", args[0], err, out)
		}
	}
}
