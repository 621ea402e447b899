// Package actions lists the remediator's actions. The flag --act, the config file, the chart's rights and routes,
// `outrigger doctor` and `outrigger remediations` all follow from this list and from each planner's Describe.
package actions

import (
	"errors"
	"fmt"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/cordon"
	"github.com/outrigger/outrigger/remediator/internal/evict"
	"github.com/outrigger/outrigger/remediator/internal/job"
	"github.com/outrigger/outrigger/remediator/internal/setup"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Config is the file that --config names.
type Config struct {
	Cordon         cordon.Config `json:"cordon"`
	Cordons        []cordon.Rule `json:"cordons"`
	EvictDuplicate evict.Config  `json:"evictDuplicate"`
	TwoNodeSetup   *setup.Config `json:"twoNodeSetup"`
	Jobs           []job.Rule    `json:"jobs"`
}

// Defaults is the config of a remediator that is given no file.
func Defaults() Config {
	return Config{Cordon: cordon.Defaults(), EvictDuplicate: evict.Defaults()}
}

// Planners has one for each action.
func (c Config) Planners() []plan.Planner {
	return []plan.Planner{
		cordon.Planner{Config: c.Cordon, Rules: c.Cordons},
		evict.Planner{Config: c.EvictDuplicate},
		setup.Planner{Config: c.TwoNodeSetup},
		job.Planner{Rules: c.Jobs},
	}
}

// Actions returns each planner's declaration.
func (c Config) Actions() (all []plan.Action) {
	for _, planner := range c.Planners() {
		all = append(all, planner.Describe())
	}
	return all
}

// LedgerKeys returns those that the actions declare, for ledger.Decode.
func LedgerKeys() (keys []ledger.Section) {
	for _, action := range Defaults().Actions() {
		keys = append(keys, action.LedgerKeys...)
	}
	return keys
}

// Load returns the defaults if path is empty. Its error names every field that is wrong.
func Load(path string) (Config, error) {
	c := Defaults()
	if path == "" {
		return c, nil
	}
	if err := config.Read(path, &c); err != nil {
		return Config{}, err
	}
	var faults config.Faults
	for _, action := range c.Actions() {
		if action.Validate != nil {
			action.Validate(&faults)
		}
	}
	if len(faults) > 0 {
		return Config{}, fmt.Errorf("%s: %w", path, errors.Join(faults...))
	}
	return c, nil
}
