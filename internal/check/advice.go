package check

import (
	"errors"
	"regexp"
)

const (
	saveStatus  = "`pcs status xml` or `crm_mon --one-shot --inactive --output-as=xml`"
	saveObjects = "`oc get nodes,machineconfigpools,infrastructures -o yaml`"
	saveMetrics = "`curl http://HOST:9790/metrics`"
	saveAny     = "save one with " + saveStatus + ", " + saveObjects + " or " + saveMetrics
)

// wrongForms is what people save in place of a form that can be read. The first match counts.
var wrongForms = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`\A\s*\z`), "it is empty, so the command that made it probably failed; " + saveAny},
	{regexp.MustCompile(`\A(PK\x03\x04|.7zXZ|BZh\d|\(.{1,2}/.\x00?)`), "only gzip and tar are unpacked; unpack it, and name the folder"},
	{regexp.MustCompile(`(?m)^\s*(Cluster name:|Cluster Summary:|Full [Ll]ist of [Rr]esources:|(\* )?Current DC:|Cluster Status:)`),
		"this is Pacemaker's status as plain text; save it as XML with " + saveStatus},
	{regexp.MustCompile(`(?im)^\s*(error|crm_mon):.*(crm_mon|cluster is not|pacemaker|not connected|connection to cluster)`),
		"this is an error message from Pacemaker's tools; on a node where Pacemaker runs, save the status as root with " + saveStatus},
	{regexp.MustCompile(`(?m)^\s*(NAMESPACE\s+)?NAME\s+[A-Z]{3,}`), "this is a table from `oc get`; add `-o yaml`, as in " + saveObjects},
	{regexp.MustCompile(`(?m)^Name:\s+\S+\s*\n(Roles|Namespace):`), "this is the output of `oc describe`; use `oc get -o yaml`, as in " + saveObjects},
	{regexp.MustCompile(`(?m)^(Error from server|error: You must be logged in|The connection to the server|Unable to connect to the server)`),
		"this is an error message from oc or kubectl; once it can reach the cluster, save " + saveObjects},
}

// advise says why a file is of no use, and how to make one that is. It quotes nothing, for the file may hold credentials.
func advise(head []byte) error {
	for _, form := range wrongForms {
		if form.pattern.Match(head) {
			return errors.New(form.advice)
		}
	}
	return errors.New("this is not Pacemaker's XML, Kubernetes objects or a /metrics page; " + saveAny)
}
