package pacemaker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Stamp is what the root element of a CIB says of its age.
type Stamp struct {
	// Version is admin_epoch, epoch and num_updates, by which Pacemaker itself picks the newer CIB.
	Version [3]int
	// Executed is when the scheduler ran on it. Only a scheduler input has that.
	Executed time.Time
}

var (
	cibRoot      = regexp.MustCompile(`<cib\s[^>]*`)
	cibAttribute = regexp.MustCompile(`\s([\w-]+)=["']([^"']*)`)
)

// StampOf needs no more than the start of a document.
func StampOf(document []byte) (s Stamp) {
	for _, m := range cibAttribute.FindAllSubmatch(cibRoot.Find(document), -1) {
		name, value := string(m[1]), string(m[2])
		n, err := strconv.Atoi(value)
		switch place := slices.Index([]string{"admin_epoch", "epoch", "num_updates"}, name); {
		case place >= 0:
			s.Version[place] = n
		case name == "execution-date" && err == nil:
			s.Executed = time.Unix(int64(n), 0).UTC()
		}
	}
	return s
}

// Compare orders two scheduler inputs, or two other CIBs, by age.
func (s Stamp) Compare(other Stamp) int {
	return cmp.Or(s.Executed.Compare(other.Executed), slices.Compare(s.Version[:], other.Version[:]))
}

// ErrNoTools is for a machine on which a status cannot be rebuilt.
var ErrNoTools = failure.Errorf(failure.NotInstalled,
	"reading a CIB's status needs crm_mon on the PATH: install pacemaker-cli (RHEL, Fedora, SUSE) or pacemaker-cli-utils (Debian, Ubuntu)")

// Rebuild has crm_mon print the status that the CIB held at the given time. A CIB has no fencing history.
func (c *CIB) Rebuild(ctx context.Context, limits exec.Limits, at time.Time) (*Status, error) {
	document, err := parseDocument(c.text)
	if err != nil {
		return nil, err
	}
	root, by := document.FindElement(".//configuration").Parent(), time.Duration(0)
	if !at.IsZero() {
		by = time.Since(at).Truncate(time.Second)
		moveToPresent(root, at, by)
	}
	text, err := serialize(root)
	if err != nil {
		return nil, err
	}
	// crm_mon prints times with no zone.
	limits.Zone = "UTC"
	line := exec.Line{"crm_mon", "--one-shot", "--inactive", "--xml-file=" + ownInput}
	if !line.Installed() {
		return nil, ErrNoTools
	}
	// Its input is a file in memory, so the credentials reach no disk.
	out, _, err := append(line, "--output-as=xml").RunOn(ctx, limits, text)
	if errors.Is(err, exitUsage) {
		out, _, err = append(line, "-X").RunOn(ctx, limits, text)
	}
	if err != nil {
		return nil, fmt.Errorf("crm_mon: %w", explainExit(err, out))
	}
	status, err := ParseStatus(out.Text, time.UTC)
	if failure.ReasonOf(err) == failure.NotRunning {
		return nil, failure.Errorf(failure.BadData, "crm_mon finds no cluster in this CIB")
	}
	if err != nil {
		return nil, err
	}
	status.moveBack(by)
	status.Updated, status.ZoneKnown = at, true
	return status, nil
}
