package remediator

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

const (
	// resultFinalizer keeps a Job until the ledger has its result. So a reserved Job that does not exist was never created.
	resultFinalizer = "outrigger.local/result"
	// A Job that never ends would block its target for ever.
	defaultJobDeadline = 30 * time.Minute
)

// newJob fills in a user's template. The variables come last, so nothing in the template can expand them.
func (p *pass) newJob(template *Template, action Action, name, node string, env []corev1.EnvVar) *batchv1.Job {
	t := template.DeepCopy()
	job := &batchv1.Job{Spec: t.Spec, ObjectMeta: metav1.ObjectMeta{
		Name: name, Namespace: p.opts.Cluster.Namespace, Labels: map[string]string{}, Annotations: t.Annotations, Finalizers: []string{resultFinalizer},
	}}
	maps.Copy(job.Labels, t.Labels)
	maps.Copy(job.Labels, ownLabels())
	job.Labels[cluster.ActionLabel] = string(action)
	job.Spec.ActiveDeadlineSeconds = cmp.Or(job.Spec.ActiveDeadlineSeconds, new(int64(defaultJobDeadline.Seconds())))
	pod := &job.Spec.Template.Spec
	pod.NodeName, pod.RestartPolicy = cmp.Or(node, pod.NodeName), cmp.Or(pod.RestartPolicy, corev1.RestartPolicyNever)
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].Env = append(containers[i].Env, env...)
		}
	}
	return job
}

// literal makes a variable that the kubelet will not expand $(NAME) in.
func literal(name, value string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, Value: strings.ReplaceAll(value, "$", "$$")}
}

// launch reserves, creates and confirms a Job. The record function must store the entry that it is given.
func (p *pass) launch(ctx context.Context, l *ledger.Ledger, job *batchv1.Job, r reservation, record func(ledger.Job)) (bool, error) {
	r.record = func(now time.Time) { record(ledger.Job{Name: job.Name, State: ledger.JobReserved, ReservedAt: now}) }
	if granted, err := p.reserve(ctx, l, r); !granted {
		return false, err
	}
	created, err := p.client.Jobs(job.Namespace).Create(ctx, job, metav1.CreateOptions{FieldManager: fieldManager})
	if err == nil {
		p.report(r.intent.about(created))
	} else if !apierrors.IsAlreadyExists(err) {
		return false, fmt.Errorf("creating Job %s: %w", job.Name, err)
	}
	return true, p.confirm(ctx, func(l *ledger.Ledger) {
		if entry := l.FindJob(job.Name); entry != nil && entry.State == ledger.JobReserved {
			entry.State = ledger.JobCreated
		}
	})
}

// needsLook reports from the watch whether follow would have anything to do.
func needsLook(entry ledger.Job, jobs []*batchv1.Job, now time.Time) bool {
	if entry.State == ledger.JobReserved {
		return leaseOver(entry.ReservedAt, now)
	}
	return entry.State == ledger.JobCreated && !slices.ContainsFunc(jobs, func(job *batchv1.Job) bool {
		return job.Name == entry.Name && cluster.JobStateOf(job) == ledger.JobCreated
	})
}

// follow brings an entry of the ledger up to date with its Job. An abandoned one was reserved and never created.
func (p *pass) follow(ctx context.Context, entry *ledger.Job) (abandoned bool, err error) {
	if !needsLook(*entry, nil, p.now()) {
		return false, nil
	}
	job, err := kube.Find(ctx, p.client.Jobs(p.opts.Cluster.Namespace), entry.Name)
	if err != nil {
		return false, fmt.Errorf("reading Job %s: %w", entry.Name, err)
	}
	if job == nil && entry.State == ledger.JobReserved {
		return true, nil
	}
	state := ledger.JobFailed
	if job != nil {
		state = cluster.JobStateOf(job)
	}
	if state == entry.State {
		return false, nil
	}
	entry.State = state
	if err := p.save(ctx); err != nil || !p.acting {
		return false, err
	}
	switch state {
	case ledger.JobSucceeded:
		p.report(jobSucceeded.because("Job %s succeeded", entry.Name).about(job))
	case ledger.JobFailed:
		p.report(jobFailed.because("Job %s failed, or was deleted before it finished", entry.Name).about(job))
	}
	return false, nil
}

// recordedJob lets a Job go once the ledger no longer waits for its result.
type recordedJob struct {
	name  string
	owner Action
}

func (t recordedJob) String() string { return t.name }
func (t recordedJob) action() Action { return t.owner }

func awaited(l *ledger.Ledger, name string) bool {
	entry := l.FindJob(name)
	return entry != nil && entry.InFlight()
}

func (r *Remediator) recordedJobs(l *ledger.Ledger, jobs []*batchv1.Job) []target {
	var targets []target
	for _, job := range jobs {
		if owner := Action(job.Labels[cluster.ActionLabel]); r.opts.acts(owner) && slices.Contains(job.Finalizers, resultFinalizer) && !awaited(l, job.Name) {
			targets = append(targets, recordedJob{job.Name, owner})
		}
	}
	return targets
}

func (t recordedJob) reconcile(ctx context.Context, p *pass) error {
	l, err := p.readLedger(ctx)
	if err != nil || awaited(l, t.name) {
		return err
	}
	return removeFinalizer(ctx, p.client.Jobs(p.opts.Cluster.Namespace), t.name)
}

func removeFinalizer(ctx context.Context, jobs kube.Resource[*batchv1.Job], name string) error {
	const patch = `{"metadata":{"$deleteFromPrimitiveList/finalizers":["` + resultFinalizer + `"]}}`
	_, err := jobs.Patch(ctx, name, types.StrategicMergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: fieldManager})
	if err != nil && !apierrors.IsNotFound(err) {
		return fmt.Errorf("removing the finalizer of Job %s: %w", name, err)
	}
	return nil
}
