package bench

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/outrigger/outrigger/test/stack"
)

// refreshInterval is the exporter's default.
const refreshInterval = 5 * time.Second

const pacemakerWorks = `outrigger_collector_success{collector="pacemaker"} 1`

// BenchmarkLab runs both exporters, with their defaults, on one node of a live cluster.
func BenchmarkLab(b *testing.B) {
	installTools(b, "lab")
	peerPath, ourPath := installPeer(b, "ha_cluster_exporter"), stack.Binary(b, "exporter")
	lab := stack.StartLab(b)
	ours := startOnNode(b, lab, ourPath, "127.0.0.1:9790", pacemakerWorks)
	peer := startOnNode(b, lab, peerPath, "127.0.0.1:9664", `ha_cluster_scrape_success{collector="pacemaker"} 1`)

	heading("Live Pacemaker lab, against ha_cluster_exporter")
	refreshCPU, scrapeCPU, peerCPU := cpuPerInterval(b, ours, peer)
	ratio("CPU for a refresh, with children", refreshCPU, peerCPU, 0.5)
	detail("crm_mon alone", crmMonCPU(b, lab), peerCPU)
	detail("a refresh and a scrape", refreshCPU+scrapeCPU, peerCPU)
	detail("peak RSS, without children", memoryOf(b, ours.pid).peak, memoryOf(b, peer.pid).peak)
	ourScrape, peerScrape := medianScrapes(b, ours.endpoint, peer.endpoint)
	ratio("median scrape", ourScrape, peerScrape, 0.05)
	limit("fault until it shows, worst of 6", slices.Max(faultDelays(b, lab, ours.endpoint)), refreshInterval)
	frozen := frozenScrapes(b, lab, ours.endpoint)
	limit("median scrape, Pacemaker frozen", median(frozen), 10*time.Millisecond)
	detail("slowest of those", slices.Max(frozen))
}

type nodeExporter struct {
	endpoint
	pid int
}

func startOnNode(b *testing.B, lab *stack.Lab, path, address, working string) nodeExporter {
	wrapper := stack.Start(b, stack.Command{
		Path: stack.Path(b, "test/lab/lab.sh"), Env: []string{"LAB_DIR=" + lab.Dir},
		Args: []string{"exec", stack.Master0, path, "--web.listen-address=" + address},
	})
	transport := &http.Transport{DialContext: dialWithin("/proc/" + lab.InitPID(stack.Master0) + "/ns/net")}
	e := nodeExporter{endpoint{&http.Client{Transport: transport, Timeout: time.Minute}, address}, wrapper.PID()}
	e.await(b, path+" reads Pacemaker", func(p page) bool { return p.has(working) })
	// The script and nsenter each have one child.
	for {
		args, err := process(b, e.pid).CmdLine()
		stack.Must(b, err)
		if args[0] == path {
			return e
		}
		children, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", e.pid))
		stack.Must(b, err)
		e.pid, err = strconv.Atoi(strings.TrimSpace(string(children)))
		stack.Must(b, err)
	}
}

// dialWithin connects from inside a network namespace.
func dialWithin(namespace string) func(context.Context, string, string) (net.Conn, error) {
	return func(_ context.Context, network, address string) (conn net.Conn, err error) {
		file, err := os.Open(namespace)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		done := make(chan struct{})
		go func() {
			defer close(done)
			runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
			if err = unix.Setns(int(file.Fd()), unix.CLONE_NEWNET); err == nil {
				conn, err = net.Dial(network, address)
			}
		}()
		<-done
		return conn, err
	}
}

var refreshStamp = regexp.MustCompile(`\noutrigger_collector_last_success_timestamp_seconds.*`)

// cpuPerInterval scrapes both once in each interval, in real time. All our CPU outside the scrapes counts
// as the refresh, idling and the reads of the CIB too.
func cpuPerInterval(b *testing.B, ours, peer nodeExporter) (refresh, scrape, peerScrape time.Duration) {
	const rounds = 24
	// Let start-up's reads of the CIB pass, and keep the rounds clear of the refreshes.
	time.Sleep(2*refreshInterval + refreshInterval/2)
	ourStart, peerStart := cpuTime(b, ours.pid), cpuTime(b, peer.pid)
	refreshes := map[string]bool{}
	ticker := time.NewTicker(refreshInterval)
	defer ticker.Stop()
	for range rounds {
		<-ticker.C
		before := cpuTime(b, ours.pid)
		refreshes[string(refreshStamp.Find(ours.mustScrape(b).text))] = true
		scrape += cpuTime(b, ours.pid) - before
		peer.mustScrape(b)
	}
	if len(refreshes) != rounds {
		b.Fatalf("saw %d refreshes in %d intervals", len(refreshes), rounds)
	}
	return (cpuTime(b, ours.pid) - ourStart - scrape) / rounds, scrape / rounds, (cpuTime(b, peer.pid) - peerStart) / rounds
}

// crmMonCPU pauses between runs as the exporter does, since a run straight after another finds the CPU's caches warm.
func crmMonCPU(b *testing.B, lab *stack.Lab) time.Duration {
	const script = `TIMEFORMAT='%3U %3S'; for _ in {1..15}; do sleep 1; time crm_mon --one-shot --inactive --output-as=xml >/dev/null; done 2>&1`
	var runs []time.Duration
	for line := range strings.Lines(lab.Exec(stack.Master0, "bash", "-c", script)) {
		var user, kernel float64
		_, err := fmt.Sscan(line, &user, &kernel)
		stack.Must(b, err)
		runs = append(runs, time.Duration((user+kernel)*float64(time.Second)))
	}
	return median(runs)
}

var failCount = regexp.MustCompile(`\noutrigger_pacemaker_resource_fail_count.*`)

// faultDelays fails etcd again as soon as the last failure shows. That is just after a refresh, so the wait is at its longest.
func faultDelays(b *testing.B, lab *stack.Lab, ours endpoint) []time.Duration {
	var delays []time.Duration
	for range 6 {
		before, began := failCount.Find(ours.mustScrape(b).text), time.Now()
		lab.Exec(stack.Master1, "crm_resource", "--fail", "--resource=etcd", "--node="+stack.Master1)
		shown := ours.await(b, "the fail count rises", func(p page) bool { return p.has(pacemakerWorks) && !bytes.Equal(failCount.Find(p.text), before) })
		delays = append(delays, shown.Sub(began))
	}
	return delays
}

// frozenScrapes stops the node's CIB daemon, which hangs crm_mon, and scrapes until the exporter has timed out.
func frozenScrapes(b *testing.B, lab *stack.Lab, ours endpoint) []time.Duration {
	lab.Exec(stack.Master0, "sh", "-c", `kill -STOP "$(pidof pacemaker-based)"`)
	var times []time.Duration
	ours.await(b, "the exporter times out", func(p page) bool {
		times = append(times, p.took)
		return p.has(`outrigger_collector_failure{collector="pacemaker",reason="timeout"} 1`)
	})
	return times
}
