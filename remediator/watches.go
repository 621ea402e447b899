package remediator

import (
	"context"
	"sync/atomic"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/remediator/internal/cordon"
	"github.com/outrigger/outrigger/remediator/plan"
)

// rest bounds the cost of a busy cluster's watches.
const rest = 100 * time.Millisecond

// watches say where there is unfinished work. They run for a dry action too, which may have work to finish.
type watches struct {
	namespace string

	nodes  *kube.Cache[*corev1.Node]
	ledger *kube.Cache[*corev1.ConfigMap]
	jobs   *kube.Cache[*batchv1.Job]
	// lastLedger outlives the ledger, so that deleting that does not end a pause. It is a copy, since the cache still writes to its own.
	lastLedger atomic.Pointer[metav1.ObjectMeta]
	decoded    atomic.Pointer[decodedLedger]
}

type decodedLedger struct {
	from *corev1.ConfigMap
	*ledger.Ledger
}

func startWatches(ctx context.Context, client *kube.Client, opts Options, changed func(within time.Duration)) *watches {
	w := &watches{namespace: opts.Cluster.Namespace}
	soon := func() { changed(rest) }
	nodeChanged := soon
	if opts.WatchNode {
		nodeChanged = func() { changed(0) }
	}
	w.nodes = kube.Watch(ctx, client.Nodes, kube.Query[*corev1.Node]{Trim: cordon.Trimmer()}, nodeChanged)
	// Trim sees every version, even one that is deleted before anything has listed it.
	remember := func(cm *corev1.ConfigMap) { w.lastLedger.Store(cm.ObjectMeta.DeepCopy()) }
	w.ledger = kube.Watch(ctx, client.ConfigMaps(w.namespace), kube.Query[*corev1.ConfigMap]{Fields: kube.Named(ledger.Name), Trim: remember}, soon)
	w.jobs = kube.Watch(ctx, client.Jobs(w.namespace), kube.Query[*batchv1.Job]{Labels: twonode.ActionLabel, Trim: trimJob}, soon)
	return w
}

func trimJob(job *batchv1.Job) { job.ManagedFields, job.Spec.Template = nil, corev1.PodTemplateSpec{} }

func (w *watches) tried() bool {
	_, nodesErr := w.nodes.List()
	_, ledgerErr := w.ledger.List()
	return failure.ReasonOf(nodesErr) != failure.Starting && failure.ReasonOf(ledgerErr) != failure.Starting
}

// blankLedger stands for a ledger that does not exist. It is paused if the last one was.
func (w *watches) blankLedger() *corev1.ConfigMap {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: ledger.Name, Namespace: w.namespace, Labels: map[string]string{plan.ManagedByLabel: plan.Manager}}}
	if last := w.lastLedger.Load(); last != nil && metav1.HasAnnotation(*last, ledger.PausedAnnotation) {
		metav1.SetMetaDataAnnotation(&cm.ObjectMeta, ledger.PausedAnnotation, last.Annotations[ledger.PausedAnnotation])
	}
	return cm
}

// ledgerObject is for Events to refer to.
func (w *watches) ledgerObject() plan.Object {
	stored, _ := w.ledger.List()
	return append(stored, w.blankLedger())[0]
}

// watchedLedger is shared, and must not be changed.
func (w *watches) watchedLedger() (*ledger.Ledger, error) {
	stored, err := w.ledger.List()
	if err != nil {
		return nil, err
	}
	cm := append(stored, w.blankLedger())[0]
	if last := w.decoded.Load(); last != nil && last.from == cm {
		return last.Ledger, nil
	}
	l, err := ledger.Decode(cm, ledgerKeys...)
	if err == nil {
		w.decoded.Store(&decodedLedger{cm, l})
	}
	return l, err
}

// snapshot returns as much as can be seen, and why the rest cannot.
func (w *watches) snapshot() (seen plan.Watched, err error) {
	seen.Now = now()
	if seen.Nodes, err = w.nodes.List(); err != nil {
		return seen, err
	}
	if seen.Ledger, err = w.watchedLedger(); err != nil {
		return seen, err
	}
	jobs, jobsErr := w.jobs.List()
	if jobsErr == nil {
		seen.Jobs = make(map[string]*batchv1.Job, len(jobs))
		for _, job := range jobs {
			seen.Jobs[job.Name] = job
		}
	} else if len(seen.Ledger.AllJobs()) == 0 {
		// A remediator that runs no Jobs needs no right to them.
		jobsErr = nil
	}
	return seen, jobsErr
}
