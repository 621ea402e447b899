package tuning

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/prometheus/prometheus/model/rulefmt"
	"go.yaml.in/yaml/v3"
)

const listedSeries, retirementSeries = "outrigger:site_listed", "outrigger:site_retirement_timestamp_seconds"

// Sites corrects what Prometheus has learnt of a fleet by itself. A site's name is its cluster label.
type Sites struct {
	// Expected are those that should report, though they may never have.
	Expected []string    `yaml:"expected"`
	Retired  Retirements `yaml:"retired"`
}

// Retirements gives each site the day or time by which it was switched off.
type Retirements map[string]string

// UnmarshalYAML explains the likeliest mistake, which is a list.
func (r *Retirements) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: rules.sites.retired gives each site its last day, as in {store-17: 2026-03-31}", node.Line)
	}
	return node.Decode((*map[string]string)(r))
}

// lastMoment takes a day to its end, in UTC.
func lastMoment(text string) (time.Time, error) {
	if len(text) == len(time.DateOnly) {
		text += "T23:59:59Z"
	}
	return time.Parse(time.RFC3339, text)
}

// rules returns those that stand for the sites, by the name that they record.
func (s Sites) rules() (map[string][]rulefmt.Rule, error) {
	var (
		listed, retired []string
		faults          []error
	)
	term := func(path, name string, value int64) string {
		if name == "" || !utf8.ValidString(name) {
			faults = append(faults, fmt.Errorf("rules.sites.%s: %q is no name for a site", path, name))
		}
		return fmt.Sprintf(`label_replace(vector(%d), "cluster", %q, "", "")`, value, strings.ReplaceAll(name, "$", "$$"))
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(s.Expected))) {
		if _, both := s.Retired[name]; both {
			faults = append(faults, fmt.Errorf("rules.sites: %q is both expected and retired", name))
		}
		listed = append(listed, term("expected", name, 1))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Retired)) {
		at, err := lastMoment(s.Retired[name])
		if err != nil {
			faults = append(faults, fmt.Errorf("rules.sites.retired: %q of %q is not a day such as 2026-03-31, or a time in RFC 3339", s.Retired[name], name))
		}
		retired = append(retired, term("retired", name, at.Unix()))
	}
	return map[string][]rulefmt.Rule{listedSeries: inParts(listedSeries, listed), retirementSeries: inParts(retirementSeries, retired)}, errors.Join(faults...)
}

// inParts makes a rule of each hundred terms, because the time that Prometheus takes for an expression grows with the square of its length.
func inParts(record string, terms []string) (parts []rulefmt.Rule) {
	for part := range slices.Chunk(terms, 100) {
		parts = append(parts, rulefmt.Rule{Record: record, Expr: strings.Join(part, "\nor "), Labels: map[string]string{"part": strconv.Itoa(len(parts))}})
	}
	return parts
}
