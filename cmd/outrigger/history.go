package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/prom/tsdb"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/sys/terminal"
)

// history is where stored samples come from: a server, or its files.
type history struct {
	server client.Options
	files  tsdb.Options
}

func historyFlags(cmd *kingpin.CmdClause) *history {
	h := &history{}
	serverFlag(cmd).StringVar(&h.server.URL)
	cmd.Flag("tsdb", "In place of a server: its data folder, a snapshot, or an archive such as CI's prometheus.tar. Now is then the newest sample.").
		PlaceHolder("PATH").SetValue((*pathValue)(&h.files.Path))
	cmd.Flag("tsdb.max-bytes", "Refuse an archive that unpacks to more.").Default(fmt.Sprint(tsdb.DefaultMaxBytes)).Int64Var(&h.files.MaxBytes)
	clientFlags(cmd, &h.server)
	return h
}

// ask calls use with a client that can answer for the series that the expression reads.
func (h *history) ask(ctx context.Context, reads string, progress *terminal.Progress, use func(*client.Client) error) (err error) {
	var api *client.Client
	switch {
	case (h.server.URL == "") == (h.files.Path == ""):
		return errors.New("give either --prometheus or --tsdb, try --help")
	case h.server.URL != "":
		if api, err = client.New(h.server); err != nil {
			return err
		}
	default:
		h.files.Reads, h.files.Progress = reads, progress
		var data *tsdb.Data
		if data, err = tsdb.Open(ctx, h.files); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, data.Close()) }()
		api = client.Over(data, h.files.Path, h.server.Timeout)
	}
	api.Progress = progress
	return use(api)
}

// pathValue is a path, or a dash for standard input.
type pathValue string

func (p *pathValue) Set(text string) error {
	*p = pathValue(orStdin(text))
	return nil
}

func (p *pathValue) String() string { return string(*p) }

// orStdin restores a lone dash, which kingpin hands over as an empty argument.
func orStdin(arg string) string {
	if arg == "" && slices.Contains(os.Args, archive.Stdin) && !slices.Contains(os.Args, "") {
		return archive.Stdin
	}
	return arg
}
