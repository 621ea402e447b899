package status

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"golang.org/x/sync/errgroup"

	"github.com/outrigger/outrigger/internal/cli/status/roster"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/verdict"
)

const (
	exportersMetric = "outrigger:collector_exporters"
	// cadenceWindow is the span in which a site's evaluations are counted.
	cadenceWindow = 5 * time.Minute
	// leastDelay allows for remote write, which by default holds a sample for up to 5 s.
	leastDelay = 10 * time.Second
	// queriesAtOnce leaves most of Prometheus's 20 places to others.
	queriesAtOnce = 4
)

// subject is one condition of one component.
type subject struct{ name, condition string }

func subjectOf(m model.Metric) subject { return subject{string(m["name"]), string(m["condition"])} }

// facts is what the server holds of one site, with its replicas merged.
type facts struct {
	// Samples up to cutoff have been withdrawn, or are too old.
	cutoff time.Time
	// reporting means that some exporter does.
	reporting bool
	// remembered means that the site has been heard from.
	expected, remembered, retired, rebooting bool
	silentSince                              time.Time

	subjects, good, exempt map[subject]bool
	// bad has the reasons of each bad condition, and faults those of them that name their objects.
	bad    map[subject][]string
	faults map[subject][]verdict.Fault
	// onsets is by the fault's String.
	onsets map[string]Onset
	// plannedNodes has "" for maintenance mode.
	plannedNodes, servicesDown []string
}

func (f *facts) silent() bool { return !f.reporting }

func (f *facts) addCollector(m model.Metric) {
	for _, c := range verdict.ComponentsOf(verdict.EvidenceName(m["collector"])) {
		f.addComponent(c)
	}
}

func (f *facts) addComponent(c verdict.Component) {
	for _, condition := range c.Conditions {
		f.subjects[subject{c.Name, condition}] = true
	}
}

// reader gathers questions, so that the server can work on several at once.
type reader struct {
	server   Server
	now      time.Time
	clusters []string
	sites    map[string]*facts
	waiting  []question
}

type question struct {
	expr string
	use  func(model.Vector)
}

func (r *reader) site(name string) *facts {
	if r.sites[name] == nil {
		r.sites[name] = &facts{
			cutoff: r.now.Add(-roster.MaxAge), subjects: map[subject]bool{}, good: map[subject]bool{}, exempt: map[subject]bool{},
			bad: map[subject][]string{}, faults: map[subject][]verdict.Fault{}, onsets: map[string]Onset{},
		}
	}
	return r.sites[name]
}

func selector(metric string, clusters []string, matchers ...string) string {
	if len(clusters) > 0 {
		matchers = append(matchers, client.OneOf("cluster", clusters))
	}
	return metric + "{" + strings.Join(matchers, ", ") + "}"
}

func (r *reader) selector(metric string, matchers ...string) string {
	return selector(metric, r.clusters, matchers...)
}

func (r *reader) ask(expr string, use func(model.Vector)) {
	r.waiting = append(r.waiting, question{expr, use})
}

