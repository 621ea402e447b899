package audit

import "testing"

func TestSBDSingleDisk(t *testing.T) {
	const runs = "have-watchdog=true"
	verify(t, "SBDSingleDisk", map[string]example{
		"by default":       {properties: runs, sbdSettings: "SBD_DEVICE=/dev/a"},
		"switched off":     {properties: runs, sbdSettings: "SBD_DEVICE=/dev/a SBD_PACEMAKER=no", want: "ignores_pacemaker cluster"},
		"before it runs":   {devices: device("sbd", "fence_sbd", ""), sbdSettings: "SBD_DEVICE=/dev/a SBD_PACEMAKER=no", want: "ignores_pacemaker cluster"},
		"three disks":      {properties: runs, sbdSettings: "SBD_DEVICE=/dev/a;/dev/b;/dev/c SBD_PACEMAKER=no"},
		"SBD does not run": {properties: "have-watchdog=false", sbdSettings: "SBD_DEVICE=/dev/a SBD_PACEMAKER=no"},
	})
}

func TestSBDEarlyStart(t *testing.T) {
	const runs = "have-watchdog=true"
	verify(t, "SBDEarlyStart", map[string]example{
		"a long wait":  {properties: runs, msgwait: "120", sbdSettings: "SBD_DEVICE=/dev/a SBD_DELAY_START=no", want: "no_delay cluster"},
		"a short wait": {properties: runs, msgwait: "10", sbdSettings: "SBD_DEVICE=/dev/a SBD_DELAY_START=no"},
		"in seconds":   {properties: runs, msgwait: "120", sbdSettings: "SBD_DEVICE=/dev/a SBD_DELAY_START=131"},
		"it stays out": {properties: runs, msgwait: "120", sbdSettings: "SBD_DEVICE=/dev/a SBD_STARTMODE=clean"},
	})
}

func TestQuorumPolicy(t *testing.T) {
	dlm := holding("clone", "c", "", primitive("dlm", "controld"))
	verify(t, "QuorumPolicy", map[string]example{
		"DLM on three":             {members: "a b c", resources: dlm, want: "dlm dlm"},
		"frozen":                   {members: "a b c", resources: dlm, properties: "no-quorum-policy=freeze"},
		"with two_node":            {resources: dlm},
		"on a pair, with no votes": {resources: dlm, withoutCorosync: true},
		"with a quorum device":     {resources: dlm, quorum: quorumDevice, want: "dlm dlm"},
		"two_node and a device":    {quorum: "two_node: 1;" + quorumDevice, want: "two_node_with_device cluster"},
	})
}

func TestSingleLink(t *testing.T) {
	verify(t, "SingleLink", map[string]example{
		"two":      {},
		"one":      {oneLink: true, want: "one_link cluster"},
		"one node": {oneLink: true, members: "a"},
		"unknown":  {oneLink: true, withoutCorosync: true},
	})
}

func TestShutdownLock(t *testing.T) {
	verify(t, "ShutdownLock", map[string]example{
		"off": {properties: "shutdown-lock=false"},
		"on":  {properties: "shutdown-lock=yes", want: "enabled cluster"},
	})
}
