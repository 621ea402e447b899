// Command demo runs Outrigger on loopback with real Kubernetes, Prometheus and Alertmanager, and tells what happens.
// `make demo` installs those and runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const introduction = `
A small fleet is about to have a bad day. Each site below has a story. The first is told alone, and the rest all at once.
Outrigger, Prometheus, Alertmanager and the Kubernetes control planes are real. Pacemaker is replayed
from captures of a real cluster, and the kubelets and OpenShift's operators are played by stand-ins.
The rules are the shipped ones, running %d times faster. A line with "->" was checked before it was printed.

`

type site struct {
	name, about string
	tell        func(stack.T, *story.Stage)
}

var sites = []site{
	{"ban", "all is green, but a forgotten ban means that a service would not fail over", story.ForgottenBan},
	{"repair", "etcd fails on a two-node cluster, and one Job repairs it", func(t stack.T, stage *story.Stage) {
		stage.NewPacemakerSite(t, "repair", story.NewReplayPair(t)).RepairEtcd()
	}},
	{"failover", "a node dies and is fenced; later Pacemaker itself stops", func(t stack.T, stage *story.Stage) {
		site := stage.NewPacemakerSite(t, "failover", story.NewReplayPair(t))
		site.LoseNode()
		site.RegainNode()
		site.LosePacemaker()
	}},
	{"pools", "a cluster stays Upgradeable through routine changes, but not with a degraded pool", func(t stack.T, stage *story.Stage) {
		story.Pools(t, stage)
	}},
	{"single", "a single-node cluster is cordoned before its reboot, and uncordoned after it", func(t stack.T, stage *story.Stage) {
		site := stage.NewSite(t, "single")
		site.StartCluster(stack.ClusterOptions{})
		story.SingleNodeReboot(site)
	}},
	{"routers", "two router pods share a node, and one eviction spreads them", func(t stack.T, stage *story.Stage) {
		site := stage.NewSite(t, "routers")
		site.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true}).StartKubelet(stack.KubeletOptions{ReadyFor: time.Minute})
		story.RoutersColocated(site)
	}},
	{"setup", "two-node setup waits for the second node, then runs five Jobs in order", func(t stack.T, stage *story.Stage) {
		site := stage.NewSite(t, "setup")
		site.StartCluster(stack.ClusterOptions{Controllers: true, Audit: true})
		story.TwoNodeSetup(site, stack.Master0, stack.Master1)
	}},
}

func main() {
	keep := flag.Bool("keep", false, "Stay up at the end, until interrupted.")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	s := &show{ctx: ctx, began: time.Now()}
	s.play("demo", func(n *narrator) { run(n, *keep) })
	interrupted := ctx.Err() != nil && !*keep
	s.close()
	stop()
	if s.failed.Load() || interrupted {
		os.Exit(1)
	}
}

func run(n *narrator, keep bool) {
	fmt.Printf(introduction, stack.DefaultSpeedup)
	for _, site := range sites {
		fmt.Printf("  %-9s %s\n", site.name, site.about)
	}
	stage := story.NewStage(n)
	urls := fmt.Sprintf("\n  Prometheus    %s/classic/alerts\n  Alertmanager  %s/api/v2/alerts\n", stage.Prometheus.URL, stage.Alertmanager.URL)
	fmt.Println(urls)

	tell := func(s site) { n.play(s.name, func(n *narrator) { s.tell(n, stage) }) }
	tell(sites[0])
	var telling sync.WaitGroup
	for _, site := range sites[1:] {
		telling.Go(func() { tell(site) })
	}
	telling.Wait()

	fmt.Printf("\nThis is what `outrigger analyze` makes of it all:\n\n")
	fmt.Printf("\n  Report        %s", report(n, stage))
	if !keep {
		fmt.Printf("\n\nCleaning up. `make demo KEEP=1` leaves it all running.\n")
		return
	}
	fmt.Println(urls + "\nPress Ctrl-C to stop and clean up.")
	<-n.ctx.Done()
}

func report(n *narrator, stage *story.Stage) (path string) {
	path = stack.Path(n, ".artifacts/report.html")
	stack.Must(n, os.MkdirAll(filepath.Dir(path), 0o755))
	analyze := stack.Exec(n, stack.Binary(n, "outrigger"), "analyze",
		"--prometheus="+stage.Prometheus.URL, "--start="+n.began.Format(time.RFC3339), "--html="+path)
	analyze.Stdout, analyze.Stderr = os.Stdout, os.Stderr
	stack.Must(n, analyze.Run())
	return path
}
