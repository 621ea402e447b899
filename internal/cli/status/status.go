package status

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/cli/status/roster"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Server is what this package needs of Prometheus.
type Server interface {
	roster.Server
	Now(ctx context.Context) (time.Time, error)
	TakeWarnings() []string
}

// Read reports on these clusters or, given none, on all that should report.
func Read(ctx context.Context, server Server, clusters []string) (*Report, error) {
	now, err := server.Now(ctx)
	if err != nil {
		return nil, err
	}
	r := &Report{At: now, Sites: []Site{}, Totals: map[State]int{}, Notes: []string{}, Errors: []string{}}
	fleet := reader{server: server, now: now, clusters: clusters, sites: map[string]*facts{}}
	if len(clusters) > 0 {
		fleet.expectChosen()
	} else {
		known, err := roster.Read(ctx, server, now)
		if err != nil {
			return nil, err
		}
		fleet.expect(known)
		r.doubt(known)
	}
	fleet.read()
	if err := fleet.settle(ctx); err != nil {
		return nil, err
	}
	warnings := server.TakeWarnings()
	for _, warning := range warnings {
		r.Errors = append(r.Errors, "the answer may be partial, so nothing counts as good: "+warning)
	}
	for name, f := range fleet.sites {
		if f.retired && f.silent() && len(clusters) == 0 {
			continue
		}
		site := f.judge(name, len(warnings) == 0)
		r.Sites = append(r.Sites, site)
		r.Totals[site.State]++
	}
	slices.SortFunc(r.Sites, worstFirst)
	if len(r.Sites) == 0 {
		r.Notes, r.Errors = []string{}, append(r.Errors, "this server knows of no site that should report; `outrigger doctor` checks a site's exporters and rules")
	}
	return r, nil
}

func (r *Report) doubt(known roster.Roster) {
	switch {
	case known.Stopped:
		r.Errors = append(r.Errors, "the rules that keep the list of sites have stopped, so the list may be old, and a silent site raises no alert")
	case !known.Running:
		r.Notes = append(r.Notes, "this server keeps no list of sites, so one that has been silent for a day is left out; "+
			"load this release's `outrigger rules`, with --hub on a hub")
	}
}

func worstFirst(a, b Site) int {
	urgency := func(s Site) uint {
		if len(s.Problems) == 0 {
			return 0
		}
		return verdict.Fault{Component: s.Problems[0].Name, Reason: s.Problems[0].Reason}.Rank()
	}
	return cmp.Or(cmp.Compare(a.State.rank(), b.State.rank()), cmp.Compare(urgency(a), urgency(b)), strings.Compare(a.Cluster, b.Cluster))
}
