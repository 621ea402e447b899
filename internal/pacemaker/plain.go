package pacemaker

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Plain is what a status that is printed for people has, and a CIB lacks.
type Plain struct {
	Printed   time.Time
	ZoneKnown bool
	fencings  []plainFencing
}

type plainFencing struct {
	FenceEvent
	// superseded marks a failure after which another attempt succeeded.
	superseded bool
}

var (
	zonedTime   = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(?:\.\d+)?(?:Z| ?[-+]\d\d:\d\d)`)
	anyTime     = regexp.MustCompile(zonedTime.String() + `|\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}`)
	lastUpdated = regexp.MustCompile(`(?m)^[ \t*]*Last updated:.*`)
	// Before Pacemaker 2.0.3 the time has a line of its own.
	fencingLine = regexp.MustCompile(`(?m)^[ \t*]*(reboot|turning off) of (\S+) (?:(?:by \S+ )?for \S+ (?:last )?)?(failed|successful|pending)\b((?:.*,\r?\n)?.*)`)
)

// ParsePlain reads the output of `crm_mon -1` or `pcs status`. A text that shows no zone is read as UTC.
func ParsePlain(text string) (p Plain) {
	c := clock{zone: time.UTC}
	if sample, ok := parseZoned(zonedTime.FindString(text)); ok {
		_, offset := sample.Zone()
		c.zone, p.ZoneKnown = time.FixedZone("", offset), true
	}
	p.Printed = c.parse(anyTime.FindString(lastUpdated.FindString(text)))
	for _, m := range fencingLine.FindAllStringSubmatch(text, -1) {
		f := plainFencing{FenceEvent{Action: strings.TrimPrefix(m[1], "turning "), Target: m[2], Status: FenceStatus(m[3])}, strings.Contains(m[4], "(a later attempt")}
		if m[3] == "successful" {
			f.Status = FenceSucceeded
		}
		// An exit reason, which comes first, may hold a time too.
		if times := anyTime.FindAllString(m[4], -1); len(times) > 0 {
			f.Completed = c.parse(times[len(times)-1]).UTC()
		}
		p.fencings = append(p.fencings, f)
	}
	return p
}

// Join adds a text that was printed at about the same time.
func (p Plain) Join(other Plain) Plain {
	all := slices.Concat(p.fencings, other.fencings)
	order := func(a, b plainFencing) int {
		return cmp.Or(b.Completed.Compare(a.Completed), cmp.Compare(a.Target, b.Target), cmp.Compare(a.Status, b.Status))
	}
	slices.SortStableFunc(all, order)
	// A time whose zone is known beats one that only looks later.
	if other.ZoneKnown && !p.ZoneKnown || other.ZoneKnown == p.ZoneKnown && other.Printed.After(p.Printed) {
		p = other
	}
	p.fencings = slices.CompactFunc(all, func(a, b plainFencing) bool { return order(a, b) == 0 })
	return p
}

// AddFencings gives a rebuilt status its history. Most texts list no successes, so a failure that is known to be
// settled is left out unless its success is there too: alone, it would read as a fencing that still fails.
func (s *Status) AddFencings(p Plain) {
	fenced := map[string]time.Time{}
	for _, f := range p.fencings {
		if f.Status == FenceSucceeded && f.Completed.After(fenced[f.Target]) {
			fenced[f.Target] = f.Completed
		}
	}
	for _, f := range p.fencings {
		node, _ := s.Node(f.Target)
		settled := f.superseded || !node.Online && !node.Unclean
		if f.Status == FenceSucceeded || !settled || f.Status == FenceFailed && !fenced[f.Target].Before(f.Completed) {
			s.FenceEvents = append(s.FenceEvents, f.FenceEvent)
		}
	}
}
