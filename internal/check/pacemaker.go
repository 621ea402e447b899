package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/command"
	"github.com/outrigger/outrigger/internal/dump"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/forecast"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// view is one node's status, or its error, with the CIB that goes with it if there is one.
type view struct {
	dump.Status
	cib dump.CIB
}

// status spares writing out that a saved status embeds Pacemaker's.
func (v view) status() *pacemaker.Status { return v.Status.Status }

// ToolLimits bounds one run of Pacemaker's tools on a saved CIB.
func (o Options) ToolLimits() command.Limits {
	return command.Limits{Timeout: forecast.DefaultTimeout, MaxBytes: 4 * o.MaxPacemakerBytes}
}

var errOnlyConfiguration = errors.New("this CIB has no status section, so it shows how the cluster is set up and not how it is doing; " +
	"save `cibadmin --query` on a node where Pacemaker runs")

// pacemakerViews prefers a saved status, which has the fencing history, then a CIB, then a scheduler input, and then
// OpenShift's summary. A CIB or a summary from much later counts all the same.
func (in *input) pacemakerViews(ctx context.Context, saved *dump.Set) (views []view) {
	cibs := slices.Clone(saved.CIBs)
	slices.SortStableFunc(cibs, newestFirst)
	config := append(cibs, dump.CIB{})[0]
	var latest time.Time
	hasStatus := false
	add := func(v view) {
		if views = append(views, v); v.Err == nil {
			at := timeOf(v.status())
			in.saw(at)
			hasStatus, latest = true, slices.MaxFunc([]time.Time{latest, at}, time.Time.Compare)
		}
	}
	counts := func(at time.Time) bool { return !hasStatus || !latest.IsZero() && at.Sub(latest) > sameMoment }
	for _, s := range saved.Statuses {
		add(view{s, config})
	}

	whole := slices.DeleteFunc(slices.Clone(cibs), func(c dump.CIB) bool { return c.Whole == nil })
	switch {
	case saved.Inputs == 0:
	// Where Pacemaker has stopped, its last input is the past.
	case len(saved.Statuses)+len(whole) == 0 && saved.LastInput.Whole != nil:
		whole = append(whole, saved.LastInput)
		fallthrough
	default:
		in.report.note("For the history in the scheduler inputs (%d), run `outrigger analyze --scheduler-inputs` on the same path.", saved.Inputs)
	}
	for _, v := range in.rebuild(ctx, slices.DeleteFunc(whole, func(c dump.CIB) bool { return !counts(momentOf(c)) })) {
		add(v)
	}

	for _, o := range in.objects {
		object, isSummary := o.Object.(*dump.PacemakerCluster)
		if !isSummary {
			continue
		}
		if !counts(object.Status.LastUpdated.Time) {
			in.report.note("The PacemakerCluster in %s is left out, since Pacemaker's own status says more.", o.Source)
		} else if v, err := in.summarized(object, o.Source); err != nil {
			in.report.fail(o.Source, err)
		} else {
			add(v)
		}
	}
	if len(views) == 0 && config.Config != nil && !slices.ContainsFunc(cibs, func(c dump.CIB) bool { return c.Whole != nil }) && saved.Inputs == 0 {
		in.account(dump.Problem{File: config.File, Err: errOnlyConfiguration})
	}
	return views
}

// newestFirst looks at the time before the count of updates, which starts again when the whole cluster does.
func newestFirst(a, b dump.CIB) int {
	return cmp.Or(slices.Compare(b.Version[:2], a.Version[:2]), momentOf(b).Compare(momentOf(a)), cmp.Compare(b.Version[2], a.Version[2]))
}

// momentOf is the newest time in a CIB, or in the texts that came with it, if there is one.
func momentOf(c dump.CIB) time.Time {
	if c.Executed.IsZero() && c.Whole != nil {
		return slices.MaxFunc([]time.Time{c.Whole.LastAction(), c.Plain.Printed}, time.Time.Compare)
	}
	return c.Executed
}

// rebuild makes a status from the newest CIB of each partition.
func (in *input) rebuild(ctx context.Context, cibs []dump.CIB) (views []view) {
	for _, c := range cibs {
		status, err := c.Whole.Rebuild(ctx, in.ToolLimits(), momentOf(c))
		if err != nil {
			// Named or not, this is the very state that was to be judged.
			in.report.fail(c.File.Name, err)
			continue
		}
		status.AddFencings(c.Plain)
		v := view{dump.Status{Status: status, Source: c.File.Name}, c}
		if !slices.ContainsFunc(views, func(newer view) bool { return share(v, newer, pacemaker.Node.Up) }) {
			views = append(views, v)
		}
	}
	switch {
	case len(views) == 0:
	case views[0].cib.HasPlain:
		in.report.note("The status is rebuilt from the CIB. Its fencings are from the plain text beside it, which may list only those that failed.")
	case !views[0].cib.Executed.IsZero():
		in.report.note("A scheduler input is the state to which Pacemaker was about to react, and does not show whether that worked.")
		fallthrough
	default:
		in.report.note("The status is rebuilt from a CIB, which has no fencing history: a failed or recent fencing does not show.")
	}
	return views
}

