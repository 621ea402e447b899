// Package sbd reads SBD's settings and shared disks. It never runs the daemon, and never writes.
package sbd

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// State is one reading.
type State struct {
	// Disks is empty where SBD has only a watchdog.
	Disks []Disk
	// diskless is SBD_WATCHDOG_TIMEOUT, which counts only where there is no disk.
	diskless time.Duration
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

var (
	settingLine = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?(SBD_DEVICE|SBD_WATCHDOG_TIMEOUT)=(.*?)\s*$`)
	headerStart = regexp.MustCompile(`(?m)^[ \t]*==Dumping header on disk (\S+)`)
	timeoutLine = regexp.MustCompile(`(?m)^[ \t]*Timeout \((\w+)\)[ \t]*:[ \t]*(\d+)[ \t]*\r?\n`)
	slotLine    = regexp.MustCompile(`(?m)^[ \t]*\d+[ \t]+(\S+)[ \t]+(test|reset|off|exit|crashdump)\b`)
	anySetting  = regexp.MustCompile(`(?m)^[ \t]*(#[ \t]*)?SBD_(DEVICE|PACEMAKER|WATCHDOG_DEV|WATCHDOG_TIMEOUT)=`)
)

// Recognizes reports whether text starts as SBD's settings file does, or the output of `sbd dump`.
func Recognizes(head []byte) bool { return anySetting.Match(head) || headerStart.Match(head) }

// maxDisks is SBD's own limit.
const maxDisks = 3

// ParseSettings reads SBD's environment file. No disk has been read yet.
func ParseSettings(text string) (State, error) {
	s := State{diskless: 5 * time.Second}
	for _, m := range settingLine.FindAllStringSubmatch(text, -1) {
		words, err := shlex.Split(m[2])
		if err != nil {
			return State{}, failure.Errorf(failure.BadData, "%s has a quote that is not closed", m[1])
		}
		value := strings.Join(words, " ")
		if m[1] == "SBD_DEVICE" {
			s.Disks = nil
			for path := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ';' || r == ' ' }) {
				s.Disks = append(s.Disks, Disk{Path: path})
			}
		} else if seconds, err := strconv.Atoi(strings.TrimSuffix(value, "s")); err == nil && seconds > 0 {
			s.diskless = time.Duration(seconds) * time.Second
		}
	}
	if len(s.Disks) > maxDisks {
		return State{}, failure.Errorf(failure.BadData, "SBD_DEVICE names %d devices, and SBD takes %d at most", len(s.Disks), maxDisks)
	}
	return s, nil
}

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
