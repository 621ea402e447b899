package remediations

import (
	"encoding/json"

	"github.com/outrigger/outrigger/internal/cli/output/shell"
	"github.com/outrigger/outrigger/internal/ledger"
)

func (o Objects) annotate(annotation string) string {
	return shell.Line("kubectl", "-n", o.Namespace, "annotate", "--overwrite", "configmap", ledger.Name, annotation)
}

// forgetEviction removes one controller's entry. All entries share one key, so the patch writes the others back as they
// were stored, and the resource version has the API server refuse it if the ledger has changed since.
func (o Objects) forgetEviction(controller string) string {
	const key = "evictions"
	var entries map[string]json.RawMessage
	// None of this can fail: the text has been decoded before, and the rest is strings.
	_ = json.Unmarshal([]byte(o.Stored.Data[key]), &entries)
	delete(entries, controller)
	others, _ := json.Marshal(entries)
	patch, _ := json.Marshal(map[string]map[string]string{"metadata": {"resourceVersion": o.Stored.ResourceVersion}, "data": {key: string(others)}})
	return shell.Line("kubectl", "-n", o.Namespace, "patch", "configmap", ledger.Name, "--type=merge", "--patch", string(patch))
}
