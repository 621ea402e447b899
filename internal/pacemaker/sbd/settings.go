package sbd

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/shlex"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Settings is what the environment file says, but for the disks. The zero value is SBD's defaults.
type Settings struct {
	// Known is false where the file was not read.
	Known bool
	// NoWatchdog means that nothing resets a node on which SBD itself hangs.
	NoWatchdog bool
	// IgnoresPacemaker means that the node resets when it loses the disks, however healthy its cluster is.
	IgnoresPacemaker bool
	// DelaysStart means that SBD waits at boot, and StartsOnlyClean that it does not start after a fencing.
	DelaysStart, StartsOnlyClean bool
	// diskless is SBD_WATCHDOG_TIMEOUT, which counts only where there is no disk.
	diskless time.Duration
}

var (
	settingLine = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?(SBD_(?:DEVICE|WATCHDOG|WATCHDOG_DEV|WATCHDOG_TIMEOUT|PACEMAKER|DELAY_START|STARTMODE|OPTS))=(.*?)\s*$`)
	// shortOption matches switches that are written together, and after them an option that takes a value.
	shortOption = regexp.MustCompile(`\A-([czDPRTWZhv]*)(?:(\w)(.*))?\z`)
)

// maxDisks is SBD's own limit.
const maxDisks = 3

// ParseSettings reads SBD's environment file. No disk has been read yet.
func ParseSettings(text string) (State, error) {
	values := map[string]string{}
	for _, m := range settingLine.FindAllStringSubmatch(text, -1) {
		words, err := shlex.Split(m[2])
		if err != nil {
			return State{}, failure.Errorf(failure.BadData, "%s has a quote that is not closed", m[1])
		}
		values[m[1]] = strings.Join(words, " ")
	}
	s := State{Settings: settingsOf(values)}
	for path := range strings.FieldsFuncSeq(values["SBD_DEVICE"], func(r rune) bool { return r == ';' || r == ' ' }) {
		s.Disks = append(s.Disks, Disk{Path: path})
	}
	if len(s.Disks) > maxDisks {
		return State{}, failure.Errorf(failure.BadData, "SBD_DEVICE names %d devices, and SBD takes %d at most", len(s.Disks), maxDisks)
	}
	return s, nil
}

func settingsOf(values map[string]string) Settings {
	switchedOff := func(name string) bool { return values[name] != "" && !pacemaker.IsTrue(values[name]) }
	s := Settings{
		Known: len(values) > 0, NoWatchdog: switchedOff("SBD_WATCHDOG"), IgnoresPacemaker: switchedOff("SBD_PACEMAKER"),
		DelaysStart:     values["SBD_DELAY_START"] != "" && !pacemaker.IsFalse(values["SBD_DELAY_START"]),
		StartsOnlyClean: values["SBD_STARTMODE"] == "clean", diskless: 5 * time.Second,
	}
	if seconds, err := strconv.Atoi(strings.TrimSuffix(values["SBD_WATCHDOG_TIMEOUT"], "s")); err == nil && seconds > 0 {
		s.diskless = time.Duration(seconds) * time.Second
	}
	device, switches := values["SBD_WATCHDOG_DEV"], ""
	for words := strings.Fields(values["SBD_OPTS"]); len(words) > 0; words = words[1:] {
		m := shortOption.FindStringSubmatch(words[0])
		if m == nil {
			continue
		}
		value := m[3]
		if switches += m[1]; m[2] != "" && value == "" && len(words) > 1 {
			value, words = words[1], words[1:]
		}
		switch m[2] {
		case "w":
			device = value
		case "S":
			s.StartsOnlyClean = !slices.Contains([]string{"", "0"}, value)
		}
	}
	// Given once, -W and -P switch their feature on, and given twice off.
	for letter, off := range map[string]*bool{"W": &s.NoWatchdog, "P": &s.IgnoresPacemaker} {
		if n := strings.Count(switches, letter); n > 0 {
			*off = n%2 == 0
		}
	}
	s.NoWatchdog = s.NoWatchdog || device == "/dev/null"
	return s
}
