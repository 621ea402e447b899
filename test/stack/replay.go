package stack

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

// Show moves on to another recording.
func (r Replay) Show(recording string) {
	r.t.Helper()
	// The status changes last, since that is what makes an exporter read the rest.
	for _, name := range []string{"as-it-is.xml", "without-" + Master0 + ".xml", "without-" + Master1 + ".xml", "corosync.txt", "cib.xml", "status.xml"} {
		WriteFile(r.t, r.Dir, name, ReadFile(r.t, "test/replay/"+recording+"/"+name))
	}
}

// ExporterArgs makes an exporter read the replay often.
func (r Replay) ExporterArgs() []string {
	command := "'" + Path(r.t, "test/replay/replay.sh") + "' '" + r.Dir + "' crm_mon --one-shot"
	return []string{"--pacemaker.command=" + command, "--no-pacemaker.watch", "--pacemaker.interval=1s"}
}
