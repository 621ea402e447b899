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
func (in *input) collectKubernetes(doubts []dump.Problem) {
	store := savedStore{objects: in.objects}
	for _, g := range in.gaps {
		store.damaged = append(store.damaged, g.evidence)
	}
	for _, p := range doubts {
		store.damaged = append(store.damaged, p.Held()...)
	}
	saved := snapshot.Snapshot{
		Store: store, Cluster: in.Cluster.Cluster,
		Now: in.clock(), Saved: true, NowIsGuessed: in.At.IsZero(),
	}
	var all []metric.Metrics
	for _, source := range collectors.Kubernetes() {
		switch facts, err := source.Collect(saved); {
		case err == nil:
			all = append(all, facts, collectors.Health(source.Name, nil, saved.Now))
			in.useIncidental(source, doubts)
			in.observe(source.Name, saved)
		case !errors.Is(err, collectors.ErrAbsent):
			in.cannotUse(err.Error(), verdict.EvidenceName(source.Name))
		}
		for _, gap := range source.GapsIn(saved) {
			if len(gap.Evidence) == 0 {
				in.report.note("%s", gap.Why)
			}
			for _, evidence := range gap.Evidence {
				if gap.Unusable {
					in.cannotUse(gap.Why+". Save it again with "+gap.Save, verdict.EvidenceName(evidence))
				} else {
					in.lacks(gap.Why, gap.Save, verdict.EvidenceName(evidence))
				}
			}
		}
	}
	if len(all) > 0 {
		var newest time.Time
		for _, o := range in.objects {
			if !o.Need.Incidental && o.Newest.After(newest) {
				newest = o.Newest
			}
		}
		in.addTarget(savedObjects, newest, all...)
	}
}

// useIncidental accounts for the files that matter only now that a source is judged.
func (in *input) useIncidental(source collectors.Source, doubts []dump.Problem) {
	for _, o := range in.objects {
		if o.Need.Incidental && slices.Contains(source.Needs, o.Need) {
			in.report.read(o.Source)
		}
	}
	// One error for each file is enough.
	own := slices.DeleteFunc(slices.Clone(doubts), func(p dump.Problem) bool { return !slices.Contains(p.Held(), verdict.EvidenceName(source.Name)) })
	in.account(slices.CompactFunc(own, func(a, b dump.Problem) bool { return a.File.Name == b.File.Name })...)
}

// savedStore answers from saved objects what a watch would.
type savedStore struct {
	objects dump.Objects
	// damaged is what the files and objects that could not be read have held.
	damaged []verdict.EvidenceName
}

func (s savedStore) List(need *snapshot.Need) (list snapshot.List[snapshot.Object]) {
	for _, o := range s.objects {
		if o.Need == need {
			list.Items, list.Whole = append(list.Items, o.Object), list.Whole || o.Listed
		}
	}
	list.Damaged = slices.ContainsFunc(s.damaged, func(e verdict.EvidenceName) bool { return need.Proves(snapshot.Evidence(e)) })
	return list
}

func (savedStore) Failed() bool { return false }

func (savedStore) APIServerVersion() string { return "" }

func (savedStore) ChangesAt(...time.Time) {}
