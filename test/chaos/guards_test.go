package chaos

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

// A guard is a piece of source in remediator/ that keeps a promise, and the same piece switched off.
type guard struct{ file, on, off string }

var (
	singleNodeGuards = []guard{
		{"pass.go", "if l.Paused {", "if false && l.Paused {"},
		{"pass.go", "case l.Paused:", "case false:"},
		{"pass.go", "p.acting = r.opts.acts(t.action())", "p.acting = true"},
		{"pass.go", "len(spent) >= r.budget.Max", "false"},
		{"job.go", "!start.After(covers(last))", "false"},
		{"cordon.go", "case node.Annotations[cordonedForAnnotation] == u.ID(), l.Cordon.Cordoned == u.ID():", "case false:"},
		{"cordon_ownership.go", "entry.Manager != fieldManager", "false"},
	}
	evictionGuards = []guard{
		{"evict_choice.go", "&& !othersServe", "&& !othersServe && false"},
		{"evict_choice.go", "case surplus == 0:", "case surplus == 0 && len(onNode) < 2:"},
	}
)

// buildWithout builds a remediator with these guards switched off. The source on disk stays as it is.
func buildWithout(t *testing.T, guards []guard) string {
	dir := t.TempDir()
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	sources := map[string]string{}
	for _, g := range guards {
		source := cmp.Or(sources[g.file], stack.ReadFile(t, "remediator/"+g.file))
		if strings.Count(source, g.on) != 1 {
			t.Fatalf("remediator/%s does not have exactly one %q", g.file, g.on)
		}
		sources[g.file] = strings.Replace(source, g.on, g.off, 1)
		overlay.Replace[stack.Path(t, "remediator/"+g.file)] = stack.WriteFile(t, dir, g.file, sources[g.file])
	}
	text, err := json.Marshal(overlay)
	stack.Must(t, err)
	path := filepath.Join(dir, "remediator")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", stack.WriteFile(t, dir, "overlay.json", string(text)), "-o", path, "./cmd/remediator")
	build.Dir = stack.Path(t, "")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return path
}

// requireBreaches may play the episodes several times: one in which another replica acts first leaves nothing to do wrong.
func (s *storm) requireBreaches(episodes []episode, promises ...promise) {
	s.t.Helper()
	stack.Eventually(s.t, "the judge finds each breach", func() error {
		for _, e := range episodes {
			e.play()
		}
		found := judge(s.t, s.cluster.Audit()).breaches
		for _, p := range promises {
			if !slices.ContainsFunc(found, func(b breach) bool { return b.promise == p }) {
				return fmt.Errorf("it believes that %s", p)
			}
		}
		return nil
	})
}

func TestTheJudgeCatchesARemediatorWithoutGuards(t *testing.T) {
	t.Parallel()
	t.Run("single node", func(t *testing.T) {
		s := startSingleNode(t, buildWithout(t, singleNodeGuards))
		episodes := append(s.episodesOf(s.beginUpdate, s.endUpdate), s.adminTakesOver(), s.adminComesFirst(), s.burst())
		s.requireBreaches(episodes, jobsOnce, foreignStays, cordonsInTime, withinBudget, dryMeansDry, pausedMeansIdle)

		s.repair(s.raise(s.beginUpdate()))
		for _, r := range s.replicas {
			r.stop()
		}
		s.operator.Done(onlyNode)
		s.requireBreaches(nil, cordonsGo)
	})
	t.Run("two nodes", func(t *testing.T) {
		p := startPair(t, buildWithout(t, evictionGuards))
		p.requireBreaches([]episode{p.oneIsUnready()}, lastRouterStays)
	})
}
