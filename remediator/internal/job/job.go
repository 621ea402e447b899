// Package job runs a user's Job for each firing of an alert.
package job

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/internal/guard"
	"github.com/outrigger/outrigger/remediator/internal/launch"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	action        = "job"
	envPrefix     = "ALERT_"
	maxLabelBytes = 8 << 10
	maxRuns       = 1000
	defaultTTL    = 24 * time.Hour
	// maxResumeAge is how long an alert speaks for a Job that could not be created at once.
	maxResumeAge = 5 * time.Minute
)

var (
	alreadyRan  = plan.Refused.Reason("AlreadyRan")
	coolingDown = plan.Refused.Reason("Cooldown")
	tooManyRuns = plan.Refused.Warning("TooManyTargets")
)

// Rule is an entry under jobs in the config file. It makes an alert create a Job.
type Rule struct {
	config.Trigger
	// TargetLabels tell one target from another. Left out, all labels do.
	TargetLabels []string        `json:"targetLabels"`
	Cooldown     config.Duration `json:"cooldown"`
	Template     config.Template `json:"template"`

	fault error
}

// UnmarshalJSON starts from the defaults, so that a written zero is not taken for a missing value.
func (r *Rule) UnmarshalJSON(text []byte) error {
	type fields Rule
	*r = Rule{Trigger: config.Trigger{Budget: config.Hourly(3)}, Cooldown: config.Duration{Duration: 30 * time.Minute}}
	r.fault = config.Decode(text, (*fields)(r))
	return nil
}

// Planner is the job action. A target's key is "RULE/HASH".
type Planner struct{ Rules []Rule }

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	return plan.Action{
		Name: action, Triggers: p.triggers(), TriggerList: "jobs", Requires: "jobs", Validate: p.validate,
		Rights: []plan.Right{launch.Right},
		Reasons: []plan.Reason{
			launch.Created, launch.Succeeded, launch.Failed, plan.NodeNotFound, plan.NodeNotReady, plan.InProgress,
			plan.BadAlert, alreadyRan, coolingDown, tooManyRuns,
		},
		Status: status,
	}
}

func (p Planner) triggers() (all []config.Trigger) {
	for _, r := range p.Rules {
		all = append(all, r.Trigger)
	}
	return all
}

func (p Planner) validate(f *config.Faults) {
	triggers := p.triggers()
	for i, r := range p.Rules {
		path := fmt.Sprintf("jobs[%d]", i)
		if r.fault != nil {
			f.Add(path, r.fault)
			continue
		}
		f.Trigger(path, r.Trigger, triggers[:i])
		f.Require(!slices.Contains(r.TargetLabels, ""), path+".targetLabels", "has an empty name")
		f.Duration(path+".cooldown", r.Cooldown)
		f.Template(path+".template", &r.Template, envPrefix)
		f.Require(r.NodeLabel == "" || r.Template.Spec.Template.Spec.NodeName == "",
			path+".nodeLabel", "cannot go with a nodeName in the template")
	}
}

func status(stored plan.Stored) (s plan.Status) {
	for key, run := range stored.Ledger.Jobs.Runs {
		launch.Show(&s, stored, "rule "+ruleName(key), run.Job)
	}
	return s
}

func ruleName(key string) string {
	name, _, _ := strings.Cut(key, "/")
	return name
}

func accountOf(key string) string { return action + "/" + ruleName(key) }

// ruleOf returns nil if the rule has left the config.
func (p Planner) ruleOf(key string) *Rule {
	for i := range p.Rules {
		if p.Rules[i].Name == ruleName(key) {
			return &p.Rules[i]
		}
	}
	return nil
}

// Target is part of plan.Planner.
func (p Planner) Target(t config.Trigger, a plan.Alert) plan.Target {
	r, names := p.ruleOf(t.Name), a.LabelNames()
	if r.TargetLabels != nil {
		names = append(slices.Clone(r.TargetLabels), r.NodeLabel)
	}
	return plan.Target{Key: r.Name + "/" + a.Identity(names...), Name: a.Describe(names...)}
}