// settle uses the answers in the order of their questions, and goes on with any questions that this raises.
func (r *reader) settle(ctx context.Context) error {
	for len(r.waiting) > 0 {
		asked, answers := r.waiting, make([]model.Vector, len(r.waiting))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(queriesAtOnce)
		for i, q := range asked {
			group.Go(func() (err error) {
				answers[i], err = r.server.Instant(ctx, q.expr, r.now)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		r.waiting = nil
		for i, q := range asked {
			q.use(answers[i])
		}
	}
	return nil
}

// each calls use with the highest value of the expression for each site and these labels.
func (r *reader) each(expr, labels string, use func(*facts, model.Metric, float64)) {
	r.ask(fmt.Sprintf("max by (cluster, %s) (%s)", labels, expr), func(samples model.Vector) {
		for _, s := range samples {
			use(r.site(string(s.Metric["cluster"])), s.Metric, float64(s.Value))
		}
	})
}

// current is each for the series that a site still records. If there is a test, such as "== 0", their values must pass it.
func (r *reader) current(series, test, labels string, use func(*facts, model.Metric)) {
	expr := "timestamp(" + series + ")"
	if test != "" {
		expr += " and " + series + " " + test
	}
	r.each(expr, labels, func(f *facts, m model.Metric, at float64) {
		if timeOf(at).After(f.cutoff) {
			use(f, m)
		}
	})
}

func timeOf(seconds float64) time.Time { return time.UnixMilli(int64(seconds * 1000)).UTC() }

// expect adds the roster's sites. Rules that have run for less than a day cannot know of one that fell silent before.
func (r *reader) expect(known roster.Roster) {
	for name := range known.Expected {
		r.site(name).expected = true
	}
	for name := range known.Retired {
		r.site(name).retired = true
	}
	r.ask("count(last_over_time(outrigger:site_remembered[15m] offset 1d))", func(dayOld model.Vector) {
		if len(dayOld) == 0 || !known.Running {
			r.each("last_over_time("+exportersMetric+"[1d])", "", func(f *facts, _ model.Metric, _ float64) { f.remembered = true })
		}
	})
}

// expectChosen adds the sites that were asked for, whether or not they exist.
func (r *reader) expectChosen() {
	for _, name := range r.clusters {
		r.site(name)
	}
	r.current(r.selector("outrigger:site_expected"), "", "", func(f *facts, _ model.Metric) { f.expected = true })
	r.current(r.selector("outrigger:site_retired"), "", "", func(f *facts, _ model.Metric) { f.retired = true })
}

func (r *reader) read() {
	r.readPresence()
	r.readCollectors()
	r.readConditions()
	r.readOnsets()
	r.current(r.selector("outrigger:planned_work"), "", "node", func(f *facts, m model.Metric) {
		f.plannedNodes = append(f.plannedNodes, string(m["node"]))
	})
	r.current(r.selector("outrigger:service_up"), "== 0", "resource", func(f *facts, m model.Metric) {
		f.servicesDown = append(f.servicesDown, string(m["resource"]))
	})
}

func (r *reader) readPresence() {
	exporters := r.selector(exportersMetric)
	r.current(exporters, "> 0", "", func(f *facts, _ model.Metric) { f.reporting = true })
	r.each(r.selector("outrigger:site_silent_since_timestamp_seconds"), "", func(f *facts, _ model.Metric, since float64) {
		if f.remembered = true; since > 0 && since <= float64(r.now.Unix()+1) {
			f.silentSince = timeOf(since)
		}
	})
	// The wait is that of OutriggerSiteSilent.
	r.each("last_over_time("+r.selector("outrigger:single_node_updating")+"[25m]) == 1", "", func(f *facts, _ model.Metric, _ float64) { f.rebooting = true })

	// Remote write may carry no staleness marker. A series that misses the site's last evaluation may be on its way, but one that misses two has ended.
	delays := map[*facts]time.Duration{}
	r.each(fmt.Sprintf("count_over_time(%s[%s])", exporters, model.Duration(cadenceWindow)), "", func(f *facts, _ model.Metric, count float64) {
		delays[f] = max(leastDelay, time.Duration(1.5*float64(cadenceWindow)/count))
	})
	r.each("timestamp("+exporters+")", "", func(f *facts, _ model.Metric, latest float64) {
		if cutoff := timeOf(latest).Add(-delays[f]); delays[f] > 0 && cutoff.After(f.cutoff) {
			f.cutoff = cutoff
		}
	})
}

// readCollectors takes a site's word for which collectors it should have. Only for one that may have forgotten some does it read a day of samples.
func (r *reader) readCollectors() {
	listed, remembers := map[*facts]float64{}, map[*facts]bool{}
	add := func(f *facts, m model.Metric, _ float64) {
		listed[f]++
		f.remembered = true
		f.addCollector(m)
	}
	r.each(r.selector(exportersMetric), "collector", add)
	// This series came with the rules that remember.
	r.current(r.selector("outrigger:site_good_seconds"), "", "", func(f *facts, _ model.Metric) { remembers[f] = true })
	// A site's Prometheus may have lost its data.
	r.ask("max by (cluster) (max_over_time("+r.selector("outrigger:site_collectors")+"[1d]))", func(most model.Vector) {
		for _, s := range most {
			if f := r.sites[string(s.Metric["cluster"])]; listed[f] < float64(s.Value) {
				delete(remembers, f)
			}
		}
		var forgetful []string
		for name, f := range r.sites {
			if f.reporting && !remembers[f] {
				forgetful = append(forgetful, name)
			}
		}
		if len(forgetful) > 0 {
			r.each("max_over_time("+selector(exportersMetric, forgetful)+"[1d]) > 0", "collector", add)
		}
	})
}

var faultLabels = "name, condition, reason, " + strings.Join(verdict.ObjectLabels, ", ")

func (r *reader) readConditions() {
	const asked = `condition=~"Degraded|FailoverReady|Upgradeable"`
	seen := func(f *facts, m model.Metric) subject {
		s := subjectOf(m)
		if !f.subjects[s] {
			f.subjects[s] = true
			f.addComponent(verdict.ComponentNamed(s.name))
		}
		return s
	}
	r.current(r.selector("outrigger:condition", asked), "", "name, condition, reason", func(f *facts, m model.Metric) {
		if s := seen(f, m); m["reason"] == "AsExpected" {
			f.good[s] = true
		} else {
			f.bad[s] = append(f.bad[s], string(m["reason"]))
		}
	})
	r.current(r.selector("outrigger:fault", asked), "", faultLabels, func(f *facts, m model.Metric) {
		s := seen(f, m)
		f.faults[s] = append(f.faults[s], verdict.FaultOf(m))
	})
	r.current(r.selector("outrigger:condition_exempt"), "", "name, condition", func(f *facts, m model.Metric) { f.exempt[subjectOf(m)] = true })
}

// readOnsets takes the earliest time that any replica and condition has for a fault, since each is one through which it has held.
func (r *reader) readOnsets() {
	series := r.selector("outrigger:fault_since_timestamp_seconds")
	written := map[model.Fingerprint]time.Time{}
	r.ask("timestamp("+series+")", func(samples model.Vector) {
		for _, s := range samples {
			written[s.Metric.Fingerprint()] = timeOf(float64(s.Value))
		}
	})
	// The sum has no name, like the timestamp.
	r.ask(series+" + 0", func(samples model.Vector) {
		for _, s := range samples {
			f, fault := r.site(string(s.Metric["cluster"])), verdict.FaultOf(s.Metric).String()
			onset := Onset{timeOf(float64(s.Value)), s.Metric["precision"] != "exact"}
			other, found := f.onsets[fault]
			if written[s.Metric.Fingerprint()].After(f.cutoff) && (!found || onset.Since.Before(other.Since) || onset.Since.Equal(other.Since) && !onset.AtLeast) {
				f.onsets[fault] = onset
			}
		}
	})
}
