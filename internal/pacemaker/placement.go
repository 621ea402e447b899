package pacemaker

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// Placement is what the configuration says of where resources may run. It explains the scheduler's decisions, and makes none.
// Its keys are primitives' ids, or a bundle's where it has no primitive.
type Placement struct {
	// primitives holds those that an id stands for, be it a primitive's, a collective's, a template's or a tag's.
	primitives map[string][]string
	groups     map[string]bool
	// Needs holds what a primitive cannot do without, by its group and by mandatory constraints.
	Needs map[string][]Need
	// Ties are the pairs that a group or a colocation with a positive score keeps on one node.
	Ties []Tie
	// Scores holds a primitive's location constraints. That of a group counts for its first member.
	Scores map[string][]Score
	// Locations holds each location constraint, under its own id and under its rules'.
	Locations map[string]Location
	// OptIn means that a resource runs only where a location constraint invites it.
	OptIn bool
	// invited holds the nodes that location constraints favour for a primitive. anyNode stands for a rule or a pattern.
	invited map[string][]invitation
	// Capacity is by node and Use by primitive. Both are empty unless the placement strategy counts them.
	Capacity, Use map[string]Amounts
	// Rivalry means that one resource's move can change another's best node: by capacity, by a colocation that is not
	// mandatory or keeps them apart, or by a negative stickiness.
	Rivalry bool
}

const anyNode = "*"

type invitation struct{ node, constraint string }

// Amounts holds utilization by its name, such as cpu.
type Amounts map[string]int

// Need is a dependency on another primitive or on a ticket.
type Need struct {
	Resource, Ticket string
	// OnPromoted means that Resource must be promoted. ForPromotion means that only promotion depends on it.
	OnPromoted, ForPromotion bool
}

// Tie places one part with another.
type Tie struct {
	Part, With Part
	Mandatory  bool
}

// Part is a primitive, or only its promoted instance.
type Part struct {
	Resource string
	Promoted bool
}

// Score is what a location constraint adds for a node. The node is empty where a rule decides.
type Score struct {
	Node  string
	Value int
}

// Location is a location constraint.
type Location struct {
	ID          string
	ReadsHealth bool
	// Attributes are the node attributes that the rule reads, sorted, without built-in ones such as #uname.
	Attributes []string
}

// Covers reports whether a constraint on id applies to the primitive.
func (p Placement) Covers(id, primitive string) bool {
	return slices.Contains(p.primitives[withoutInstanceNumber(id)], primitive)
}

// Admits is false where an opt-in cluster has no constraint that invites the primitive to the node.
func (p Placement) Admits(primitive, node string) bool {
	return !p.OptIn || slices.ContainsFunc(slices.Concat(p.invited[primitive], p.invited[anyNode]), func(i invitation) bool {
		return i.node == anyNode || strings.EqualFold(i.node, node)
	})
}

// Invitation is the id of a location constraint that names the node as one for the primitive, or else empty.
func (p Placement) Invitation(primitive, node string) string {
	for _, i := range p.invited[primitive] {
		if strings.EqualFold(i.node, node) {
			return i.constraint
		}
	}
	return ""
}

func readPlacement(root *etree.Element, properties settings) Placement {
	p := Placement{
		primitives: map[string][]string{}, Needs: map[string][]Need{}, Locations: map[string]Location{}, invited: map[string][]invitation{},
		Capacity: map[string]Amounts{}, Use: map[string]Amounts{}, Scores: map[string][]Score{}, groups: map[string]bool{},
		OptIn: properties.isOff("symmetric-cluster"),
	}
	for _, e := range root.SelectElements("resources") {
		p.readResources(e)
	}
	for _, tag := range root.FindElements("tags/tag") {
		for _, e := range tag.SelectElements("obj_ref") {
			p.primitives[attr(tag, "id")] = append(p.primitives[attr(tag, "id")], p.primitives[attr(e, "id")]...)
		}
	}
	for _, constraints := range root.SelectElements("constraints") {
		for _, e := range constraints.ChildElements() {
			p.readConstraint(e)
		}
	}
	for _, pair := range root.FindElements(".//nvpair[@name='resource-stickiness']") {
		p.Rivalry = p.Rivalry || strings.HasPrefix(attr(pair, "value"), "-")
	}
	for _, e := range slices.Concat(root.FindElements("constraints/rsc_colocation"), root.FindElements("constraints/rsc_colocation/resource_set[@score]")) {
		p.Rivalry = p.Rivalry || score(e, "score") != Infinity
	}
	if strategy := properties.value("placement-strategy"); strategy != "" && strategy != "default" {
		p.Rivalry = true
		for _, e := range root.FindElements("nodes/node") {
			p.Capacity[attr(e, "uname")] = readAmounts(e)
		}
		for _, e := range root.FindElements("resources//primitive") {
			p.Use[attr(e, "id")] = readAmounts(e)
		}
	}
	return p
}

func readAmounts(e *etree.Element) Amounts {
	amounts := Amounts{}
	for _, pair := range e.FindElements("utilization/nvpair") {
		amounts[attr(pair, "name")] = number(pair, "value")
	}
	return amounts
}

// readResources returns the primitives below e.
func (p *Placement) readResources(e *etree.Element) (all []string) {
	for _, child := range e.ChildElements() {
		id := attr(child, "id")
		switch child.Tag {
		case "primitive":
			p.primitives[id] = []string{id}
			if template := attr(child, "template"); template != "" {
				p.primitives[template] = append(p.primitives[template], id)
			}
			if e.Tag == "group" && len(all) > 0 {
				p.Needs[id] = append(p.Needs[id], Need{Resource: all[len(all)-1]})
				p.Ties = append(p.Ties, Tie{Part{Resource: id}, Part{Resource: all[len(all)-1]}, true})
			}
		case "group", "clone", "master", "bundle":
			p.groups[id] = child.Tag == "group"
			if p.primitives[id] = p.readResources(child); len(p.primitives[id]) == 0 {
				p.primitives[id] = []string{id}
			}
		default:
			continue
		}
		all = append(all, p.primitives[id]...)
	}
	return all
}

