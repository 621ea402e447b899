package install

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

func TestAReleasedChartNamesItsImage(t *testing.T) {
	t.Parallel()
	dist := t.TempDir()
	printed(t, stack.Path(t, "scripts/package-chart.sh"), "1.2.3-rc.1", "registry.example.com/outrigger", dist)
	manifests, err := chart.Helm(t, "template", "outrigger", filepath.Join(dist, "outrigger-1.2.3-rc.1.tgz"), chart.Values(t, "openshift-two-node"))
	stack.Must(t, err)
	images := slices.Compact(regexp.MustCompile(`\bimage: .*`).FindAllString(manifests, -1))
	if !slices.Equal(images, []string{`image: "registry.example.com/outrigger:1.2.3-rc.1"`}) {
		t.Errorf("the chart runs %q", images)
	}
}
