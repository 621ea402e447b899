package report

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

const csvHeading = "site,service,start,end," +
	"available_percent,up_seconds,unplanned_seconds,planned_seconds,no_data_seconds,excused_seconds," +
	"failover_ready_percent,failover_ready_seconds,failover_unplanned_seconds,failover_planned_seconds,failover_no_data_seconds"

// CSV writes the ranking: a row for each site, which has no service, and after it one for each of its services.
func CSV(w io.Writer, r *analyze.Report) error {
	out := bufio.NewWriter(w)
	fmt.Fprint(out, csvHeading, "\r\n")
	row := func(site, service string, available analyze.Share, failover *analyze.Share) {
		fmt.Fprintf(out, "%s,%s,%s,%s,%s,%.3f,%s\r\n",
			asText(site), asText(service), stamp(r.Start), stamp(r.End), figures(&available), available.Excused, figures(failover))
	}
	for _, s := range r.Ranking {
		row(s.Cluster, "", s.Availability, s.FailoverReady)
		for _, service := range s.Services {
			row(s.Cluster, service.Name, service.Share, nil)
		}
	}
	return out.Flush()
}

func figures(s *analyze.Share) string {
	if s == nil {
		return ",,,,"
	}
	percent := ""
	if s.Percent != nil {
		percent = roundedDown(*s)
	}
	return fmt.Sprintf("%s,%.3f,%.3f,%.3f,%.3f", percent, s.Up, s.Unplanned, s.Planned, s.NoData)
}

// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value, even in quotes.
var notText = regexp.MustCompile(`(?i)\A(\PL|(true|false)\s*\z|` +
	`(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[-/., ]*\d[-/., \d]*\z)`)

// asText marks such a name with an apostrophe. It always quotes, which encoding/csv does not: some spreadsheets split at a semicolon.
func asText(name string) string {
	if name = terminal.Printable(name); notText.MatchString(name) {
		name = "'" + name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}
