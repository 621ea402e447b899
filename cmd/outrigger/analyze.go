package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/analyze/postmortem"
	"github.com/outrigger/outrigger/internal/cli/analyze/report"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

var (
	reportWriters = map[string]func(io.Writer, *analyze.Report) error{
		"table": func(w io.Writer, r *analyze.Report) error { return report.Table(w, r, terminal.PaletteFor(os.Stdout)) },
		"json":  writeJSON[*analyze.Report], "junit": report.JUnit, "html": report.HTML, "csv": report.CSV, "intervals": report.Intervals,
	}

	outcomeCodes = map[analyze.Outcome]int{analyze.Passed: exitGood, analyze.Failed: exitBad, analyze.Inconclusive: exitUnknown}
)

func analyzeCommand(cmd *kingpin.CmdClause) action {
	var opts analyze.Options
	source := historyFlags(cmd)
	source.server.EachReplica = true
	inputs := cmd.Flag("scheduler-inputs", "In place of samples: Pacemaker's pengine folder, or a crm_report or sosreport. Repeatable, for each node.").
		PlaceHolder("PATH").Strings()
	var saved check.Options
	dumpFlags(cmd, &saved)
	cmd.Flag("start", "RFC 3339, Unix seconds, or a duration before now. By default the first condition in the day before --end.").
		PlaceHolder("TIME").SetValue(&opts.Start)
	cmd.Flag("end", "Like --start. By default now.").PlaceHolder("TIME").SetValue(&opts.End)
	cmd.Flag("cluster", "Only this value of the cluster label. Repeatable.").PlaceHolder("NAME").StringsVar(&opts.Clusters)
	const syntax = "[NAME/]CONDITION[:GRACE]"
	cmd.Flag("always", "Assert that a condition stayed True, as in machine-config/Upgradeable. Repeatable.").
		PlaceHolder(syntax).SetValue(assertionFlag{&opts.Assertions, analyze.True})
	cmd.Flag("never", "Assert that a condition stayed False. Degraded:5m allows up to 5 minutes at a time. Repeatable.").
		PlaceHolder(syntax).SetValue(assertionFlag{&opts.Assertions, analyze.False})
	maxGapFlag(cmd, &opts.MaxGap)
	allSources := []string{string(analyze.Outrigger), string(analyze.OpenShift)}
	sources := cmd.Flag("source", "Whose conditions to read: outrigger or openshift. By default both.").
		PlaceHolder("NAME").Default(allSources...).Enums(allSources...)
	cmd.Flag("alerts", "Regular expression for the names of the alerts to show.").Default(".+").StringVar(&opts.Alerts)
	cmd.Flag("replica-label", "Label that tells copies of an alert or counter apart. Repeatable; replaces the usual ones.").PlaceHolder("NAME").
		Default(
			"prometheus_replica", "replica", "__replica__", "receive_replica", "rule_replica", "thanos_ruler_replica",
			// These say who stored a series, and nothing of its object.
			"prometheus", "tenant_id",
		).StringsVar(&opts.ReplicaLabels)
	ranking := cmd.Flag("ranking", "Give only the sites' ranking. The server sums it up, so the range may be months of a fleet.").Bool()
	format := cmd.Flag("output", "Format of standard output: table, json, junit, html, csv (the ranking) or intervals (OpenShift CI's timeline).").Short('o').
		Default("table").Enum(slices.Sorted(maps.Keys(reportWriters))...)
	files := map[string]*string{}
	for _, name := range []string{"json", "junit", "html", "csv", "intervals"} {
		files[name] = cmd.Flag(name, "Also write this format to a file.").PlaceHolder("FILE").String()
	}

	return func(ctx context.Context) (int, error) {
		for _, name := range *sources {
			opts.Sources = append(opts.Sources, analyze.Source(name))
		}
		wants := func(names ...string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return *format == name || *files[name] != "" })
		}
		needsHistory := len(opts.Assertions) > 0 || wants("junit", "intervals") || !slices.Contains(opts.Sources, analyze.Outrigger)
		switch {
		case *ranking && (needsHistory || len(*inputs) > 0):
			return exitUnknown, errors.New("--ranking goes with none of --always, --never, --source=openshift and --scheduler-inputs, nor with junit or intervals")
		case *ranking:
			opts.Extent = analyze.RankingOnly
		// A script that reads the JSON would take the lack of incidents for health.
		case !needsHistory && !wants("json"):
			opts.Extent = analyze.FullOrRanking
		}
		saved.Progress = terminal.StartProgress(os.Stderr)
		var result *analyze.Report
		var err error
		switch {
		case len(*inputs) == 0:
			err = source.ask(ctx, analyze.Reads, saved.Progress, func(server *client.Client) (err error) {
				result, err = analyze.Run(ctx, server, opts)
				return err
			})
		case source.server.URL != "" || source.files.Path != "" || len(opts.Clusters) > 0:
			err = errors.New("--scheduler-inputs goes with none of --prometheus, --tsdb and --cluster")
		default:
			result, err = replayInputs(ctx, saved, *inputs, opts)
		}
		if errors.Is(err, client.ErrTooMany) && !needsHistory && opts.Extent == analyze.Full {
			err = fmt.Errorf("%w, or give --ranking", err)
		}
		if saved.Progress.Stop(); err != nil {
			return exitUnknown, err
		}
		// The files come first, because a pager may hold the rest up.
		for name, path := range files {
			if *path != "" {
				err = errors.Join(err, writeFile(*path, func(w io.Writer) error { return reportWriters[name](w, result) }))
			}
		}
		err = errors.Join(err, reportWriters[*format](stdout, result))
		if !result.HasData() {
			err = errors.Join(err, fmt.Errorf("there is no data on %s in the time range: give --start and --end for an older run, "+
				"and --cluster only if the series have that label", result.Wanted()))
		}
		return outcomeCodes[result.Outcome()], err
	}
}

func replayInputs(ctx context.Context, saved check.Options, paths []string, opts analyze.Options) (*analyze.Report, error) {
	for i, path := range paths {
		paths[i] = orStdin(path)
	}
	history, err := postmortem.Read(ctx, saved, paths, os.Stdin, opts.Start, opts.End)
	if err != nil {
		return nil, err
	}
	return analyze.Replay(history, opts)
}

func writeJSON[T any](w io.Writer, result T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

func writeFile(path string, write func(io.Writer) error) error {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}

// assertionFlag appends to a list that --always and --never share, which keeps their order.
type assertionFlag struct {
	list *[]analyze.Assertion
	want analyze.Status
}

func (f assertionFlag) Set(text string) error {
	assertion, err := analyze.ParseAssertion(text, f.want)
	*f.list = append(*f.list, assertion)
	return err
}

func (assertionFlag) String() string     { return "" }
func (assertionFlag) IsCumulative() bool { return true }
