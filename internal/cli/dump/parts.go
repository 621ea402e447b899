package dump

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/internal/pacemaker/sbd"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// A file is a series of documents, in any mix of formats. Each format finds the end of its own document,
// and what lies between documents is the rest, which is accounted for too.

// format is a kind of document.
type format struct {
	// start matches at the start of a line. Its group, if it has one, is text before the document.
	start *regexp.Regexp
	read  func(*file) error
}

var (
	xmlFormat = &format{regexp.MustCompile(
		`\A((?:[^\s<]+[ \t]|<\?xml[^>]*>|<!--.*?-->)?[\s\x{FEFF}]*?)<(?:(?:pacemaker-result|crm_mon|crm-mon-disconnected|cib)[\s/>]|configuration>\s*<crm_config)`),
		(*file).readXML}
	jsonFormat = &format{regexp.MustCompile(`\A[ \t]*(?:\[\s*)?\{\s*"`), (*file).readJSON}
	yamlFormat = &format{regexp.MustCompile(
		`\A(--- +)? *(?:- +|\[\s*)?(?:\{(?:\s|#.*)*|["'])?(?:apiVersion|kind|items|metadata|spec|status)["']?:\s`),
		(*file).readYAML}
	metricsFormat = &format{regexp.MustCompile(`\A[ \t]*(?:# (?:HELP|TYPE) [a-zA-Z_:][\w:]* |outrigger_\w+(?:\{.*\})?[ \t]+[-+\dNI])`), (*file).readMetrics}
	// layerFormat is the output of Corosync's and SBD's tools, which has no clear start or end. It is looked for in the rest.
	layerFormat = &format{}

	formats = []*format{xmlFormat, jsonFormat, yamlFormat, metricsFormat}
)

const (
	// A document shows what it is within this many bytes.
	startSize = 1 << 10
	// Prompts, a login banner and the lines of ssh or `oc debug` come to no more than this.
	maxChatter = 2 << 10
	// No more than this is looked at, between two documents, before it is refused.
	maxRest = 128 << 10

	byteOrderMark = "\uFEFF"
)

// nextDocument moves to the start of the next document. It returns the format, which is nil at the end, and the text before.
func nextDocument(c *cursor) (_ *format, rest []byte) {
	for {
		// A file that is appended to another brings its mark along.
		if bytes.HasPrefix(c.peek(startSize), []byte(byteOrderMark)) {
			c.take(len(byteOrderMark))
		}
		ahead := c.peek(startSize)
		if len(ahead) == 0 {
			return nil, rest
		}
		for _, f := range formats {
			if match := f.start.FindSubmatch(ahead); match != nil {
				return f, append(rest, c.take(len(bytes.Join(match[1:], nil)))...)
			}
		}
		rest = append(rest, c.takeLine()...)
	}
}

var auditLog = regexp.MustCompile(`\A[^\n]{0,200}"audit\.k8s\.io/`)

// recognize returns the format of a file's first document. If it is nil, an error says why the file looks of use and is not.
func recognize(f archive.File, head []byte) (*format, error) {
	first, before := nextDocument(newCursor(bytes.NewReader(head), func([]byte) {}))
	_, inInsights := insightsKind(f.Name)
	switch objects := first == jsonFormat || first == yamlFormat; {
	case nodeComparison.Match(head) && f.Named:
		return nil, errors.New("this only compares the files of a report's nodes; name the report's folder")
	case nodeComparison.Match(head), corosync.RecognizesSettings(before) && !f.Named && otherSettings.MatchString(f.Name):
		return nil, nil
	case corosync.Recognizes(before), corosync.RecognizesSettings(before), sbd.Recognizes(before):
		return layerFormat, nil
	case first == xmlFormat && errors.Is(wrongForm(before, false), ErrPlainStatus) && statusXML.Match(head) && !isLog(f.Name):
		return nil, ErrPlainStatus
	case first == nil, objects && (auditLog.Match(head) || !inInsights && !objectMark.Match(head)):
		return nil, advise(f, head)
	case !f.Named && (len(withoutRemarks(before)) > maxChatter || len(bytes.TrimSpace(before)) > 0 && isLog(f.Name)):
		// A log that quotes a dump says nothing of the present.
		if !traces.Match(head) {
			return nil, nil
		}
		err := errors.New("a dump lies among other text; name the file to have it read")
		// Manuals and scripts quote objects.
		if objects || isLog(f.Name) {
			return nil, err
		}
		return nil, damaged(err)
	}
	return first, nil
}

