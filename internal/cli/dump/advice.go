package dump

import (
	"bytes"
	"errors"
	"regexp"

	"github.com/outrigger/outrigger/internal/sys/archive"
)

const (
	saveStatus  = "`pcs status xml` or `crm_mon --one-shot --inactive --output-as=xml`"
	saveObjects = "`oc get nodes,machineconfigpools,infrastructures -o yaml`"
	saveMetrics = "`curl http://HOST:9790/metrics`"
	// SaveAny says how to make a dump.
	SaveAny = "save one with " + saveStatus + ", " + saveObjects + " or " + saveMetrics

	saveApart = "save each command's output in a file of its own"
	isTable   = "this is a table from `oc get`; add `-o yaml`, as in " + saveObjects
)

// ErrPlainStatus is for Pacemaker's status as it is printed for people. Every support archive has some.
var ErrPlainStatus = errors.New("this is Pacemaker's status as plain text; save it as XML with " + saveStatus)

var errPiece = errors.New("this is a piece of a dump, which has lost its start or has other text on its lines; " + saveApart)

// wrongForms is what people save in place of a form that can be read. The first match counts.
var wrongForms = []struct {
	pattern *regexp.Regexp
	err     error
	// telling means that a file is worth a note even if nobody named it. A folder may have the others by the hundred.
	telling bool
}{
	{regexp.MustCompile(`\A(7z|Rar!)`), errors.New("only tar, zip, gzip, bzip2, xz and zstd are unpacked; unpack it, and name the folder"), false},
	{
		// `pcs config`, and `crm configure show`
		regexp.MustCompile(`(?m)^(Corosync Nodes:|Cluster Properties:|Stonith Devices:|\s*Resource: \S+ \(class=|primitive \S+ \S+|property (\$id=)?"?cib-bootstrap-options)`),
		errors.New("this is Pacemaker's configuration as plain text; save the whole CIB with `cibadmin --query`"), false,
	},
	{regexp.MustCompile(`(?m)^\s*(Cluster name:|Cluster Summary:|Full [Ll]ist of [Rr]esources:|(\* )?Current DC:|Cluster Status:)`), ErrPlainStatus, true},
	{
		regexp.MustCompile(`(?im)^\s*(error|crm_mon):.*(crm_mon|cluster is not|pacemaker|not connected|connection to cluster)`),
		errors.New("this is an error message from Pacemaker's tools; on a node where Pacemaker runs, save the status as root with " + saveStatus), true,
	},
	{regexp.MustCompile(`(?m)^\s*NAME\s+(STATUS\s+ROLES|CONFIG\s+UPDATED|VERSION\s+AVAILABLE\s+PROGRESSING\s+DEGRADED)`), errors.New(isTable), true},
	{regexp.MustCompile(`(?m)^\s*(NAMESPACE\s+)?NAME\s+[A-Z]{3,}`), errors.New(isTable), false},
	{regexp.MustCompile(`(?m)^Name:\s+\S+\s*\n(Roles|Namespace):`), errors.New("this is the output of `oc describe`; use `oc get -o yaml`, as in " + saveObjects), false},
	{
		regexp.MustCompile(`(?m)^(Error from server|error: (You must be logged in|the server doesn't have)|The connection to the server|Unable to connect to the server)`),
		errors.New("this is an error message from oc or kubectl; once it can reach the cluster, save " + saveObjects), false,
	},
	{kindlessNode, errors.New("this object has no kind, as in an Insights archive; name the folder that holds config/"), true},
	{traces, errPiece, true},
}

var (
	// traces are signs of a dump, wherever they stand.
	traces = regexp.MustCompile(`</?(pacemaker-result|crm_mon)[ >]|<node_state |<cib [^>]*validate-with|outrigger_collector_success|` +
		`kind["']?\s*:\s*["']?(Node|MachineConfigPool|Infrastructure|ClusterOperator|PacemakerCluster)(List)?\b`)
	kindlessNode = regexp.MustCompile(`\A\s*\{\s*"metadata"[\s\S]*"(node-role\.kubernetes\.io/|controlPlaneTopology)`)
)

func wrongForm(text []byte, named bool) error {
	for _, form := range wrongForms {
		if (named || form.telling) && form.pattern.Match(text) {
			return form.err
		}
	}
	return nil
}

// advise says why a file is of no use, and how to make one that is. It quotes nothing, for the file may hold credentials.
func advise(f archive.File, head []byte) error {
	if !f.Named && isLog(f.Name) {
		return nil
	}
	switch err := wrongForm(head, f.Named); {
	case errors.Is(err, errPiece) && isMarkup(head):
		return damaged(err)
	case err != nil, !f.Named:
		return err
	case len(bytes.TrimSpace(head)) == 0:
		return errors.New("it is empty, so the command that made it probably failed; " + SaveAny)
	default:
		return errors.New("this is not Pacemaker's XML, Kubernetes objects or a /metrics page; " + SaveAny)
	}
}

var markupLine = regexp.MustCompile(`(?m)^[ \t]*(</?[\w-]+[ />]|"[^"]+"\s*:|[]{}[]|(- )?[\w./-]+:( |\r?$)|outrigger_|# (HELP|TYPE) )`)

// isMarkup tells a dump that has lost its start from a log or a report that quotes some lines of one.
func isMarkup(head []byte) bool {
	return 4*len(markupLine.FindAllIndex(head, -1)) > 3*bytes.Count(head, newline)
}

var isLog = regexp.MustCompile(`\.log\b[^/]*\z`).MatchString
