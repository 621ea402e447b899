package cordon

import (
	"fmt"
	"slices"
	"time"

	"github.com/outrigger/outrigger/remediator/config"
)

// Rule is an entry under cordons in the config file. It makes an alert cordon the node that it names.
type Rule struct {
	config.Trigger
	MaxNodes    int             `json:"maxNodes"`
	MaxDuration config.Duration `json:"maxDuration"`

	fault error
}

// UnmarshalJSON starts from the defaults, so that a written zero is not taken for a missing value.
func (r *Rule) UnmarshalJSON(text []byte) error {
	type fields Rule
	*r = Rule{
		Trigger:  config.Trigger{NodeLabel: "node", Budget: Defaults().Budget, Resolves: true},
		MaxNodes: 1, MaxDuration: config.Duration{Duration: 24 * time.Hour},
	}
	r.fault = config.Decode(text, (*fields)(r))
	return nil
}

func (p Planner) ruleTriggers() (all []config.Trigger) {
	for _, r := range p.Rules {
		all = append(all, r.Trigger)
	}
	return all
}

func (p Planner) ruleOf(t config.Trigger) Rule {
	return p.Rules[slices.IndexFunc(p.Rules, func(r Rule) bool { return r.Name == t.Name })]
}

func (p Planner) validate(f *config.Faults) {
	f.Duration("cordon.maxDuration", p.MaxDuration)
	f.Budget("cordon.budget", p.Budget)
	for i, r := range p.Rules {
		path := fmt.Sprintf("cordons[%d]", i)
		if r.fault != nil {
			f.Add(path, r.fault)
			continue
		}
		f.Trigger(path, r.Trigger, p.ruleTriggers()[:i])
		f.Require(r.NodeLabel != "", path+".nodeLabel", "must name the label that has the node")
		f.Require(r.MaxNodes > 0, path+".maxNodes", "must be at least 1")
		f.Duration(path+".maxDuration", r.MaxDuration)
	}
}
