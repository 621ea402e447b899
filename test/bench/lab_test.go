package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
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

const pacemakerWorks = `outrigger_collector_success{collector="pacemaker"} 1`

// BenchmarkLab runs both exporters, with their defaults, on one node of a live cluster.
func BenchmarkLab(b *testing.B) {
	installTools(b, "lab")
	peerPath, ourPath := installPeer(b, "ha_cluster_exporter"), stack.Binary(b, "exporter")
	lab := stack.StartLab(b)
	// Each of etcd's monitors changes the configuration, so a quiet minute must have as many as a real cluster's.
	monitorEtcdEvery(lab, "30s")
	ours := startOnNode(b, lab, ourPath, "127.0.0.1:9790", pacemakerWorks, `outrigger_collector_success{collector="corosync"} 1`, "outrigger_pacemaker_forecast_success 1")
	peer := startOnNode(b, lab, peerPath, "127.0.0.1:9664", `ha_cluster_scrape_success{collector="pacemaker"} 1`, `ha_cluster_scrape_success{collector="corosync"} 1`)

	heading("Live Pacemaker lab, against ha_cluster_exporter")
	ourCPU, peerCPU, simulations := quietMinute(b, ours, peer)
	ratio("CPU in a quiet minute of two-node OpenShift, with children", ourCPU, peerCPU, 0.8)
	limit("simulations in that minute", simulations, 0)
	monitorEtcdEvery(lab, "1h")
	ourCPU, peerCPU, simulations = quietMinute(b, ours, peer)
	ratio("the same with a CIB at rest", ourCPU, peerCPU, 0.8)
	limit("simulations in that minute", simulations, 0)
	ourMemory, peerMemory := memoryOf(b, ours.pid), memoryOf(b, peer.pid)
	ratio("peak RSS, without children", ourMemory.peak, peerMemory.peak, 1.2)
	detail("pages of the program's file", ourMemory.program, peerMemory.program)
	detail("the crm_mon that we keep running", memoryOf(b, watcherOf(b, ours.pid)).peak)
	ourScrape, peerScrape := medianScrapes(b, ours.endpoint, peer.endpoint)
	ratio("median scrape", ourScrape, peerScrape, 0.05)

	delays := faultDelays(b, lab, ours.endpoint)
	limit("a fault until it shows, median of 20", median(delays), 300*time.Millisecond)
	limit("the worst of them", slices.Max(delays), 2500*time.Millisecond)
	frozenFor, frozen := freeze(b, lab, ours.endpoint)
	limit("a frozen Pacemaker until it shows", frozenFor, 20*time.Second)
	limit("median scrape, Pacemaker frozen", median(frozen), 10*time.Millisecond)
	limit("a killed Pacemaker until it shows", killDelay(b, lab, ours.endpoint), 5*time.Second)
}

func monitorEtcdEvery(lab *stack.Lab, interval string) {
	lab.Exec(stack.Master0, "cibadmin", "--modify", `--xml-text=<op id="etcd-monitor" interval="`+interval+`"/>`)
	lab.Exec(stack.Master0, "crm_resource", "--wait")
}

type nodeExporter struct {
	endpoint
	pid int
}

func startOnNode(b *testing.B, lab *stack.Lab, path, address string, working ...string) nodeExporter {
	readFromDisk(b, path)
	wrapper := stack.Start(b, stack.Command{
		Path: stack.Path(b, "test/lab/lab.sh"), Env: []string{"LAB_DIR=" + lab.Dir},
		Args: []string{"exec", stack.Master0, path, "--web.listen-address=" + address},
	})
	transport := &http.Transport{DialContext: dialWithin("/proc/" + lab.InitPID(stack.Master0) + "/ns/net")}
	e := nodeExporter{endpoint{&http.Client{Transport: transport, Timeout: time.Minute}, address}, wrapper.PID()}
	e.await(b, path+" reads Pacemaker", func(p page) bool {
		return !slices.ContainsFunc(working, func(sample string) bool { return !p.has(sample) })
	})
	// The script and nsenter each have one child.
	for {
		args, err := process(b, e.pid).CmdLine()
		stack.Must(b, err)
		if args[0] == path {
			return e
		}
		e.pid = childrenOf(b, e.pid)[0]
	}
}

// readFromDisk drops a program from the page cache. Linux maps more of a file that has just been written than of an installed one.
func readFromDisk(b *testing.B, path string) {
	file, err := os.Open(path)
	stack.Must(b, err)
	defer file.Close()
	stack.Must(b, errors.Join(file.Sync(), unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED)))
}

func childrenOf(b *testing.B, pid int) (children []int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, thread := range threads {
		text, _ := os.ReadFile(thread) // the thread may have ended
		for word := range strings.FieldsSeq(string(text)) {
			child, err := strconv.Atoi(word)
			stack.Must(b, err)
			children = append(children, child)
		}
	}
	return children
}

