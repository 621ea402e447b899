package stack

import "slices"

// Replay answers an exporter's commands with what test/replay has recorded of the lab, the scheduler's answers too.
type Replay struct {
	// Dir holds the answers.
	Dir string
	t   T
}

// NewReplay starts with the named recording.
func NewReplay(t T, recording string) Replay {
	r := Replay{Dir(t, "replay"), t}
	r.Show(recording)
	return r
}

// NewCaptureReplay starts with a capture of test/captures, and has the CIB, the votes and the forecast of the healthy one.
func NewCaptureReplay(t T, capture string) Replay {
	r := Replay{Dir(t, "replay"), t}
	for _, name := range simulations {
		WriteFile(t, r.Dir, name, ReadFile(t, "test/replay/pair/"+name))
	}
	WriteFile(t, r.Dir, "cib.xml", ReadFile(t, "test/captures/healthy.cib"))
	WriteFile(t, r.Dir, "corosync.txt", ReadFile(t, "test/captures/corosync/two-node.txt"))
	r.ShowCapture(capture)
	return r
}

// ShowCapture changes only the status.
func (r Replay) ShowCapture(capture string) {
	r.ShowStatus(ReadFile(r.t, "test/captures/"+capture+".xml"))
}

// ShowStatus is ShowCapture for any text.
func (r Replay) ShowStatus(text string) { WriteFile(r.t, r.Dir, "status.xml", text) }

var simulations = []string{"as-it-is.xml", "without-" + Master0 + ".xml", "without-" + Master1 + ".xml"}

// Show moves on to another recording.
func (r Replay) Show(recording string) {
	r.t.Helper()
	// The status changes last, since that is what makes an exporter read the rest.
	for _, name := range slices.Concat(simulations, []string{"corosync.txt", "cib.xml", "status.xml"}) {
		WriteFile(r.t, r.Dir, name, ReadFile(r.t, "test/replay/"+recording+"/"+name))
	}
}

// ExporterArgs makes an exporter read the replay often.
func (r Replay) ExporterArgs() []string {
	command := "'" + Path(r.t, "test/replay/replay.sh") + "' '" + r.Dir + "' crm_mon --one-shot"
	return []string{"--pacemaker.command=" + command, "--no-pacemaker.watch", "--no-collector.sbd", "--corosync.interval=2s", "--pacemaker.interval=1s"}
}
