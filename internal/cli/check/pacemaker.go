package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// view is one node's status, or its error, with the CIB that goes with it if there is one.
type view struct {
	dump.Status
	cib dump.CIB
	// rebuilt means that the status was made from the CIB.
	rebuilt bool
}

// status spares writing out that a saved status embeds Pacemaker's.
func (v view) status() *pacemaker.Status { return v.Status.Status }

// ToolLimits bounds one run of Pacemaker's tools on a saved CIB. The reader's own zone must not change the answer.
func (o Options) ToolLimits() exec.Limits {
	return exec.Limits{Timeout: forecast.DefaultTimeout, MaxBytes: 4 * o.MaxPacemakerBytes, Zone: "UTC"}
}

func (o Options) collecting() collectors.PacemakerOptions {
	return collectors.PacemakerOptions{Profile: o.Profile, Accepted: o.Accepted, NodeLocal: o.NodeLocal}
}

// newestOf takes CIBs that are sorted. It is the zero value if there is none.
func newestOf(cibs []dump.CIB) dump.CIB {
	if len(cibs) == 0 {
		return dump.CIB{}
	}
	return cibs[0]
}

// pacemakerViews prefers a saved status, which has the fencing history, then a CIB, then a scheduler input, and then
// OpenShift's summary. A CIB or a summary from much later counts all the same. It takes the saved CIBs, the newest first.
func (in *input) pacemakerViews(ctx context.Context, saved *dump.Set, cibs []dump.CIB) (views []view) {
	config := newestOf(cibs)
	var latest time.Time
	hasStatus := false
	add := func(v view) {
		if views = append(views, v); v.Err == nil {
			at := timeOf(v.status())
			in.saw(at)
			in.zoneless = append(in.zoneless, v.zonelessTimes()...)
			hasStatus, latest = true, slices.MaxFunc([]time.Time{latest, at}, time.Time.Compare)
		}
	}
	counts := func(at time.Time) bool { return !hasStatus || !latest.IsZero() && at.Sub(latest) > sameMoment }
	for _, s := range saved.Statuses {
		if s.Err == nil && config.Whole != nil {
			s.LearnZone(config.Whole)
		}
		add(view{Status: s, cib: cibFor(s, config, saved.LastInput)})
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
	var later []dump.CIB
	for _, c := range whole {
		if counts(momentOf(c)) {
			later = append(later, c)
		} else if c.Whole != config.Whole || c.HasPlain {
			// Beside a status it is not needed, so it is no loss if it cannot be read.
			if v, err := in.rebuild(ctx, c); err == nil {
				in.setAside(v)
			}
		}
	}
	for _, v := range in.rebuildNewest(ctx, later) {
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
	return views
}

// newestFirst looks at the time before the count of updates, which starts again when the whole cluster does.
func newestFirst(a, b dump.CIB) int {
	return cmp.Or(slices.Compare(b.Version[:2], a.Version[:2]), momentOf(b).Compare(momentOf(a)), cmp.Compare(b.Version[2], a.Version[2]))
}

// momentOf is the newest time in a CIB, or in the texts that came with it, if there is one.
func momentOf(c dump.CIB) time.Time {
	if c.Executed.IsZero() && c.Whole != nil {
		return slices.MaxFunc([]time.Time{c.Whole.LastAction, c.Plain.Printed}, time.Time.Compare)
	}
	return c.Executed
}

// earliestMomentOf allows for a node whose clock is ahead of UTC by an unknown zone. Judged too late, a failure would have expired.
func earliestMomentOf(c dump.CIB) time.Time {
	const furthestAhead = 14 * time.Hour
	if !c.Plain.ZoneKnown && !c.Plain.Printed.IsZero() {
		c.Plain.Printed = c.Plain.Printed.Add(-furthestAhead)
	}
	return momentOf(c)
}

// cibFor picks the CIB that goes with a status. The last of a node's scheduler inputs is usually of the moment before.
func cibFor(s dump.Status, newest, lastInput dump.CIB) dump.CIB {
	if s.Err == nil && newest.Whole == nil && lastInput.Whole != nil && !lastInput.Whole.Contradicts(s.Status) && !lastInput.Whole.Precedes(s.Status) {
		return lastInput
	}
	return newest
}

func (in *input) rebuild(ctx context.Context, c dump.CIB) (view, error) {
	status, err := c.Whole.Rebuild(ctx, in.ToolLimits(), earliestMomentOf(c))
	if err == nil {
		status.Updated = momentOf(c)
		status.AddFencings(c.Plain)
	}
	return view{dump.Status{Status: status, Source: c.File.Name}, c, true}, err
}

// rebuildNewest makes a status from the newest CIB of each partition.
func (in *input) rebuildNewest(ctx context.Context, cibs []dump.CIB) (views []view) {
	for _, c := range cibs {
		switch v, err := in.rebuild(ctx, c); {
		case err != nil:
			// Named or not, this is the very state that was to be judged.
			in.report.fail(c.File.Name, err)
			in.cannotUse(c.File.Name+" cannot be read", verdict.Status)
		case slices.ContainsFunc(views, func(newer view) bool { return share(v, newer) }):
			in.setAside(v)
		default:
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

// summarized reads a PacemakerCluster, which keeps its last status while Pacemaker cannot be read.
func (in *input) summarized(object *dump.PacemakerCluster, source string) (view, error) {
	// OpenShift itself takes one that has not been written for 5 minutes for stale. A must-gather may take longer than that.
	const gathering = 15 * time.Minute
	v := view{Status: dump.Status{Source: source}}
	updated := object.Status.LastUpdated
	root, _, gathered := strings.Cut(source, "cluster-scoped-resources/")
	for _, o := range in.objects {
		switch age := o.Newest.Sub(updated.Time); {
		case updated.IsZero():
		case o.Source == source && age > sameMoment, gathered && strings.HasPrefix(o.Source, root) && age > outdated:
			v.Err = failure.Errorf(failure.Stale, "the PacemakerCluster has not been written since %s", updated.UTC().Format(time.RFC3339))
			return v, nil
		case age > gathering:
			in.cannotUse(fmt.Sprintf("the PacemakerCluster in %s is older than other objects, so it is stale or was saved earlier; save it again", source), verdict.Status)
		}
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

func (in *input) targetOf(v view, forecast metric.Metrics) target {
	facts := collectors.Pacemaker(pacemaker.Cluster{Status: v.status(), Config: v.cib.Config}, in.collecting())
	return in.target(v.Source, v.Updated, facts, forecast, collectors.Health(collectors.PacemakerName, nil, v.Updated))
}

func (in *input) setAside(v view) { in.aside = append(in.aside, in.targetOf(v, nil)) }

// collectPacemaker makes a target of each view that still counts, as if an exporter on its node had read it.
func (in *input) collectPacemaker(ctx context.Context, views []view) {
	var good []view
	for _, v := range views {
		if v.Err == nil {
			good = append(good, v)
			continue
		}
		in.report.note("%s: %s.", v.Source, v.Err)
		in.addTarget(v.Source, time.Time{}, collectors.Health(collectors.PacemakerName, v.Err, time.Time{}))
	}
	current := in.currentViews(good)
	var unfit []view
	for _, v := range current {
		seen, facts, err := in.forecast(ctx, v)
		in.targets = append(in.targets, in.targetOf(v, facts))
		in.adopt(seen)
		if wall := v.onTheWall(); wall.After(in.statusOnTheWall) {
			in.statusOnTheWall = wall
		}
		if v.cib.Config == nil {
			continue
		}
		in.report.read(v.cib.File.Name)
		if errors.Is(err, pacemaker.ErrOtherMoment) || v.cib.CompareTo(v.status()) != 0 {
			unfit = append(unfit, v)
		} else if err != nil {
			in.cannotUse(whyNoForecast(v.cib.File.Name, err), verdict.Forecast)
		}
	}
	// Of two partitions, a CIB can fit only one.
	if len(unfit) > 0 && len(unfit) == len(current) {
		in.collectOtherMoment(ctx, unfit[0])
	}
}

// collectOtherMoment is for a CIB that does not fit the status. It proves nothing good, but may show a fault of its own.
func (in *input) collectOtherMoment(ctx context.Context, v view) {
	why := fmt.Sprintf("%s and %s are of different moments: %s", v.cib.File.Name, v.Source, pacemaker.ErrOtherMoment)
	if v.cib.CompareTo(v.status()) != 0 {
		why = fmt.Sprintf("the configuration changed between %s and %s: %s", v.cib.File.Name, v.Source, pacemaker.ErrOtherMoment)
		in.cannotUse(why, verdict.Configuration)
	}
	if v.cib.Whole == nil {
		return
	}
	in.cannotUse(why, verdict.Forecast)
	own, err := in.rebuild(ctx, v.cib)
	if err != nil {
		in.cannotUse(v.cib.File.Name+": "+err.Error(), verdict.Forecast)
		return
	}
	_, facts, err := in.forecast(ctx, own)
	if err != nil {
		in.cannotUse(whyNoForecast(own.Source, err), verdict.Forecast)
	}
	// A change of coordinator between the two is no split brain.
	own.Coordinator, own.Updated = "", v.Updated
	if t := in.targetOf(own, facts); v.cib.Whole.Precedes(v.status()) {
		in.aside = append(in.aside, t)
	} else {
		in.targets = append(in.targets, t)
	}
}

// onTheWall is the earliest that the node's own clock can have read. A rebuilt status does not show the node's zone.
func (v view) onTheWall() time.Time {
	const furthestBehind = 12 * time.Hour
	_, offset := v.Updated.Zone()
	if v.rebuilt {
		return v.Updated.Add(-furthestBehind)
	}
	return v.Updated.Add(time.Duration(offset) * time.Second)
}

// currentViews sets aside each status that a later one replaces. The nodes of a partition share one view, so only a
// status from another partition adds anything; without this, a change of coordinator would pass for a split brain.
func (in *input) currentViews(all []view) (current []view) {
	slices.SortStableFunc(all, func(a, b view) int { return cmp.Compare(b.Updated.Unix(), a.Updated.Unix()) })
	var replaced []string
	for _, v := range all {
		// A status with no time may be the latest.
		if !v.Updated.IsZero() && slices.ContainsFunc(current, func(later view) bool {
			age := later.Updated.Sub(v.Updated)
			return age > sameMoment || age > 0 && share(v, later)
		}) {
			replaced = append(replaced, v.Source)
			in.setAside(v)
			continue
		}
		current = append(current, v)
	}
	if len(replaced) > 0 {
		in.report.note("%s is the latest Pacemaker status, and replaces %s. Check an earlier one alone to judge that moment.", all[0].Source, words.Some(replaced))
	}
	return current
}

// share reports whether some node is up in both statuses.
func share(a, b view) bool {
	return slices.ContainsFunc(a.Nodes, func(n pacemaker.Node) bool {
		same, found := b.Node(n.Name)
		return found && n.Up() && same.Up()
	})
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