// watcherOf finds the crm_mon that the exporter keeps running, among the children that come and go.
func watcherOf(b *testing.B, exporter int) (pid int) {
	stack.Eventually(b, "crm_mon is kept running", func() error {
		for _, pid = range childrenOf(b, exporter) {
			if args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); bytes.Contains(args, []byte("--interval")) {
				return nil
			}
		}
		return errors.New("no child has --interval")
	})
	return pid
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

var (
	refreshStamp   = regexp.MustCompile(`\noutrigger_collector_last_success_timestamp_seconds{collector="pacemaker"}.*`)
	simulationRuns = regexp.MustCompile(`\noutrigger_pacemaker_forecast_simulations_total (\d+)`)
	failCount      = regexp.MustCompile(`\noutrigger_pacemaker_resource_fail_count.*`)
)

func simulationsOn(b *testing.B, p page) int {
	n, err := strconv.Atoi(string(simulationRuns.FindSubmatch(p.text)[1]))
	stack.Must(b, err)
	return n
}

// quietMinute scrapes both every 15 s, in real time. The crm_mon that we keep running counts too.
func quietMinute(b *testing.B, ours, peer nodeExporter) (ourCPU, peerCPU time.Duration, simulations int) {
	const interval, minutes = 15 * time.Second, 2
	watcher := watcherOf(b, ours.pid)
	used := func() (time.Duration, time.Duration, int) {
		runs := simulationsOn(b, ours.mustScrape(b))
		peer.mustScrape(b)
		return cpuTime(b, ours.pid) + cpuTime(b, watcher), cpuTime(b, peer.pid), runs
	}
	// Let start-up's reads of the CIB pass.
	awaitRefresh(b, ours.endpoint)
	ourStart, peerStart, runsBefore := used()
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for range minutes * time.Minute / interval {
		<-ticker.C
		ourCPU, peerCPU, simulations = used()
	}
	return (ourCPU - ourStart) / minutes, (peerCPU - peerStart) / minutes, simulations - runsBefore
}

// awaitRefresh returns just after a refresh that no change has caused, when the next poll is furthest away.
func awaitRefresh(b *testing.B, ours endpoint) {
	for quiet := false; !quiet; {
		before, began := refreshStamp.Find(ours.mustScrape(b).text), time.Now()
		quiet = ours.await(b, "a refresh", func(p page) bool { return !bytes.Equal(refreshStamp.Find(p.text), before) }).Sub(began) > 3*time.Second
	}
}

// faultDelays fails etcd on the other node. The clock starts with the command, whose own time counts.
// Half the faults come in a quiet cluster, and half within two seconds of the last, when crm_mon holds back.
func faultDelays(b *testing.B, lab *stack.Lab, ours endpoint) []time.Duration {
	var delays []time.Duration
	for n := range 20 {
		time.Sleep([]time.Duration{4 * time.Second, time.Duration(n) * 100 * time.Millisecond}[n%2])
		before, began := failCount.Find(ours.mustScrape(b).text), time.Now()
		lab.Exec(stack.Master1, "crm_resource", "--fail", "--resource=etcd", "--node="+stack.Master1)
		shown := ours.await(b, "the fail count rises", func(p page) bool { return p.has(pacemakerWorks) && !bytes.Equal(failCount.Find(p.text), before) })
		delays = append(delays, shown.Sub(began))
	}
	return delays
}

// signalPacemaker signals pacemakerd too, which would otherwise replace its children. One of those may end by itself first.
func signalPacemaker(lab *stack.Lab, signal string) (began time.Time) {
	began = time.Now()
	lab.Exec(stack.Master0, "sh", "-c", `pid=$(cat /run/lab/pacemakerd.pid); children=$(cat /proc/$pid/task/$pid/children)
		kill -$0 $pid && { kill -$0 $children || true; }`, signal)
	return began
}

// freeze hangs crm_mon, and scrapes until the exporter has timed out.
func freeze(b *testing.B, lab *stack.Lab, ours endpoint) (delay time.Duration, scrapes []time.Duration) {
	lab.Exec(stack.Master1, "touch", "/run/lab/fence.hold")
	awaitRefresh(b, ours)
	began := signalPacemaker(lab, "STOP")
	shown := ours.await(b, "the exporter times out", func(p page) bool {
		scrapes = append(scrapes, p.took)
		return p.has(`outrigger_collector_failure{collector="pacemaker",reason="timeout"} 1`)
	})
	signalPacemaker(lab, "CONT")
	ours.await(b, "the exporter recovers", func(p page) bool { return p.has(pacemakerWorks) })
	return shown.Sub(began), scrapes
}

func killDelay(b *testing.B, lab *stack.Lab, ours endpoint) time.Duration {
	awaitRefresh(b, ours)
	began := signalPacemaker(lab, "KILL")
	return ours.await(b, "the exporter fails", func(p page) bool { return !p.has(pacemakerWorks) }).Sub(began)
}
