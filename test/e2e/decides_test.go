package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// decides sends an alert until the remediator answers it, with 200, for this reason. It may take a watch a moment to see a change.
func decides(t *testing.T, r *stack.Server, alert stack.Alert, reason string) {
	t.Helper()
	before, err := story.Decisions(reason, r)
	stack.Must(t, err)
	stack.Eventually(t, "the remediator decides "+reason, func() error {
		if status, err := r.Notify(alert); err != nil || status != http.StatusOK {
			return fmt.Errorf("status %d, error %w", status, err)
		}
		after, err := story.Decisions(reason, r)
		if err == nil && after == before {
			err = fmt.Errorf("no new decision for reason %s", reason)
		}
		return err
	})
}

func annotateLedger(c *stack.Cluster, annotation string) {
	c.Kubectl("--namespace="+stack.Namespace, "annotate", "--overwrite", "configmap", "outrigger-ledger", annotation)
}
