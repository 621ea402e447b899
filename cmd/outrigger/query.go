package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/analyze/report"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

const (
	maxQueryBytes = 1 << 20
	// Prometheus's limit for a series, and its usual number in a graph.
	maxSteps, usualSteps = 11_000, 250
)

// queryTimes are the flags that say when a query is evaluated.
type queryTimes struct {
	at, start, end analyze.Moment
	step           time.Duration
}

func queryCommand(cmd *kingpin.CmdClause) action {
	var times queryTimes
	argument := cmd.Arg("expression", "PromQL, or - to read it from standard input.").Required().String()
	source := historyFlags(cmd)
	cmd.Flag("time", "When to evaluate: RFC 3339, Unix seconds, or a duration before now. By default now.").PlaceHolder("TIME").SetValue(&times.at)
	cmd.Flag("start", "Like --time, and makes it a range query.").PlaceHolder("TIME").SetValue(&times.start)
	cmd.Flag("end", "The end of the range. By default now.").PlaceHolder("TIME").SetValue(&times.end)
	durationVar(cmd.Flag("step", "The step of the range. By default a 250th of it.").PlaceHolder("DURATION"), &times.step)
	writers := map[string]func(io.Writer, model.Value) error{"text": report.ValueText, "json": report.ValueJSON}
	format := cmd.Flag("output", "Format: text or json.").Short('o').Default("text").Enum("text", "json")

	return func(ctx context.Context) (int, error) {
		if ranged := times.start.Given(); ranged && times.at.Given() || !ranged && (times.end.Given() || times.step > 0) {
			return exitUnknown, errors.New("give --time for an instant query, or --start, with any --end and --step, for a range")
		}
		expr := orStdin(*argument)
		if expr == archive.Stdin {
			stdin := archive.Interruptible(ctx, os.Stdin)
			defer stdin.Close()
			text, err := textfile.Read(stdin, maxQueryBytes)
			if err != nil {
				return exitUnknown, fmt.Errorf("standard input: %w", err)
			}
			expr = string(text)
		}
		progress := terminal.StartProgress(os.Stderr)
		var value model.Value
		var warnings []string
		err := source.ask(ctx, expr, progress, func(server *client.Client) error {
			now, err := server.Now(ctx)
			if err != nil {
				return err
			}
			steps, err := times.steps(now)
			if err != nil {
				return err
			}
			progress.Show("evaluating")
			value, err = server.Evaluate(ctx, expr, steps)
			warnings = server.TakeWarnings()
			return err
		})
		if progress.Stop(); err != nil {
			return exitUnknown, err
		}
		for _, warning := range warnings {
			fmt.Fprintln(os.Stderr, "outrigger: warning:", terminal.Printable(warning))
		}
		if series, ok := value.(interface{ Len() int }); ok && series.Len() == 0 {
			fmt.Fprintln(os.Stderr, "outrigger: the result is empty")
		}
		return exitGood, writers[*format](stdout, value)
	}
}

func (q *queryTimes) steps(now time.Time) (client.Steps, error) {
	if !q.start.Given() {
		return client.Steps{End: q.at.Resolve(now, now)}, nil
	}
	s := client.Steps{Start: q.start.Resolve(now, now), End: q.end.Resolve(now, now)}
	length := s.End.Sub(s.Start)
	switch s.Step = cmp.Or(q.step, (length / usualSteps).Truncate(time.Second), time.Second); {
	case length < 0:
		return s, fmt.Errorf("the start, %s, is after the end, %s", s.Start.Format(time.RFC3339), s.End.Format(time.RFC3339))
	case length/s.Step > maxSteps:
		return s, fmt.Errorf("the range has over %d steps; give a wider --step", maxSteps)
	}
	return s, nil
}
