package main

import (
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/prom/client"
)

func serverFlag(cmd *kingpin.CmdClause) *kingpin.FlagClause {
	return cmd.Flag("prometheus", "URL of Prometheus, Thanos or Mimir.").PlaceHolder("URL")
}

func clientFlags(cmd *kingpin.CmdClause, opts *client.Options) {
	cmd.Flag("token", "Bearer token. Other users can read a command line, so prefer the variable or --token-file.").
		Envar("OUTRIGGER_PROMETHEUS_TOKEN").PlaceHolder("TOKEN").StringVar(&opts.Token)
	cmd.Flag("token-file", "File that holds the bearer token.").PlaceHolder("FILE").StringVar(&opts.TokenFile)
	cmd.Flag("ca-file", "PEM file of the authorities to trust, in place of the system's.").PlaceHolder("FILE").StringVar(&opts.CAFile)
	cmd.Flag("insecure-skip-verify", "Accept any server certificate.").BoolVar(&opts.InsecureSkipVerify)
	cmd.Flag("http.config.file", "Prometheus HTTP client configuration, for client certificates, basic auth or a tenant header.").
		PlaceHolder("FILE").StringVar(&opts.HTTPConfigFile)
	durationVar(cmd.Flag("query-timeout", "Time limit of each query.").Default("1m"), &opts.Timeout)
}

func maxGapFlag(cmd *kingpin.CmdClause, target *time.Duration) {
	durationVar(cmd.Flag("max-gap", "Let samples be this far apart. By default one missing sample is a gap.").PlaceHolder("DURATION"), target)
}

// durationVar takes durations as Prometheus writes them, which are never negative.
func durationVar(flag *kingpin.FlagClause, target *time.Duration) {
	flag.SetValue((*model.Duration)(target))
}
