package remediator

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/internal/cordon"
	"github.com/outrigger/outrigger/remediator/internal/job"
	"github.com/outrigger/outrigger/remediator/internal/setup"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Release undoes all that only a running remediator would otherwise undo: our cordons and our finalizers.
func Release(ctx context.Context, client *kube.Client, namespace string, log *slog.Logger) error {
	return errors.Join(
		retry.RetryOnConflict(retry.DefaultRetry, func() error { return releaseNodes(ctx, client, log) }),
		releaseJobs(ctx, client.Jobs(namespace), log),
	)
}

func releaseNodes(ctx context.Context, client *kube.Client, log *slog.Logger) error {
	e := &engine{client: client}
	nodes, err := kube.List(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: cordon.Trimmer()})
	for _, node := range nodes {
		change, err := consult(e.newView(ctx), func(c plan.Cluster) plan.Change { return cordon.Undo(c, node) })
		if change != nil {
			log.Info("Releasing a node", "node", node.Name)
			_, err = e.apply(ctx, plan.Decision{Change: change})
		}
		if err != nil {
			return err
		}
	}
	return doing("reading the nodes", err)
}

func releaseJobs(ctx context.Context, resource kube.Resource[*batchv1.Job], log *slog.Logger) error {
	jobs, err := kube.List(ctx, resource, kube.Query[*batchv1.Job]{Labels: twonode.ActionLabel})
	for _, job := range jobs {
		if slices.Contains(job.Finalizers, ledger.ResultFinalizer) {
			if err := freeJob(ctx, resource, job.Name); err != nil {
				return err
			}
			log.Info("Released a Job", "name", job.Name)
		}
	}
	return doing("reading the Jobs", err)
}

// CheckNodes fails unless the control plane is two nodes, and among them every node with one of these UIDs.
func CheckNodes(ctx context.Context, client *kube.Client, uids []string) error {
	nodes, err := readControlPlane(ctx, client)
	if err != nil {
		return doing("reading the nodes", err)
	}
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	if len(nodes) != 2 {
		return fmt.Errorf("two-node setup needs exactly 2 control-plane nodes and finds %d: %s", len(nodes), strings.Join(names, ", "))
	}
	for _, uid := range uids {
		if !slices.ContainsFunc(nodes, func(n *corev1.Node) bool { return string(n.UID) == uid }) {
			return fmt.Errorf("this Job was made for the node with UID %s, which is neither %s", uid, strings.Join(names, " nor "))
		}
	}
	return nil
}

// TryTemplates has the API server validate each of a config's templates, in a dry run.
// It returns a line for each that is not rejected, and an error that names those that are.
func TryTemplates(ctx context.Context, client *kube.Client, namespace string, c actions.Config) (lines []string, err error) {
	try := func(path string, sample *batchv1.Job) {
		switch tryErr := tryJob(ctx, client.Jobs(namespace), sample); {
		case tryErr == nil:
			lines = append(lines, path+": the API server accepts it")
		case errors.Is(tryErr, errUntried):
			lines = append(lines, path+": "+tryErr.Error()+" in "+namespace)
		default:
			err = errors.Join(err, doing(path, tryErr))
		}
	}
	pair := []*corev1.Node{{ObjectMeta: metav1.ObjectMeta{Name: "node-0"}}, {ObjectMeta: metav1.ObjectMeta{Name: "node-1"}}}
	for i := range c.Jobs {
		rule, node := &c.Jobs[i], ""
		if rule.NodeLabel != "" {
			node = pair[0].Name
		}
		try(fmt.Sprintf("jobs[%d].template", i), job.NewJob(rule, "outrigger-"+rule.Name+"-"+plan.Digest(), rule.Alert, node, map[string]string{"alertname": rule.Alert}))
	}
	if c.TwoNodeSetup != nil {
		phases := []ledger.Phase{ledger.PhaseAuth, ledger.PhaseForm, ledger.PhaseUpdate, ledger.PhaseAfter}
		for i, field := range []string{"auth", "setup", "updateSetup", "afterSetup"} {
			try("twoNodeSetup.templates."+field, setup.NewJob(c.TwoNodeSetup, &ledger.Setup{Pair: twonode.MembersOf(pair)}, ledger.Step{Phase: phases[i]}, pair))
		}
	}
	return lines, err
}
