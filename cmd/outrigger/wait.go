package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

func waitCommand(cmd *kingpin.CmdClause) action {
	var (
		opts    analyze.WaitOptions
		server  = client.Options{EachReplica: true}
		timeout time.Duration
	)
	serverFlag(cmd).Required().StringVar(&server.URL)
	clientFlags(cmd, &server)
	goals := cmd.Flag("for", "Upgradeable, FailoverReady, or Settled (upgradeable, not degraded, not progressing). Repeatable.").
		Required().PlaceHolder("GOAL").Enums(analyze.Goals()...)
	cmd.Flag("cluster", "Only this value of the cluster label. Repeatable. By default every cluster must meet the goal.").
		PlaceHolder("NAME").StringsVar(&opts.Clusters)
	durationVar(cmd.Flag("timeout", "When to give up.").Default("30m"), &timeout)
	durationVar(cmd.Flag("stable-for", "How long the goal must hold without a break, from the start of the wait at the earliest.").Default("0s"), &opts.StableFor)
	durationVar(cmd.Flag("interval", "Time between queries.").Default("5s"), &opts.Interval)
	maxGapFlag(cmd, &opts.MaxGap)

	return func(ctx context.Context) (int, error) {
		if opts.Interval == 0 {
			return exitUnknown, errors.New("--interval must be above zero")
		}
		if timeout <= opts.StableFor {
			return exitUnknown, fmt.Errorf("--timeout (%s) must be longer than --stable-for (%s)", timeout, opts.StableFor)
		}
		for _, goal := range *goals {
			opts.Goals = append(opts.Goals, analyze.Goal(goal))
		}
		api, err := client.New(server)
		if err != nil {
			return exitUnknown, err
		}
		ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %s", timeout))
		defer cancel()
		standing := analyze.Wait(ctx, api, opts, func(s analyze.Standing) {
			fmt.Fprintf(os.Stderr, "%s waiting: %s\n", time.Now().UTC().Format(time.RFC3339), obstacles(s))
		})
		if standing.Outcome != analyze.Passed {
			return outcomeCodes[standing.Outcome], fmt.Errorf("%w: %s", context.Cause(ctx), obstacles(standing))
		}
		if len(standing.Layers) > 0 {
			fmt.Fprintf(os.Stderr, "FailoverReady was judged for %s.\n", terminal.Printable(strings.Join(standing.Layers, "; in other clusters for ")))
		}
		fmt.Fprintln(stdout, strings.Join(*goals, " and "))
		return exitGood, nil
	}
}

// obstacles keeps a fleet's list to one readable line.
func obstacles(s analyze.Standing) string {
	const most = 10
	text := strings.Join(s.Obstacles[:min(most, len(s.Obstacles))], "; ")
	if len(s.Obstacles) > most {
		text += fmt.Sprintf("; and %d more", len(s.Obstacles)-most)
	}
	return terminal.Printable(text)
}
