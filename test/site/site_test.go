package site

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/test/stack"
)

var keep = flag.Bool("keep", false, "leave each test's site up until Ctrl-C")

// patience is enough for emulated guests on a busy machine.
const patience = 20 * time.Minute

// await waits until the checks hold. It looks seldom, because a look into a guest costs it dearly.
func await(t *testing.T, what string, checks ...stack.Check) {
	t.Helper()
	began, reported := time.Now(), time.Now()
	for err := stack.All(checks...)(); err != nil; err = stack.All(checks...)() {
		if time.Since(began) > patience {
			t.Fatalf("waited %v until %s: %v", patience, what, err)
		}
		if time.Since(reported) > time.Minute {
			reported = time.Now()
			t.Logf("still waiting until %s: %v", what, err)
		}
		time.Sleep(3 * time.Second)
	}
	t.Logf("after %v, %s", time.Since(began).Round(time.Second), what)
}

// run runs a program on this machine, and returns what it prints.
func run(t *testing.T, path string, args ...string) string {
	t.Helper()
	cmd := stack.Exec(t, path, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v: %s%s", cmd, err, out, &stderr)
	}
	return string(out)
}

// site is some guests and, once startKubernetes has run, a control plane and a registry outside them.
type site struct {
	t        *testing.T
	guests   []*guest
	cluster  *stack.Cluster
	registry string
	// prometheus is nil until a test starts it.
	prometheus *stack.Prometheus
}

// startSite switches the guests on, and does not wait for them. Defer [site.finish].
func startSite(t *testing.T, guests int, devices ...string) *site {
	// Compiling it later would starve the guests, until their commands time out.
	stack.Binary(t, "outrigger")
	s := &site{t: t}
	for index := range guests {
		s.guests = append(s.guests, newGuest(t, index, devices...))
	}
	return s
}

// finish runs while all is still up. It saves the logs of a failed test, and waits if the site is to be kept.
func (s *site) finish() {
	if s.t.Failed() {
		s.saveLogs()
	}
	if !*keep {
		return
	}
	enter := fmt.Sprintf("nsenter --net=/proc/%d/ns/net", os.Getpid())
	fmt.Printf("The site is up until Ctrl-C. As root:\n  %s ssh -o UserKnownHostsFile=/dev/null root@%s\n", enter, s.guests[0].address)
	if s.cluster != nil {
		fmt.Printf("  %s %s --kubeconfig=%s get pods --all-namespaces\n", enter, stack.Tool(s.t, "kubectl"), s.cluster.Kubeconfig)
	}
	if s.prometheus != nil {
		fmt.Printf("  %s %s analyze --prometheus=%s\n", enter, stack.Binary(s.t, "outrigger"), s.prometheus.URL)
	}
	interrupted, stop := signal.NotifyContext(s.t.Context(), os.Interrupt)
	defer stop()
	<-interrupted.Done()
}

func (s *site) saveLogs() {
	dir := stack.Dir(s.t, "site-logs")
	for _, g := range s.guests {
		journal, err := g.try("journalctl --no-pager", nil)
		stack.WriteFile(s.t, dir, g.name, fmt.Sprintln(journal, err))
	}
	if s.cluster != nil {
		state, err := s.cluster.TryKubectl("", "cluster-info", "dump", "--all-namespaces", "--output=yaml", "--request-timeout=30s")
		stack.WriteFile(s.t, dir, "cluster", fmt.Sprintln(state, err))
	}
	s.t.Logf("the guests' journals and the pods' logs are in %s", dir)
}

func (s *site) startKubernetes() {
	t := s.t
	s.registry = startRegistry(t)
	s.pushWorkload()
	c := stack.StartCluster(t, stack.ClusterOptions{Scheduler: true, APIServerArgs: []string{"--kubelet-preferred-address-types=InternalIP"}})
	// Real nodes need all the controllers, and not only the stack's few.
	stack.Start(t, stack.Command{Path: stack.Tool(t, "kube-controller-manager"), Args: []string{
		"--kubeconfig=" + c.UserKubeconfig("kube-controller-manager", stack.Admins), "--secure-port=0", "--leader-elect=false",
		"--node-monitor-grace-period=90s",
	}})
	forward(listen(t, apiService), func() (string, error) { return strings.TrimPrefix(c.URL, "https://"), nil })
	s.cluster = c
}

const podNetwork = `{"cniVersion": "1.0.0", "name": "pods", "plugins": [
  {"type": "bridge", "isDefaultGateway": true, "ipam": {"type": "host-local", "subnet": %q}}]}`

// join makes a guest a node with these roles.
func (s *site) join(g *guest, roles ...stack.NodeOption) {
	t, c := s.t, s.cluster
	t.Helper()
	// A kubelet may not give itself a role.
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: g.name, Labels: map[string]string{}}}
	for _, role := range roles {
		role(node)
	}
	kubeconfig, err := os.ReadFile(c.UserKubeconfig("system:node:"+g.name, stack.Admins))
	stack.Must(t, err)
	g.awaitBoot()
	g.write("/etc/kubernetes/kubeconfig", strings.ReplaceAll(string(kubeconfig), c.URL, "https://"+apiService))
	g.write("/etc/cni/net.d/pods.conflist", fmt.Sprintf(podNetwork, g.podNetwork))
	_, err = c.Nodes.Create(t.Context(), node, metav1.CreateOptions{})
	stack.Must(t, err)
	g.run("systemctl enable --now containerd kubelet")
	await(t, g.name+" is Ready", s.nodeReady(g))
}

func (s *site) nodeReady(g *guest) stack.Check {
	return func() error {
		conditions := s.cluster.Node(g.name).Status.Conditions
		if !slices.ContainsFunc(conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}) {
			return fmt.Errorf("its conditions are %v", conditions)
		}
		return nil
	}
}
