package main

import (
	"context"
	"errors"
	"time"

	"github.com/alecthomas/kingpin/v2"

	"github.com/outrigger/outrigger/internal/cli/remediations"
	"github.com/outrigger/outrigger/internal/kube"
)

func remediationsCommand(cmd *kingpin.CmdClause) action {
	kubeconfig := cmd.Flag("kubeconfig", "Kubeconfig file. By default KUBECONFIG, ~/.kube/config, or the pod's service account.").PlaceHolder("FILE").String()
	namespace := cmd.Flag("namespace", "Namespace of the remediator's ledger and Jobs.").Short('n').Default("outrigger").String()
	output := cmd.Flag("output", "Format: table or json.").Short('o').Default("table").Enum("table", "json")
	last := cmd.Flag("last", "How many results, and how many decisions, to show.").Default("20").Uint16()
	timeout := cmd.Flag("timeout", "How long to wait for the cluster.").Default("20s").Duration()

	return func(ctx context.Context) (int, error) {
		client, err := kube.Connect(*kubeconfig, "outrigger")
		if err != nil {
			return exitUnknown, err
		}
		ctx, cancel := context.WithTimeout(ctx, *timeout)
		defer cancel()
		objects, unread := remediations.Read(ctx, client, *namespace)
		if objects.Ledger == nil {
			return exitUnknown, unread
		}
		status := objects.Status(time.Now().UTC(), int(*last))
		if *output == "table" {
			return exitGood, errors.Join(status.Table(stdout), unread)
		}
		return exitGood, errors.Join(writeJSON(stdout, status), unread)
	}
}
