// Package sbd reads SBD's settings and shared disks. It never runs the daemon, and never writes.
package sbd

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// State is one reading.
type State struct {
	// Disks is empty where SBD has only a watchdog.
	Disks []Disk
	// Settings are the defaults where only the disks were saved.
	Settings
}

// Disk is one configured device.
type Disk struct {
	Path string
	// Timeouts is nil unless the disk could be read.
	Timeouts *Timeouts
	// Messages are those that wait in a slot.
	Messages []Message
}

// Timeouts are the settings in a disk's header.
type Timeouts struct{ Watchdog, Allocate, Loop, MessageWait time.Duration }

// Message is an order to a node: test, reset, off, exit or crashdump.
type Message struct{ Node, Kind string }

// Needed is how many disks a fencing must be written to: more than half.
func (s State) Needed() int { return len(s.Disks)/2 + 1 }

// WatchdogTimeout is the longest that a hung node goes on running. It is 0 if no disk can be read.
func (s State) WatchdogTimeout() (longest time.Duration) {
	if len(s.Disks) == 0 {
		return s.diskless
	}
	for _, d := range s.Disks {
		if d.Timeouts != nil {
			longest = max(longest, d.Timeouts.Watchdog)
		}
	}
	return longest
}

// MessageWait is the longest msgwait of the disks that can be read.
func (s State) MessageWait() (longest time.Duration) {
	for _, d := range s.Disks {
		if d.Timeouts != nil {
			longest = max(longest, d.Timeouts.MessageWait)
		}
	}
	return longest
}

var (
	headerStart = regexp.MustCompile(`(?m)^[ \t]*==Dumping header on disk (\S+)`)
	timeoutLine = regexp.MustCompile(`(?m)^[ \t]*Timeout \((\w+)\)[ \t]*:[ \t]*(\d+)[ \t]*\r?\n`)
	slotLine    = regexp.MustCompile(`(?m)^[ \t]*\d+[ \t]+(\S+)[ \t]+(test|reset|off|exit|crashdump)\b`)
	anySetting  = regexp.MustCompile(`(?m)^[ \t]*(#[ \t]*)?SBD_(DEVICE|PACEMAKER|WATCHDOG_DEV|WATCHDOG_TIMEOUT)=`)
)

// Recognizes reports whether text starts as SBD's settings file does, or the output of `sbd dump`.
func Recognizes(head []byte) bool { return anySetting.Match(head) || headerStart.Match(head) }

// parseDisk reads the output of `sbd dump`, followed by that of `sbd list`.
func parseDisk(path, text string) Disk {
	seconds := map[string]time.Duration{}
	for _, m := range timeoutLine.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(m[2])
		seconds[m[1]] = time.Duration(n) * time.Second
	}
	d := Disk{Path: path}
	if wait, whole := seconds["msgwait"]; whole {
		d.Timeouts = &Timeouts{seconds["watchdog"], seconds["allocate"], seconds["loop"], wait}
	}
	for _, m := range slotLine.FindAllStringSubmatch(text, -1) {
		d.Messages = append(d.Messages, Message{m[1], m[2]})
	}
	return d
}

// ErrNotSaved is for settings that name a disk whose header was not saved.
var ErrNotSaved = errors.New("it lacks the output")

// ParseSaved reads SBD's settings file, and for each disk the output of `sbd dump` and then `sbd list`, all in one text.
func ParseSaved(text string) (State, error) {
	s, err := ParseSettings(text)
	if err != nil {
		return State{}, err
	}
	configured := s.Disks
	s.Disks = nil
	sections := headerStart.Split(text, -1)
	for n, start := range headerStart.FindAllStringSubmatch(text, -1) {
		d := parseDisk(start[1], sections[n+1])
		if d.Timeouts == nil && !strings.Contains(text, "==Header on disk "+d.Path+" NOT dumped") {
			return State{}, failure.Errorf(failure.BadData, "the dump of %s is cut short; save `sbd -d DEVICE dump` again, with 2>&1", d.Path)
		}
		s.Disks = append(slices.DeleteFunc(s.Disks, func(other Disk) bool { return other.Path == d.Path }), d)
	}
	// A disk that was not saved is not one that cannot be read.
	for _, d := range configured {
		if !slices.ContainsFunc(s.Disks, func(saved Disk) bool { return saved.Path == d.Path }) {
			return State{}, failure.Errorf(failure.BadData, "%w of `sbd -d %s dump`", ErrNotSaved, d.Path)
		}
	}
	return s, nil
}
