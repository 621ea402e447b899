package program

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func answer(accept string, handler http.HandlerFunc) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, "/metrics", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", accept)
	compress(handler).ServeHTTP(response, request)
	return response
}

func TestOnlyAClientThatAcceptsGzipGetsIt(t *testing.T) {
	for accept, want := range map[string]string{
		"gzip": "gzip", "GZIP": "gzip", "zstd, gzip;q=0.5": "gzip",
		"": "", "identity": "", "zstd": "", "gzip; q=0": "", "br, gzip;q=0.0": "",
	} {
		response := answer(accept, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "up 1\n") })
		if got := response.Header().Get("Content-Encoding"); got != want || (response.Body.String() == "up 1\n") != (want == "") {
			t.Errorf("%q: got %q in the encoding %q", accept, response.Body, got)
		}
	}
}

func TestPageSurvivesCompression(t *testing.T) {
	for _, lines := range []int{0, 1, 20_000} {
		var want strings.Builder
		response := answer("gzip", func(w http.ResponseWriter, _ *http.Request) {
			for n := range lines {
				fmt.Fprintf(io.MultiWriter(w, &want), "resource_running{resource=\"r%d\"} 1\n", n)
			}
		})
		if size := response.Body.Len(); size > 100+want.Len()/5 {
			t.Errorf("%d bytes shrank only to %d", want.Len(), size)
		}
		page, err := gzip.NewReader(response.Body)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(page); err != nil || string(got) != want.String() {
			t.Errorf("%d lines: read %d of %d bytes: %v", lines, len(got), want.Len(), err)
		}
	}
}

func TestErrorStaysPlainText(t *testing.T) {
	response := answer("gzip", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "busy", http.StatusServiceUnavailable) })
	if response.Code != http.StatusServiceUnavailable || response.Header().Get("Content-Encoding") != "" || response.Body.String() != "busy\n" {
		t.Errorf("got %d %v %q", response.Code, response.Header(), response.Body)
	}
}