// party is one side of a constraint.
type party struct {
	id       string
	promoted bool
}

func partyOf(e *etree.Element, idName string, roleNames ...string) party {
	role := attr(e, roleNames...)
	return party{attr(e, idName), role == "promote" || parseRole(role) == Promoted}
}

func (p *Placement) readConstraint(e *etree.Element) {
	sets := readSets(e)
	switch e.Tag {
	case "rsc_location":
		p.readLocation(e, append(slices.Concat(sets...), party{id: attr(e, "rsc")}))
	case "rsc_ticket":
		for _, dependent := range append(slices.Concat(sets...), partyOf(e, "rsc", "rsc-role")) {
			for _, part := range p.parts(dependent) {
				p.need(part, Need{Ticket: attr(e, "ticket")})
			}
		}
	case "rsc_colocation":
		// A set is placed with the set after it, and ordered after the set before it.
		slices.Reverse(sets)
		for dependent, needed := range p.links(e, partyOf(e, "with-rsc", "with-rsc-role"), partyOf(e, "rsc", "rsc-role"), sets) {
			if score(e, "score") > 0 || attr(e, "score") == "" {
				p.Ties = append(p.Ties, Tie{dependent, needed, score(e, "score") == Infinity})
			}
			if score(e, "score") == Infinity {
				p.need(dependent, Need{Resource: needed.Resource, OnPromoted: needed.Promoted})
			}
		}
	case "rsc_order":
		mandatory := attr(e, "kind") == "Mandatory" || attr(e, "kind") == "" && attr(e, "score") != "0"
		if mandatory && !slices.Contains([]string{"stop", "demote"}, attr(e, "first-action")) && e.FindElement("resource_set[@require-all='false']") == nil {
			for dependent, needed := range p.links(e, partyOf(e, "first", "first-action"), partyOf(e, "then", "then-action", "first-action"), sets) {
				p.need(dependent, Need{Resource: needed.Resource, OnPromoted: needed.Promoted})
			}
		}
	}
}

func readSets(constraint *etree.Element) (sets [][]party) {
	for _, set := range constraint.SelectElements("resource_set") {
		var parties []party
		for _, ref := range set.SelectElements("resource_ref") {
			parties = append(parties, party{attr(ref, "id"), partyOf(set, "id", "role", "action").promoted})
		}
		sets = append(sets, parties)
	}
	return sets
}

// links gives each part of a constraint with each that it follows: all of the set before, and in a sequential set the member before.
func (p Placement) links(constraint *etree.Element, first, then party, sets [][]party) iter.Seq2[Part, Part] {
	chains := [][][]party{{{first}, {then}}, sets}
	for n, set := range readSets(constraint) {
		if !IsFalse(attr(constraint.SelectElements("resource_set")[n], "sequential")) {
			chains = append(chains, slices.Collect(slices.Chunk(set, 1)))
		}
	}
	return func(yield func(dependent, needed Part) bool) {
		for _, chain := range chains {
			for n := 1; n < len(chain); n++ {
				for _, dependent := range p.parts(chain[n]...) {
					for _, needed := range p.parts(chain[n-1]...) {
						if !yield(dependent, needed) {
							return
						}
					}
				}
			}
		}
	}
}

func (p Placement) parts(parties ...party) (parts []Part) {
	for _, party := range parties {
		for _, primitive := range p.primitives[party.id] {
			parts = append(parts, Part{primitive, party.promoted})
		}
	}
	return parts
}

func (p Placement) need(dependent Part, need Need) {
	need.ForPromotion = dependent.Promoted
	p.Needs[dependent.Resource] = append(p.Needs[dependent.Resource], need)
}

func (p Placement) readLocation(e *etree.Element, parties []party) {
	location := Location{ID: attr(e, "id")}
	for _, party := range parties {
		scored := p.primitives[party.id]
		if p.groups[party.id] {
			scored = scored[:1]
		}
		for _, primitive := range scored {
			p.Scores[primitive] = append(p.Scores[primitive], Score{attr(e, "node"), parseScore(attr(e, "score"))})
		}
	}
	for _, expression := range e.FindElements(".//expression") {
		location.ReadsHealth = location.ReadsHealth || strings.HasPrefix(attr(expression, "attribute"), "#health")
	}
	for _, part := range append(e.SelectElements("rule"), e) {
		location.Attributes = attributesRead(part)
		p.Locations[attr(part, "id")] = location
		if strings.HasPrefix(attr(part, "score"), "-") || attr(part, "score", "score-attribute") == "" {
			continue
		}
		node := invitation{cmp.Or(attr(part, "node"), anyNode), location.ID}
		if attr(e, "rsc-pattern") != "" {
			p.invited[anyNode] = append(p.invited[anyNode], node)
		}
		for _, party := range parties {
			for _, primitive := range p.primitives[party.id] {
				p.invited[primitive] = append(p.invited[primitive], node)
			}
		}
	}
}

func attributesRead(e *etree.Element) []string {
	names := []string{attr(e, "score-attribute")}
	for _, expression := range e.FindElements(".//expression") {
		names = append(names, attr(expression, "attribute"))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name[0] == '#' })
}