// Unfinished is part of plan.Planner.
func (p Planner) Unfinished(w plan.Watched) []plan.Task {
	if w.Ledger == nil || w.Jobs == nil {
		return nil
	}
	tasks := launch.Recorded(w, action)
	for key, run := range w.Ledger.Jobs.Runs {
		if job := w.Jobs[run.Name]; launch.NeedsLook(run.Job, job, w.Now) {
			// Growing too old to resume is a step too, which a pause does not hold up.
			step := fmt.Sprint(run.Name, run.State, w.Now.Sub(run.AskedAt) < maxResumeAge)
			tasks = append(tasks, plan.Task{Target: plan.Target{Key: key, Name: p.nameOf(key, run, job)}, Step: step})
		}
	}
	return tasks
}

// nameOf recovers a target's labels, which the ledger has until the Job exists.
func (p Planner) nameOf(key string, run *ledger.Run, job *batchv1.Job) string {
	switch r := p.ruleOf(key); {
	case job != nil && job.Annotations[ledger.TargetAnnotation] != "":
		return job.Annotations[ledger.TargetAnnotation]
	case r == nil:
		return accountOf(key)
	case run.Labels == nil:
		return r.Alert
	default:
		return p.Target(r.Trigger, plan.Alert{Labels: run.Labels}).Name
	}
}

// Plan is part of plan.Planner.
func (p Planner) Plan(c plan.Cluster, req plan.Request) plan.Decision {
	if d, found := launch.Free(c, req); found {
		return d
	}
	r, last := p.ruleOf(req.Key), c.Ledger().Jobs.Runs[req.Key]
	// The queue follows a Job that exists, which spares a request for each repeat of its alert.
	if last != nil && (req.Alert == nil || last.State == ledger.JobReserved) {
		if d, abandoned := launch.Follow(c, last.Job); abandoned {
			return p.resume(c, req, r, *last)
		} else if d.Record != nil {
			return d
		}
	}
	if req.Alert == nil {
		return plan.Decision{}
	}
	if refusal := p.refusal(c.Ledger(), r, *req.Alert, last, c.Now()); refusal.Message != "" {
		return plan.Say(refusal)
	}
	name := "outrigger-" + r.Name + "-" + plan.Digest(req.Key, req.Alert.StartsAt.UTC().Format(time.RFC3339Nano))
	return p.start(c, req.Target, r, ledger.Run{Job: ledger.Job{Name: name}, AlertStart: req.Alert.StartsAt, AskedAt: c.Now(), Labels: req.Alert.Labels})
}

// resume creates a Job that was reserved and never created, or takes the reservation back so that an alert decides afresh.
func (p Planner) resume(c plan.Cluster, req plan.Request, r *Rule, run ledger.Run) (d plan.Decision) {
	if req.Alert == nil && r != nil && !req.Dry && !r.DryRun && c.Now().Sub(run.AskedAt) < maxResumeAge {
		d = p.start(c, req.Target, r, run)
	}
	if d.Change == nil {
		d.Record = launch.Withdraw(accountOf(req.Key), run.Job)
	}
	return d
}

// covers returns the time up to which a run answers for firings. An alert that had started when the Job
// was reserved is the same firing, even if another Prometheus dates it a little later.
func covers(run *ledger.Run) time.Time { return plan.Later(run.AlertStart, run.ReservedAt) }

func (p Planner) refusal(l *ledger.Ledger, r *Rule, a plan.Alert, last *ledger.Run, now time.Time) plan.Outcome {
	switch fault := r.faultIn(a, now); {
	case fault != "":
		return plan.BadAlert.Because("The alert %s", fault)
	case last == nil && !a.StartsAt.After(l.Jobs.Forgotten):
		return alreadyRan.Because("The alert is older than the ledger's memory, so it may have had its Job")
	case last == nil && len(l.Jobs.Runs) >= maxRuns && p.forgettable(l, now) == "":
		return tooManyRuns.Because("%d targets are running or cooling down", maxRuns)
	case last == nil:
	case last.State == "" && a.StartsAt.Before(last.AlertStart):
		return alreadyRan.Because("The alert is older than the target's last one, so it may have had its Job")
	case last.State == "":
	case last.State != ledger.JobReserved && !a.StartsAt.After(covers(last)) && guard.JobOnce.On():
		return alreadyRan.Because("This firing has had Job %s", last.Name)
	case last.InFlight():
		return plan.InProgress.Because("Job %s has not finished", last.Name)
	case now.Sub(last.ReservedAt) < r.Cooldown.Duration:
		return coolingDown.Because("Job %s started less than %s ago", last.Name, r.Cooldown)
	}
	return plan.Outcome{}
}

