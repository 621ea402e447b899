package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Risk is a mistake in Pacemaker's configuration that does no harm yet.
type Risk struct {
	audit.Risk
	audit.Words
}

// Name is the check and its object.
func (r Risk) Name() string {
	return r.Check + words.Either(r.Object == audit.Cluster, "", " "+r.Object)
}

const (
	riskMetric = dump.MetricPrefix + "pacemaker_risk"
	riskAlert  = "OutriggerPacemakerConfigurationRisk"
)

// collectRisks audits the configuration that was judged, or failing that the newest.
func (in *input) collectRisks(newest dump.CIB) {
	if in.audit.Config = newest.Config; in.report.basis.Pacemaker != nil {
		in.audit.Config = cmp.Or(in.report.basis.Pacemaker.Config, newest.Config)
	}
	if in.audit.Config != nil {
		in.addTarget("", time.Time{}, collectors.Risks(in.audit, in.Accepted))
	}
}

// onlyConfigured reports whether Pacemaker's files hold a configuration and no state.
func onlyConfigured(saved *dump.Set) bool {
	return len(saved.Statuses)+saved.Inputs == 0 && len(saved.CIBs) > 0 && !slices.ContainsFunc(saved.CIBs, func(c dump.CIB) bool { return c.Whole != nil })
}

// collectDesign is for a configuration that came with no status. It can show that a failover would fail, and never that one would work.
func (in *input) collectDesign(c dump.CIB) {
	in.audit.Config = c.Config
	designed := in.audit.AsDesigned()
	in.addTarget(c.File.Name, time.Time{}, collectors.Design(designed))
	in.report.note("%s has no status section, so it shows how the cluster is set up and not how it is doing. "+
		"For that, save `cibadmin --query` on a node where Pacemaker runs.", c.File.Name)
	if len(designed.Members()) == 0 {
		in.report.partlyAudited = true
		in.report.note("Fencing is not audited: the configuration names no node. Add corosync.conf.")
	} else if in.audit.Corosync == nil {
		in.report.note("Quorum and links are not audited. Add corosync.conf.")
	}
	usesSBD := designed.Config.Watchdog() || slices.ContainsFunc(c.Resources, func(r pacemaker.Resource) bool { return r.Agent.IsSBD() })
	if usesSBD && len(in.audit.SBD) == 0 {
		in.report.note("SBD is not audited. Add its settings file.")
	}
}

// setupOf prefers Corosync's keys, which are in force, to its file, and that to what the votes alone show.
func setupOf(layers []dump.Layer, files []dump.Settings) *corosync.Setup {
	var keys, file, votes *corosync.Setup
	for _, layer := range slices.SortedStableFunc(slices.Values(layers), func(a, b dump.Layer) int { return b.Printed.Compare(a.Printed) }) {
		if layer.Corosync != nil {
			keys, votes = cmp.Or(keys, layer.Corosync.Setup), cmp.Or(votes, layer.Corosync.AsSetUp())
		}
	}
	for _, settings := range files {
		file = cmp.Or(file, settings.Setup)
	}
	return cmp.Or(keys, file, votes)
}

// addRisks reads the risks back from their series, so that a metrics page shows what a CIB does.
func (in *input) addRisks(targets []target) {
	r := in.report
	var open, accepted []audit.Risk
	for _, t := range targets {
		for _, s := range t.Samples {
			switch name := s.Name(); {
			case name == riskMetric+"s":
				r.audited = true
			case name == riskMetric+"_accepted", name == riskMetric && in.Accepted.Covers(riskOf(s)):
				accepted = append(accepted, riskOf(s))
			case name == riskMetric:
				open = append(open, riskOf(s))
			}
		}
	}
	// One node's exporter may have been given the file, and the other not.
	open = slices.DeleteFunc(open, func(risk audit.Risk) bool { return slices.ContainsFunc(accepted, risk.Same) })
	r.Risks, r.AcceptedRisks = explainRisks(open), explainRisks(accepted)
	r.Alerts = slices.DeleteFunc(r.Alerts, func(a Alert) bool {
		return a.Name == riskAlert && !slices.ContainsFunc(open, func(risk audit.Risk) bool { return risk.Check == a.Labels["check"] })
	})
	// A configuration that does not fit the status may be an old one.
	r.partlyAudited = r.partlyAudited || r.basis.ShowsPacemaker && (!r.audited || len(r.basis.CannotUse(verdict.Configuration)) > 0)
	if r.strict && r.partlyAudited && !r.audited {
		r.note("There is no audit, which --strict asks for: the input lacks the CIB. Add `cibadmin --query`.")
	}
}

func riskOf(s sample) audit.Risk {
	label := s.Labels.Get
	return audit.Risk{Check: label("check"), Level: audit.Level(label("level")), Cause: label("cause"), Object: label("object"), Detail: label("detail")}
}

func explainRisks(risks []audit.Risk) []Risk {
	slices.SortFunc(risks, audit.Compare)
	explained := []Risk{}
	for _, risk := range slices.CompactFunc(risks, audit.Risk.Same) {
		explained = append(explained, Risk{risk, risk.Words()})
	}
	return explained
}

// addedRisks are those of a new configuration that the present one does not have.
func (in *input) addedRisks(config *pacemaker.Config) []Risk {
	next := in.audit
	next.Config = config
	present := audit.Run(in.audit)
	return explainRisks(slices.DeleteFunc(audit.Run(next), func(risk audit.Risk) bool {
		return in.Accepted.Covers(risk) || slices.ContainsFunc(present, risk.Same)
	}))
}

// riskSummary is empty where there is only advice, which does not belong in the first line of a cluster with no fault.
func (r *Report) riskSummary() string {
	if len(r.Risks) == 0 || r.Risks[0].Level != audit.Warning && !r.strict && len(r.Conditions) > 0 {
		return ""
	}
	return fmt.Sprintf("The configuration has %s%s %s", words.Count(len(r.Risks), "risk", "risks"), words.Either(len(r.Risks) == 1, ":", ". The worst:"), r.Risks[0].Description)
}

func (r *Report) printRisks(p *printer) {
	if len(r.Risks) > 0 {
		p.line(0, terminal.Bold, "Risks in the configuration:")
	}
	p.WriteString(RiskText(r.Risks, p.palette))
	var names []string
	for _, risk := range r.AcceptedRisks {
		names = append(names, risk.Name())
	}
	if len(names) > 0 {
		p.line(0, terminal.Faint, "Accepted risks: %s.", words.Some(slices.Compact(names)))
	}
}

// RiskText lists risks, indented. The same mistake in more objects takes one line, since it may come by the hundred.
func RiskText(risks []Risk, palette terminal.Palette) string {
	p := newPrinter(palette)
	for rest := slices.Clone(risks); len(rest) > 0; {
		first := rest[0]
		var alike []string
		rest = slices.DeleteFunc(rest[1:], func(other Risk) bool {
			same := other.Check == first.Check && other.Cause == first.Cause
			if same {
				alike = append(alike, other.Object)
			}
			return same
		})
		p.line(1, severityColours[string(first.Level)], "%s: %s", first.Level, first.Name())
		p.line(2, terminal.Plain, "%s", first.Description)
		if first.Remedy != "" {
			p.line(2, terminal.Plain, "%s", first.Remedy)
			p.line(3, terminal.Plain, "pcs:   %s", strings.Join(first.Pcs, " && "))
			p.line(3, terminal.Plain, "crmsh: %s", strings.Join(first.Crm, " && "))
		}
		if len(alike) > 0 {
			p.line(2, terminal.Plain, "The same holds for %s.", words.Some(alike))
		}
	}
	return p.String()
}
