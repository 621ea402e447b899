package program

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"
)

func TestReaderThatStallsIsCutOff(t *testing.T) {
	ended := make(chan error, 1)
	endless := httptest.NewServer(cutOffStalled(200*time.Millisecond, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for block := make([]byte, 1<<16); err == nil; {
			_, err = w.Write(block)
		}
		ended <- err
	})))
	defer endless.Close()
	conn, err := net.Dial("tcp", endless.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: test\r\n\r\n")
	select {
	case err := <-ended:
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("the page ended with %v", err)
		}
	case <-time.After(time.Minute):
		t.Error("the page is still being written")
	}
}

func TestReaderThatKeepsUpGetsTheWholePage(t *testing.T) {
	const size = 7 << 20
	large := httptest.NewServer(cutOffStalled(maxStall, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, size))
	})))
	defer large.Close()
	response, err := large.Client().Get(large.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if n, err := io.Copy(io.Discard, response.Body); n != size || err != nil {
		t.Errorf("read %d bytes: %v", n, err)
	}
}
