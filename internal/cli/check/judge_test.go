package check

import (
	"path/filepath"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/verdict"
)

func TestJudgingLeavesTheSavedStateAsItWas(t *testing.T) {
	saved := Read(t.Context(), defaults(), []string{filepath.Join("..", "..", "..", "examples", "dumps")}, nil)
	judged := func(state dump.Set) string {
		r, err := Judge(t.Context(), defaults(), &state)
		must(t, err)
		return verdicts(r) + "\n" + r.Text()
	}
	first := judged(*saved)

	nodesDown := *saved
	nodesDown.Objects = slices.Clone(saved.Objects)
	for i, o := range nodesDown.Objects {
		if node, isNode := o.DeepCopyObject().(*corev1.Node); isNode {
			node.Status.Conditions, nodesDown.Objects[i].Object = nil, node
		}
	}
	if judged(nodesDown) == first {
		t.Error("a changed copy has the same report")
	}
	if again := judged(*saved); again != first {
		t.Errorf("the first report:\n%s\nand the second:\n%s", first, again)
	}
}

func TestEveryNeedIsEvidenceOfSomethingKnown(t *testing.T) {
	for _, need := range collectors.Needs() {
		for _, name := range need.Evidence {
			if !slices.ContainsFunc(verdict.AllEvidence(), func(e verdict.Evidence) bool { return string(e.Name) == string(name) }) {
				t.Errorf("%s are evidence of %q, which no condition needs", need.Resource.Resource, name)
			}
		}
	}
}