// file is one file while it is read.
type file struct {
	*reader
	archive.File
	*cursor
	wanted wanted
	// documents counts those that were of use, other than objects.
	documents int
	// objects count only if none of them is damaged, since half a list would pass for a whole one.
	objects    Objects
	hasObjects bool
	// matters means that the text has a sign of an object that is wanted, and hasList of a list that may go on to one.
	matters, hasList bool
	// held is the evidence of which the text has a sign.
	held       []verdict.EvidenceName
	passedOver []string
}

func (f *file) readParts(text io.Reader) error {
	f.cursor = newCursor(text, f.watchForObjects)
	var leftover error
	for {
		line := f.line
		format, rest := nextDocument(f.cursor)
		if err := f.readRest(rest, line); leftover == nil {
			leftover = err
		}
		if format == nil {
			return f.finish(leftover)
		}
		if err := format.read(f); err != nil {
			return f.abandon(format, err)
		}
	}
}

// abandon ends a file in which a document is damaged. Where the next would begin is then unknown.
func (f *file) abandon(format *format, err error) error {
	_, _ = io.Copy(io.Discard, f.cursor) // the cursor keeps the error
	switch objects := format == jsonFormat || format == yamlFormat; {
	case objects && !f.Named && !f.matters && !f.hasList && f.documents == 0:
		f.doubt(f.File, cmp.Or(f.failure(), err), f.held)
		return f.failure()
	case f.failure() != nil:
		err = f.failure()
	case objects:
		err = fmt.Errorf("%w; save it again, as with %s", err, saveObjects)
	}
	return damaged(err, f.held...)
}

func (f *file) finish(leftover error) error {
	if err := f.failure(); err != nil {
		if f.Named || f.matters || f.hasList || f.documents > 0 {
			return damaged(err, f.held...)
		}
		f.doubt(f.File, err, f.held)
		return err
	}
	f.Objects = append(f.Objects, f.objects...)
	if !f.Named && !f.matters && f.documents == 0 {
		if errors.Is(leftover, errPiece) {
			f.doubt(f.File, leftover, f.held)
		}
		return nil
	}
	if f.Named && f.hasObjects && len(f.objects) == 0 {
		f.note("%s holds no saved nodes, pools, operators, routers, workloads, setup Jobs, Infrastructure or PacemakerCluster.", f.Name)
	}
	if len(f.passedOver) > 0 {
		f.note("Passed over text that is no dump, such as a prompt, in %s at line %s.", f.Name, words.Some(f.passedOver))
	}
	if errors.Is(leftover, errPiece) || leftover != nil && slices.Contains(f.held, verdict.ControlNodes) {
		return damaged(leftover, f.held...)
	}
	return leftover
}

var (
	// remarks belong to a document, and say nothing.
	remarks = regexp.MustCompile(`(?s:<!--.*?-->)|<\?xml[^>]*>|(?m)^[ \t]*(?:#.*|---|\.\.\.)[ \t\r]*$|\x{FEFF}`)
	// pieces are what a document leaves behind when its start is lost.
	pieces = regexp.MustCompile(`</[\w-]+>|<[\w-]+ [\w-]+=|"\w+"\s*:|\b(?:apiVersion|kind|resourceVersion|lastTransitionTime):|outrigger_\w+[{ ]|(?m)^\s*[}\]],?\s*$`)
)

func withoutRemarks(text []byte) []byte { return bytes.TrimSpace(remarks.ReplaceAll(text, nil)) }

// readRest accounts for the text between two documents, which starts on the given line.
func (f *file) readRest(rest []byte, line int) error {
	rest, hasSettings := f.readSettings(rest)
	isLayer := f.readLayers(rest) || hasSettings
	trimmed := bytes.TrimSpace(rest)
	line += bytes.Count(rest[:bytes.Index(rest, trimmed)], newline)
	lines := fmt.Sprint(line)
	if more := bytes.Count(trimmed, newline); more > 0 {
		lines = fmt.Sprint(line, "-", line+more)
	}
	said := withoutRemarks(rest[:min(len(rest), maxRest)])
	cause := wrongForm(said, true)
	switch {
	case cause != nil:
	case pieces.Match(said):
		cause = errPiece
	case isLayer, len(said) == 0 && len(rest) <= maxRest:
		return nil
	case len(said) > maxChatter || len(rest) > maxRest:
		cause = errors.New("this is no dump, and too long for a prompt; " + saveApart)
	default:
		f.passedOver = append(f.passedOver, lines)
		return nil
	}
	return fmt.Errorf("line %s is left over: %w", lines, cause)
}
