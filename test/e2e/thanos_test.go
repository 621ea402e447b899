package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

// Thanos merges replicas unless dedup is false. Unmerged, every count is doubled. Merged, samples go missing.
func TestOnlyCommandsThatLookForGapsAskForEachReplica(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"analyze --prometheus=URL": "false", "wait --for=Upgradeable --timeout=10s --prometheus=URL": "false",
		"status --prometheus=URL": "false", "doctor --hosts --prometheus=URL": "", "query count(up) --prometheus=URL": "", "query count(up) --prometheus=URL?dedup=false": "false",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			asked := make(chan string, 1)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				select {
				case asked <- r.FormValue("dedup"):
				default:
				}
				http.NotFound(w, r)
			}))
			defer server.Close()
			output, _ := stack.Exec(t, stack.Binary(t, "outrigger"), strings.Fields(strings.Replace(command, "URL", server.URL, 1))...).CombinedOutput()
			if len(asked) == 0 {
				t.Fatalf("the server was not asked: %s", output)
			}
			if got := <-asked; got != want {
				t.Errorf("dedup is %q, want %q", got, want)
			}
		})
	}
}
