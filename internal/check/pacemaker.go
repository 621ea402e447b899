package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

var (
	pacemakerRoot = regexp.MustCompile(`(?m)(?:^|>)[ \t]*(<(?:pacemaker-result|crm_mon|crm-mon-disconnected|cib)[\s/>]|<configuration>\s*<crm_config)`)
	statusEnd     = regexp.MustCompile(`</(?:pacemaker-result|crm_mon)\s*>`)
	toolRequest   = regexp.MustCompile(`\A<pacemaker-result[^>]*\srequest=["']([^"']*)`)
	cibVersion    = regexp.MustCompile(`\s(admin_epoch|epoch|num_updates)=["'](\d+)`)
	cibWritten    = regexp.MustCompile(`\scib-last-written=["']([^"']*)`)
	cibRoot       = regexp.MustCompile(`<cib\s[^>]*`)
)

// status is one node's answer: a status, or else an error document.
type status struct {
	*pacemaker.Status
	err    error
	source string
}

type cib struct {
	*pacemaker.Config
	// whole is nil with no status section.
	whole *pacemaker.CIB
	// version is admin_epoch, epoch and num_updates, by which Pacemaker itself picks the newer CIB.
	version [3]int
	// written is the text that a status made from this CIB gives as its last change.
	written string
	file    file
}

