package pacemaker

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/beevik/etree"
)

// settings are name-value pairs in the order in which Pacemaker takes them. They may hold credentials.
type settings []setting

type setting struct {
	name, value string
	// conditional means that a rule makes it depend on the node or the time.
	conditional bool
}

// value takes the first of the spellings that is set. A conditional pair counts only where no other does.
func (s settings) value(spellings ...string) string {
	for _, conditional := range []bool{false, true} {
		for _, name := range spellings {
			if at := slices.IndexFunc(s, func(p setting) bool { return p.name == name && p.conditional == conditional }); at >= 0 {
				return s[at].value
			}
		}
	}
	return ""
}

// varies reports whether any of these may be different on another node or at another time.
func (s settings) varies(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		at := slices.IndexFunc(s, func(p setting) bool { return p.name == name })
		return at >= 0 && s[at].conditional
	})
}

func (s settings) isOn(name string) bool          { return IsTrue(s.value(name)) }
func (s settings) isOff(spellings ...string) bool { return IsFalse(s.value(spellings...)) }

func (s settings) duration(spellings ...string) time.Duration {
	return ParseDuration(s.value(spellings...))
}

// subject is what the rules of resource and operation defaults ask about.
type subject struct {
	agent     Agent
	operation string
	interval  time.Duration
}

// references holds a configuration's elements by id.
type references map[string]*etree.Element

func referencesOf(configuration *etree.Element) references {
	all := references{}
	for _, e := range configuration.FindElements(".//*[@id]") {
		// These name a resource, and share its id.
		if e.Tag != "resource_ref" && e.Tag != "obj_ref" {
			all[attr(e, "id")] = e
		}
	}
	return all
}

// follow returns what an id-ref stands for, or else the element itself.
func (r references) follow(e *etree.Element) *etree.Element {
	return cmp.Or(r[attr(e, "id-ref")], e)
}

// settings reads the owners' sets with that tag, the highest score first. An owner may be nil.
func (r references) settings(tag string, about subject, owners ...*etree.Element) (all settings) {
	var sets []*etree.Element
	for _, owner := range owners {
		if owner != nil {
			for _, set := range owner.SelectElements(tag) {
				sets = append(sets, r.follow(set))
			}
		}
	}
	rank := func(set *etree.Element) int {
		if attr(set, "id") == "cib-bootstrap-options" {
			return Infinity + 1
		}
		return parseScore(attr(set, "score"))
	}
	slices.SortStableFunc(sets, func(a, b *etree.Element) int { return rank(b) - rank(a) })
	for _, set := range sets {
		applies := always
		if rule := set.SelectElement("rule"); rule != nil {
			applies = r.evaluate(rule, about, map[*etree.Element]truth{})
		}
		for _, e := range set.SelectElements("nvpair") {
			pair := r.follow(e)
			if value := attr(pair, "value"); applies != never && !strings.EqualFold(value, "#default") {
				all = append(all, setting{cmp.Or(attr(e, "name"), attr(pair, "name")), value, applies == sometimes})
			}
		}
	}
	return all
}

// truth is ordered so that "and" takes the least, and "or" the greatest.
type truth int

const (
	never truth = iota
	sometimes
	always
)

// evaluate remembers the rules that it has met, since references can form a loop.
func (r references) evaluate(e *etree.Element, about subject, met map[*etree.Element]truth) truth {
	e = r.follow(e)
	if result, known := met[e]; known {
		return result
	}
	met[e] = sometimes
	matches := true
	switch e.Tag {
	case "rule":
		results := []truth{}
		for part := range e.ChildElementsSeq() {
			results = append(results, r.evaluate(part, about, met))
		}
		if met[e] = slices.Min(append(results, always)); attr(e, "boolean-op") == "or" && len(results) > 0 {
			met[e] = slices.Max(results)
		}
		return met[e]
	case "rsc_expression":
		for name, is := range map[string]string{"class": about.agent.class(), "provider": about.agent.provider(), "type": about.agent.Type()} {
			matches = matches && cmp.Or(attr(e, name), is) == is
		}
	case "op_expression":
		matches = attr(e, "name") == about.operation && (attr(e, "interval") == "" || ParseDuration(attr(e, "interval")) == about.interval)
	default:
		return sometimes
	}
	if met[e] = never; matches {
		met[e] = always
	}
	return met[e]
}

func splitList(list, separators string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(separators, r) })
}

var (
	durationUnits = map[string]time.Duration{
		"": time.Second, "s": time.Second, "sec": time.Second, "ms": time.Millisecond, "msec": time.Millisecond,
		"us": time.Microsecond, "usec": time.Microsecond, "m": time.Minute, "min": time.Minute, "h": time.Hour, "hr": time.Hour,
	}
	isoPeriod = regexp.MustCompile(`\AP(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?\z`)
)

// ParseDuration reads a number with one of Pacemaker's units, or an ISO 8601 period. Anything else is 0.
func ParseDuration(text string) (d time.Duration) {
	if parts := isoPeriod.FindStringSubmatch(text); parts != nil {
		for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
			n, _ := strconv.Atoi(parts[i+1])
			d += time.Duration(n) * unit
		}
		return d
	}
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	n, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	return time.Duration(n * float64(durationUnits[strings.ToLower(text[len(digits):])]))
}
