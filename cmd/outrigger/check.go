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

	"github.com/outrigger/outrigger/examples"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/program"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

func checkCommand(cmd *kingpin.CmdClause) action {
	var opts check.Options
	paths := cmd.Arg("path", "Files, folders and archives of one cluster, or - for standard input.").Strings()
	example := cmd.Flag("example", "Judge the dumps of a two-node site with two faults, which are built in.").Bool()
	output := cmd.Flag("output", "Format: text, json or junit.").Short('o').Default("text").Enum("text", "json", "junit")
	junitFile := cmd.Flag("junit", "Also write JUnit XML to a file.").PlaceHolder("FILE").String()
	at := cmd.Flag("at", "Where the clock stands, as in 2026-01-31T09:00:00Z. By default the newest time in the input.").PlaceHolder("TIME").String()
	required := cmd.Flag("require", "Exit 2 unless this has a verdict, as in FailoverReady or operators/Upgradeable. Repeatable.").PlaceHolder("CONDITION").Strings()
	dumpFlags(cmd, &opts)
	program.AddNodeLocal(cmd, &opts.NodeLocal)
	command := cmd.Flag("pacemaker.command", "With no path, the command that prints the status XML. By default crm_mon.").PlaceHolder("COMMAND").String()
	timeout := cmd.Flag("timeout", "With no path, how long to wait for the cluster and for Pacemaker.").Default("20s").Duration()
	cluster := kube.AddFlags(cmd)
	program.AddNodeLocalWorkloads(cmd, &cluster.NodeLocal)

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
		for _, text := range *required {
			requirement, err := check.ParseRequirement(text)
			if err != nil {
				return exitUnknown, fmt.Errorf("--require: %w", err)
			}
			opts.Require = append(opts.Require, requirement)
		}
		if *example {
			if len(*paths) > 0 {
				return exitUnknown, errors.New("--example takes no path")
			}
			opts.FS, *paths = examples.FS, []string{"dumps"}
		}
		opts.Progress = terminal.StartProgress(os.Stderr)
		defer opts.Progress.Stop()
		var report *check.Report
		switch {
		case *timeout <= 0:
			return exitUnknown, errors.New("--timeout must be positive")
		case len(*paths) > 0:
			for i, path := range *paths {
				(*paths)[i] = orStdin(path)
			}
			report, err = check.Paths(ctx, opts, *paths, os.Stdin)
		case *at != "":
			return exitUnknown, errors.New("--at needs a path: a live cluster is judged now")
		default:
			if info, err := os.Stdin.Stat(); err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeNamedPipe != 0) {
				fmt.Fprintln(os.Stderr, "outrigger: judging the live cluster; to judge standard input, give - as the path")
			}
			opts.Progress.Show("reading the cluster")
			report, err = check.Live(ctx, opts, words, *timeout)
		}
		if opts.Progress.Stop(); err != nil {
			report.Errors = append(report.Errors, err.Error())
		}
		return printCheck(report, *output, *junitFile)
	}
}

func printCheck(report *check.Report, format, junitFile string) (code int, err error) {
	// The file comes first, because a pager may hold the rest up.
	var fileErr error
	if junitFile != "" {
		fileErr = writeFile(junitFile, report.JUnit)
	}
	switch format {
	case "json":
		err = writeJSON(stdout, report)
	case "junit":
		err = report.JUnit(stdout)
	default:
		_, err = fmt.Fprint(stdout, report.Coloured(terminal.PaletteFor(os.Stdout)))
	}
	err = errors.Join(err, fileErr)
	for _, problem := range report.Errors {
		fmt.Fprintln(os.Stderr, "outrigger:", terminal.Printable(problem))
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

// dumpFlags are those of any command that reads Pacemaker's files.
func dumpFlags(cmd *kingpin.CmdClause, opts *check.Options) {
	cmd.Flag("max-bytes", "Refuse a larger file, once unpacked.").Default(fmt.Sprint(dump.DefaultMaxBytes)).Int64Var(&opts.MaxBytes)
	cmd.Flag("pacemaker.max-bytes", "Refuse a larger status or CIB.").Default(fmt.Sprint(pacemaker.DefaultMaxBytes)).Int64Var(&opts.MaxPacemakerBytes)
	cmd.Flag("pacemaker.profile", "What to expect of the cluster: auto, two-node or generic.").
		Default(string(pacemaker.Auto)).EnumVar((*string)(&opts.Profile), pacemaker.Profiles()...)
	cmd.Validate(func(*kingpin.CmdClause) error {
		const largest = 1 << 40
		if min(opts.MaxBytes, opts.MaxPacemakerBytes) <= 0 || max(opts.MaxBytes, opts.MaxPacemakerBytes) > largest {
			return errors.New("--max-bytes and --pacemaker.max-bytes must be between 1 byte and 1 TiB")
		}
		return nil
	})
}
