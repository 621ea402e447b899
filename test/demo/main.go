// Command demo runs Outrigger on loopback with real Kubernetes, Prometheus and Alertmanager, and tells what happens.
// `make demo` installs those and runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/outrigger/outrigger/test/screenshots"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

const introduction = `
A small fleet is about to have a bad day. Each of its %d sites has a story. They run side by side, and are told one after another.
Outrigger, Prometheus, Alertmanager and the Kubernetes control planes are real. Pacemaker is replayed
from captures of a real cluster, and the kubelets and OpenShift's operators are played by stand-ins.
The rules are the shipped ones, running %d times faster. A line with "->" was checked before it was printed.
`

type site struct {
	name, about string
	tell        func(stack.T, *story.Stage)
}

// keptCluster is the one that the suggested commands use: that of the site "routers".
var keptCluster *stack.Cluster

var sites = []site{
	{"ban", "all is green, but a forgotten ban means that a service would not fail over", story.ForgottenBan},
	{"shop", "every pod is Ready, but a budget would block a drain, and two workloads would stop with their node", func(t stack.T, stage *story.Stage) {
		shop := story.Shop{Site: stage.NewSite(t, "shop")}
		story.AddShopNodes(shop.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true}))
		shop.StartExporter()
		shop.Open()
		shop.Weaken()
		shop.Mend()
	}},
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
		keptCluster = site.Cluster
		story.RoutersColocated(site)
	}},
	{"reboot", "after a reboot both pods of an application share a node, and it is spread again", func(t stack.T, stage *story.Stage) {
		site := stage.NewSite(t, "reboot")
		site.StartCluster(stack.ClusterOptions{Scheduler: true, Controllers: true, Audit: true}).StartKubelet(stack.KubeletOptions{ReadyFor: time.Minute})
		story.SpreadAfterReboot(site)
	}},
	{"setup", "two-node setup waits for the second node, then runs five Jobs in order", func(t stack.T, stage *story.Stage) {
		site := stage.NewSite(t, "setup")
		site.StartCluster(stack.ClusterOptions{Controllers: true, Audit: true})
		story.TwoNodeSetup(site, stack.Master0, stack.Master1)
	}},
}

func main() {
	keep := flag.Bool("keep", false, "Stay up at the end, until interrupted.")
	draw := flag.Bool("screenshots", false, "Draw the dashboards at the end, in each state that a site has been in.")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	s := &show{ctx: ctx, began: time.Now()}
	s.begin(func(n *narrator) { run(n, *keep, *draw) }).tell()
	interrupted := ctx.Err() != nil && !*keep
	s.close()
	stop()
	if s.failed.Load() || interrupted {
		os.Exit(1)
	}
}

func run(n *narrator, keep, draw bool) {
	fmt.Printf(introduction, len(sites), stack.DefaultSpeedup)
	stage := story.NewStageWith(n, stack.PrometheusOptions{Path: stack.Tool(n, "prometheus3")})

	// The first runs alone, so that there is something to read at once.
	for _, together := range [][]site{sites[:1], sites[1:]} {
		var stories []*narrator
		for _, s := range together {
			stories = append(stories, n.begin(func(n *narrator) { s.tell(n, stage) }))
		}
		for i, s := range together {
			fmt.Printf("\n%s: %s\n", s.name, s.about)
			stories[i].tell()
		}
	}

	summarise(n, stage)
	fmt.Printf("\nThe report of `outrigger analyze` is in %s\n", report(n, stage))
	if draw {
		screenshots.Draw(n, stage.Prometheus, n.began, stack.Path(n, ".artifacts/screenshots"))
	}
	if !keep {
		fmt.Println("`make demo KEEP=1` leaves it all running, for you to try commands on.")
		return
	}
	suggest(n, stage)
	<-n.ctx.Done()
}
