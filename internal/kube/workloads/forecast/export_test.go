package forecast

import "fmt"

// Harm is a finding without its explanation.
type Harm struct {
	Workload string
	Outcome  Outcome
}

// EveryCourse takes every step in every order, with none of the proofs and shortcuts of a forecast. It returns in how many of
// the ends each harm stands, and how many ends there are, which is 0 if it gave up.
func (c *Cluster) EveryCourse(event Event, node string, maxStates int) (harms map[Harm]int, ends int) {
	s := c.begin(event, c.layout.Node(node))
	defer s.end()
	harms, seen := map[Harm]int{}, map[string]bool{}
	var explore func()
	explore = func() {
		var key []byte
		for _, p := range c.pods {
			if key = append(key, byte(p.phase)); p.node != nil {
				key = fmt.Append(key, p.node.Name)
			}
		}
		if seen[string(key)] || len(seen) > maxStates {
			return
		}
		seen[string(key)] = true
		var steps []func()
		for _, p := range c.pods {
			switch {
			case p.phase == leaving && s.kept(p).Cause == "":
				steps = append(steps, func() { s.change(p, s.deleted(p)) })
			case p.phase == bound && s.stalled(p).Cause == "":
				steps = append(steps, func() { s.start(p) })
			case s.seeking(p):
				for _, place := range s.places(p, true) {
					steps = append(steps, func() { s.bind(p, place) })
				}
			}
		}
		for _, step := range steps {
			before := len(s.trail)
			step()
			explore()
			s.undo(before)
		}
		if len(steps) == 0 {
			ends++
			for key := range s.standing() {
				harms[Harm{key.workload, key.outcome}]++
			}
		}
	}
	if explore(); len(seen) > maxStates || !s.complete {
		return nil, 0
	}
	return harms, ends
}
