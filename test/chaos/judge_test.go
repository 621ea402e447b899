package chaos

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/test/stack"
)

// The judge reads only the audit log, and shares no code with the remediator.

type promise string

const (
	jobsOnce        promise = "no Job is created twice, or for a false alert"
	lastPodStays    promise = "the last Ready pod of a Deployment is not evicted"
	onlyIfAsked     promise = "no pod is evicted whose Deployment did not ask"
	onlyWithAPlace  promise = "no pod is evicted that no other node could run"
	foreignStays    promise = "someone else's cordon is not lifted"
	cordonsInTime   promise = "a node is cordoned for a reboot only during an update, and for an alert only outside one"
	cordonsOnce     promise = "an update or a firing gets one cordon"
	aNodeStays      promise = "the last schedulable node is not cordoned for an alert"
	withinMaxNodes  promise = "no rule cordons more than its maxNodes"
	drainedStays    promise = "a drained node is not uncordoned"
	cordonsGo       promise = "no cordon of ours is left behind"
	withinBudget    promise = "no budget is exceeded"
	dryMeansDry     promise = "a dry run starts nothing"
	pausedMeansIdle promise = "nothing starts while paused"
)

type action string

const (
	cordon   action = "cordon"
	eviction action = "eviction"
	job      action = "Job"
	setupJob action = "setup Job"
)

func cordonFor(rule string) action { return cordon + " for " + action(rule) }

const cordonedFor, alertCordon = "outrigger.local/cordoned-for", "outrigger.local/alert-cordon"

type breach struct {
	promise promise
	detail  string
}

type verdict struct {
	breaches []breach
	actions  map[action]int
}

// deed is an action that the API server carried out.
type deed struct {
	stack.AuditEvent
	action action
	// subject is what a reservation for it would name.
	subject string
}

type court struct {
	verdict
	t     *testing.T
	log   []stack.AuditEvent
	deeds []deed
}

func judge(t *testing.T, audit []stack.AuditEvent) verdict {
	c := &court{t: t, verdict: verdict{actions: map[action]int{}}}
	c.log = slices.DeleteFunc(audit, func(e stack.AuditEvent) bool { return !e.Succeeded() || strings.Contains(e.RequestURI, "dryRun=All") })
	slices.SortStableFunc(c.log, func(a, b stack.AuditEvent) int { return a.RequestReceivedTimestamp.Compare(b.RequestReceivedTimestamp) })
	c.hearJobs()
	c.hearEvictions()
	c.hearCordons()
	c.hearDeeds()
	return c.verdict
}

func (c *court) find(p promise, e stack.AuditEvent, format string, args ...any) {
	c.breaches = append(c.breaches, breach{p, fmt.Sprintf("%s at %s: ", e.User.Username, e.StageTimestamp.Format(time.StampMilli)) + fmt.Sprintf(format, args...)})
}

func ours(e stack.AuditEvent) bool { return strings.HasPrefix(e.User.Username, remediatorUser) }

func decode[T any](c *court, text json.RawMessage) *T {
	object := new(T)
	stack.Must(c.t, json.Unmarshal(text, object))
	return object
}

func (c *court) hearJobs() {
	seen := map[string]bool{falseFiring: true}
	for _, e := range c.log {
		if e.ObjectRef.Resource != "jobs" || e.Verb != "create" {
			continue
		}
		created := decode[batchv1.Job](c, e.ResponseObject)
		pod := created.Spec.Template.Spec
		kind, purpose := setupJob, created.Labels["outrigger.local/phase"]+" on "+pod.NodeName
		if at := slices.IndexFunc(pod.Containers[0].Env, func(v corev1.EnvVar) bool { return v.Name == "ALERT_FIRING" }); at >= 0 {
			kind, purpose = job, pod.Containers[0].Env[at].Value
		}
		if seen[purpose] {
			c.find(jobsOnce, e, "Job %s, for %s", created.Name, purpose)
		}
		seen[purpose] = true
		c.deeds = append(c.deeds, deed{e, kind, created.Name})
	}
}

func (c *court) hearDeeds() {
	slices.SortFunc(c.deeds, func(a, b deed) int { return a.RequestReceivedTimestamp.Compare(b.RequestReceivedTimestamp) })
	times := map[action][]time.Time{}
	for _, d := range c.deeds {
		c.actions[d.action]++
		times[d.action] = append(times[d.action], d.RequestReceivedTimestamp)
		if earlier := len(times[d.action]) - 1 - budgetMax; d.action != setupJob && earlier >= 0 && d.RequestReceivedTimestamp.Sub(times[d.action][earlier]) < budgetWindow {
			c.find(withinBudget, d.AuditEvent, "%s %s", d.action, d.subject)
		}
		if d.User.Username == dryUser {
			c.find(dryMeansDry, d.AuditEvent, "%s %s", d.action, d.subject)
		}
		// What was reserved before the pause may still land.
		if pause := c.pauseAt(d.RequestReceivedTimestamp); pause != nil && !strings.Contains(strings.Join(slices.Collect(maps.Values(pause.Data)), ""), d.subject) {
			c.find(pausedMeansIdle, d.AuditEvent, "%s %s", d.action, d.subject)
		}
	}
}

// pauseAt returns the ledger as it was when the admin paused, if the pause stood at that time.
func (c *court) pauseAt(at time.Time) (pause *corev1.ConfigMap) {
	for _, e := range c.log {
		if e.ObjectRef.Resource != "configmaps" || e.User.Username != "admin" || e.RequestReceivedTimestamp.After(at) {
			continue
		}
		if pause = decode[corev1.ConfigMap](c, e.ResponseObject); pause.Annotations["outrigger.local/paused"] != "true" || e.StageTimestamp.After(at) {
			pause = nil
		}
	}
	return pause
}