func (r *Rule) faultIn(a plan.Alert, now time.Time) string {
	size := 0
	for name, value := range a.Labels {
		if size += len(name) + len(value); strings.ContainsRune(value, 0) {
			return "has a NUL in a label, which no environment can hold"
		}
	}
	missing := slices.IndexFunc(r.TargetLabels, func(name string) bool { return a.Labels[name] == "" })
	switch {
	case size > maxLabelBytes:
		return "has over 8 KiB of labels"
	case missing >= 0:
		return "lacks the target label " + r.TargetLabels[missing]
	default:
		return a.Untimely(now)
	}
}

// forgettable returns the oldest run that is over and out of its cooldown, or "".
func (p Planner) forgettable(l *ledger.Ledger, now time.Time) (oldest string) {
	for key, run := range l.Jobs.Runs {
		r := p.ruleOf(key)
		over := !run.InFlight() && (r == nil || now.Sub(run.ReservedAt) >= r.Cooldown.Duration)
		if over && (oldest == "" || covers(run).Before(covers(l.Jobs.Runs[oldest]))) {
			oldest = key
		}
	}
	return oldest
}

func (p Planner) start(c plan.Cluster, target plan.Target, r *Rule, run ledger.Run) plan.Decision {
	intent, nodeName := launch.Created.Because("Created Job %s", run.Name), ""
	if r.NodeLabel != "" {
		node, notFound := plan.FindNode(c, run.Labels[r.NodeLabel])
		if node == nil {
			return plan.Say(notFound)
		}
		if !nodes.NodeReady(node) {
			return plan.Say(plan.NodeNotReady.Because("Job %s needs the node to be Ready", r.Name).About(node))
		}
		intent, nodeName = intent.About(node), node.Name
	}
	job := NewJob(r, run.Name, target.Name, nodeName, run.Labels)
	d := launch.Start(job, intent, accountOf(target.Key), c.Now(), func(l *ledger.Ledger, entry ledger.Job) {
		if l.Jobs.Runs[target.Key] == nil && len(l.Jobs.Runs) >= maxRuns {
			oldest := p.forgettable(l, entry.ReservedAt)
			l.Jobs.Forgotten = plan.Later(l.Jobs.Forgotten, covers(l.Jobs.Runs[oldest]))
			delete(l.Jobs.Runs, oldest)
		}
		l.Jobs.Runs[target.Key] = &ledger.Run{Job: entry, AlertStart: run.AlertStart, AskedAt: run.AskedAt, Labels: run.Labels}
	})
	d.Replaces = run.ReservedAt
	return d
}

// NewJob returns a rule's Job for an alert with these labels.
func NewJob(r *Rule, name, target, node string, alertLabels map[string]string) *batchv1.Job {
	job := launch.NewJob(&r.Template, action, name, target, node, alertEnv(alertLabels))
	job.Spec.TTLSecondsAfterFinished = cmp.Or(job.Spec.TTLSecondsAfterFinished, new(int32(defaultTTL.Seconds())))
	return job
}

var notInEnvName = regexp.MustCompile(`[^A-Z0-9_]`)

// alertEnv gives each label a variable. Of labels that would share one, the last in byte order, the lower-case one, wins.
func alertEnv(alertLabels map[string]string) (env []corev1.EnvVar) {
	values := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(alertLabels)) {
		values[envPrefix+notInEnvName.ReplaceAllString(strings.ToUpper(name), "_")] = alertLabels[name]
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		env = append(env, launch.Literal(name, values[name]))
	}
	return env
}
