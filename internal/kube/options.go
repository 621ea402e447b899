package kube

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/internal/sys/program"
)

// Options says where a Kubernetes cluster is and what it looks like.
type Options struct {
	Kubeconfig string
	snapshot.Cluster
}

// AddFlags declares the flags.
func AddFlags[C program.Command[C]](app C) *Options {
	c, defaults := &Options{}, workloads.OpenShiftRouters()
	app.Flag("kubeconfig", "Kubeconfig file. By default KUBECONFIG, ~/.kube/config, or the pod's service account.").
		PlaceHolder("FILE").StringVar(&c.Kubeconfig)
	app.Flag("namespace", "Namespace of the remediator's ledger and Jobs.").Default("outrigger").StringVar(&c.Namespace)
	app.Flag("control-plane.topology", "Topology of a cluster that has no OpenShift Infrastructure object: "+strings.Join(nodes.Topologies(), ", ")+".").
		PlaceHolder("NAME").EnumVar((*string)(&c.Topology), nodes.Topologies()...)
	app.Flag("routers.namespace", "Namespace of the router pods.").Default(defaults.Namespace).StringVar(&c.Routers.Namespace)
	app.Flag("routers.group-label", "Label whose value names a pod's ingress controller. Pods without it are not routers.").
		Default(defaults.GroupLabel).StringVar(&c.Routers.GroupLabel)
	app.Flag("routers.selector", "Label selector that narrows the router pods further.").PlaceHolder("SELECTOR").StringVar(&c.Routers.Selector)
	app.Action(func(*kingpin.ParseContext) error {
		if c.Routers.Namespace == "" || c.Routers.GroupLabel == "" {
			return fmt.Errorf("--routers.namespace and --routers.group-label must not be empty")
		}
		if _, err := labels.Parse(c.Routers.LabelSelector()); err != nil {
			return fmt.Errorf("--routers.selector or --routers.group-label: %w", err)
		}
		return nil
	})
	return c
}