// summarized reads a PacemakerCluster. OpenShift itself takes one that has not been written for 5 minutes for stale.
func (in *input) summarized(object *dump.PacemakerCluster, source string) (view, error) {
	v := view{Status: dump.Status{Source: source}}
	updated := object.Status.LastUpdated
	if !updated.IsZero() && slices.ContainsFunc(in.objects, func(o dump.Object) bool { return o.Source == source && o.Newest.Sub(updated.Time) > sameMoment }) {
		v.Err = failure.Errorf(failure.Stale, "the PacemakerCluster has not been written since %s", updated.UTC().Format(time.RFC3339))
		return v, nil
	}
	var err error
	if v.Status.Status, err = dump.StatusOf(object); err == nil {
		in.report.note("A PacemakerCluster shows neither quorum nor fencings nor fail counts.")
	}
	return v, err
}

// timeOf is when a status was printed, or failing that its latest event. The time of the last
// configuration change is no guide: it is stored as text, in the zone of whichever node wrote it.
func timeOf(s *pacemaker.Status) time.Time {
	if !s.Updated.IsZero() {
		return s.Updated
	}
	times := []time.Time{{}}
	for _, e := range s.FenceEvents {
		times = append(times, e.Completed)
	}
	for _, f := range s.Failures {
		times = append(times, f.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// collectPacemaker makes a target of each view that still counts, as if an exporter on its node had read it.
func (in *input) collectPacemaker(ctx context.Context, views []view) error {
	var good []view
	for _, v := range views {
		if v.Err == nil {
			good = append(good, v)
			continue
		}
		in.report.note("%s: %s.", v.Source, v.Err)
		in.addTarget(v.Source, time.Time{}, collectors.Health(collectors.PacemakerName, v.Err, time.Time{}))
	}
	current, err := in.currentViews(good)
	for _, v := range current {
		facts := collectors.Pacemaker(pacemaker.Cluster{Status: v.status(), Config: v.cib.Config}, collectors.PacemakerOptions{Profile: in.Profile})
		in.addTarget(v.Source, v.Updated, facts, in.forecast(ctx, v), collectors.Health(collectors.PacemakerName, nil, in.clock()))
		if v.cib.Config != nil {
			in.report.read(v.cib.File.Name)
		}
		if v.cib.Written != "" && !v.ConfigChanged.IsZero() && v.cib.Written != v.ConfigChanged.Format(time.ANSIC) {
			in.report.note("The configuration changed between %s and %s, so etcd's marks and the fence targets may be wrong.", v.cib.File.Name, v.Source)
		}
	}
	return err
}

// currentViews drops each status that a later one replaces. The nodes of a partition share one view, so only a
// status from another partition adds anything; without this, a change of coordinator would pass for a split brain.
func (in *input) currentViews(all []view) ([]view, error) {
	slices.SortStableFunc(all, func(a, b view) int { return cmp.Compare(b.Updated.Unix(), a.Updated.Unix()) })
	var current []view
	var replaced []string
	for i, v := range all {
		if i > 0 && !share(v, all[0], func(pacemaker.Node) bool { return true }) {
			return nil, dump.SeveralClusters(all[0].Source, v.Source)
		}
		// A status with no time may be the latest.
		if !v.Updated.IsZero() && slices.ContainsFunc(current, func(later view) bool {
			age := later.Updated.Sub(v.Updated)
			return age > sameMoment || age > 0 && share(v, later, pacemaker.Node.Up)
		}) {
			replaced = append(replaced, v.Source)
			continue
		}
		current = append(current, v)
	}
	if len(replaced) > 0 {
		in.report.note("%s is the latest Pacemaker status, and replaces %s. Check an earlier one alone to judge that moment.", all[0].Source, dump.Some(replaced))
	}
	return current, nil
}

// share reports whether some node passes the test in both statuses.
func share(a, b view, test func(pacemaker.Node) bool) bool {
	return slices.ContainsFunc(a.Nodes, func(n pacemaker.Node) bool {
		same, found := b.Node(n.Name)
		return found && test(n) && test(same)
	})
}

// collectLayers leaves out the views of Corosync that are much older than another, as from an earlier sosreport.
func (in *input) collectLayers(layers []dump.Layer) {
	for _, layer := range layers {
		name, facts := collectors.SBDName, collectors.SBD(layer.SBD)
		if layer.Corosync != nil {
			name, facts = collectors.CorosyncName, collectors.Corosync(layer.Corosync)
		}
		if !layer.Printed.IsZero() && slices.ContainsFunc(layers, func(later dump.Layer) bool { return later.Printed.Sub(layer.Printed) > sameMoment }) {
			in.report.note("Left out %s, which later input replaces.", dump.Some(layer.Sources))
			continue
		}
		in.addTarget(layer.Sources[0], time.Time{}, facts, collectors.Health(name, nil, in.clock()))
		for _, source := range layer.Sources {
			in.report.read(source)
		}
	}
}

// Conditions judges one reading of Pacemaker, with no forecast.
func Conditions(ctx context.Context, c pacemaker.Cluster, profile pacemaker.Profile) ([]Condition, error) {
	in := newInput(Options{At: c.Updated})
	in.addTarget("", c.Updated, collectors.Pacemaker(c, collectors.PacemakerOptions{Profile: profile}), collectors.Health(collectors.PacemakerName, nil, c.Updated))
	recording, err := recordingRules()
	if err != nil {
		return nil, err
	}
	_, err = in.evaluate(ctx, recording, in.targets)
	return in.report.Conditions, err
}
