package main

import (
	"context"
	"fmt"
	"os"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/status"
	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

func statusCommand(cmd *kingpin.CmdClause) action {
	server := client.Options{EachReplica: true}
	serverFlag(cmd).Required().StringVar(&server.URL)
	clientFlags(cmd, &server)
	clusters := cmd.Flag("cluster", "Only this value of the cluster label. Repeatable.").PlaceHolder("NAME").Strings()
	output := cmd.Flag("output", "Format: text or json.").Short('o').Default("text").Enum("text", "json")

	return func(ctx context.Context) (int, error) {
		api, err := client.New(server)
		if err != nil {
			return exitUnknown, err
		}
		report, err := status.Read(ctx, api, *clusters)
		if err != nil {
			return exitUnknown, err
		}
		if *output == "json" {
			err = writeJSON(stdout, report)
		} else {
			_, err = fmt.Fprint(stdout, report.Text(terminal.PaletteFor(os.Stdout)))
		}
		for _, note := range report.Notes {
			fmt.Fprintln(os.Stderr, "outrigger: note:", note)
		}
		printErrors(report.Errors)
		switch {
		case report.Bad():
			return exitBad, err
		case report.Incomplete():
			return exitUnknown, err
		default:
			return exitGood, err
		}
	}
}
