// Package status says how each site stands now, from what a hub or the site's own Prometheus has recorded.
package status

import (
	"slices"
	"time"
)

// Report has a line for each site. No slice in it is nil.
type Report struct {
	// At is by the server's clock.
	At time.Time `json:"at"`
	// Sites are in order, the worst first.
	Sites []Site `json:"sites"`
	// Totals counts the sites in each state.
	Totals map[State]int `json:"totals"`
	Notes  []string      `json:"notes"`
	// Errors say why the report cannot speak for the whole fleet.
	Errors []string `json:"errors"`
}

// Site is the three answers for one cluster, and why.
type Site struct {
	// Cluster is empty where the series have no such label.
	Cluster       string `json:"cluster"`
	State         State  `json:"state"`
	Degraded      Answer `json:"degraded"`
	FailoverReady Answer `json:"failoverReady"`
	Upgradeable   Answer `json:"upgradeable"`
	// Cause says why the site is in its state, and Onset since when. Both are empty for a healthy one.
	Cause string `json:"cause"`
	Onset
	// Problems are the faults that no other explains, the worst first.
	Problems     []Problem `json:"problems"`
	ServicesDown []string  `json:"servicesDown"`
	// Unknown lists the conditions that have no verdict, as NAME/CONDITION.
	Unknown []string `json:"unknown"`
}

// Problem is a root cause.
type Problem struct {
	Name   string            `json:"name"`
	Reason string            `json:"reason"`
	Labels map[string]string `json:"labels"`
	Says   string            `json:"says"`
	// State is the one that the site would have for this problem alone.
	State State `json:"state"`
	Onset
}

// Onset is when something began.
type Onset struct {
	// Since is zero if nothing says.
	Since time.Time `json:"since,omitzero"`
	// AtLeast means that it may have begun earlier, unseen.
	AtLeast bool `json:"sinceAtLeast,omitempty"`
}

// Answer is a condition of a whole cluster.
type Answer string

// The answers. A single node is exempt from FailoverReady.
const (
	True    Answer = "True"
	False   Answer = "False"
	Unknown Answer = "Unknown"
	Exempt  Answer = "Exempt"
)

// State is the worst that can be said of a site.
type State string

// The states.
const (
	ServiceDown    State = "ServiceDown"
	Degraded       State = "Degraded"
	Silent         State = "Silent"
	CannotFailOver State = "CannotFailOver"
	NotKnown       State = "Unknown"
	NotUpgradeable State = "NotUpgradeable"
	Planned        State = "Planned"
	Healthy        State = "Healthy"
)

// states are in order, the worst first.
var states = []State{ServiceDown, Degraded, Silent, CannotFailOver, NotKnown, NotUpgradeable, Planned, Healthy}

func (s State) rank() int { return slices.Index(states, s) }

func (s Site) bad() bool {
	return s.Degraded == True || s.FailoverReady == False || s.Upgradeable == False || s.State == ServiceDown
}

func (s Site) unanswered() bool {
	return slices.Contains([]Answer{s.Degraded, s.FailoverReady, s.Upgradeable}, Unknown)
}

// Bad reports whether any site has a fault, planned or not.
func (r *Report) Bad() bool { return slices.ContainsFunc(r.Sites, Site.bad) }

// Incomplete reports whether anything that was asked about has no verdict.
func (r *Report) Incomplete() bool {
	return len(r.Errors) > 0 || slices.ContainsFunc(r.Sites, Site.unanswered)
}
