package remediator

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/ledger"
)

const (
	alertEnvPrefix = "ALERT_"
	maxLabelBytes  = 8 << 10
	maxRuns        = 1000
	maxClockSkew   = 5 * time.Minute
	defaultJobTTL  = 24 * time.Hour
	// maxResumeAge is how long an alert speaks for a Job that could not be created at once.
	maxResumeAge = 5 * time.Minute
)

// jobTarget runs a user's Job for an alert. The alert is nil when the loop calls, and the rule if it has left the config.
type jobTarget struct {
	key   string
	rule  *JobRule
	alert *alert
}

func (t jobTarget) String() string { return t.key }
func (jobTarget) action() Action   { return jobAction }

// keyOf names the target that an alert is about.
func (r *JobRule) keyOf(a *alert) string {
	names := slices.Collect(maps.Keys(a.Labels))
	if r.TargetLabels != nil {
		names = append(slices.Clone(r.TargetLabels), r.NodeLabel)
	}
	slices.Sort(names)
	var parts []string
	for _, name := range slices.Compact(names) {
		if value := a.label(name); value != "" {
			parts = append(parts, name, value)
		}
	}
	return r.Name + "/" + digest(parts...)
}

func (c *Config) ruleOf(key string) *JobRule {
	name, _, _ := strings.Cut(key, "/")
	if i := slices.IndexFunc(c.Jobs, func(r JobRule) bool { return r.Name == name }); i >= 0 {
		return &c.Jobs[i]
	}
	return nil
}

func (r *Remediator) unfinishedRuns(l *ledger.Ledger, jobs []*batchv1.Job, now time.Time) []target {
	var targets []target
	for key, run := range l.Jobs.Runs {
		if r.opts.acts(jobAction) && needsLook(run.Job, jobs, now) {
			targets = append(targets, jobTarget{key: key, rule: r.opts.Config.ruleOf(key)})
		}
	}
	return targets
}

func (t jobTarget) reconcile(ctx context.Context, p *pass) error {
	l, err := p.readLedger(ctx)
	if err != nil {
		return err
	}
	last := l.Jobs.Runs[t.key]
	// The loop follows a Job that exists, which spares a request for each repeat of its alert.
	if last != nil && (!p.alerted || last.State == ledger.JobReserved) {
		abandoned, err := p.follow(ctx, &last.Job)
		if abandoned {
			err = t.resume(ctx, p, l, last)
		}
		if err != nil {
			return err
		}
	}
	if !p.alerted {
		return nil
	}
	refusal, err := t.refusal(ctx, p, l)
	if err != nil {
		return err
	}
	if refusal != nil {
		p.report(*refusal)
		return nil
	}
	name := "outrigger-" + t.rule.Name + "-" + digest(t.key, t.alert.StartsAt.UTC().Format(time.RFC3339Nano))
	return t.start(ctx, p, l, ledger.Run{Job: ledger.Job{Name: name}, AlertStart: t.alert.StartsAt, AskedAt: p.now(), Labels: t.alert.Labels})
}

// resume creates a Job that was reserved and never created, or takes the reservation back so that an alert decides afresh.
func (t jobTarget) resume(ctx context.Context, p *pass, l *ledger.Ledger, run *ledger.Run) error {
	if !p.alerted && t.rule != nil && p.now().Sub(run.AskedAt) < maxResumeAge {
		refusal, err := t.nodeRefusal(ctx, p, run.Labels)
		if err != nil {
			return err
		}
		if refusal == nil {
			return t.start(ctx, p, l, *run)
		}
		p.report(*refusal)
	}
	l.Spent[t.account()] = refund(l.Spent[t.account()], run.ReservedAt)
	run.Job = ledger.Job{}
	return p.save(ctx)
}

func (t jobTarget) account() string {
	rule, _, _ := strings.Cut(t.key, "/")
	return string(jobAction) + "/" + rule
}

// covers returns the time up to which a run answers for firings. An alert that had started when the Job
// was reserved is the same firing, even if another Prometheus dates it a little later.
func covers(run *ledger.Run) time.Time {
	return slices.MaxFunc([]time.Time{run.AlertStart, run.ReservedAt}, time.Time.Compare)
}

