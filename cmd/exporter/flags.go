package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/google/shlex"

	"github.com/outrigger/outrigger/internal/exporter"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// addCollectorFlag declares --[no-]collector.NAME, which is neither on nor off unless given.
func addCollectorFlag(app *kingpin.Application, name string, mode *exporter.Mode) {
	var enabled bool
	app.Flag("collector."+name, "Require, or switch off, the "+name+" collector. By default it runs if its source is there.").
		Action(func(*kingpin.ParseContext) error {
			if *mode = exporter.Off; enabled {
				*mode = exporter.On
			}
			return nil
		}).BoolVar(&enabled)
}

// commandFlag splits a command line into words as a shell would, without running one.
type commandFlag struct{ words *pacemaker.Command }

func (f commandFlag) String() string { return "" }

func (f commandFlag) Set(text string) (err error) {
	if *f.words, err = shlex.Split(text); err == nil && len(*f.words) == 0 {
		return errors.New("the command is empty")
	}
	return err
}

func addPacemakerFlags(app *kingpin.Application) *exporter.Pacemaker {
	r := &pacemaker.Reader{}
	p := &exporter.Pacemaker{Reader: r}
	addCollectorFlag(app, "pacemaker", &p.Mode)
	app.Flag("pacemaker.file", "Read the status from this file instead of running a command.").PlaceHolder("FILE").StringVar(&r.Status.File)
	app.Flag("pacemaker.file-max-age", "Fail when the file has not been written for this long. By default any age will do.").
		PlaceHolder("DURATION").DurationVar(&r.MaxFileAge)
	app.Flag("pacemaker.command", "Command that prints the status XML. By default `crm_mon --one-shot --inactive --output-as=xml`.").
		PlaceHolder("COMMAND").SetValue(commandFlag{&r.Status.Command})
	app.Flag("pacemaker.config-command", "Command that prints the CIB. By default cibadmin or pcs, by the same route as the status command.").
		PlaceHolder("COMMAND").SetValue(commandFlag{&r.Config.Command})
	app.Flag("pacemaker.config-file", "Read the CIB from this file instead of running a command.").PlaceHolder("FILE").StringVar(&r.Config.File)
	app.Flag("pacemaker.profile", "What to expect of the cluster: auto, two-node or generic.").
		Default(string(pacemaker.Auto)).EnumVar((*string)(&p.Options.Profile), pacemaker.Profiles()...)
	app.Flag("pacemaker.interval", "Time between refreshes.").Default("5s").DurationVar(&p.Interval)
	app.Flag("pacemaker.timeout", "Kill a command that has not answered in this time.").Default("5s").DurationVar(&r.Timeout)
	app.Flag("pacemaker.max-bytes", "Refuse a larger status or CIB.").Default(fmt.Sprint(pacemaker.DefaultMaxBytes)).Int64Var(&r.MaxBytes)
	app.Flag("pacemaker.attribute-label", "Node attribute whose text may be a label value. Repeatable.").
		PlaceHolder("NAME").StringsVar(&p.Options.AttributeLabels)
	return p
}

// completePacemaker checks the parsed flags, and fills in the defaults that depend on others.
func completePacemaker(p *exporter.Pacemaker) error {
	r := p.Reader
	switch {
	case p.Interval < 10*time.Millisecond:
		return errors.New("--pacemaker.interval must be at least 10ms")
	case r.Timeout <= 0 || r.MaxBytes <= 0:
		return errors.New("--pacemaker.timeout and --pacemaker.max-bytes must be positive")
	case r.Status.File != "" && r.Status.Command != nil:
		return errors.New("give --pacemaker.file or --pacemaker.command, not both")
	case r.Config.File != "" && r.Config.Command != nil:
		return errors.New("give --pacemaker.config-file or --pacemaker.config-command, not both")
	case r.Status.Command != nil && p.Mode == exporter.Auto:
		p.Mode = exporter.On
	case r.Status.File == "" && r.Status.Command == nil:
		r.Status.Command = pacemaker.DefaultStatusCommand()
	}
	if r.Config.Command == nil {
		r.Config.Command = r.Status.Command.ConfigCommand()
	}
	return nil
}
