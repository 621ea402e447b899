package client

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"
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

	client, err := New(Options{URL: server.URL + "?namespace=outrigger", Timeout: time.Minute, EachReplica: true})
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
