package promapi

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
)

func TestQueriesAskForEachReplicaAndKeepTheUsersParameters(t *testing.T) {
	asked := make(chan url.Values, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			t.Error(err)
		}
		asked <- r.Form
		fmt.Fprint(w, `{"status": "success", "data": {"resultType": "scalar", "result": [1, "1"]}}`)
	}))
	defer server.Close()

	client, err := New(Options{URL: server.URL + "?namespace=outrigger", Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Now(t.Context()); err != nil {
		t.Fatal(err)
	}
	if form := <-asked; form.Get("dedup") != "false" || form.Get("namespace") != "outrigger" {
		t.Errorf("the server was asked %v, want dedup=false and namespace=outrigger", form)
	}
}

// crowded has 30 million samples in every window.
type crowded struct{ asked []string }

func (c *crowded) Evaluate(_ context.Context, expr string, _ Steps) (model.Value, []string, error) {
	c.asked = append(c.asked, expr)
	return model.Vector{{Value: 30e6}}, nil, nil
}

func TestTooManySamplesAreRefusedBeforeOneIsFetched(t *testing.T) {
	var server crowded
	now := time.Now()
	_, err := Over(&server, "crowded", time.Minute).Samples(t.Context(), func(width string) string { return "up[" + width + "]" }, now.Add(-30*24*time.Hour), now)
	if want := slices.Repeat([]string{"sum(count_over_time(up[3h]))"}, 2); err == nil || !strings.Contains(err.Error(), "over 50000000 samples") || !slices.Equal(server.asked, want) {
		t.Errorf("got %v after %q", err, server.asked)
	}
}
