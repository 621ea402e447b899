package main

import (
	"context"
	"fmt"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/sys/textfile"
	"github.com/outrigger/outrigger/internal/verdict/tuning"
)

func rulesCommand(cmd *kingpin.CmdClause) action {
	path := cmd.Flag("values", "The chart's values file, or one with only its rules section.").Short('f').PlaceHolder("FILE").String()
	hub := cmd.Flag("hub", "Print only the rules that a fleet's hub runs.").Bool()

	return func(context.Context) (int, error) {
		var values tuning.Values
		if *path != "" {
			text, err := textfile.ReadFile(*path, tuning.MaxBytes)
			if err != nil {
				return exitUnknown, err
			}
			if values, err = tuning.ParseValues(text); err != nil {
				return exitUnknown, fmt.Errorf("%s: %w", *path, err)
			}
			if !values.Tunes() {
				fmt.Fprintf(os.Stderr, "outrigger: %s changes no rule\n", *path)
			}
		}
		choose := values.Site
		if *hub {
			choose = values.Hub
		}
		file, err := choose()
		if err != nil {
			return exitUnknown, err
		}
		return exitGood, file.Write(stdout)
	}
}
