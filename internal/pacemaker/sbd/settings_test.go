package sbd

import (
	"strings"
	"testing"
)

func TestOptionsOverrideTheEnvironment(t *testing.T) {
	for text, want := range map[string]Settings{
		"SBD_WATCHDOG_DEV=/dev/watchdog;SBD_DELAY_START=no":      {},
		`SBD_WATCHDOG_DEV="/dev/null"`:                           {NoWatchdog: true},
		"SBD_WATCHDOG=no":                                        {NoWatchdog: true},
		`SBD_WATCHDOG=no;SBD_OPTS="-W"`:                          {},
		`SBD_OPTS="-W -W"`:                                       {NoWatchdog: true},
		`SBD_WATCHDOG_DEV=/dev/watchdog;SBD_OPTS="-w /dev/null"`: {NoWatchdog: true},
		`SBD_OPTS="-n WW-PP -vPP"`:                               {IgnoresPacemaker: true},
		"SBD_PACEMAKER=no;SBD_DELAY_START=120":                   {IgnoresPacemaker: true, DelaysStart: true},
		"SBD_STARTMODE=always;SBD_OPTS=-S1":                      {StartsOnlyClean: true},
	} {
		got, err := ParseSettings(strings.ReplaceAll(text, ";", "\r\n"))
		if want.Known, want.diskless = true, got.diskless; err != nil || got.Settings != want {
			t.Errorf("%s: got %+v, %v", text, got.Settings, err)
		}
	}
}
