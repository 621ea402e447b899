package analyze

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// Snapshot is a cluster's state at one moment, which stands until the next.
type Snapshot struct {
	At time.Time
	// Verdicts leaves out what is Unknown.
	Verdicts map[Subject]Verdict
	// Fenced lists the nodes that were fenced since the snapshot before.
	Fenced []string
	// Ordered lists those whose fencing was ordered now, with a result that is not known.
	Ordered []string
	// Services is empty where they are Unknown.
	Services []ServiceState
	// Planned lists the nodes that somebody has taken out of service. An empty name is maintenance mode.
	Planned []string
	// Last means that snapshots are missing after this one, so what follows it is Unknown.
	Last bool
}

// Verdict is a subject's status, with its faults. Their spans are not used.
type Verdict struct {
	Status Status
	Faults []Fault
}

// ServiceState is a service in a snapshot. Its times are zero in a state that was worked out, and not recorded.
type ServiceState struct {
	Name   string
	Status ServiceStatus
	pacemaker.ServiceTimes
}

// Snapshots is a history that was recorded at changes, not sampled.
type Snapshots struct {
	// Address says where they came from.
	Address  string
	Subjects []Subject
	// Now is the time that counts as the present. By default it is just after the last snapshot.
	Now time.Time
	// All are in order of time, each later than the one before.
	All []Snapshot
	// OpenEnded means that the last is a state to which Pacemaker had yet to react.
	OpenEnded bool
	// Notes say what they cannot show, and Warnings what could not be read.
	Notes, Warnings []string
}

// moment is for how long a snapshot with no successor stands.
const moment = time.Second

// Replay judges snapshots. They can fail an assertion, but cannot pass one.
func Replay(history Snapshots, opts Options) (*Report, error) {
	if len(history.All) == 0 {
		return nil, errors.New("there is no snapshot")
	}
	now := cmp.Or(history.Now, history.All[len(history.All)-1].At.Add(moment))
	bounds := Span{opts.Start.Resolve(now, history.All[0].At), opts.End.Resolve(now, now)}
	if err := bounds.check(); err != nil {
		return nil, err
	}
	c := &Cluster{Conditions: []Track{}, Events: []Event{}, Nodes: []NodeCount{}}
	for _, subject := range history.Subjects {
		var claims []claim
		var faults []Fault
		for i, s := range history.All {
			verdict, known := s.Verdicts[subject]
			if !known {
				continue
			}
			span := history.spanOf(i)
			for _, f := range verdict.Faults {
				claims, faults = append(claims, claim{span, verdict.Status, f.Reason}), append(faults, Fault{span, f.Reason, f.Object})
			}
			if len(verdict.Faults) == 0 {
				claims = append(claims, claim{span, verdict.Status, "AsExpected"})
			}
		}
		track := layOut(subject, settle(claims, subject.Condition.Normal()), bounds)
		track.explain(claims, joinFaults(faults), 0)
		c.Conditions = append(c.Conditions, track)
	}
	for _, s := range history.All {
		for i, node := range slices.Concat(s.Fenced, s.Ordered) {
			e := Event{Kind: Fencing, Name: node, Span: Span{s.At, s.At}, Status: "ordered", Labels: Labels{}, Count: 1}
			if i < len(s.Fenced) {
				e.Status, e.OrEarlier = fenced, true
			}
			if bounds.contains(s.At) {
				c.Events = append(c.Events, e)
			}
		}
	}
	c.interpret(history.serviceFacts(), bounds, sampling{})
	report := &Report{
		Prometheus: history.Address, Span: bounds, Clusters: []*Cluster{c}, Ranking: rank([]*Cluster{c}, bounds),
		Warnings: append([]string{}, history.Warnings...), Notes: append([]string{}, history.Notes...),
		OpenEnded: history.OpenEnded && !bounds.End.Before(now),
	}
	report.judge(opts.Assertions, "scheduler inputs cannot show that nothing happened between them")
	return report, nil
}

// spanOf is the time for which a snapshot stands.
func (h Snapshots) spanOf(i int) Span {
	span := Span{h.All[i].At, h.All[i].At.Add(moment)}
	if i+1 < len(h.All) && (!h.All[i].Last || h.All[i+1].At.Before(span.End)) {
		span.End = h.All[i+1].At
	}
	return span
}

func (h Snapshots) serviceFacts() serviceFacts {
	facts := serviceFacts{records: serviceRecords{}, work: map[string]spans{}}
	for i, s := range h.All {
		span := h.spanOf(i)
		for _, node := range s.Planned {
			facts.work[node] = append(facts.work[node], span)
		}
		for _, state := range s.Services {
			record := facts.records.of(state.Name)
			if state.Status == Excused {
				record.excused = append(record.excused, claim{Span: span, status: True})
			} else {
				record.up = append(record.up, claim{Span: span, status: words.Either(state.Status == Up, True, False)})
			}
			for _, halt := range state.Halts {
				record.halts[halt] = true
			}
			if last := len(record.tenures) - 1; last >= 0 && record.tenures[last].Turn == state.Since {
				record.tenures[last].seen.End = s.At
			} else if !state.Since.At.IsZero() {
				record.tenures = append(record.tenures, tenure{Turn: state.Since, seen: Span{s.At, s.At}})
			}
		}
	}
	return facts
}

// joinFaults makes one fault of those that go on from snapshot to snapshot.
func joinFaults(faults []Fault) []Fault {
	var joined []Fault
	latest := map[[2]string]int{}
	for _, f := range faults {
		key := [2]string{f.Reason, f.Object.String()}
		if i, seen := latest[key]; seen && joined[i].End.Equal(f.Start) {
			joined[i].End = f.End
			continue
		}
		latest[key], joined = len(joined), append(joined, f)
	}
	return joined
}
