// Package check judges saved or live state with the shipped collectors and rules.
package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Options is what the user may choose.
type Options struct {
	// At sets the clock. If it is zero, the newest time in the input does.
	At      time.Time
	Cluster kube.Options
	Profile pacemaker.Profile
	// NodeLocal matches the resources that are meant to die with their node.
	NodeLocal *regexp.Regexp
	Accepted  audit.Accepted
	// Strict makes a risk count.
	Strict bool
	// Require holds the conditions that may not be left out.
	Require []Requirement
	// SkipFailovers spares the forecast of each node's failure, for a caller that asks about one event.
	SkipFailovers bool
	dump.Limits
	// FS, if it is set, holds the paths in place of the disk.
	FS       fs.FS
	Progress *terminal.Progress
}

// input is what is to be judged.
type input struct {
	Options
	report *Report

	// objects has the latest copy of each.
	objects dump.Objects
	// targets are the present, and aside what later input has replaced.
	targets, aside []target
	gaps           []gap
	audit          audit.Input
	// statusOnTheWall is the earliest that a node's own clock can have read when Pacemaker's status was saved.
	statusOnTheWall time.Time
	newest          time.Time
	// zoneless are the input's times whose zone is not known.
	zoneless []time.Time
	// undated means that the input has no time, so newest is the present.
	undated bool
}

func newInput(opts Options) *input {
	in := &input{Options: opts, report: newReport()}
	in.report.basis.in, in.report.strict = in, opts.Strict
	return in
}

// collect sets the clock, and then runs the collectors.
func (in *input) collect(ctx context.Context, saved *dump.Set) error {
	in.report.Notes = append(in.report.Notes, saved.Notes...)
	cibs, unapplied := slices.SortedStableFunc(slices.Values(saved.CIBs), newestFirst), onlyConfigured(saved)
	// Where nothing runs yet, there are no disks to dump.
	in.account(slices.DeleteFunc(slices.Clone(saved.Problems), func(p dump.Problem) bool { return unapplied && errors.Is(p.Err, sbd.ErrNotSaved) })...)

	if err := saved.OneCluster(); err != nil {
		return err
	}
	var gone []string
	in.objects, gone = saved.Objects.Latest(in.Cluster.Routers)
	if len(gone) > 0 {
		in.report.note("Left out as deleted, being missing from a later list: %s.", words.Some(gone))
	}
	for _, o := range in.objects {
		if !o.Need.Incidental {
			in.saw(o.Newest)
			in.report.read(o.Source)
		}
	}
	for _, page := range saved.Pages {
		in.saw(page.Taken)
	}
	views := in.pacemakerViews(ctx, saved, cibs)
	if in.newest.IsZero() {
		in.saw(saved.LastInput.Executed)
		for _, layer := range saved.Layers {
			in.saw(layer.Printed)
			in.zoneless = append(in.zoneless, layer.Printed)
		}
	}
	if in.undated = in.newest.IsZero(); in.undated {
		in.saw(time.Now())
	}

	in.targets = append(in.targets, saved.Pages...)
	in.collectKubernetes(saved.Doubts)
	in.setAsideObjects(saved.Objects.Earlier(in.objects))
	in.collectPacemaker(ctx, views)
	in.audit.Corosync = setupOf(saved.Layers, saved.Settings)
	in.collectLayers(saved.Layers)
	in.collectSBDSettings(saved.SBDSettings)
	if len(views) == 0 && unapplied {
		in.collectDesign(cibs[0])
	}
	in.collectSettings(saved.Settings)
	in.collectRisks(newestOf(cibs))
	return nil
}

// account gives an error for each file that was named or is a damaged dump, and for the others one note for each cause.
func (in *input) account(problems ...dump.Problem) {
	var causes []string
	skipped := map[string][]string{}
	for _, p := range problems {
		cause := p.Err.Error()
		if !p.File.Named {
			in.report.Skipped = append(in.report.Skipped, Skipped{p.File.Name, cause})
		}
		if p.File.Named || p.Damaged() {
			in.report.fail(p.File.Name, p.Err)
			in.cannotUse(p.File.Name+" cannot be read", p.Held()...)
			continue
		}
		if skipped[cause] == nil {
			causes = append(causes, cause)
		}
		skipped[cause] = append(skipped[cause], p.File.Name)
	}
	for _, cause := range causes {
		in.report.note("Skipped %s: %s.", words.Some(skipped[cause]), cause)
	}
}

func (r *Report) fail(source string, err error) {
	r.Errors = append(r.Errors, fmt.Sprintf("%s: %s", source, err))
}
