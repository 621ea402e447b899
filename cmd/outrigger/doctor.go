package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/doctor"
	"github.com/outrigger/outrigger/internal/kube"
)

func doctorCommand(cmd *kingpin.CmdClause) action {
	var (
		opts    doctor.Options
		timeout time.Duration
	)
	output := cmd.Flag("output", "Format: text or json.").Short('o').Default("text").Enum("text", "json")
	hosts := cmd.Flag("hosts", "The install is on plain hosts. This is the default where there is no kubeconfig.").Bool()
	kubeconfig := cmd.Flag("kubeconfig", "Kubeconfig file. By default KUBECONFIG, ~/.kube/config, or the pod's service account.").PlaceHolder("FILE").String()
	cmd.Flag("namespace", "Namespace of the install. By default all are searched.").PlaceHolder("NAME").StringVar(&opts.Namespace)
	cmd.Flag("cluster", "Only this value of the cluster label.").PlaceHolder("NAME").StringVar(&opts.Cluster)
	cmd.Flag("exporter", "URL of an exporter to ask directly. Repeatable. Implies --hosts.").PlaceHolder("URL").StringsVar(&opts.Exporters)
	cmd.Flag("prometheus", "URL of Prometheus, or of a Thanos Query in front of it.").
		Default("http://localhost:9090").StringVar(&opts.Prometheus.URL)
	clientFlags(cmd, &opts.Prometheus)
	cmd.Flag("alertmanager", "URL of Alertmanager, which gets Prometheus's credentials. By default the one that Prometheus sends to, which does not.").
		PlaceHolder("URL").StringVar(&opts.Alertmanager)
	cmd.Flag("alertmanager.http.config.file", "HTTP client configuration for Alertmanager, in place of Prometheus's.").
		PlaceHolder("FILE").StringVar(&opts.AlertmanagerHTTPConfigFile)
	cmd.Flag("remediator", "URL of the remediator, to try a token directly.").PlaceHolder("URL").StringVar(&opts.Remediator)
	cmd.Flag("webhook.token-file", "File with the token to try.").PlaceHolder("FILE").StringVar(&opts.WebhookTokenFile)
	durationVar(cmd.Flag("timeout", "Time limit of the whole examination.").Default("2m"), &timeout)

	return func(ctx context.Context) (code int, err error) {
		wantsCluster := *kubeconfig != "" || opts.Namespace != ""
		if *hosts || len(opts.Exporters) > 0 {
			if wantsCluster {
				return exitUnknown, errors.New("--kubeconfig and --namespace do not go with --hosts or --exporter")
			}
		} else if opts.Kube, err = kube.Connect(*kubeconfig, "outrigger"); err != nil && (wantsCluster || !errors.Is(err, kube.ErrNoCluster)) {
			return exitUnknown, err
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		report, err := doctor.Run(ctx, opts)
		if err != nil {
			return exitUnknown, err
		}
		if *output == "json" {
			err = writeJSON(stdout, report)
		} else {
			_, err = fmt.Fprint(stdout, report.Text())
		}
		switch culprit := report.Culprit(); {
		case culprit == nil:
			return exitGood, err
		case culprit.Status == doctor.Broken:
			return exitBad, err
		default:
			return exitUnknown, err
		}
	}
}
