package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/examples"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

func checkCommand(cmd *kingpin.CmdClause) action {
	example := cmd.Flag("example", "Judge the dumps of a two-node site with two faults, which are built in.").Bool()
	output := cmd.Flag("output", "Format: text, json or junit.").Short('o').Default("text").Enum("text", "json", "junit")
	junitFile := cmd.Flag("junit", "Also write JUnit XML to a file.").PlaceHolder("FILE").String()
	required := cmd.Flag("require", "Exit 2 unless this has a verdict, as in FailoverReady or operators/Upgradeable. Repeatable.").PlaceHolder("CONDITION").Strings()
	input := addClusterInput(cmd)

	return func(ctx context.Context) (int, error) {
		for _, text := range *required {
			requirement, err := check.ParseRequirement(text)
			if err != nil {
				return exitUnknown, fmt.Errorf("--require: %w", err)
			}
			input.Require = append(input.Require, requirement)
		}
		if *example {
			if len(input.paths) > 0 {
				return exitUnknown, errors.New("--example takes no path")
			}
			input.FS, input.paths = examples.FS, []string{"dumps"}
		}
		var report *check.Report
		if err := input.judge(ctx, func(r *check.Report) { report = r }); err != nil {
			return exitUnknown, err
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
	printErrors(report.Errors)
	switch {
	case report.Bad(), report.TooRisky():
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
