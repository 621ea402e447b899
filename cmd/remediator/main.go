// Command remediator acts on Alertmanager's notifications: it creates Jobs, cordons, and evicts duplicate pods.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/promslog"
	promslogflag "github.com/prometheus/common/promslog/flag"
	"github.com/prometheus/common/version"
	"github.com/prometheus/exporter-toolkit/web"
	"github.com/prometheus/exporter-toolkit/web/kingpinflag"
	"k8s.io/klog/v2"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/sys/program"
	"github.com/outrigger/outrigger/remediator"
	"github.com/outrigger/outrigger/remediator/actions"
)

const description = "Acts on Alertmanager's notifications: creates Jobs, cordons, and evicts duplicate pods."

func main() {
	app := program.New("remediator", "outrigger remediator", description)
	webFlags := kingpinflag.AddFlags(app, ":9791")
	logConfig := &promslog.Config{}
	promslogflag.AddFlags(app, logConfig)
	cluster := kube.AddFlags(app)
	var opts remediator.Options
	app.Flag("webhook.token-file", "File with the bearer token that Alertmanager must send. Required to serve.").PlaceHolder("FILE").StringVar(&opts.TokenFile)
	app.Flag("cluster-name", "Take only alerts whose cluster label has this value.").PlaceHolder("NAME").StringVar(&opts.ClusterName)
	app.Flag("act", "Let this action change things; the others run dry. Repeatable: "+strings.Join(remediator.Actions(), ", ")+".").
		PlaceHolder("ACTION").EnumsVar(&opts.Act, remediator.Actions()...)
	app.Flag("cordon.watch", "Start a single node's cordon as soon as the node is given its update, without waiting for the alert.").BoolVar(&opts.WatchNode)
	configFile := app.Flag("config", "Config file, for budgets and Job templates.").PlaceHolder("FILE").String()
	serveCommand := app.Command("serve", "Serve the webhook.").Default()
	checkCommand := app.Command("check-nodes", "Fail unless the control plane is two nodes. Each setup Job runs this first.")
	uids := checkCommand.Flag("uid", "UID of a node that must be one of them. Repeatable.").Strings()
	configCommand := app.Command("check-config", "Check a config file. If there is a cluster, its API server tries each Job template in a dry run.")
	checkedFile := configCommand.Arg("FILE", "The config file.").Required().String()
	offline := configCommand.Flag("offline", "Do not ask an API server.").Bool()
	app.Command("release", "Lift our cordon and remove our finalizers from Jobs, after the remediator has stopped for good.")
	command, err := app.Parse(os.Args[1:])
	app.FatalIfError(err, "")

	if opts.Cluster = *cluster; command == serveCommand.FullCommand() {
		opts.Config, err = actions.Load(*configFile)
		app.FatalIfError(err, "--config")
		app.FatalIfError(opts.Check(), "")
	}
	log := promslog.New(logConfig)
	klog.SetSlogLogger(log)
	if command == configCommand.FullCommand() {
		app.FatalIfError(checkConfig(*checkedFile, *cluster, *offline), "")
		return
	}
	client, err := kube.Connect(cluster.Kubeconfig, "outrigger-remediator")
	app.FatalIfError(err, "")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	briefly, cancel := context.WithTimeout(ctx, time.Minute)
	switch command {
	case serveCommand.FullCommand():
		err = serve(ctx, client, opts, webFlags, log)
	case checkCommand.FullCommand():
		err = remediator.CheckNodes(briefly, client, *uids)
	default:
		err = remediator.Release(briefly, client, cluster.Namespace, log)
	}
	cancel()
	stop()
	app.FatalIfError(err, "")
}

func serve(ctx context.Context, client *kube.Client, opts remediator.Options, webFlags *web.FlagConfig, log *slog.Logger) error {
	ctx, cancel := context.WithCancel(ctx)
	registry := prometheus.NewRegistry()
	r := remediator.New(ctx, client, opts, registry, log)
	var loop sync.WaitGroup
	loop.Go(func() { r.Run(ctx) })
	defer loop.Wait()
	defer cancel()
	log.Info("Starting", "acting", strings.Join(opts.Act, ","), "version", version.Info())
	return program.Server{
		Program: "remediator", Description: description, Flags: webFlags, Registry: registry, Ready: r.Ready, Routes: r.Routes, Log: log,
	}.Run(ctx)
}

func checkConfig(file string, cluster kube.Options, offline bool) error {
	if file == "" {
		return errors.New("FILE must not be empty")
	}
	config, err := actions.Load(file)
	if err != nil {
		return err
	}
	var client *kube.Client
	if !offline {
		if client, err = kube.Connect(cluster.Kubeconfig, "outrigger-remediator"); err != nil && !errors.Is(err, kube.ErrNoCluster) {
			return err
		}
	}
	if client == nil {
		fmt.Println(file + " is valid. No API server has tried its Job templates.")
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	lines, err := remediator.TryTemplates(ctx, client, cluster.Namespace, config)
	if err == nil {
		lines = append(lines, file+" is valid.")
	}
	for _, line := range lines {
		fmt.Println(line)
	}
	return err
}
