package dump

import (
	"bytes"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// crm_report, which a sosreport runs, and SUSE's `crm report` give each node a folder with one of these marks. Most save
// the status only as plain text, which still has what the CIB beside it lacks: the time, and the fencings.
const (
	runningMark = "RUNNING"
	stoppedMark = "STOPPED"
)

// nodeComparison starts a report's analysis.txt. That quotes pieces of the nodes' files wherever they differ, as the CIBs
// do within seconds if an agent stores a counter.
var nodeComparison = regexp.MustCompile(`\ADiff \S+\.\.\. `)

var errMarkedStopped = failure.Errorf(failure.NotRunning, "Pacemaker was not running on this node")

// reports is what is held until all of the input has been seen.
type reports struct {
	running map[string]bool
	texts   []plainStatus
}

type plainStatus struct {
	archive.File
	pacemaker.Plain
}

// readMark reports whether the file is a mark, which holds no more than the node's name.
func (r *reader) readMark(f archive.File, head []byte) bool {
	switch name := path.Base(f.Name); {
	case name != runningMark && name != stoppedMark, len(strings.Fields(string(head))) > 1:
		return false
	case name == runningMark:
		r.running[path.Dir(f.Name)] = true
	default:
		r.Statuses = append(r.Statuses, Status{Err: errMarkedStopped, Source: f.Name})
	}
	return true
}

var statusXML = regexp.MustCompile(`(?m)^<(pacemaker-result|crm_mon) `)

// readPlain returns the status XML that follows the text, as it does in newer reports of SUSE's. That says all that the text does.
func (r *reader) readPlain(f archive.File, content io.Reader) (xml io.Reader, err error) {
	text, err := io.ReadAll(content)
	switch at := statusXML.FindIndex(text); {
	case err != nil:
		return nil, err
	case at != nil:
		// Blank lines, so that errors give the file's line.
		return bytes.NewReader(append(bytes.Repeat(newline, bytes.Count(text[:at[0]], newline)), text[at[0]:]...)), nil
	case f.Named:
		return nil, ErrPlainStatus
	}
	r.texts = append(r.texts, plainStatus{f, pacemaker.ParsePlain(string(text))})
	return nil, nil
}

// savedWith reports whether a text comes from the same run of a tool as a node's folder. Any other may be of another
// moment, and show a fault that the CIB does not.
func (p plainStatus) savedWith(node string) bool {
	folder := path.Dir(p.Name)
	if strings.HasSuffix(folder, "sos_commands/pacemaker") {
		return path.Dir(node) == folder+"/crm_report"
	}
	// What the nodes have in common is moved up.
	return path.Base(p.Name) == "crm_mon.txt" && (folder == node || folder == path.Dir(node))
}

// joinReports gives each text to the CIB that it was saved with, or names it.
func (r *reader) joinReports() {
	for _, text := range r.texts {
		used := false
		for i, c := range r.CIBs {
			if node := path.Dir(c.File.Name); c.Whole != nil && r.running[node] && text.savedWith(node) {
				r.CIBs[i].Plain, r.CIBs[i].HasPlain, used = c.Plain.Join(text.Plain), true, true
			}
		}
		if !used {
			r.fail(text.File, ErrPlainStatus)
		}
	}
}
