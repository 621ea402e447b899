package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/google/shlex"

	"github.com/outrigger/outrigger/internal/check"
	"github.com/outrigger/outrigger/internal/flags"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

func checkCommand(cmd *kingpin.CmdClause) action {
	var opts check.Options
	paths := cmd.Arg("path", "Files, folders and tar archives of one cluster, or - for standard input.").Strings()
	output := cmd.Flag("output", "Format: text or json.").Short('o').Default("text").Enum("text", "json")
	at := cmd.Flag("at", "Where the clock stands, as in 2026-01-31T09:00:00Z. By default the newest time in the input.").PlaceHolder("TIME").String()
	cmd.Flag("max-bytes", "Refuse a larger file, once unpacked.").Default(fmt.Sprint(check.DefaultMaxBytes)).Int64Var(&opts.MaxBytes)
	cmd.Flag("pacemaker.max-bytes", "Refuse a larger status or CIB.").Default(fmt.Sprint(pacemaker.DefaultMaxBytes)).Int64Var(&opts.MaxPacemakerBytes)
	cmd.Flag("pacemaker.profile", "What to expect of the cluster: auto, two-node or generic.").
		Default(string(pacemaker.Auto)).EnumVar((*string)(&opts.Profile), pacemaker.Profiles()...)
	flags.AddNodeLocal(cmd, &opts.NodeLocal)
	command := cmd.Flag("pacemaker.command", "With no path, the command that prints the status XML. By default crm_mon.").PlaceHolder("COMMAND").String()
	timeout := cmd.Flag("timeout", "With no path, how long to wait for the cluster and for Pacemaker.").Default("20s").Duration()
	cluster := flags.AddCluster(cmd)

	return func(ctx context.Context) (int, error) {
		opts.Cluster = *cluster
		words, err := shlex.Split(*command)
		if err != nil {
			return exitUnknown, fmt.Errorf("--pacemaker.command: %w", err)
		}
		if *at != "" {
			if opts.At, err = time.Parse(time.RFC3339, *at); err != nil {
				return exitUnknown, fmt.Errorf("--at: %q is not a time with a zone, such as 2026-01-31T09:00:00Z", *at)
			}
		}
		const largest = 1 << 40
		var report *check.Report
		switch {
		case min(opts.MaxBytes, opts.MaxPacemakerBytes) <= 0 || max(opts.MaxBytes, opts.MaxPacemakerBytes) > largest || *timeout <= 0:
			return exitUnknown, errors.New("--timeout must be positive, and --max-bytes and --pacemaker.max-bytes between 1 byte and 1 TiB")
		case len(*paths) > 0:
			// kingpin hands over a lone dash as an empty argument.
			for i, path := range *paths {
				if path == "" && !slices.Contains(os.Args, "") {
					(*paths)[i] = check.Stdin
				}
			}
			signal.Reset() // a read of standard input does not heed ctx, and there is no child to stop
			report, err = check.Paths(ctx, opts, *paths, os.Stdin)
		case *at != "":
			return exitUnknown, errors.New("--at needs a path: a live cluster is judged now")
		default:
			if info, err := os.Stdin.Stat(); err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeNamedPipe != 0) {
				fmt.Fprintln(os.Stderr, "outrigger: judging the live cluster; to judge standard input, give - as the path")
			}
			report, err = check.Live(ctx, opts, words, *timeout)
		}
		if err != nil {
			report.Errors = append(report.Errors, err.Error())
		}
		return printCheck(report, *output == "json")
	}
}

func printCheck(report *check.Report, asJSON bool) (code int, err error) {
	if asJSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	} else {
		_, err = fmt.Print(report.Text())
	}
	for _, problem := range report.Errors {
		fmt.Fprintln(os.Stderr, "outrigger:", check.Printable(problem))
	}
	switch {
	case report.Bad():
		return exitBad, err
	case report.Incomplete():
		return exitUnknown, err
	default:
		return exitGood, err
	}
}
