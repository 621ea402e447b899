package pacemaker

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// ErrOtherMoment is for a CIB that is not the one that the status was made from.
var ErrOtherMoment = failure.Errorf(failure.Stale, "the CIB and the status show different states; save both again, one straight after the other")

// counterDrift is how far apart two files may be saved while only an agent's counter moves between them.
const counterDrift = time.Minute

// readCounters returns the permanent node attributes that are numbers, and mean nothing to the scheduler.
// podman-etcd rewrites one at every monitor, and that counts as a change of the configuration.
func readCounters(configuration *etree.Element, scheduler reads) map[nodeAttribute]string {
	counters := map[nodeAttribute]string{}
	for _, node := range configuration.FindElements("nodes/node") {
		for _, pair := range node.FindElements("instance_attributes/nvpair") {
			name, value := attr(pair, "name"), attr(pair, "value")
			if _, err := strconv.ParseUint(value, 10, 64); err == nil && !scheduler.attribute(name) && !SecretName.MatchString(name) {
				counters[nodeAttribute{attr(node, "uname"), name}] = value
			}
		}
	}
	return counters
}

// Dated reports whether the configuration says when it last changed. One that was saved without the rest of the CIB does not.
func (c *Config) Dated() bool { return !c.written.IsZero() }

// CompareTo is negative if the configuration is older than the one that the status was made from, and positive if it is newer.
func (c *Config) CompareTo(s *Status) int {
	shown, err := time.Parse(time.ANSIC, s.configStamp)
	if err != nil || !c.Dated() {
		return 0
	}
	for key, value := range c.counters {
		node, _ := s.Node(key.node)
		if other, has := node.Attributes[key.name]; has && other != value && c.written.Sub(shown).Abs() <= counterDrift {
			return 0
		}
	}
	return c.written.Compare(shown)
}

// Contradicts reports whether the status shows a change, a ban, a promotion score or a failure that the CIB lacks.
func (c *CIB) Contradicts(s *Status) bool {
	if c.CompareTo(s) != 0 {
		return true
	}
	for key, value := range c.attributes {
		node, _ := s.Node(key.node)
		if shown, ok := node.Attributes[key.name]; ok && strings.HasPrefix(key.name, "master-") && shown != value {
			return true
		}
	}
	// A move makes its ban under an id of its own, whatever the bans of a bundle or a template are called.
	return slices.ContainsFunc(s.Bans, func(b Ban) bool { return strings.HasPrefix(b.ID, "cli-ban-") && c.Locations[b.ID].ID == "" }) ||
		slices.ContainsFunc(s.Histories, func(h History) bool { return h.FailCount > 0 && c.FailCount(h.Resource, h.Node) == 0 })
}

// Precedes reports whether the status is known to be of a later moment than the CIB.
func (c *CIB) Precedes(s *Status) bool {
	if order := c.CompareTo(s); order != 0 {
		return order < 0
	}
	// A node numbers its operations in order. Unlike times, those numbers need no zone.
	return slices.ContainsFunc(s.Histories, func(h History) bool {
		return slices.ContainsFunc(h.Operations, func(op Operation) bool { return op.Call > c.lastCalls[nodeAttribute{h.Node, h.Resource}].number })
	})
}

// LearnZone gives a status that does not show its zone the one in which an operation of the CIB has the time that it shows.
func (s *Status) LearnZone(c *CIB) {
	for _, h := range s.Histories {
		last := c.lastCalls[nodeAttribute{h.Node, h.Resource}]
		for _, op := range h.Operations {
			ahead := op.Time.Sub(last.at)
			if !s.ZoneKnown && op.Call == last.number && ahead.Abs() <= widestZone && ahead%(15*time.Minute) == 0 {
				s.moveToZone(ahead)
			}
		}
	}
}

func (s *Status) moveToZone(ahead time.Duration) {
	zone := time.FixedZone("", int(ahead.Seconds()))
	s.moveBack(ahead)
	times := []*time.Time{&s.Updated, &s.ConfigChanged}
	for i := range s.FenceEvents {
		times = append(times, &s.FenceEvents[i].Completed)
	}
	for _, t := range times {
		if !t.IsZero() {
			*t = t.Add(-ahead).In(zone)
		}
	}
	s.ZoneKnown = true
}