// isPacemaker allows for the few lines that a prompt, ssh or `oc debug` put first, but not for a log that quotes a status.
func isPacemaker(head []byte) bool {
	const maxPreamble = 1 << 10
	at := pacemakerRoot.FindIndex(head)
	return at != nil && (at[0] < maxPreamble || bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")))
}

// readPacemaker reads one document, or several that a loop over the nodes has put end to end.
func (in *input) readPacemaker(f file, text []byte) error {
	const maxDocuments = 64
	for n, offset := 1, 0; ; n++ {
		root := pacemakerRoot.FindSubmatchIndex(text[offset:])
		if root == nil {
			return nil
		}
		if n > maxDocuments {
			return fmt.Errorf("it holds over %d XML documents", maxDocuments)
		}
		start, end := offset+root[2], len(text)
		if at := statusEnd.FindIndex(text[start:]); at != nil {
			end = start + at[1]
		}
		part := f
		if n > 1 {
			part.name = fmt.Sprintf("%s#%d", f.name, n)
		}
		in.fail(part, in.readDocument(part, text[start:end], bytes.Count(text[:start], []byte("\n"))))
		offset = end
	}
}

func (in *input) readDocument(f file, document []byte, linesBefore int) error {
	inPlace := append(bytes.Repeat([]byte("\n"), linesBefore), document...) // so that errors give the file's line
	if bytes.HasPrefix(document, []byte("<c")) && !bytes.HasPrefix(document, []byte("<crm")) || bytes.Contains(document, []byte("<crm_config")) {
		config, err := pacemaker.ParseConfig(inPlace)
		if err != nil {
			return fmt.Errorf("%w; save it again with `cibadmin --query`", err)
		}
		c := cib{Config: config, version: versionOf(document), file: f}
		if c.whole, err = pacemaker.ParseCIB(document); err != nil && !errors.Is(err, pacemaker.ErrNoStatusSection) {
			return err
		}
		if m := cibWritten.FindSubmatch(document); m != nil {
			c.written = string(m[1])
		}
		in.cibs = append(in.cibs, c)
		return nil
	}
	if request := toolRequest.FindSubmatch(document); request != nil && !bytes.Contains(request[1], []byte("crm_mon")) &&
		!bytes.Contains(document, []byte("<summary")) {
		if !f.named {
			return nil
		}
		return errors.New("this XML is from another of Pacemaker's tools; save the status with " + saveStatus)
	}
	// The zone is for a document that shows none. OpenShift's nodes keep UTC, and the reader's own zone says nothing about them.
	parsed, err := pacemaker.ParseStatus(inPlace, time.UTC)
	if reason := failure.ReasonOf(err); reason == failure.BadXML || reason == failure.TooLarge {
		return fmt.Errorf("%w; save it again with %s", err, saveStatus)
	}
	in.statuses = append(in.statuses, status{parsed, err, f.name})
	if parsed != nil {
		in.saw(timeOf(parsed))
	}
	return nil
}

func versionOf(document []byte) (version [3]int) {
	for _, m := range cibVersion.FindAllSubmatch(cibRoot.Find(document), -1) {
		version[slices.Index([]string{"admin_epoch", "epoch", "num_updates"}, string(m[1]))], _ = strconv.Atoi(string(m[2]))
	}
	return version
}

// timeOf is when a status was printed, or failing that its latest event. The time of the last
// configuration change is no guide: it is stored as text, in the zone of whichever node wrote it.
func timeOf(s *pacemaker.Status) time.Time {
	if !s.Updated.IsZero() {
		return s.Updated
	}
	times := []time.Time{{}}
	for _, e := range s.FenceEvents {
		times = append(times, e.Completed)
	}
	for _, f := range s.Failures {
		times = append(times, f.Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// collectPacemaker makes a target of each status that still counts, as if an exporter on its node had read it.
func (in *input) collectPacemaker(ctx context.Context) error {
	var config cib
	if len(in.cibs) > 0 {
		config = slices.MaxFunc(in.cibs, func(a, b cib) int { return slices.Compare(a.version[:], b.version[:]) })
		if len(in.statuses) == 0 {
			in.fail(config.file, errors.New("a CIB counts only beside a status; make one from it with `CIB_file=FILE crm_mon --inactive --output-as=xml`"))
		}
	}
	var good []status
	for _, s := range in.statuses {
		if s.err == nil {
			good = append(good, s)
			continue
		}
		in.report.note("%s: %s.", s.source, s.err)
		in.addTarget(s.source, time.Time{}, collectors.Health(collectors.PacemakerName, s.err, time.Time{}))
	}
	current, err := in.currentStatuses(good)
	for _, s := range current {
		facts := collectors.Pacemaker(pacemaker.Cluster{Status: s.Status, Config: config.Config}, collectors.PacemakerOptions{Profile: in.Profile})
		in.addTarget(s.source, s.Updated, facts, in.forecast(ctx, config, s), collectors.Health(collectors.PacemakerName, nil, in.clock()))
		if config.Config != nil {
			in.report.read(config.file.name)
		}
		if config.written != "" && !s.ConfigChanged.IsZero() && config.written != s.ConfigChanged.Format(time.ANSIC) {
			in.report.note("The configuration changed between %s and %s, so etcd's marks and the fence targets may be wrong.", config.file.name, s.source)
		}
	}
	return err
}

// currentStatuses drops each status that a later one replaces. The nodes of a partition share one view, so only a
// status from another partition adds anything; without this, a change of coordinator would pass for a split brain.
func (in *input) currentStatuses(all []status) ([]status, error) {
	slices.SortStableFunc(all, func(a, b status) int { return cmp.Compare(b.Updated.Unix(), a.Updated.Unix()) })
	var current []status
	var replaced []string
	for _, s := range all {
		if s.Status != all[0].Status && !share(s, all[0], func(pacemaker.Node) bool { return true }) {
			return nil, severalClusters(all[0].source, s.source)
		}
		// A status with no time may be the latest.
		if !s.Updated.IsZero() && slices.ContainsFunc(current, func(later status) bool {
			age := later.Updated.Sub(s.Updated)
			return age > sameMoment || age > 0 && share(s, later, pacemaker.Node.Up)
		}) {
			replaced = append(replaced, s.source)
			continue
		}
		current = append(current, s)
	}
	if len(replaced) > 0 {
		in.report.note("%s is the latest Pacemaker status, and replaces %s. Check an earlier one alone to judge that moment.", all[0].source, some(replaced))
	}
	return current, nil
}

// share reports whether some node passes the test in both statuses.
func share(a, b status, test func(pacemaker.Node) bool) bool {
	return slices.ContainsFunc(a.Nodes, func(n pacemaker.Node) bool {
		same, found := b.Node(n.Name)
		return found && test(n) && test(same)
	})
}

func severalClusters(a, b string) error {
	return fmt.Errorf("%s and %s are from different clusters; check one cluster at a time", a, b)
}
