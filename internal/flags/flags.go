// Package flags declares the flags that more than one program has.
package flags

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/outrigger/outrigger/internal/cluster"
)

// Cluster says where a Kubernetes cluster is and what it looks like.
type Cluster struct {
	Kubeconfig string
	// Namespace is the remediator's.
	Namespace string
	Topology  cluster.Topology
	Routers   cluster.Routers
}

// Command is a program or one of its subcommands.
type Command[Self any] interface {
	Flag(name, help string) *kingpin.FlagClause
	Action(kingpin.Action) Self
}

// AddCluster declares the flags.
func AddCluster[C Command[C]](app C) *Cluster {
	c, defaults := &Cluster{}, cluster.OpenShiftRouters()
	app.Flag("kubeconfig", "Kubeconfig file. By default KUBECONFIG, ~/.kube/config, or the pod's service account.").
		PlaceHolder("FILE").StringVar(&c.Kubeconfig)
	app.Flag("namespace", "Namespace of the remediator's ledger and Jobs.").Default("outrigger").StringVar(&c.Namespace)
	app.Flag("control-plane.topology", "Topology of a cluster that has no OpenShift Infrastructure object: "+strings.Join(cluster.Topologies(), ", ")+".").
		PlaceHolder("NAME").EnumVar((*string)(&c.Topology), cluster.Topologies()...)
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
