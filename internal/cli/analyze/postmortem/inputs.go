package postmortem

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// input is one run of the scheduler.
type input struct {
	pacemaker.Stamp
	name string
	// packed is the CIB. A node keeps thousands, so they are held compressed.
	packed []byte
	// beforeGap means that the numbers of the files show one to be missing after this.
	beforeGap bool
	// present marks a CIB that was saved from the running cluster, not by the scheduler.
	present bool
}

func newInput(f archive.File, text []byte) *input {
	return &input{Stamp: pacemaker.StampOf(text), name: f.Name, packed: bytes.Clone(s2.Encode(nil, text))}
}

func (in *input) text() ([]byte, error) { return s2.Decode(nil, in.packed) }

func (in *input) cib() (*pacemaker.CIB, error) {
	text, err := in.text()
	if err != nil {
		return nil, err
	}
	return pacemaker.ParseCIB(text)
}

// The scheduler numbers three series apart: pe-input, and pe-warn and pe-error for runs that found something amiss.
var inputName = regexp.MustCompile(`\A(.*pe-(?:input|warn|error))-(\d+)(?:\.[^/]*)?\z`)

// readInputs returns the inputs in order, each once, and a warning for each file that could not be read.
func readInputs(ctx context.Context, opts dump.Options, paths []string) (inputs []*input, warnings []string, err error) {
	var present *input
	visit := func(f archive.File, head []byte, content io.Reader) error {
		head, _ = textfile.Read(bytes.NewReader(head), archive.HeadSize)
		stamp, expected := pacemaker.StampOf(head), f.Named || inputName.MatchString(f.Name)
		switch {
		case stamp == pacemaker.Stamp{} && expected:
			return errNoInput
		// A log may quote one.
		case stamp == pacemaker.Stamp{}, !expected && !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")):
			return nil
		}
		text, err := textfile.Read(content, opts.MaxPacemakerBytes)
		if err != nil {
			return err
		}
		in := newInput(f, text)
		if !stamp.Executed.IsZero() {
			inputs = append(inputs, in)
			return nil
		}
		cib, err := pacemaker.ParseCIB(text)
		switch {
		case errors.Is(err, pacemaker.ErrNoStatusSection) && expected:
			return errNoInput
		case errors.Is(err, pacemaker.ErrNoStatusSection):
			return nil
		case err == nil && (present == nil || slices.Compare(in.Version[:], present.Version[:]) > 0):
			// A CIB keeps only the second in which an action began.
			in.Executed, in.present, present = cib.LastAction.Add(time.Second), true, in
		}
		return err
	}
	walker := opts.Walker(visit, func(f archive.File, cause error) {
		if cause = fmt.Errorf("%s: %w", f.Name, cause); f.Named {
			err = errors.Join(err, cause)
		} else {
			warnings = append(warnings, cause.Error())
		}
	})
	for _, path := range paths {
		walker.Walk(ctx, path)
	}
	slices.SortStableFunc(inputs, func(a, b *input) int { return a.Compare(b.Stamp) })
	markGaps(inputs)
	return endWith(present, slices.CompactFunc(inputs, func(a, b *input) bool { return a.Compare(b.Stamp) == 0 })), warnings, err
}

var errNoInput = errors.New("this is neither a scheduler input nor a CIB with a status section")

// endWith adds the running cluster's CIB, which shows how the last input turned out, unless it is older than that.
func endWith(present *input, inputs []*input) []*input {
	if present == nil || len(inputs) == 0 {
		return inputs
	}
	last := inputs[len(inputs)-1]
	if slices.Compare(present.Version[:], last.Version[:]) < 0 {
		return inputs
	}
	if !present.Executed.After(last.Executed) {
		present.Executed = last.Executed.Add(time.Second)
	}
	return append(inputs, present)
}

// markGaps follows each series of each node. A number that is skipped may belong anywhere between its neighbours.
func markGaps(inputs []*input) {
	type position struct{ index, number int }
	first, last := map[string]position{}, map[string]position{}
	for i, in := range inputs {
		name := inputName.FindStringSubmatch(path.Clean(in.name))
		if name == nil {
			continue
		}
		number, _ := strconv.Atoi(name[2]) // the pattern has only digits
		if before, seen := last[name[1]]; !seen {
			first[name[1]] = position{i, number}
		} else if number > before.number+1 {
			for _, earlier := range inputs[before.index:i] {
				earlier.beforeGap = true
			}
		}
		last[name[1]] = position{i, number}
	}
	// A series that has come full circle has overwritten its past, of which the other series may still hold a part.
	for series, oldest := range first {
		if last[series].number+1 != oldest.number {
			continue
		}
		for i, earlier := range inputs[:oldest.index] {
			earlier.beforeGap = earlier.beforeGap || i == oldest.index-1 || path.Dir(earlier.name) == path.Dir(series)
		}
	}
}
