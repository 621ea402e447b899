package bench

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/outrigger/outrigger/test/stack"
)

func installTools(b *testing.B, sets ...string) {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), stack.Path(b, "scripts/install-tools.sh"), sets...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	stack.Must(b, cmd.Run())
}

// installPeer returns the program's path. A first build takes minutes.
func installPeer(b *testing.B, name string) string {
	installTools(b, "peers")
	return stack.Tool(b, name)
}

// quantile is by nearest rank.
func quantile[Q quantity](samples []Q, q float64) Q {
	return slices.Sorted(slices.Values(samples))[int(math.Ceil(q*float64(len(samples))))-1]
}

func median[Q quantity](samples []Q) Q { return quantile(samples, 0.5) }

func process(b *testing.B, pid int) procfs.Proc {
	b.Helper()
	p, err := procfs.NewProc(pid)
	stack.Must(b, err)
	return p
}

// cpuTime is what a process and the children that it has waited for have used, in user and kernel mode.
func cpuTime(b *testing.B, pid int) time.Duration {
	b.Helper()
	stat, err := process(b, pid).Stat()
	stack.Must(b, err)
	// This is clock_getcpuclockid(3), which is finer than the 10 ms ticks in /proc.
	var own unix.Timespec
	stack.Must(b, unix.ClockGettime(int32(^pid<<3|2), &own))
	return time.Duration(own.Nano()) + time.Duration(stat.CUTime+stat.CSTime)*10*time.Millisecond
}

type memory struct {
	peak size
	// program is the resident part of the executable's file. The kernel shares those pages, and can drop them.
	program size
}

func memoryOf(b *testing.B, pid int) memory {
	b.Helper()
	status, err := process(b, pid).NewStatus()
	stack.Must(b, err)
	return memory{peak: size(status.VmHWM), program: size(status.RssFile)}
}

// endpoint is a /metrics page.
type endpoint struct {
	client  *http.Client
	address string
}

func local(address string) endpoint {
	return endpoint{&http.Client{Transport: &http.Transport{}, Timeout: time.Minute}, address}
}

func (e endpoint) uncompressed() endpoint {
	return endpoint{&http.Client{Transport: &http.Transport{DisableCompression: true}, Timeout: time.Minute}, e.address}
}

// page is one scrape.
type page struct {
	text []byte
	took time.Duration
}

// scrape asks as Prometheus does, over a kept connection. The clock stops at the last byte, before any decoding.
func (e endpoint) scrape() (page, error) {
	request, err := http.NewRequest(http.MethodGet, "http://"+e.address+"/metrics", nil)
	if err != nil {
		return page{}, err
	}
	request.Header.Set("Accept", "application/openmetrics-text;version=1.0.0,application/openmetrics-text;version=0.0.1;q=0.75,text/plain;version=0.0.4;q=0.5,*/*;q=0.1")
	if transport, ok := e.client.Transport.(*http.Transport); !ok || !transport.DisableCompression {
		request.Header.Set("Accept-Encoding", "gzip")
	}
	began := time.Now()
	response, err := e.client.Do(request)
	if err != nil {
		return page{}, err
	}
	defer response.Body.Close()
	// Growing one buffer would charge the larger page for the benchmark's own copying.
	var chunks []io.Reader
	for err == nil {
		chunk, n := make([]byte, 32<<10), 0
		for read := 0; n < len(chunk) && err == nil; n += read {
			read, err = response.Body.Read(chunk[n:])
		}
		chunks = append(chunks, bytes.NewReader(chunk[:n]))
	}
	p, body := page{took: time.Since(began)}, io.MultiReader(chunks...)
	if !errors.Is(err, io.EOF) || response.StatusCode != http.StatusOK {
		return page{}, fmt.Errorf("%s answered %s: %w", e.address, response.Status, err)
	}
	if response.Header.Get("Content-Encoding") == "gzip" {
		if body, err = gzip.NewReader(body); err != nil {
			return page{}, err
		}
	}
	p.text, err = io.ReadAll(body)
	return p, err
}

func (e endpoint) mustScrape(b *testing.B) page {
	b.Helper()
	p, err := e.scrape()
	stack.Must(b, err)
	return p
}

// await scrapes until a page is complete, far more often than [stack.Eventually] would, and returns when that page arrived.
func (e endpoint) await(b *testing.B, what string, complete func(page) bool) time.Time {
	b.Helper()
	for deadline := time.Now().Add(stack.Patience); ; time.Sleep(10 * time.Millisecond) {
		asked := time.Now()
		p, err := e.scrape()
		if err == nil && complete(p) {
			return asked.Add(p.took)
		}
		if asked.After(deadline) {
			b.Fatalf("waited in vain until %s (last error: %v)", what, err)
		}
	}
}

// count returns how many lines start with prefix.
func (p page) count(prefix string) int { return bytes.Count(p.text, []byte("\n"+prefix)) }

func (p page) has(sample string) bool { return p.count(sample+"\n") == 1 }

func (p page) series() int {
	n := 0
	for line := range bytes.Lines(p.text) {
		if line[0] != '#' {
			n++
		}
	}
	return n
}

// medianScrapes takes turns between two endpoints, so that both meet the same noise.
func medianScrapes(b *testing.B, ours, peer endpoint) (time.Duration, time.Duration) {
	b.Helper()
	var ourTimes, peerTimes []time.Duration
	for range 200 {
		ourTimes = append(ourTimes, ours.mustScrape(b).took)
		peerTimes = append(peerTimes, peer.mustScrape(b).took)
	}
	return median(ourTimes), median(peerTimes)
}
