package whatif

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/verdict"
)

// aboutNode asks each layer that has the node.
func (in *inquiry) aboutNode(ctx context.Context) error {
	inKubernetes := slices.Compact(slices.Sorted(slices.Values(in.KubernetesNodes())))
	var inPacemaker []string
	if in.Pacemaker != nil {
		for _, n := range in.Pacemaker.Nodes {
			inPacemaker = append(inPacemaker, n.Name)
		}
	}
	member, node, err := resolve(in.Subject, inPacemaker, inKubernetes)
	if in.ShowsPacemaker && in.Pacemaker == nil {
		in.doubtPacemaker()
	}
	if in.ShowsKubernetes && len(inKubernetes) == 0 {
		in.doubtKubernetes()
	}
	if err != nil {
		return err
	}

	switch isControl := slices.Contains(in.ControlPlane, node); {
	case !in.EtcdOnPacemaker:
	case !in.ShowsKubernetes:
		in.leftOut = "Kubernetes runs here too, and its workloads are not judged. Give a kubeconfig, or add its objects."
	case !in.ShowsPacemaker && isControl:
		in.doubt("Pacemaker runs etcd here, and the input lacks " + verdict.Status.Explained().Is + " and its CIB")
	case member != "" && node == "" && len(inKubernetes) > 0, member == "" && isControl && in.Pacemaker != nil:
		in.doubt("Pacemaker and Kubernetes have different names for " + in.Subject)
	}
	if member != "" {
		err = in.aboutMember(ctx, member)
	}
	if node != "" {
		in.aboutKubernetesNode(node)
	}
	return err
}

// resolve finds the names that Pacemaker and Kubernetes have for a machine. One of them may be empty.
func resolve(name string, inPacemaker, inKubernetes []string) (member, node string, _ error) {
	member, memberErr := nodes.MatchNode(name, inPacemaker)
	node, nodeErr := nodes.MatchNode(name, inKubernetes)
	known := slices.Compact(slices.Sorted(slices.Values(slices.Concat(inPacemaker, inKubernetes))))
	for _, err := range []error{memberErr, nodeErr} {
		if errors.Is(err, nodes.ErrAmbiguousNode) {
			return "", "", err
		}
	}
	switch {
	case len(known) == 0:
		return "", "", errors.New("the input shows no node")
	// A full name that matches only in its first part is that of another site's machine.
	case member == "" && node == "", strings.Contains(name, ".") && !slices.ContainsFunc(known, func(k string) bool {
		return strings.EqualFold(k, name) || !strings.Contains(k, ".") && (k == member || k == node)
	}):
		return "", "", fmt.Errorf("there is no node %q; the nodes are %s", name, strings.Join(known, ", "))
	}
	return member, node, nil
}
