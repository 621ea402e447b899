package check

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// outdated is how much older than Pacemaker's status the state of a layer under it may be. A support tool takes its time.
const outdated = time.Hour

func tooOld(source string, age time.Duration) string {
	return fmt.Sprintf("%s is %s older than Pacemaker's status; save both again", source, model.Duration(age.Round(time.Minute)))
}

// collectLayers sets aside the views of Corosync that are much older than another, as from an earlier sosreport.
func (in *input) collectLayers(layers []dump.Layer) {
	for _, layer := range layers {
		name, facts := collectors.SBDName, collectors.SBD(layer.SBD)
		if layer.Corosync != nil {
			state := *layer.Corosync
			state.Setup = cmp.Or(state.Setup, in.audit.Corosync)
			name, facts = collectors.CorosyncName, collectors.Corosync(&state)
		} else {
			in.audit.SBD = append(in.audit.SBD, layer.SBD)
		}
		// Links alone can show a fault, and are no attempt at the votes.
		if layer.Corosync == nil || len(layer.Corosync.Members) > 0 {
			facts = append(facts, collectors.Health(name, nil, in.clock())...)
		}
		t := in.target(layer.Sources[0], time.Time{}, facts)
		switch dated, age := !layer.Printed.IsZero(), in.statusOnTheWall.Sub(layer.Printed); {
		case dated && slices.ContainsFunc(layers, func(later dump.Layer) bool { return later.Printed.Sub(layer.Printed) > sameMoment }):
			in.report.note("Left out %s, which later input replaces.", words.Some(layer.Sources))
			in.aside = append(in.aside, t)
			continue
		// Without a device, old votes say as much as corosync.conf does.
		case dated && age > outdated && layer.Corosync.Device != nil:
			in.cannotUse(tooOld(layer.Sources[0], age), verdict.Votes)
		}
		in.targets = append(in.targets, t)
		in.adoptVotes(layer.Corosync)
		for _, source := range layer.Sources {
			in.report.read(source)
		}
	}
}

// collectSBDSettings is for those whose disks were not saved. They can show a fault or a risk, and prove nothing good.
func (in *input) collectSBDSettings(all []sbd.State) {
	for _, s := range all {
		in.audit.SBD = append(in.audit.SBD, s)
		in.addTarget("", time.Time{}, collectors.SBDSettings(s.Settings))
	}
}

// collectSettings takes the votes from corosync.conf, unless the input shows those that are in force.
func (in *input) collectSettings(all []dump.Settings) {
	members := 0
	for _, t := range in.targets {
		if running, _ := t.Collectors(); slices.Contains(running, string(collectors.CorosyncName)) {
			return
		}
		for _, s := range t.Samples {
			if s.Name() == "outrigger_pacemaker_members" {
				members = int(s.Value)
			}
		}
	}
	if members == 0 {
		return
	}
	for _, settings := range all {
		votes, err := settings.Votes()
		if err == nil && len(votes.Members) != members {
			err = fmt.Errorf("corosync.conf lists %d nodes, and Pacemaker has %d", len(votes.Members), members)
		}
		if err != nil {
			in.lacks(err.Error(), "`corosync-quorumtool -s`", verdict.Votes)
			in.addTarget(settings.Source, time.Time{}, collectors.Corosync(&corosync.State{Setup: settings.Setup}))
			continue
		}
		in.adoptVotes(votes)
		in.addTarget(settings.Source, time.Time{}, collectors.Corosync(votes), collectors.Health(collectors.CorosyncName, nil, in.clock()))
	}
}
