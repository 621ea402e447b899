package forecast

import (
	"maps"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Effect is one thing that happens to a service.
type Effect struct {
	Service
	// Group is empty for a service in none. Members counts the group's that run, before or afterwards.
	Group   string
	Members int
	Does    Doing
	// From is where it runs before, and To where it runs afterwards. Either may be empty.
	From, To string
	// Excused marks a service that stops, and is expected to die with its node.
	Excused bool
	// Unscored marks a replica that starts on a node where its agent has yet to give it a promotion score.
	Unscored bool
	Causes   []Cause
}

// Doing is a kind of effect.
type Doing string

// The kinds of effect.
const (
	// Blocks means that it stays on a node that is in standby.
	Blocks Doing = "blocks"
	// Stops means that no instance is left in the role.
	Stops    Doing = "stops"
	Restarts Doing = "restarts"
	Moves    Doing = "moves"
	// Shrinks means that one instance goes, and others stay.
	Shrinks Doing = "shrinks"
	Reloads Doing = "reloads"
	Starts  Doing = "starts"
)

// effects compares the two placements, and finds in the tasks what stopped for a while and stayed where it was.
func (e explainer) effects(tasks []pacemaker.Task) (all []Effect) {
	either, members := maps.Clone(e.before), map[string]int{}
	maps.Copy(either, e.after)
	for service, placed := range either {
		if service.Role == pacemaker.Started && placed.sample.Group != "" {
			members[placed.sample.Group]++
		}
	}
	add := func(service Service, does Doing, from, to string, causes []Cause) {
		i := either[service].sample
		replica := service.Role == pacemaker.Started && (i.Role == pacemaker.Promoted || i.Role == pacemaker.Unpromoted)
		all = append(all, Effect{
			Service: service, Group: i.Group, Members: members[i.Group], Does: does, From: from, To: to, Causes: causes,
			Unscored: replica && to != "" && to != from && !e.in.CIB.HasPromotionScore(i.Resource, to),
		})
	}
	for _, loss := range e.losses() {
		add(loss.Service, Stops, "", "", loss.Causes)
		all[len(all)-1].Excused = loss.Excused
	}
	interrupted := e.interruptions(tasks)
	for _, service := range e.after.services() {
		was, is := e.before[service].nodes, e.after[service].nodes
		left, joined := without(was, is...), without(is, was...)
		for ; len(left) > 0 && len(joined) > 0; left, joined = left[1:], joined[1:] {
			add(service, Moves, left[0], joined[0], e.whyLeft(service, left[0], joined[0]))
		}
		for _, from := range left {
			add(service, Shrinks, from, "", e.whyLeft(service, from, ""))
		}
		for _, to := range joined {
			add(service, Starts, "", to, nil)
		}
		for _, node := range is {
			if does, found := interrupted[site{service, node}]; found && slices.Contains(was, node) {
				add(service, does, node, node, e.whyInterrupted(service, interrupted))
			}
		}
	}
	return all
}

type site struct {
	Service
	node string
}

func (e explainer) interruptions(tasks []pacemaker.Task) map[site]Doing {
	found, bundles, serviceOf := map[site]Doing{}, e.outcome.Bundles(), map[string]string{}
	for _, i := range e.outcome.Instances {
		if resource, isService := bundles.ServiceOf(i); isService {
			serviceOf[i.Resource] = resource
		}
	}
	// A start where it already ran ends a restart. The stop is no task if it was in a guest that was fenced.
	for _, t := range tasks {
		at := site{Service{serviceOf[t.Resource], pacemaker.Started}, bundles.HostOf(t.Node)}
		switch {
		case t.Verb == pacemaker.Start:
			found[at] = Restarts
		case t.Verb == pacemaker.Reload && found[at] == "":
			found[at] = Reloads
		case t.Verb == pacemaker.Promote && found[at] != Restarts:
			at.Role = pacemaker.Promoted
			found[at] = Restarts
		}
	}
	return found
}

// whyLeft explains why a service leaves a node, for another or for none.
func (e explainer) whyLeft(service Service, from, to string) (causes []Cause) {
	node, _ := e.outcome.Node(from)
	if from == e.failed || !node.Up() {
		return nil
	}
	if causes = e.obstacles(service, e.before[service].sample, node); len(causes) > 0 {
		return causes[:min(len(causes), maxCauses)]
	}
	causes = e.needs(service, func(needed Service) bool {
		return !slices.Contains(e.after[needed].nodes, from) && (slices.Contains(e.before[needed].nodes, from) || slices.Contains(e.after[needed].nodes, to))
	}, Follows)
	if constraint := e.Config.Invitation(service.Resource, to); len(causes) == 0 && constraint != "" {
		return []Cause{{Kind: Preference, Survivor: to, Object: constraint}}
	}
	return causes
}

func (e explainer) whyInterrupted(service Service, interrupted map[site]Doing) (causes []Cause) {
	for _, id := range []string{service.Resource, e.before[service].sample.Parent} {
		for _, name := range e.changes[id] {
			if cause := (Cause{Kind: Parameter, Object: name}); !slices.Contains(causes, cause) {
				causes = append(causes, cause)
			}
		}
	}
	if len(causes) > 0 {
		return causes[:min(len(causes), maxCauses)]
	}
	return e.needs(service, func(needed Service) bool {
		return len(without(e.before[needed].nodes, e.after[needed].nodes...)) > 0 ||
			slices.ContainsFunc(e.after[needed].nodes, func(node string) bool {
				return interrupted[site{needed, node}] == Restarts || interrupted[site{Service{needed.Resource, pacemaker.Started}, node}] == Restarts
			})
	}, Follows)
}
