package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/prometheus/alertmanager/matcher/parse"
	"github.com/prometheus/alertmanager/pkg/labels"
	"go.yaml.in/yaml/v3"

	"github.com/outrigger/outrigger/rules"
)

// Catalog is what the headers of the runbooks declare.
type Catalog struct {
	Runbooks map[string]Runbook // by alert
	reasons  map[string]Reason  // by ID
}

// Runbook is the YAML header of one alert's runbook.
type Runbook struct {
	// NeedsHistory is set for an alert about how a state moves over time, or about what stays away. One saved state cannot show that.
	NeedsHistory bool `yaml:"needsHistory"`
	// Reasons are those that the alert announces, and Causes explain both it and them.
	Reasons []Reason
	Causes  []Cause

	diagnosis Step
}

// Reason is one value of the reason label. One that makes no condition bad has only a name.
type Reason struct {
	Name string
	// Component tells apart two reasons of one name.
	Component string
	// Rank is lower for a more urgent reason, and for a cause than for its consequence.
	Rank  uint
	Words `yaml:",inline"`
	// ByCause holds better words for some values of the label cause.
	ByCause         map[string]Words `yaml:"byCause"`
	RepeatsDegraded bool             `yaml:"repeatsDegraded"`
	Alert           string           `yaml:"-"`
}

// Words say what is wrong, and what to do.
type Words struct {
	// Says holds sentences, of which the first is used whose {labels} the fault has.
	Says []string
	// FirstStep replaces the first step of the diagnosis, where that does not fit.
	FirstStep *Step `yaml:"firstStep"`
}

// ID is how a cause names the reason: NAME, or COMPONENT/NAME.
func (r Reason) ID() string { return path.Join(r.Component, r.Name) }

// Cause says that a fault with one of these reasons explains another fault or alert of its cluster.
type Cause struct {
	Reasons []string
	// With narrows the cause, and Only what it explains. The two must agree in the labels of Same.
	With, Only Matchers
	Same       []string
	MutedBy    Muter `yaml:"mutedBy"`
}

// Muter is what keeps the alert of a consequence from people.
type Muter string

// The alert's own `unless` holds it back, or a generated inhibition does, or it is sent all the same.
const (
	ByRule         Muter = "rule"
	ByAlertmanager Muter = "alertmanager"
	ByNothing      Muter = "nothing"
)

// Matchers are written as in Alertmanager.
type Matchers struct{ labels.Matchers }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Matchers) UnmarshalText(text []byte) (err error) {
	m.Matchers, err = parse.Matchers(string(text))
	return err
}

// Shipped returns the catalog of the embedded runbooks.
var Shipped = sync.OnceValue(func() Catalog {
	catalog, err := readCatalog(rules.FS)
	if err != nil {
		panic(err) // no test passes with such a runbook
	}
	return catalog
})

// Reason returns the reason with this ID, or the zero value.
func (c Catalog) Reason(id string) Reason { return c.reasons[id] }

// Reasons lists them all, by rank.
func (c Catalog) Reasons() []Reason {
	return slices.SortedFunc(maps.Values(c.reasons), func(a, b Reason) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(a.ID(), b.ID())) })
}

// NeedsHistory reports whether the alert cannot be judged from one saved state.
func NeedsHistory(alert string) bool { return Shipped().Runbooks[alert].NeedsHistory }

func readCatalog(files fs.FS) (Catalog, error) {
	c := Catalog{map[string]Runbook{}, map[string]Reason{}}
	names, err := fs.Glob(files, "runbooks/*.md")
	for _, name := range names {
		if err := c.add(files, name); err != nil {
			return c, fmt.Errorf("%s: %w", name, err)
		}
	}
	for alert, runbook := range c.Runbooks {
		for _, cause := range runbook.Causes {
			if len(cause.Reasons) == 0 || slices.ContainsFunc(cause.Reasons, func(id string) bool { return c.reasons[id].Name == "" }) {
				err = errors.Join(err, fmt.Errorf("runbooks/%s.md: a cause must name declared reasons, and has %v", alert, cause.Reasons))
			}
			if !slices.Contains([]Muter{ByRule, ByAlertmanager, ByNothing}, cause.MutedBy) {
				err = errors.Join(err, fmt.Errorf("runbooks/%s.md: mutedBy is %q, not rule, alertmanager or nothing", alert, cause.MutedBy))
			}
		}
	}
	return c, err
}

func (c Catalog) add(files fs.FS, name string) error {
	page, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	alert, runbook := strings.TrimSuffix(path.Base(name), ".md"), Runbook{diagnosis: firstOfDiagnosis(string(page))}
	if header, _, found := strings.Cut(string(page), "\n---\n"); found {
		decoder := yaml.NewDecoder(strings.NewReader(header))
		decoder.KnownFields(true)
		if err := decoder.Decode(&runbook); err != nil {
			return err
		}
	}
	for _, r := range runbook.Reasons {
		if other, taken := c.reasons[r.ID()]; taken {
			return fmt.Errorf("%s also declares the reason %s", other.Alert, r.ID())
		}
		r.Alert = alert
		c.reasons[r.ID()] = r
	}
	c.Runbooks[alert] = runbook
	return nil
}
