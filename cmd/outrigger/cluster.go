package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/google/shlex"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/sys/program"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

// clusterInput is the flags of a command that reads one cluster at one moment, saved or live.
type clusterInput struct {
	check.Options
	paths       []string
	at, command string
	timeout     time.Duration
	cluster     *kube.Options
}

func addClusterInput(cmd *kingpin.CmdClause) *clusterInput {
	in := &clusterInput{}
	cmd.Arg("path", "Files, folders and archives of one cluster, or - for standard input.").StringsVar(&in.paths)
	cmd.Flag("at", "Where the clock stands, as in 2026-01-31T09:00:00Z. By default the newest time in the input.").PlaceHolder("TIME").StringVar(&in.at)
	dumpFlags(cmd, &in.Options)
	program.AddNodeLocal(cmd, &in.NodeLocal)
	audit.AddFlag(cmd.Flag, &in.Accepted)
	cmd.Flag("strict", "Exit 1 for a risk in Pacemaker's configuration that is not accepted.").BoolVar(&in.Strict)
	cmd.Flag("pacemaker.command", "With no path, the command that prints the status XML. By default crm_mon.").PlaceHolder("COMMAND").StringVar(&in.command)
	cmd.Flag("timeout", "With no path, how long to wait for the cluster, and for each of Pacemaker's commands.").Default("20s").DurationVar(&in.timeout)
	in.cluster = kube.AddFlags(cmd)
	program.AddNodeLocalWorkloads(cmd, &in.cluster.NodeLocal)
	return in
}

// judge hands a report on while progress is still shown. It fails only for a wrong flag: other errors are in the report.
func (in *clusterInput) judge(ctx context.Context, use func(*check.Report)) error {
	in.Cluster = *in.cluster
	words, err := shlex.Split(in.command)
	if err != nil {
		return fmt.Errorf("--pacemaker.command: %w", err)
	}
	if in.at != "" {
		if in.At, err = time.Parse(time.RFC3339, in.at); err != nil {
			return fmt.Errorf("--at: %q is not a time with a zone, such as 2026-01-31T09:00:00Z", in.at)
		}
	}
	in.Progress = terminal.StartProgress(os.Stderr)
	defer in.Progress.Stop()
	var report *check.Report
	switch {
	case in.timeout <= 0:
		return errors.New("--timeout must be positive")
	case len(in.paths) > 0:
		for i, path := range in.paths {
			in.paths[i] = orStdin(path)
		}
		report, err = check.Paths(ctx, in.Options, in.paths, os.Stdin)
	case in.at != "":
		return errors.New("--at needs a path: a live cluster is judged now")
	default:
		if info, err := os.Stdin.Stat(); err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeNamedPipe != 0) {
			fmt.Fprintln(os.Stderr, "outrigger: judging the live cluster; to judge standard input, give - as the path")
		}
		in.Progress.Show("reading the cluster")
		report, err = check.Live(ctx, in.Options, words, in.timeout)
	}
	if err != nil {
		report.Errors = append(report.Errors, err.Error())
	}
	use(report)
	return nil
}

func printErrors(all []string) {
	for _, problem := range all {
		fmt.Fprintln(os.Stderr, "outrigger:", terminal.Printable(problem))
	}
}
