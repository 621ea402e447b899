package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/whatif"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

func whatIfCommand(cmd *kingpin.CmdClause) action {
	subjects := map[whatif.Event]*[]string{}
	for _, flag := range []struct {
		event           whatif.Event
		subject, asking string
	}{
		{whatif.Stop, "NODE", "Put the node in standby, drain it, and switch it off."},
		{whatif.Fail, "NODE", "Cut the node's power."},
		{whatif.Return, "NODE", "Bring the node back, out of standby and uncordoned."},
		{whatif.Reconfigure, "FILE", "Give Pacemaker the configuration in this file."},
	} {
		// A repeated flag is taken in, so that it gets the same error as two different ones.
		subjects[flag.event] = cmd.Flag(string(flag.event), flag.asking).PlaceHolder(flag.subject).Strings()
	}
	output := cmd.Flag("output", "Format: text or json.").Short('o').Default("text").Enum("text", "json")
	input := addClusterInput(cmd)
	input.SkipFailovers = true

	return func(ctx context.Context) (_ int, err error) {
		var questions []whatif.Question
		for event, given := range subjects {
			for _, subject := range *given {
				questions = append(questions, whatif.Question{Event: event, Subject: subject})
			}
		}
		if len(questions) != 1 || questions[0].Subject == "" {
			return exitUnknown, errors.New("give one of --stop=NODE, --fail=NODE, --return=NODE and --cib=FILE, once")
		}
		question := questions[0]
		if question.Event == whatif.Reconfigure {
			if question.Configuration, err = textfile.ReadFile(question.Subject, input.MaxPacemakerBytes); err != nil {
				return exitUnknown, fmt.Errorf("--cib: %w", err)
			}
		}
		var answer *whatif.Answer
		if err := input.judge(ctx, func(report *check.Report) { answer = whatif.Ask(ctx, question, report) }); err != nil {
			return exitUnknown, err
		}
		if *output == "json" {
			err = writeJSON(stdout, answer)
		} else {
			_, err = fmt.Fprint(stdout, answer.Text(terminal.PaletteFor(os.Stdout)))
		}
		printErrors(answer.Errors)
		return map[check.Status]int{check.True: exitGood, check.False: exitBad, check.Unknown: exitUnknown}[answer.Safe], err
	}
}
