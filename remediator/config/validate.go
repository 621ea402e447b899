package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// CheckContainerName is a name that a template must leave to the remediator.
const CheckContainerName = "check-nodes"

const maxBudget = 1000

// A Job's name has 63 characters at most, and ours adds 23 to the rule's.
var ruleName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?$`)

// Faults collects every fault of a config, each under the path of its field.
type Faults []error

// Add ignores a nil error.
func (f *Faults) Add(path string, err error) {
	if err != nil {
		*f = append(*f, fmt.Errorf("%s: %w", path, err))
	}
}

// Require adds the problem unless something holds.
func (f *Faults) Require(holds bool, path, problem string) {
	if !holds {
		f.Add(path, errors.New(problem))
	}
}

// Duration checks one.
func (f *Faults) Duration(path string, d Duration) { f.Add(path, d.fault) }

// Budget checks one.
func (f *Faults) Budget(path string, b Budget) {
	f.Require(b.Max > 0 && b.Max <= maxBudget, path+".max", fmt.Sprintf("must be from 1 to %d", maxBudget))
	f.Duration(path+".window", b.Window)
}

// Trigger checks one that a user has listed after these others.
func (f *Faults) Trigger(path string, t Trigger, earlier []Trigger) {
	taken := slices.ContainsFunc(earlier, func(other Trigger) bool { return other.Name == t.Name })
	f.Require(!taken, path+".name", "is used by an earlier entry")
	f.Require(ruleName.MatchString(t.Name), path+".name", "must be 1 to 40 lower-case letters, digits and inner dashes")
	f.Require(t.Alert != "", path+".alert", "is required")
	for _, m := range t.Matchers {
		f.Add(path+".matchers", m.fault)
	}
	f.Budget(path+".budget", t.Budget)
}

// Template checks one, whose variables that start with envPrefix are the remediator's to set.
func (f *Faults) Template(path string, t *Template, envPrefix string) {
	if t.fault != nil {
		f.Add(path, t.fault)
		return
	}
	f.Require(t.Name == "" && t.GenerateName == "" && t.Namespace == "",
		path+".metadata", "must not have a name or namespace: the remediator sets them")
	path, pod := path+".spec.template.spec", t.Spec.Template.Spec
	f.Require(len(pod.Containers) > 0, path+".containers", "is required")
	f.Require(slices.Contains([]corev1.RestartPolicy{"", corev1.RestartPolicyNever, corev1.RestartPolicyOnFailure}, pod.RestartPolicy),
		path+".restartPolicy", "must be Never or OnFailure")
	f.containers(path+".initContainers", pod.InitContainers, envPrefix)
	f.containers(path+".containers", pod.Containers, envPrefix)
}

func (f *Faults) containers(list string, containers []corev1.Container, envPrefix string) {
	// The kubelet would paste the text into the command, where a shell would run it.
	pasted := func(word string) bool { return strings.Contains(strings.ReplaceAll(word, "$$", ""), "$("+envPrefix) }
	noPasting := fmt.Sprintf(`must not use $(%sNAME); let the program read the variable, as "$%[1]sNAME" in a shell`, envPrefix)
	for i, c := range containers {
		path := fmt.Sprintf("%s[%d]", list, i)
		f.Require(c.Name != "" && c.Name != CheckContainerName, path+".name", "is required, and must not be "+CheckContainerName)
		f.Require(c.Image != "", path+".image", "is required")
		f.Require(!slices.ContainsFunc(c.Command, pasted), path+".command", noPasting)
		f.Require(!slices.ContainsFunc(c.Args, pasted), path+".args", noPasting)
		f.Require(!slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return strings.HasPrefix(v.Name, envPrefix) }),
			path+".env", "must leave names that start with "+envPrefix+" to the remediator")
	}
}
