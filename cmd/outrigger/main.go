// Command outrigger gives Outrigger's verdicts on saved state, on a live cluster, or on what a Prometheus has recorded.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/sys/program"
)

// The exit codes that all commands share.
const (
	exitGood = 0
	exitBad  = 1
	// exitUnknown is for no verdict at all, so a mistyped flag is never taken for a bad cluster.
	exitUnknown = 2
)

// action runs a parsed command and returns its exit code. An error is printed, and is exitUnknown unless the code is exitBad.
type action func(context.Context) (int, error)

func main() {
	app := program.New("outrigger", "outrigger", "Says whether a cluster can lose a node, is degraded, and may be upgraded.")
	actions := map[string]action{}
	add := func(name, help string, declare func(*kingpin.CmdClause) action) {
		actions[name] = declare(app.Command(name, help))
	}
	add("check", "Judge saved state or, with no path, the live cluster and the local Pacemaker.", checkCommand)
	add("what-if", "Say what stopping a node, losing it, its return or a new Pacemaker configuration would do. It changes nothing.", whatIfCommand)
	add("status", "Show how each site stands now, the worst first, from a fleet's hub or a site's Prometheus.", statusCommand)
	add("analyze", "Report when each condition held, from what a Prometheus has recorded.", analyzeCommand)
	add("query", "Run PromQL on a Prometheus, or on the files that one has left.", queryCommand)
	add("wait", "Wait until a Prometheus shows the cluster upgradeable, ready to fail over, or settled.", waitCommand)
	add("doctor", "Check each step from the exporters to Alertmanager's receivers, and name the first that is broken.", doctorCommand)
	add("rules", "Print the Prometheus rules as one file, tuned by the chart's values.", rulesCommand)
	add("remediations", "Show what the remediator is doing, has done and waits for.", remediationsCommand)

	name, err := app.Parse(os.Args[1:])
	if err != nil {
		app.Errorf("%s, try --help", err)
		os.Exit(exitUnknown)
	}
	ctx, stop := untilSignal()
	code, err := actions[name](ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "outrigger:", err)
		if code != exitBad {
			code = exitUnknown
		}
	}
	os.Exit(code)
}
