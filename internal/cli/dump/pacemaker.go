package dump

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Status is one node's answer: a status, or else an error document.
type Status struct {
	*pacemaker.Status
	Err    error
	Source string
}

// CIB is a saved configuration.
type CIB struct {
	*pacemaker.Config
	// Whole is nil with no status section.
	Whole *pacemaker.CIB
	pacemaker.Stamp
	File archive.File
	// Plain is from the texts that a support tool saved with it.
	Plain    pacemaker.Plain
	HasPlain bool
}

var (
	rootTag = regexp.MustCompile(`\A<([\w-]+)(?:"[^"]*"|'[^']*'|[^>"'])*?(/?)>`)
	request = regexp.MustCompile(`\A<pacemaker-result[^>]*\srequest=["']([^"']*)`)
	// With these options crm_mon leaves out nodes, resources or whole sections. Only the request shows that it did.
	filter = regexp.MustCompile(`\s(?:(--node|--resource)[ =][^*]|(--exclude|-[1a-zA-Z]*U)\b|(--include|-[1a-zA-Z]*I)[ =](?:\S*,)?none|(--fence-history|-m)[ =]?0)`)
)

// takeXML returns the document at the cursor, or all that is left if it has no end.
func takeXML(c *cursor) []byte {
	root := rootTag.FindSubmatch(c.peek(archive.HeadSize))
	if root == nil {
		return c.takeLine()
	}
	if len(root[2]) > 0 {
		return c.take(len(root[0]))
	}
	end := regexp.MustCompile(`</` + string(root[1]) + `\s*>`)
	for searched := 0; ; {
		if at := end.FindIndex(c.ahead[searched:]); at != nil {
			return c.take(searched + at[1])
		}
		if searched = max(0, len(c.ahead)-startSize); !c.more() {
			return c.take(len(c.ahead))
		}
	}
}

// readXML reads one of what may be several documents, which a loop over the nodes has put end to end.
func (f *file) readXML() error {
	const maxDocuments = 64
	linesBefore, document := f.line-1, takeXML(f.cursor)
	isCIB := bytes.HasPrefix(document, []byte("<c")) && !bytes.HasPrefix(document, []byte("<crm")) || bytes.Contains(document, []byte("<crm_config"))
	held := []verdict.EvidenceName{verdict.Status}
	if isCIB {
		held = []verdict.EvidenceName{verdict.Configuration, verdict.Forecast}
	}
	f.hold(held...)
	switch f.documents++; {
	case f.failure() != nil:
		return f.failure()
	case f.documents > maxDocuments:
		return fmt.Errorf("it holds over %d XML documents", maxDocuments)
	case int64(len(document)) > f.MaxPacemakerBytes:
		return fmt.Errorf("its XML is over the limit of %d bytes; --pacemaker.max-bytes raises it", f.MaxPacemakerBytes)
	}
	part := f.File
	if f.documents > 1 {
		part.Name = fmt.Sprintf("%s#%d", f.Name, f.documents)
	}
	inPlace := append(bytes.Repeat(newline, linesBefore), document...) // so that errors give the file's line
	read := f.readStatus
	if isCIB {
		read = f.readCIB
	}
	f.fail(part, damaged(read(part, inPlace), held...))
	return nil
}

func (r *reader) readCIB(f archive.File, document []byte) error {
	stamp := pacemaker.StampOf(document)
	// A node keeps thousands of these, and only the latest can be the present.
	history := !f.Named && !stamp.Executed.IsZero()
	if history {
		if r.Inputs++; r.LastInput.Config != nil && stamp.Compare(r.LastInput.Stamp) <= 0 {
			return nil
		}
	}
	c, err := ParseCIB(f, document)
	switch {
	case err != nil:
		return err
	case history:
		r.LastInput = c
	default:
		r.CIBs = append(r.CIBs, c)
	}
	return nil
}

// ParseCIB reads a CIB, with or without its status section.
func ParseCIB(f archive.File, document []byte) (CIB, error) {
	c := CIB{Stamp: pacemaker.StampOf(document), File: f}
	var err error
	if c.Whole, err = pacemaker.ParseCIB(document); err == nil {
		c.Config = c.Whole.Config
	} else if errors.Is(err, pacemaker.ErrNoStatusSection) {
		c.Config, err = pacemaker.ParseConfig(document)
	}
	if err != nil {
		return c, fmt.Errorf("%w; save it again with `cibadmin --query`", err)
	}
	return c, nil
}

func (r *reader) readStatus(f archive.File, document []byte) error {
	if asked := request.FindSubmatch(bytes.TrimSpace(document)); asked != nil {
		if !bytes.Contains(asked[1], []byte("crm_mon")) && !bytes.Contains(document, []byte("<summary")) {
			if !f.Named {
				return nil
			}
			return errors.New("this XML is from another of Pacemaker's tools; save the status with " + saveStatus)
		}
		// A wrapper's own options come before the program.
		command := string(asked[1])
		if options := filter.FindStringSubmatch(command[max(0, strings.Index(command, "crm_mon")):]); options != nil {
			return fmt.Errorf("this status was made with %s, so it shows only a part of the cluster; save it whole with %s", slices.Max(options[1:]), saveStatus)
		}
	}
	// The zone is for a document that shows none. OpenShift's nodes keep UTC, and the reader's own zone says nothing about them.
	parsed, err := pacemaker.ParseStatus(document, time.UTC)
	if reason := failure.ReasonOf(err); reason == failure.BadXML || reason == failure.TooLarge {
		return fmt.Errorf("%w; save it again with %s", err, saveStatus)
	}
	r.Statuses = append(r.Statuses, Status{parsed, err, f.Name})
	return nil
}
