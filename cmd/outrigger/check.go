package main

import (
	"context"
	"errors"

	"github.com/alecthomas/kingpin/v2"
)

func checkCommand(*kingpin.CmdClause) action {
	return func(context.Context) (int, error) { return exitUnknown, errors.New("check is not built yet") }
}
