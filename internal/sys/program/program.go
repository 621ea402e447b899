// Package program is what every program needs: a command line and an HTTP server.
package program

import (
	"os"
	"runtime/debug"

	"github.com/alecthomas/kingpin/v2"
	"github.com/prometheus/common/version"
)

// Command is a program or one of its subcommands.
type Command[Self any] interface {
	Flag(name, help string) *kingpin.FlagClause
	Action(kingpin.Action) Self
}

// New returns a command line with --help and --version, which calls the program by its full name.
func New(name, fullName, description string) *kingpin.Application {
	// `go install MODULE@VERSION` passes no linker flags, but records the module's version.
	if build, ok := debug.ReadBuildInfo(); ok && version.Version == "" {
		version.Version = build.Main.Version
	}
	app := kingpin.New(name, description).Version(version.Print(fullName)).UsageWriter(os.Stdout)
	app.HelpFlag.Short('h')
	return app
}
