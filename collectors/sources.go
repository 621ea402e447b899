package collectors

import (
	"errors"
	"slices"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Kubernetes lists the sources that read the API server or saved objects. The exporter's flags and watches, the chart's roles,
// what `check` keeps of a dump, and the reference pages follow from it.
func Kubernetes() []Source {
	return []Source{nodesSource, poolsSource, routersSource, operatorsSource, setupSource, workloadsSource}
}

// Source is one collector, and what it reads.
type Source struct {
	Name Name
	// RunsWhen completes "By default it runs when ...".
	RunsWhen string
	// Standalone means that it runs by default without the nodes collector too.
	Standalone bool
	// Everywhere, if set, reports whether the cluster must have the source, so that its absence is a failure.
	Everywhere func(snapshot.Cluster) bool
	// Needs is all that Collect may read. A watch starts only when Collect first asks for it.
	Needs    []*snapshot.Need
	Catalogs []*metric.Catalog
	// Collect is pure. Its error is ErrAbsent, or says which object it cannot understand.
	Collect func(snapshot.Snapshot) (metric.Metrics, error)
	// Slow means that Collect may take seconds, so the exporter lets changes gather between its runs.
	Slow bool
	// Gaps says what saved files may lack. Without it, that is each kind that they hold in part.
	Gaps func(snapshot.Snapshot) []Gap
}

// ErrAbsent means that nothing shows that the cluster has a source.
var ErrAbsent = errors.New("the cluster has no such objects")

// Needs lists what any source reads, each once.
func Needs() (all []*snapshot.Need) {
	for _, source := range Kubernetes() {
		for _, need := range source.Needs {
			if !slices.Contains(all, need) {
				all = append(all, need)
			}
		}
	}
	return all
}
