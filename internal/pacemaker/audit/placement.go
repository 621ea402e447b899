package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// units names each part by one of those that the ties join it to.
type units map[pacemaker.Part]pacemaker.Part

func (u units) of(part pacemaker.Part) pacemaker.Part {
	if next, joined := u[part]; joined {
		u[part] = u.of(next)
		return u[part]
	}
	return part
}

func (c cluster) units(joins func(pacemaker.Tie) bool) units {
	u := units{}
	for _, tie := range c.Config.Ties {
		if a, b := u.of(tie.Part), u.of(tie.With); a != b && joins(tie) {
			u[a] = b
		}
	}
	return u
}

func notColocated(c cluster) (found []finding) {
	tied := c.units(func(pacemaker.Tie) bool { return true })
	for _, r := range c.managed() {
		// A rule may follow an attribute that the agent sets on the promoted node.
		if !slices.Contains(addressAgents, r.Agent.Type()) || r.Cloned || c.placedByRule(r.ID) {
			continue
		}
		for _, need := range c.Config.Needs[r.ID] {
			promoted := pacemaker.Part{Resource: need.Resource, Promoted: true}
			at := slices.IndexFunc(c.Config.Resources, func(other pacemaker.Resource) bool { return other.ID == need.Resource })
			if need.OnPromoted && at >= 0 && tied.of(pacemaker.Part{Resource: r.ID}) != tied.of(promoted) {
				found = append(found, finding{"order_only", r.ID, c.Config.Resources[at].Parent})
			}
		}
	}
	return found
}

func (c cluster) placedByRule(id string) bool {
	return slices.ContainsFunc(c.Config.Scores[id], func(s pacemaker.Score) bool { return s.Node == "" })
}

// failback adds scores up as the scheduler does for resources that must run together.
func failback(c cluster) (found []finding) {
	cloned := map[string]bool{}
	for _, r := range c.Config.Resources {
		cloned[r.ID] = r.Cloned
	}
	// A plain clone runs everywhere, so it draws nothing to one node.
	tied := c.units(func(t pacemaker.Tie) bool {
		return t.Mandatory && (!cloned[t.Part.Resource] || t.Part.Promoted) && (!cloned[t.With.Resource] || t.With.Promoted)
	})
	together, followsPromotion := map[pacemaker.Part][]pacemaker.Resource{}, map[pacemaker.Part]bool{}
	for _, r := range c.managed() {
		if unit := tied.of(pacemaker.Part{Resource: r.ID, Promoted: r.Cloned}); r.Cloned {
			followsPromotion[unit] = true
		} else if !r.Agent.IsFenceDevice() {
			together[unit] = append(together[unit], r)
		}
	}
	for unit, resources := range together {
		if node, object := c.drawsBack(resources); node != "" && !followsPromotion[unit] {
			found = append(found, finding{"preference", object, node})
		}
	}
	return found
}

// drawsBack returns the node whose score beats the next best and the stickiness together, and what has the preference for it.
func (c cluster) drawsBack(resources []pacemaker.Resource) (node, object string) {
	type candidate struct {
		node, object string
		score        int
	}
	stickiness := 0
	for _, r := range resources {
		stickiness += r.Stickiness
	}
	var candidates []candidate
	for _, member := range c.members {
		own, allowed := candidate{node: member.Name}, true
		for _, r := range resources {
			allowed = allowed && c.Config.Admits(r.ID, member.Name)
			for _, s := range c.Config.Scores[r.ID] {
				if strings.EqualFold(s.Node, member.Name) {
					own.score, allowed = min(own.score+s.Value, pacemaker.Infinity), allowed && s.Value != -pacemaker.Infinity
					own.object = cmp.Or(own.object, r.Parent, r.ID)
				}
			}
		}
		if allowed && own.score >= 0 {
			candidates = append(candidates, own)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.score - a.score })
	if len(candidates) < 2 || candidates[0].score <= min(candidates[1].score+max(stickiness, 0), pacemaker.Infinity) {
		return "", ""
	}
	return candidates[0].node, candidates[0].object
}
