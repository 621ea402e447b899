package remediator

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/remediator/plan"
)

// apply makes a decision's change, and returns what came of it. These are all the writes that an action can make.
func (e *engine) apply(ctx context.Context, d plan.Decision) (plan.Outcome, error) {
	jobs := e.client.Jobs(e.opts.Cluster.Namespace)
	switch c := d.Change.(type) {
	case plan.Cordon:
		return d.Outcome, e.patchNode(ctx, c.Node, plan.Manager, new(true), map[string]*string{
			ledger.CordonedForAnnotation: &c.Update, ledger.CordonedAtAnnotation: new(now().Format(time.RFC3339)),
		})
	case plan.Acknowledge:
		return d.Outcome, e.patchNode(ctx, c.Node, plan.Manager, nil, map[string]*string{nodes.AppliedDrainAnnotation: &c.Request})
	case plan.Lift:
		annotations := map[string]*string{ledger.CordonedAtAnnotation: nil}
		if !c.KeepRecord {
			annotations[ledger.CordonedForAnnotation] = nil
		}
		return d.Outcome, e.patchNode(ctx, c.Node, plan.Manager, words.Either(c.Uncordon, new(false), nil), annotations)
	case plan.Hold:
		return d.Outcome, e.patchNode(ctx, c.Node, nodes.AlertCordoner, new(true), map[string]*string{ledger.AlertCordonAnnotation: c.Record.Annotation()})
	case plan.Release:
		return d.Outcome, e.patchNode(ctx, c.Node, nodes.AlertCordoner, words.Either(c.Uncordon, new(false), nil),
			map[string]*string{ledger.AlertCordonAnnotation: c.Record.Annotation()})
	case plan.Evict:
		return e.evict(ctx, c, d.Outcome)
	case plan.FreeJob:
		return d.Outcome, freeJob(ctx, jobs, c.Name)
	case plan.CreateJob:
		switch created, err := jobs.Create(ctx, c.Job, metav1.CreateOptions{FieldManager: plan.Manager}); {
		case err == nil:
			return d.About(created), nil
		case apierrors.IsAlreadyExists(err):
			// Whoever created it has said so.
			return plan.Outcome{Reason: d.Reason}, nil
		default:
			return d.Outcome, fmt.Errorf("creating Job %s: %w", c.Job.Name, err)
		}
	default:
		panic(fmt.Sprintf("no way to apply a %T", c))
	}
}

func (e *engine) evict(ctx context.Context, c plan.Evict, intent plan.Outcome) (plan.Outcome, error) {
	if c.Recheck != nil {
		if objection, err := consult(e.newView(ctx), c.Recheck); err != nil || objection.Message != "" {
			return objection, err
		}
	}
	switch err := e.client.Evict(ctx, c.Pod); {
	case err == nil:
		return intent, nil
	case apierrors.HasStatusCause(err, policyv1.DisruptionBudgetCause):
		return c.Blocked, nil
	case apierrors.IsNotFound(err), apierrors.IsConflict(err):
		return c.Gone, nil
	default:
		return intent, fmt.Errorf("evicting pod %s: %w", c.Pod.Name, err)
	}
}

// patchNode fails with a conflict if the node has changed in any way since it was read. A nil annotation is removed.
func (e *engine) patchNode(ctx context.Context, node *corev1.Node, manager string, unschedulable *bool, annotations map[string]*string) error {
	var patch struct {
		Metadata struct {
			ResourceVersion string             `json:"resourceVersion"`
			Annotations     map[string]*string `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			Unschedulable *bool `json:"unschedulable"`
		} `json:"spec,omitzero"`
	}
	patch.Metadata.ResourceVersion, patch.Metadata.Annotations, patch.Spec.Unschedulable = node.ResourceVersion, annotations, unschedulable
	text, err := json.Marshal(patch)
	if err == nil {
		_, err = e.client.Nodes.Patch(ctx, node.Name, types.MergePatchType, text, metav1.PatchOptions{FieldManager: manager})
	}
	return doing("patching node "+node.Name, err)
}

func freeJob(ctx context.Context, jobs kube.Resource[*batchv1.Job], name string) error {
	const patch = `{"metadata":{"$deleteFromPrimitiveList/finalizers":["` + ledger.ResultFinalizer + `"]}}`
	_, err := jobs.Patch(ctx, name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: plan.Manager})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return doing("removing the finalizer of Job "+name, err)
}

var errUntried = errors.New("the API server was not asked to validate it, for want of the right to create Jobs")

// tryJob has the API server validate and admit a Job, and store nothing.
func tryJob(ctx context.Context, jobs kube.Resource[*batchv1.Job], job *batchv1.Job) error {
	_, err := jobs.Create(ctx, job, metav1.CreateOptions{FieldManager: plan.Manager, DryRun: []string{metav1.DryRunAll}})
	switch {
	case apierrors.IsAlreadyExists(err):
		return nil
	// Authorization and admission both answer Forbidden, and differ only in their words.
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), `cannot create resource "jobs"`):
		return errUntried
	default:
		return err
	}
}

// rehearse says what a change would have done. In a batch, one Job of each template is tried for all.
func (v *view) rehearse(d plan.Decision) (plan.Outcome, error) {
	say := func(reason plan.Reason, text string) (plan.Outcome, error) {
		return reason.Because("Dry run, nothing changed: %s", text).About(d.Object), nil
	}
	would := plan.DryRun.Reason(d.Name)
	create, isJob := d.Change.(plan.CreateJob)
	if !isJob {
		return say(would, d.Message)
	}
	err, tried := v.rehearsed[d.Account]
	if !tried {
		err = tryJob(v.ctx, v.client.Jobs(v.opts.Cluster.Namespace), create.Job)
		v.rehearsed[d.Account] = err
	}
	switch job := "Job " + create.Job.Name; {
	case err == nil:
		return say(would, job+" would be created, and the API server accepts its template")
	case errors.Is(err, errUntried):
		return say(would, job+" would be created, if its template is valid; "+err.Error())
	case failureOf(err) == rejected:
		return say(wouldReject, "the API server would reject "+job+": "+err.Error())
	default:
		return plan.Outcome{}, doing("trying "+job, err)
	}
}

// doing adds to an error, if there is one, what was being done.
func doing(what string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", what, err)
}
