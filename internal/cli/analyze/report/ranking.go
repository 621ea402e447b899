package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// ranked reports whether the report opens with its ranking.
func ranked(r *analyze.Report) bool { return len(r.Ranking) > 1 || r.RankingOnly }

func siteOf(r *analyze.Report, c *analyze.Cluster) analyze.Site {
	if at := slices.IndexFunc(r.Ranking, func(s analyze.Site) bool { return s.Cluster == c.Name }); at >= 0 {
		return r.Ranking[at]
	}
	return analyze.Site{}
}

// detailed lists the clusters that get a section, the worst first. The ranking says all about one in which nothing happened.
func detailed(r *analyze.Report) (clusters []*analyze.Cluster) {
	if !ranked(r) {
		return r.Clusters
	}
	for _, s := range r.Ranking {
		at, found := slices.BinarySearchFunc(r.Clusters, s.Cluster, func(c *analyze.Cluster, name string) int { return cmp.Compare(c.Name, name) })
		if found && (len(timeline(r.Clusters[at])) > 0 || len(r.Clusters[at].Conditions) == 0) {
			clusters = append(clusters, r.Clusters[at])
		}
	}
	return clusters
}

// roundedDown has three decimals, so that only a whole range is 100.
func roundedDown(s analyze.Share) string {
	// The nudge makes up for a quotient that falls just short of a round number.
	rounded := math.Floor(*s.Percent*1000+1e-6) / 1000
	if s.Down()+s.NoData > 0 {
		rounded = min(rounded, 99.999)
	}
	return fmt.Sprintf("%.3f", rounded)
}

func percent(s analyze.Share) string {
	if s.Percent == nil {
		return "-"
	}
	return roundedDown(s) + "%"
}

func shareCells(s *analyze.Share) []string {
	if s == nil {
		return []string{"-", "-", "-", "-"}
	}
	length := func(n float64) string { return words.Either(n > 0, seconds(n), "-") }
	return []string{percent(*s), length(s.Unplanned), length(s.Planned), length(s.NoData)}
}

func siteName(cluster string) string { return cmp.Or(cluster, "(no cluster label)") }

// rankingTables has the sites, and then the services that were seen down.
func rankingTables(r *analyze.Report) []grid {
	if !ranked(r) {
		return nil
	}
	lost := []string{"Unplanned", "Planned", "No data"}
	sites := grid{Heading: slices.Concat([]string{"Site", "Available"}, lost, []string{"Could lose a node"}, lost)}
	services := grid{Heading: slices.Concat([]string{"Site", "Service that was down", "Available"}, lost)}
	for _, s := range r.Ranking {
		sites.Rows = append(sites.Rows, slices.Concat([]string{siteName(s.Cluster)}, shareCells(&s.Availability), shareCells(s.FailoverReady)))
		for _, service := range s.Services {
			if service.Down() > 0 {
				services.Rows = append(services.Rows, append([]string{siteName(s.Cluster), service.Name}, shareCells(&service.Share)...))
			}
		}
	}
	return []grid{sites, services}
}

// notes adds to the report's own what its ranking cannot show.
func notes(r *analyze.Report) []string {
	if !ranked(r) {
		return r.Notes
	}
	return append(slices.Clone(r.Notes),
		"Time with no data never counts as up. An outage between two samples counts only in a full report on a site's own data, which has Pacemaker's times.")
}

// roll is the sites, worst first, each under the worst that is known of it.
type roll struct{ troubled, planned, unseen []string }

func newRoll(r *analyze.Report) (roll roll) {
	clusters := map[string]*analyze.Cluster{}
	for _, c := range r.Clusters {
		clusters[c.Name] = c
	}
	for _, s := range r.Ranking {
		failover, c := *cmp.Or(s.FailoverReady, &analyze.Share{}), cmp.Or(clusters[s.Cluster], &analyze.Cluster{})
		had := func(planned bool) bool {
			return slices.ContainsFunc(c.Incidents, func(in *analyze.Incident) bool { return in.Planned == planned })
		}
		gaps := slices.ContainsFunc(c.Conditions, func(t analyze.Track) bool {
			return slices.ContainsFunc(t.Intervals, func(i analyze.Interval) bool { return i.Status == analyze.Unknown })
		})
		switch name := siteName(s.Cluster); {
		case s.Availability.Unplanned+failover.Unplanned > 0 || had(false):
			roll.troubled = append(roll.troubled, name)
		case s.Availability.NoData+failover.NoData > 0 || gaps:
			roll.unseen = append(roll.unseen, name)
		case s.Availability.Planned+failover.Planned > 0 || had(true):
			roll.planned = append(roll.planned, name)
		}
	}
	return roll
}

// sentence names the sites that did not do well.
func (roll roll) sentence(r *analyze.Report) string {
	named := func(names []string) string {
		const most = 10
		if len(names) > most+1 {
			names = append(names[:most:most], fmt.Sprint(len(names)-most, " more"))
		}
		return ": " + words.List(names) + "."
	}
	// A ranking alone has not read the other faults.
	trouble := words.Either(r.RankingOnly, "an unplanned outage or loss of failover", "unplanned trouble")
	all := words.Count(len(r.Ranking), "site", "sites") + " had " + trouble + " in " + analyze.Length(r.Duration())
	parts := []string{fmt.Sprint(len(roll.troubled), " of ", all, named(roll.troubled))}
	if len(roll.troubled) == 0 {
		parts[0] = "As far as the data shows, none of " + all + "."
	}
	more := words.Either(len(roll.troubled) > 0, " more", "")
	if len(roll.unseen) > 0 {
		parts = append(parts, fmt.Sprint("Data is missing for ", len(roll.unseen), more, named(roll.unseen)))
	}
	if len(roll.planned) > 0 {
		parts = append(parts, fmt.Sprint("There was only planned work at ", len(roll.planned), named(roll.planned)))
	}
	return strings.Join(parts, " ")
}

func (roll roll) outcome() analyze.Outcome {
	switch {
	case len(roll.troubled) > 0:
		return analyze.Failed
	case len(roll.unseen)+len(roll.planned) > 0:
		return analyze.Inconclusive
	default:
		return analyze.Passed
	}
}
