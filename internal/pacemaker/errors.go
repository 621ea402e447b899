package pacemaker

import (
	"cmp"
	"errors"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Pacemaker's exit codes, from include/crm/common/results.h.
const (
	exitNoPrivilege  exec.Exit = 4
	exitNotInstalled exec.Exit = 5
	exitUsage        exec.Exit = 64
	exitNoPermission exec.Exit = 77
	exitBadConfig    exec.Exit = 78
	exitDisconnected exec.Exit = 102
	exitTimeout      exec.Exit = 124
)

// Pacemaker's messages may quote the CIB, so each kind has words of our own.
var (
	errNoPermission = failure.Errorf(failure.NoPermission, "no permission to read Pacemaker: run as root or in group haclient")
	errStopped      = failure.Errorf(failure.NotRunning, "Pacemaker is not running on this node")
	errSchema       = failure.Errorf(failure.BadSchema, "the CIB fits no schema that these Pacemaker tools know: these tools are older than the cluster, or the CIB was edited; use the cluster's own")
	errFeatureSet   = failure.Errorf(failure.BadSchema, "these tools are older than the cluster, whose feature set they refuse; use the cluster's own release of Pacemaker")

	schemaPhrases  = []string{"configured schema", "any schema", "schema validation", "schema transform", "upgrade failed"}
	stoppedPhrases = []string{"not connected", "connection refused", "not running", "not currently running", "not available on this node"}
)

// explainExit says what a failed command's exit status and words mean. Other errors pass through.
func explainExit(err error, out exec.Output) error {
	code, exited := errors.AsType[exec.Exit](err)
	switch reason := failure.ReasonOf(err); {
	case !exited:
		return err
	case code == exitNoPrivilege, code == exitNoPermission, reason == failure.NoPermission:
		return errNoPermission
	case code == exitNotInstalled, reason == failure.NotInstalled:
		return failure.Errorf(failure.NotInstalled, "Pacemaker is not installed")
	case code == exitBadConfig, out.Mentions(schemaPhrases...):
		return errSchema
	case code == exitDisconnected, out.Mentions(stoppedPhrases...), out.Mentions("unable to get cib"):
		return errStopped
	case code == exitUsage:
		return failure.Errorf(failure.Other, "the arguments were rejected (%w); before Pacemaker 2.0.3 use `crm_mon -1 -r -X`", code)
	case code == exitTimeout:
		return failure.Errorf(failure.Timeout, "Pacemaker did not answer in time")
	default:
		return err
	}
}

func requireStatus(root *etree.Element) error {
	switch root.Tag {
	case "pacemaker-result", "crm_mon":
	case "crm-mon-disconnected":
		return errStopped
	case "cib":
		return failure.Errorf(failure.BadXML, "this is a CIB, not a status; render it with `CIB_file=FILE crm_mon --inactive --output-as=xml`")
	default:
		return failure.Errorf(failure.BadXML, "root element is neither pacemaker-result nor crm_mon")
	}
	var code exec.Exit
	var said exec.Output
	for _, status := range root.SelectElements("status") {
		code = exec.Exit(number(status, "code"))
		for _, e := range status.FindElements("errors/error") {
			said.Text = append(append(said.Text, e.Text()...), '\n')
		}
	}
	// crm_mon exits 0 with no status while the daemons are starting, and when it cannot use the CIB.
	switch empty := root.SelectElement("summary") == nil || len(root.FindElements("nodes/node")) == 0; {
	case code == 0 && !empty:
		return nil
	case code == 0 && len(said.Text) == 0:
		return failure.Errorf(failure.NotRunning, "no cluster status in the document: Pacemaker is stopped or still starting")
	case said.Mentions("permission denied", "not permitted"):
		return errNoPermission
	}
	return explainExit(failure.Errorf(failure.Other, "crm_mon reports an error, which it shows when run by hand (%w)", cmp.Or(code, 1)), said)
}
