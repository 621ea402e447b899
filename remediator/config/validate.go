package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The names that a template must leave to the remediator.
const (
	AlertEnvPrefix     = "ALERT_"
	SetupEnvPrefix     = "OUTRIGGER_"
	CheckContainerName = "check-nodes"
)

const maxBudget = 1000

// A Job's name has 63 characters at most, and ours adds 23 to the rule's.
var ruleName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?$`)

// faults collects every fault of a config, each under the path of its field.
type faults []error

func (f *faults) add(path string, err error) {
	if err != nil {
		*f = append(*f, fmt.Errorf("%s: %w", path, err))
	}
}

func (f *faults) require(holds bool, path, problem string) {
	if !holds {
		f.add(path, errors.New(problem))
	}
}

func (c *Config) validate() error {
	var f faults
	f.add("cordon.maxDuration", c.Cordon.MaxDuration.fault)
	f.budget("cordon.budget", c.Cordon.Budget)
	evict := c.EvictDuplicate
	f.require(evict.MaxAttempts > 0, "evictDuplicate.maxAttempts", "must be at least 1")
	f.add("evictDuplicate.retryAfter", evict.RetryAfter.fault)
	f.add("evictDuplicate.replacementTimeout", evict.ReplacementTimeout.fault)
	f.budget("evictDuplicate.budget", evict.Budget)
	if c.TwoNodeSetup != nil {
		f.setup("twoNodeSetup", c.TwoNodeSetup)
	}
	for i := range c.Jobs {
		path, rule := fmt.Sprintf("jobs[%d]", i), &c.Jobs[i]
		f.require(!slices.ContainsFunc(c.Jobs[:i], func(r JobRule) bool { return r.Name == rule.Name }), path+".name", "is used by an earlier entry")
		f.rule(path, rule)
	}
	return errors.Join(f...)
}

func (f *faults) budget(path string, b Budget) {
	f.require(b.Max > 0 && b.Max <= maxBudget, path+".max", fmt.Sprintf("must be from 1 to %d", maxBudget))
	f.add(path+".window", b.Window.fault)
}

func (f *faults) rule(path string, r *JobRule) {
	if f.add(path, r.fault); r.fault != nil {
		return
	}
	f.require(ruleName.MatchString(r.Name), path+".name", "must be 1 to 40 lower-case letters, digits and inner dashes")
	f.require(r.Alert != "", path+".alert", "is required")
	_, err := MatchersOf(r)
	f.add(path+".matchers", err)
	f.require(!slices.Contains(r.TargetLabels, ""), path+".targetLabels", "has an empty name")
	f.add(path+".cooldown", r.Cooldown.fault)
	f.budget(path+".budget", r.Budget)
	f.template(path+".template", &r.Template, AlertEnvPrefix)
	f.require(r.NodeLabel == "" || r.Template.Spec.Template.Spec.NodeName == "", path+".nodeLabel", "cannot go with a nodeName in the template")
}

func (f *faults) setup(path string, s *SetupConfig) {
	if f.add(path, s.fault); s.fault != nil {
		return
	}
	f.require(s.Image != "", path+".image", "is required: it is Outrigger's own image, which checks the nodes again in each Job")
	f.budget(path+".budget", s.Budget)
	f.template(path+".templates.auth", &s.Templates.Auth, SetupEnvPrefix)
	f.template(path+".templates.setup", &s.Templates.Setup, SetupEnvPrefix)
	f.template(path+".templates.updateSetup", &s.Templates.UpdateSetup, SetupEnvPrefix)
	f.template(path+".templates.afterSetup", &s.Templates.AfterSetup, SetupEnvPrefix)
}

func (f *faults) template(path string, t *Template, envPrefix string) {
	if f.add(path, t.fault); t.fault != nil {
		return
	}
	f.require(t.Name == "" && t.GenerateName == "" && t.Namespace == "", path+".metadata", "must not have a name or namespace: the remediator sets them")
	path, pod := path+".spec.template.spec", t.Spec.Template.Spec
	f.require(len(pod.Containers) > 0, path+".containers", "is required")
	f.require(slices.Contains([]corev1.RestartPolicy{"", corev1.RestartPolicyNever, corev1.RestartPolicyOnFailure}, pod.RestartPolicy),
		path+".restartPolicy", "must be Never or OnFailure")
	f.containers(path+".initContainers", pod.InitContainers, envPrefix)
	f.containers(path+".containers", pod.Containers, envPrefix)
}

func (f *faults) containers(list string, containers []corev1.Container, envPrefix string) {
	// The kubelet would paste the text into the command, where a shell would run it.
	pasted := func(word string) bool { return strings.Contains(strings.ReplaceAll(word, "$$", ""), "$("+envPrefix) }
	noPasting := fmt.Sprintf(`must not use $(%sNAME); let the program read the variable, as "$%[1]sNAME" in a shell`, envPrefix)
	for i, c := range containers {
		path := fmt.Sprintf("%s[%d]", list, i)
		f.require(c.Name != "" && c.Name != CheckContainerName, path+".name", "is required, and must not be "+CheckContainerName)
		f.require(c.Image != "", path+".image", "is required")
		f.require(!slices.ContainsFunc(c.Command, pasted), path+".command", noPasting)
		f.require(!slices.ContainsFunc(c.Args, pasted), path+".args", noPasting)
		f.require(!slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return strings.HasPrefix(v.Name, envPrefix) }),
			path+".env", "must leave names that start with "+envPrefix+" to the remediator")
	}
}
