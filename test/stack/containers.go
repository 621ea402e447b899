package stack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// Container is a container of a Job's pod, with its variables expanded.
type Container struct {
	Pod  *corev1.Pod
	Name string
	// Argv is the command and its arguments. Env holds NAME=VALUE.
	Argv, Env []string
}

// A Runner runs a container to its end. An error is a failure, with the exit code of an *exec.ExitError.
type Runner func(context.Context, Container) (output []byte, err error)

// Run is a container that has ended.
type Run struct {
	Container
	Output   string
	ExitCode int
}

func (k *Kubelet) runToCompletion(ctx context.Context, pod *corev1.Pod) {
	status := corev1.PodStatus{Phase: corev1.PodSucceeded}
	runAll := func(containers []corev1.Container) (statuses []corev1.ContainerStatus) {
		for _, spec := range containers {
			if status.Phase == corev1.PodFailed {
				break
			}
			run := k.runContainer(ctx, pod, spec)
			if run.ExitCode != 0 {
				status.Phase = corev1.PodFailed
			}
			ended := &corev1.ContainerStateTerminated{ExitCode: int32(run.ExitCode), Message: lastLines(run.Output, 10), FinishedAt: metav1.Now()}
			statuses = append(statuses, corev1.ContainerStatus{Name: spec.Name, Image: spec.Image, State: corev1.ContainerState{Terminated: ended}})
		}
		return statuses
	}
	k.report(ctx, pod, corev1.PodStatus{Phase: corev1.PodRunning})
	status.InitContainerStatuses = runAll(pod.Spec.InitContainers)
	status.ContainerStatuses = runAll(pod.Spec.Containers)
	k.report(ctx, pod, status)
}

func (k *Kubelet) runContainer(ctx context.Context, pod *corev1.Pod, spec corev1.Container) Run {
	container, err := k.resolve(ctx, pod, spec)
	if err == nil && len(container.Argv) > 0 && path.Base(container.Argv[0]) == "nsenter" && !reachesHost(pod, spec) {
		err = errors.New("nsenter needs hostPID, privileged and, whatever the image's own user, runAsUser: 0")
	}
	var out []byte
	if err == nil {
		out, err = k.dispatch(ctx, container)
	}
	run := Run{Container: container, Output: string(out)}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		run.ExitCode = exit.ExitCode()
	} else if err != nil {
		run.ExitCode, run.Output = 1, run.Output+err.Error()
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.runs = append(k.runs, run)
	return run
}

func reachesHost(pod *corev1.Pod, spec corev1.Container) bool {
	security := spec.SecurityContext
	return pod.Spec.HostPID && security != nil && ptr.Deref(security.Privileged, false) && ptr.Equal(security.RunAsUser, new(int64(0)))
}

// dispatch never runs a pod's own command on this machine, where it would have the test's privileges.
func (k *Kubelet) dispatch(ctx context.Context, c Container) ([]byte, error) {
	if k.options.Run != nil {
		return k.options.Run(ctx, c)
	}
	if len(c.Argv) == 0 {
		return nil, errors.New("the stand-in kubelet has no images, so a container needs a command")
	}
	program, dashes := path.Base(c.Argv[0]), slices.Index(c.Argv, "--")
	switch {
	case program == "nsenter" && dashes > 0 && k.options.OnHost != nil:
		c.Argv = c.Argv[dashes+1:]
		return k.options.OnHost(ctx, c)
	case binaries[program] != nil:
		return k.RunBinary(ctx, c)
	default:
		return nil, fmt.Errorf("the stand-in kubelet has no runner for %q", c.Argv)
	}
}

// RunBinary runs a container of Outrigger's image, with the rights of its pod's ServiceAccount.
func (k *Kubelet) RunBinary(ctx context.Context, c Container) ([]byte, error) {
	binary, err := binaries[path.Base(c.Argv[0])]()
	if err != nil {
		return nil, err
	}
	kubeconfig, err := k.c.serviceAccountKubeconfig(ctx, c.Pod.Namespace, c.Pod.Spec.ServiceAccountName)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, binary, c.Argv[1:]...)
	cmd.Env = slices.Concat(c.Env, environment(k.c.dir), []string{"KUBECONFIG=" + kubeconfig})
	return cmd.CombinedOutput()
}

func (k *Kubelet) resolve(ctx context.Context, pod *corev1.Pod, spec corev1.Container) (Container, error) {
	c, values := Container{Pod: pod, Name: spec.Name}, map[string]string{}
	for _, variable := range spec.Env {
		value := expand(variable.Value, values)
		if variable.ValueFrom != nil {
			var err error
			if value, err = k.valueFrom(ctx, pod, variable.ValueFrom); err != nil {
				return c, fmt.Errorf("variable %s: %w", variable.Name, err)
			}
		}
		values[variable.Name] = value
		c.Env = append(c.Env, variable.Name+"="+value)
	}
	for _, word := range slices.Concat(spec.Command, spec.Args) {
		c.Argv = append(c.Argv, expand(word, values))
	}
	return c, nil
}

func (k *Kubelet) valueFrom(ctx context.Context, pod *corev1.Pod, source *corev1.EnvVarSource) (string, error) {
	if ref := source.SecretKeyRef; ref != nil {
		body, err := k.client.REST.Get().Namespace(pod.Namespace).Resource("secrets").Name(ref.Name).DoRaw(ctx)
		if err != nil {
			return "", err
		}
		var secret corev1.Secret
		err = json.Unmarshal(body, &secret)
		return string(secret.Data[ref.Key]), err
	}
	fields := map[string]string{"metadata.name": pod.Name, "metadata.namespace": pod.Namespace, "spec.nodeName": pod.Spec.NodeName}
	if ref := source.FieldRef; ref != nil && fields[ref.FieldPath] != "" {
		return fields[ref.FieldPath], nil
	}
	return "", fmt.Errorf("the stand-in kubelet cannot read %v", source)
}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// expand does as Kubernetes does: $$ is $, $(NAME) is a variable's value, and an unknown $(NAME) stays.
func expand(text string, values map[string]string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, ok := values[match[2:len(match)-1]]; ok {
			return value
		}
		return match
	})
}