func (t jobTarget) refusal(ctx context.Context, p *pass, l *ledger.Ledger) (*outcome, error) {
	now, start, last := p.now(), t.alert.StartsAt, l.Jobs.Runs[t.key]
	if fault := t.faultInAlert(now); fault != "" {
		return new(badAlert.because("The alert %s", fault)), nil
	}
	switch {
	case last == nil && !start.After(l.Jobs.Forgotten):
		return new(alreadyRan.because("The alert is older than the ledger's memory, so it may have had its Job")), nil
	case last == nil && len(l.Jobs.Runs) >= maxRuns && p.opts.Config.forgettable(l, now) == "":
		return new(tooManyRuns.because("%d targets are running or cooling down", maxRuns)), nil
	case last == nil:
	case last.State == "" && start.Before(last.AlertStart):
		return new(alreadyRan.because("The alert is older than the target's last one, so it may have had its Job")), nil
	case last.State == "":
	case last.State != ledger.JobReserved && !start.After(covers(last)):
		return new(alreadyRan.because("This firing has had Job %s", last.Name)), nil
	case last.InFlight():
		return new(inProgress.because("Job %s has not finished", last.Name)), nil
	case now.Sub(last.ReservedAt) < t.rule.Cooldown.Duration:
		return new(coolingDown.because("Job %s started less than %s ago", last.Name, t.rule.Cooldown)), nil
	}
	return t.nodeRefusal(ctx, p, t.alert.Labels)
}

func (t jobTarget) nodeRefusal(ctx context.Context, p *pass, labels map[string]string) (*outcome, error) {
	if t.rule.NodeLabel == "" {
		return nil, nil
	}
	switch node, err := p.readNode(ctx, labels[t.rule.NodeLabel]); {
	case err != nil:
		return nil, err
	case node == nil:
		return new(nodeNotFound.because("There is no node %q", labels[t.rule.NodeLabel])), nil
	case !cluster.NodeReady(node):
		return new(nodeNotReady.because("Job %s needs the node to be Ready", t.rule.Name).about(node)), nil
	}
	return nil, nil
}

func (t jobTarget) faultInAlert(now time.Time) string {
	size := 0
	for name, value := range t.alert.Labels {
		if size += len(name) + len(value); strings.ContainsRune(value, 0) {
			return "has a NUL in a label, which no environment can hold"
		}
	}
	missing := slices.IndexFunc(t.rule.TargetLabels, func(name string) bool { return t.alert.label(name) == "" })
	switch {
	case size > maxLabelBytes:
		return "has over 8 KiB of labels"
	case missing >= 0:
		return "lacks the target label " + t.rule.TargetLabels[missing]
	case t.alert.StartsAt.IsZero():
		return "has no startsAt"
	case t.alert.StartsAt.Sub(now) > maxClockSkew:
		return "starts in the future"
	default:
		return ""
	}
}

// forgettable returns the oldest run that is over and out of its cooldown, or "".
func (c *Config) forgettable(l *ledger.Ledger, now time.Time) (oldest string) {
	for key, run := range l.Jobs.Runs {
		rule := c.ruleOf(key)
		over := !run.InFlight() && (rule == nil || now.Sub(run.ReservedAt) >= rule.Cooldown.Duration)
		if over && (oldest == "" || covers(run).Before(covers(l.Jobs.Runs[oldest]))) {
			oldest = key
		}
	}
	return oldest
}

func (t jobTarget) start(ctx context.Context, p *pass, l *ledger.Ledger, run ledger.Run) error {
	node := ""
	if t.rule.NodeLabel != "" {
		node = run.Labels[t.rule.NodeLabel]
	}
	job := p.newJob(&t.rule.Template, jobAction, run.Name, node, alertEnv(run.Labels))
	job.Spec.TTLSecondsAfterFinished = cmp.Or(job.Spec.TTLSecondsAfterFinished, new(int32(defaultJobTTL.Seconds())))
	r := reservation{
		intent:  jobCreated.because("Created Job %s for alert %s", job.Name, t.rule.Alert).about(p.reads.nodes[node]),
		account: t.account(), budget: t.rule.Budget, replaces: run.ReservedAt,
	}
	_, err := p.launch(ctx, l, job, r, func(entry ledger.Job) {
		if l.Jobs.Runs[t.key] == nil && len(l.Jobs.Runs) >= maxRuns {
			oldest := p.opts.Config.forgettable(l, entry.ReservedAt)
			l.Jobs.Forgotten = slices.MaxFunc([]time.Time{l.Jobs.Forgotten, covers(l.Jobs.Runs[oldest])}, time.Time.Compare)
			delete(l.Jobs.Runs, oldest)
		}
		run.Job = entry
		l.Jobs.Runs[t.key] = &run
	})
	return err
}

var notInEnvName = regexp.MustCompile(`[^A-Z0-9_]`)

// alertEnv gives each label a variable. Of labels that would share one, the last in byte order, the lower-case one, wins.
func alertEnv(labels map[string]string) []corev1.EnvVar {
	values := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		values[alertEnvPrefix+notInEnvName.ReplaceAllString(strings.ToUpper(name), "_")] = labels[name]
	}
	var env []corev1.EnvVar
	for _, name := range slices.Sorted(maps.Keys(values)) {
		env = append(env, literal(name, values[name]))
	}
	return env
}
