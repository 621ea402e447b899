// Package launch is what the planners that run Jobs share: making one from a template, and following it to its end.
package launch

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// A Job that never ends would block its target for ever.
const defaultDeadline = 30 * time.Minute

// The reasons in a Job's life.
var (
	Created   = plan.Acted.Reason("JobCreated")
	Succeeded = plan.Completed.Reason("JobSucceeded")
	Failed    = plan.Failed.Reason("JobFailed")
)

// Right lets the remediator create Jobs. The chart makes their ServiceAccount with this role.
var Right = plan.Right{Role: "run-jobs", Scope: plan.OwnNamespace, Verb: "create", Group: "batch", Resource: "jobs"}

// NewJob fills in a user's template. The variables come last, so nothing in the template can expand them.
func NewJob(template *config.Template, action, name, target, node string, env []corev1.EnvVar) *batchv1.Job {
	t := template.DeepCopy()
	job := &batchv1.Job{Spec: t.Spec, ObjectMeta: metav1.ObjectMeta{
		Name: name, Labels: map[string]string{}, Annotations: t.Annotations, Finalizers: []string{ledger.ResultFinalizer},
	}}
	maps.Copy(job.Labels, t.Labels)
	job.Labels[plan.ManagedByLabel], job.Labels[twonode.ActionLabel] = plan.Manager, action
	metav1.SetMetaDataAnnotation(&job.ObjectMeta, ledger.TargetAnnotation, target)
	job.Spec.ActiveDeadlineSeconds = cmp.Or(job.Spec.ActiveDeadlineSeconds, new(int64(defaultDeadline.Seconds())))
	pod := &job.Spec.Template.Spec
	pod.NodeName, pod.RestartPolicy = cmp.Or(node, pod.NodeName), cmp.Or(pod.RestartPolicy, corev1.RestartPolicyNever)
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			containers[i].Env = append(containers[i].Env, env...)
		}
	}
	return job
}

// Literal makes a variable that the kubelet will not expand $(NAME) in.
func Literal(name, value string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, Value: strings.ReplaceAll(value, "$", "$$")}
}

// Start creates a Job. The record function must store the entry that it is given.
func Start(job *batchv1.Job, intent plan.Outcome, account string, now time.Time, record func(*ledger.Ledger, ledger.Job)) plan.Decision {
	reserved := ledger.Job{Name: job.Name, State: ledger.JobReserved, ReservedAt: now}
	return plan.Decision{
		Outcome: intent, Change: plan.CreateJob{Job: job}, Account: account,
		Record: func(l *ledger.Ledger) { record(l, reserved) },
		Confirm: func(l *ledger.Ledger, came plan.Reason) {
			switch entry := l.FindJob(job.Name); {
			case entry == nil || entry.State != ledger.JobReserved:
			case came == Created:
				entry.State = ledger.JobCreated
			case entry.ReservedAt.Equal(now):
				Withdraw(account, reserved)(l)
			}
		},
	}
}

// Withdraw takes back the reservation of a Job that was never created.
func Withdraw(account string, entry ledger.Job) func(*ledger.Ledger) {
	return func(l *ledger.Ledger) {
		l.Refund(account, entry.ReservedAt)
		*l.FindJob(entry.Name) = ledger.Job{}
	}
}

// NeedsLook reports, from the watched Job if there is one, whether Follow would have anything to do.
func NeedsLook(entry ledger.Job, job *batchv1.Job, now time.Time) bool {
	if entry.State == ledger.JobReserved {
		return plan.LeaseOver(entry.ReservedAt, now)
	}
	return entry.State == ledger.JobCreated && (job == nil || twonode.JobStateOf(job) != ledger.JobCreated)
}

// Follow brings an entry up to date with its Job, if it is behind. An abandoned one was reserved and never created.
func Follow(c plan.Cluster, entry ledger.Job) (d plan.Decision, abandoned bool) {
	if !NeedsLook(entry, nil, c.Now()) {
		return d, false
	}
	job, state := c.Job(entry.Name), ledger.JobFailed
	if job != nil {
		state = twonode.JobStateOf(job)
	} else if entry.State == ledger.JobReserved {
		return d, true
	}
	switch state {
	case entry.State:
		return d, false
	case ledger.JobSucceeded:
		d.Outcome = Succeeded.Because("Job %s succeeded", entry.Name).About(job)
	case ledger.JobFailed:
		d.Outcome = Failed.Because("Job %s failed, or was deleted before it finished", entry.Name).About(job)
	}
	d.Record = func(l *ledger.Ledger) { l.FindJob(entry.Name).State = state }
	return d, false
}

// Show adds an entry to a status. The target is for when the Job, which knows it better, is gone.
func Show(s *plan.Status, stored plan.Stored, target string, entry ledger.Job) {
	w := plan.Work{Target: target, Object: "job/" + entry.Name, State: string(entry.State), Started: entry.ReservedAt}
	if job := stored.Jobs[entry.Name]; job != nil {
		w.Target = cmp.Or(job.Annotations[ledger.TargetAnnotation], target)
		if obstacle := twonode.JobObstacleOf(job, stored.Now); obstacle != "" && entry.InFlight() {
			w.State = "stuck: " + string(obstacle)
		}
	}
	if entry.InFlight() {
		s.InFlight = append(s.InFlight, w)
	} else if entry.State != "" {
		s.Results = append(s.Results, w)
	}
}

// No target of an action has a space in its key.
const freePrefix = "free "

// Recorded finds the Jobs of an action that still have our finalizer though the ledger no longer waits for their result.
func Recorded(w plan.Watched, action string) (tasks []plan.Task) {
	var entries map[string]*ledger.Job
	for name, job := range w.Jobs {
		if job.Labels[twonode.ActionLabel] != action || !slices.Contains(job.Finalizers, ledger.ResultFinalizer) {
			continue
		}
		if entries == nil {
			entries = w.Ledger.AllJobs()
		}
		if entry := entries[name]; entry == nil || !entry.InFlight() {
			tasks = append(tasks, plan.Task{Target: plan.Target{Key: freePrefix + name, Name: cmp.Or(job.Annotations[ledger.TargetAnnotation], name)}})
		}
	}
	return tasks
}

// Free decides a task that Recorded found, and reports whether the request is one.
func Free(c plan.Cluster, r plan.Request) (d plan.Decision, found bool) {
	name, found := strings.CutPrefix(r.Key, freePrefix)
	if found {
		if entry := c.Ledger().FindJob(name); entry == nil || !entry.InFlight() {
			d.Change = plan.FreeJob{Name: name}
		}
	}
	return d, found
}
