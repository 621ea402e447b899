package check

import (
	"errors"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/verdict"
)

const savedObjects = "the saved objects"

// collectKubernetes makes one target of the saved objects, as if an exporter had watched them, and records what they may lack.
func (in *input) collectKubernetes() {
	cluster := in.Cluster.Cluster
	saved := snapshot.Snapshot{
		Store: savedStore{in.objects, cluster, slices.Clone(in.gaps)}, Cluster: cluster,
		Now: in.clock(), Saved: true, NowIsGuessed: in.At.IsZero(),
	}
	var all []metric.Metrics
	for _, source := range collectors.Kubernetes() {
		switch facts, err := source.Collect(saved); {
		case err == nil:
			all = append(all, facts, collectors.Health(source.Name, nil, saved.Now))
		case !errors.Is(err, collectors.ErrAbsent):
			in.cannotUse(err.Error(), verdict.EvidenceName(source.Name))
		}
		for _, gap := range source.GapsIn(saved) {
			if len(gap.Evidence) == 0 {
				in.report.note("%s", gap.Why)
			}
			for _, evidence := range gap.Evidence {
				in.lacks(gap.Why, gap.Save, verdict.EvidenceName(evidence))
			}
		}
	}
	if len(all) > 0 {
		newest := slices.MaxFunc(in.objects, func(a, b dump.Object) int { return a.Newest.Compare(b.Newest) })
		in.addTarget(savedObjects, newest.Newest, all...)
	}
}

// savedStore answers from saved objects what a watch would.
type savedStore struct {
	objects dump.Objects
	cluster snapshot.Cluster
	// damage is what the files that could not be read have held.
	damage []gap
}

func (s savedStore) List(need *snapshot.Need) (list snapshot.List[snapshot.Object]) {
	matches := need.In(s.cluster).Matcher()
	for _, o := range s.objects {
		if o.Kind == need.Kind() && matches(o.Object) {
			list.Items, list.Whole = append(list.Items, o.Object), list.Whole || o.Listed
		}
	}
	list.Damaged = slices.ContainsFunc(s.damage, func(g gap) bool { return need.Proves(snapshot.Evidence(g.evidence)) })
	return list
}

func (savedStore) APIServerVersion() string { return "" }

func (savedStore) ChangesAt(...time.Time) {}
