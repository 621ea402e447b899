// Package effects puts what would happen to services and workloads into lists, and into the lines of a plan.
package effects

import (
	"cmp"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
)

// Plan has a list for each kind of effect. None is nil.
type Plan struct {
	Stops    []Entry `json:"stops"`
	Restarts []Entry `json:"restarts"`
	Moves    []Entry `json:"moves"`
	Blocks   []Entry `json:"blocks"`
	Shrinks  []Entry `json:"shrinks"`
	Reloads  []Entry `json:"reloads"`
	Starts   []Entry `json:"starts"`
}

// Entry is one effect, on a resource or on a workload.
type Entry struct {
	Resource string `json:"resource,omitempty"`
	Role     string `json:"role,omitempty"`
	Group    string `json:"group,omitempty"`
	Workload string `json:"workload,omitempty"`

	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Excused marks what stops, and is meant to stop with its node.
	Excused bool `json:"excused,omitempty"`
	// Uncertain means that it depends on what Kubernetes' scheduler chooses.
	Uncertain bool `json:"uncertain,omitempty"`
	// Interrupted marks a workload that has no Ready pod while it moves, and ReturnSeconds is about how long after a loss.
	Interrupted   bool    `json:"interrupted,omitempty"`
	ReturnSeconds float64 `json:"returnSeconds,omitempty"`
	Budget        string  `json:"budget,omitempty"`
	Causes        []Cause `json:"causes"`

	// members counts those of its group.
	members int
}

// New returns a plan in which nothing happens.
func New() Plan {
	return Plan{[]Entry{}, []Entry{}, []Entry{}, []Entry{}, []Entry{}, []Entry{}, []Entry{}}
}

// kinds has the worst first.
var kinds = []forecast.Doing{forecast.Stops, forecast.Blocks, forecast.Restarts, forecast.Moves, forecast.Shrinks, forecast.Reloads, forecast.Starts}

func (p *Plan) list(does forecast.Doing) *[]Entry {
	return []*[]Entry{&p.Stops, &p.Blocks, &p.Restarts, &p.Moves, &p.Shrinks, &p.Reloads, &p.Starts}[slices.Index(kinds, does)]
}

// Add appends an entry to its list.
func (p *Plan) Add(does forecast.Doing, e Entry) {
	e.Causes = append([]Cause{}, e.Causes...)
	*p.list(does) = append(*p.list(does), e)
}

// AddServices appends effects on Pacemaker's services.
func (p *Plan) AddServices(all []forecast.Effect) {
	for _, e := range all {
		entry := Entry{Resource: e.Resource, Role: string(e.Role), Group: e.Group, From: e.From, To: e.To, Excused: e.Excused, members: e.Members}
		for _, cause := range e.Causes {
			entry.Causes = append(entry.Causes, Explain(entry.Role, cause))
		}
		p.Add(e.Does, entry)
	}
}

func (e Entry) name() string { return cmp.Or(e.Resource, e.Workload) }
