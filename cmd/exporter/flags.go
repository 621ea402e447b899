package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/google/shlex"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/exporter"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/program"
)

// addCollectorFlag declares --[no-]collector.NAME, which is neither on nor off unless given.
func addCollectorFlag(app *kingpin.Application, name collectors.Name, set func(exporter.Mode)) {
	var enabled bool
	app.Flag("collector."+string(name), fmt.Sprintf("Require, or switch off, the %s collector. By default it runs if its source is there.", name)).
		Action(func(*kingpin.ParseContext) error {
			if set(exporter.Off); enabled {
				set(exporter.On)
			}
			return nil
		}).BoolVar(&enabled)
}

// commandFlag splits a command line into words as a shell would, without running one.
type commandFlag struct{ words *exec.Line }

func (f commandFlag) String() string { return "" }

func (f commandFlag) Set(text string) (err error) {
	if *f.words, err = shlex.Split(text); err == nil && len(*f.words) == 0 {
		return errors.New("the command is empty")
	}
	return err
}

const (
	shortestInterval = 10 * time.Millisecond
	unsetAge         = time.Duration(-1)
)

func addPacemakerFlags(app *kingpin.Application) *exporter.Pacemaker {
	r := &pacemaker.Reader{}
	p := &exporter.Pacemaker{Reader: r}
	addCollectorFlag(app, collectors.PacemakerName, func(mode exporter.Mode) { p.Mode = mode })
	app.Flag("pacemaker.file", "Read the status from this file instead of running a command.").PlaceHolder("FILE").StringVar(&r.Status.File)
	r.MaxFileAge = unsetAge
	app.Flag("pacemaker.file-max-age", "Fail when the file has not been written for this long. 0 allows any age. By default 5m, or any age with --once.").
		PlaceHolder("DURATION").DurationVar(&r.MaxFileAge)
	app.Flag("pacemaker.command", "Command that prints the status XML. By default `crm_mon --one-shot --inactive --output-as=xml`.").
		PlaceHolder("COMMAND").SetValue(commandFlag{&r.Status.Command})
	app.Flag("pacemaker.config-command", "Command that prints the CIB. By default cibadmin or pcs, by the same route as the status command.").
		PlaceHolder("COMMAND").SetValue(commandFlag{&r.Config.Command})
	app.Flag("pacemaker.config-file", "Read the CIB from this file instead of running a command.").PlaceHolder("FILE").StringVar(&r.Config.File)
	app.Flag("pacemaker.profile", "What to expect of the cluster: auto, two-node or generic.").
		Default(string(pacemaker.Auto)).EnumVar((*string)(&p.Options.Profile), pacemaker.Profiles()...)
	app.Flag("pacemaker.interval", "Longest time between refreshes. By default 5s, or 14s while Pacemaker announces its changes.").
		PlaceHolder("DURATION").Action(func(*kingpin.ParseContext) error {
		if p.Interval < shortestInterval {
			return errors.New("--pacemaker.interval must be at least 10ms")
		}
		return nil
	}).DurationVar(&p.Interval)
	app.Flag("pacemaker.watch", "Keep a crm_mon running, so that a change shows at once.").Default("true").BoolVar(&p.Watch)
	app.Flag("pacemaker.forecast", "Simulate the failure of each node. Without that, FailoverReady is never True.").Default("true").BoolVar(&p.Forecast)
	app.Flag("pacemaker.forecast-timeout", "Kill a simulation that has not ended in this time.").
		Default(forecast.DefaultTimeout.String()).DurationVar(&p.ForecastTimeout)
	app.Flag("pacemaker.forecast-max-lag", "Serve a forecast up to this age while a newer one is made. A failure or a change of membership withdraws it at once.").
		Default(exporter.DefaultForecastMaxLag.String()).DurationVar(&p.ForecastMaxLag)
	program.AddNodeLocal(app, &p.Options.NodeLocal)
	audit.AddFlag(app.Flag, &p.Options.Accepted)
	app.Flag("pacemaker.timeout", "Kill a command that has not answered in this time.").Default("5s").DurationVar(&r.Timeout)
	app.Flag("pacemaker.max-bytes", "Refuse a larger status or CIB.").Default(fmt.Sprint(pacemaker.DefaultMaxBytes)).Int64Var(&r.MaxBytes)
	app.Flag("pacemaker.attribute-label", "Node attribute whose text may be a label value. Repeatable.").
		PlaceHolder("NAME").StringsVar(&p.Options.AttributeLabels)
	app.Flag("path.rootfs", "Where the node's files are seen, for SBD's settings and the etcd agent's heartbeat.").Default("/").StringVar(&p.Root)
	addCollectorFlag(app, collectors.CorosyncName, func(mode exporter.Mode) { p.Corosync = mode })
	app.Flag("corosync.interval", "Time between refreshes.").Default(exporter.CorosyncInterval.String()).DurationVar(&p.CorosyncInterval)
	addCollectorFlag(app, collectors.SBDName, func(mode exporter.Mode) { p.SBD = mode })
	app.Flag("sbd.interval", "Time between refreshes.").Default(exporter.SBDInterval.String()).DurationVar(&p.SBDInterval)
	app.Flag("sbd.config-file", "SBD's settings. By default /etc/sysconfig/sbd or /etc/default/sbd.").PlaceHolder("FILE").StringVar(&p.SBDSettingsFile)
	return p
}

// completePacemaker checks the parsed flags, and fills in the defaults that depend on others.
func completePacemaker(p *exporter.Pacemaker, once bool) error {
	r := p.Reader
	if r.MaxFileAge == unsetAge && !once {
		r.MaxFileAge = pacemaker.DefaultMaxFileAge
	}
	switch {
	case min(p.CorosyncInterval, p.SBDInterval) < shortestInterval:
		return errors.New("--corosync.interval and --sbd.interval must be at least 10ms")
	case r.Timeout <= 0 || p.ForecastTimeout <= 0 || r.MaxBytes <= 0:
		return errors.New("--pacemaker.timeout, --pacemaker.forecast-timeout and --pacemaker.max-bytes must be positive")
	case p.ForecastMaxLag < 0:
		return errors.New("--pacemaker.forecast-max-lag must not be negative")
	case r.Status.File != "" && r.Status.Command != nil:
		return errors.New("give --pacemaker.file or --pacemaker.command, not both")
	case r.Config.File != "" && r.Config.Command != nil:
		return errors.New("give --pacemaker.config-file or --pacemaker.config-command, not both")
	case r.Status.Command != nil && p.Mode == exporter.Auto:
		p.Mode = exporter.On
	case r.Status.File == "" && r.Status.Command == nil:
		r.Status.Command = pacemaker.DefaultStatusCommand()
	}
	if p.SBDSettingsFile != "" && p.SBD == exporter.Auto {
		p.SBD = exporter.On
	}
	if !r.Config.Given() {
		r.Config.Command = pacemaker.ConfigCommand(r.Status.Command)
	}
	return nil
}
