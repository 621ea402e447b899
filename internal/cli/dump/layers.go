package dump

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Layer is one node's view of Corosync, or else of SBD.
type Layer struct {
	Corosync *corosync.State
	SBD      sbd.State
	Sources  []string
	// Printed is in the node's zone, which is not known, so any other time in the input is better. It may be zero.
	Printed time.Time
}

// layerKey names one node's view. That takes several commands, so a folder's files count as one.
type layerKey struct {
	folder string
	isSBD  bool
}

type layerText struct {
	files []archive.File
	text  []byte
}

// A sosreport keeps SBD's settings apart from its disks' headers, and has the votes up to three times.
var (
	sosSBD      = regexp.MustCompile(`\A(.*?)(?:etc/(?:sysconfig|default)|sos_commands/[^/]+)/[^/]+\z`)
	sosCorosync = regexp.MustCompile(`\A(.*?)sos_commands/pacemaker\b`)
	printedLine = regexp.MustCompile(`(?m)^[ \t]*Date:[ \t]+(.*?)\s*$`)
)

// Settings is a saved corosync.conf.
type Settings struct {
	*corosync.Settings
	Source string
}

// otherSettings matches the examples and the backups that lie beside corosync.conf.
var otherSettings = regexp.MustCompile(`/usr/share/|corosync\.conf[^/]*(example|sample|bak|backup|orig|old|save|rpm|dpkg|\d|~)[^/]*\z`)

// readSettings takes corosync.conf out of a text, if it is there.
func (f *file) readSettings(text []byte) (rest []byte, found bool) {
	if !corosync.RecognizesSettings(text) {
		return text, false
	}
	f.documents++
	settings, outside, err := corosync.ParseSettings(string(text))
	if f.fail(f.File, damaged(err, verdict.Votes)); err == nil {
		f.Settings = append(f.Settings, Settings{settings, f.Name})
	}
	return []byte(outside), true
}

func (f *file) readLayers(text []byte) (found bool) {
	for isSBD, recognized := range map[bool]bool{false: corosync.Recognizes(text), true: sbd.Recognizes(text)} {
		if !recognized {
			continue
		}
		key := layerKey{path.Dir(f.Name), isSBD}
		if root := sosSBD.FindStringSubmatch(f.Name); isSBD && root != nil {
			key.folder = root[1]
		}
		layer := cmp.Or(f.layers[key], &layerText{})
		layer.files, layer.text = append(layer.files, f.File), append(append(layer.text, text...), '\n')
		f.layers[key], found = layer, true
		f.documents++
	}
	return found
}

func (r *reader) parseLayers() {
	for _, key := range slices.SortedFunc(maps.Keys(r.layers), func(a, b layerKey) int {
		return cmp.Or(cmp.Compare(a.folder, b.folder), cmp.Compare(r.layers[a].files[0].Name, r.layers[b].files[0].Name))
	}) {
		if root := sosCorosync.FindStringSubmatch(key.folder); !key.isSBD && root != nil && r.layers[layerKey{folder: root[1] + "sos_commands/corosync"}] != nil {
			continue
		}
		saved := r.layers[key]
		var layer Layer
		var err error
		if key.isSBD {
			layer.SBD, err = sbd.ParseSaved(string(saved.text))
		} else {
			layer.Corosync, err = corosync.Parse(string(saved.text))
		}
		if held := map[bool]verdict.EvidenceName{false: verdict.Votes, true: verdict.SBDDisks}; !errors.Is(err, corosync.ErrNoVotes) && !errors.Is(err, sbd.ErrNotSaved) {
			err = damaged(err, held[key.isSBD])
		}
		if errors.Is(err, sbd.ErrNotSaved) {
			settings, _ := sbd.ParseSettings(string(saved.text)) // ParseSaved has just done so
			r.SBDSettings = append(r.SBDSettings, settings)
		}
		if r.fail(saved.files[0], err); err != nil {
			continue
		}
		if line := printedLine.FindSubmatch(saved.text); line != nil && !key.isSBD {
			layer.Printed, _ = time.Parse(time.ANSIC, string(line[1])) // it stays zero
		}
		for _, f := range saved.files {
			layer.Sources = append(layer.Sources, f.Name)
		}
		r.Layers = append(r.Layers, layer)
	}
}
