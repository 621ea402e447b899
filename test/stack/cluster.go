package stack

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube"
)

// Namespace is the remediator's default namespace. Every cluster starts with it.
const Namespace = "outrigger"

const controllers = "disruption,job,deployment,replicaset,daemonset,serviceaccount,garbagecollector,namespace,ttl-after-finished"

// ClusterOptions adds to etcd and kube-apiserver.
type ClusterOptions struct {
	// Scheduler starts kube-scheduler.
	Scheduler bool
	// Controllers starts kube-controller-manager, with the workload, disruption and clean-up controllers.
	Controllers bool
	// Audit logs every write, for [Cluster.Audit].
	Audit bool
	// AuditPolicy replaces that policy, and implies Audit.
	AuditPolicy string
	// Etcd is the path of another etcd than the installed one.
	Etcd string
	// EtcdArgs and APIServerArgs follow the stack's own, and so override them.
	EtcdArgs, APIServerArgs []string
}

// Cluster is a Kubernetes control plane with RBAC and no nodes. Its client is the admin's.
type Cluster struct {
	*kube.Client
	URL string
	// Kubeconfig is the file of the user "admin".
	Kubeconfig string
	// APIServer comes back on the same port. Kill it: a graceful stop waits for watches to end.
	APIServer *Process
	Etcd      *Process

	t   T
	dir string
	ca  authority
}

// StartCluster starts a control plane.
func StartCluster(t T, options ClusterOptions) *Cluster {
	t.Helper()
	address := FreeAddress(t)
	c := &Cluster{URL: "https://" + address, t: t, dir: Dir(t, "cluster"), ca: authority{}.issue(t, "test authority")}
	c.Kubeconfig = c.UserKubeconfig("admin", Admins)
	c.Client = c.Connect(c.Kubeconfig)
	c.startAPIServer(address, c.startEtcd(options), options)
	c.AddNamespace(metav1.NamespaceDefault)
	c.AddNamespace(Namespace)
	if options.Scheduler {
		c.startComponent("kube-scheduler")
	}
	if options.Controllers {
		c.startComponent("kube-controller-manager", "--controllers="+controllers)
	}
	return c
}

func (c *Cluster) startEtcd(options ClusterOptions) (url string) {
	c.t.Helper()
	url, peer := "http://"+FreeAddress(c.t), "http://"+FreeAddress(c.t)
	c.Etcd = Start(c.t, Command{
		Path: cmp.Or(options.Etcd, Tool(c.t, "etcd")),
		Args: append([]string{
			"--data-dir=" + filepath.Join(c.dir, "etcd"), "--unsafe-no-fsync",
			"--listen-client-urls=" + url, "--advertise-client-urls=" + url,
			"--listen-peer-urls=" + peer, "--initial-advertise-peer-urls=" + peer, "--initial-cluster=default=" + peer,
		}, options.EtcdArgs...),
		Ready: Answers(url + "/health"),
	})
	return url
}

func (c *Cluster) startAPIServer(address, etcdURL string, options ClusterOptions) {
	c.t.Helper()
	host, port, _ := strings.Cut(address, ":")
	server := c.ca.issue(c.t, "kube-apiserver")
	key := WriteFile(c.t, c.dir, "server.key", string(server.keyPEM))
	args := []string{
		"--etcd-servers=" + etcdURL, "--bind-address=" + host, "--advertise-address=" + host, "--secure-port=" + port,
		"--tls-cert-file=" + WriteFile(c.t, c.dir, "server.crt", string(server.certPEM)), "--tls-private-key-file=" + key,
		"--client-ca-file=" + WriteFile(c.t, c.dir, "ca.crt", string(c.ca.certPEM)), "--authorization-mode=RBAC",
		"--service-account-key-file=" + key, "--service-account-signing-key-file=" + key, "--service-account-issuer=" + c.URL,
		"--service-cluster-ip-range=10.96.0.0/24", "--endpoint-reconciler-type=none", "--allow-privileged",
	}
	if options.Audit || options.AuditPolicy != "" {
		policy := WriteFile(c.t, c.dir, "audit-policy.yaml", cmp.Or(options.AuditPolicy, auditWrites))
		args = append(args, "--audit-policy-file="+policy, "--audit-log-path="+c.AuditPath(), "--audit-log-maxsize=10000")
	}
	c.APIServer = Start(c.t, Command{
		Path: Tool(c.t, "kube-apiserver"),
		Args: append(args, options.APIServerArgs...),
		// Starting allocates a great deal, and several of these start at once.
		Env: []string{"GOGC=300"},
		Ready: func() error {
			ctx, cancel := context.WithTimeout(c.t.Context(), 10*time.Second)
			defer cancel()
			return c.REST.Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
		},
	})
}

func (c *Cluster) startComponent(name string, args ...string) {
	c.t.Helper()
	Start(c.t, Command{
		Path: Tool(c.t, name),
		Args: append(args, "--kubeconfig="+c.UserKubeconfig(name, Admins), "--secure-port=0", "--leader-elect=false"),
	})
}

// Connect returns a client for one of the cluster's kubeconfig files.
func (c *Cluster) Connect(kubeconfig string) *kube.Client {
	c.t.Helper()
	client, err := kube.Connect(kubeconfig, "outrigger-test")
	Must(c.t, err)
	return client
}

// AddNamespace makes a namespace, if it is not there, that can take pods at once.
func (c *Cluster) AddNamespace(name string) {
	c.t.Helper()
	_, err := c.Namespaces.Create(c.t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if !apierrors.IsAlreadyExists(err) {
		Must(c.t, err)
	}
	c.AddServiceAccount(name, "default")
}

// AddServiceAccount makes a ServiceAccount, if it is not there, with no rights.
func (c *Cluster) AddServiceAccount(namespace, name string) {
	c.t.Helper()
	c.ensure("/api/v1/namespaces/"+namespace+"/serviceaccounts", fmt.Sprintf("{apiVersion: v1, kind: ServiceAccount, metadata: {name: %q}}", name))
}

// ensure creates an object unless it exists. It is much cheaper than kubectl.
func (c *Cluster) ensure(collection, manifest string) {
	c.t.Helper()
	err := c.REST.Post().AbsPath(collection).SetHeader("Content-Type", "application/yaml").Body([]byte(manifest)).Do(c.t.Context()).Error()
	if !apierrors.IsAlreadyExists(err) {
		Must(c.t, err)
	}
}

// Kubectl runs kubectl as the admin, and returns what it prints.
func (c *Cluster) Kubectl(args ...string) string {
	c.t.Helper()
	out, err := c.TryKubectl("", args...)
	Must(c.t, err)
	return out
}

// Apply is `kubectl apply` of YAML text.
func (c *Cluster) Apply(manifests string, args ...string) {
	c.t.Helper()
	_, err := c.TryKubectl(manifests, append([]string{"apply", "--server-side", "--force-conflicts", "--filename=-"}, args...)...)
	Must(c.t, err)
}

// TryKubectl is Kubectl for a command that may fail. The error holds kubectl's message. --kubeconfig picks another user.
func (c *Cluster) TryKubectl(stdin string, args ...string) (string, error) {
	cmd := exec.CommandContext(c.t.Context(), Tool(c.t, "kubectl"), args...)
	cmd.Env, cmd.Stdin = append(environment(c.dir), "KUBECONFIG="+c.Kubeconfig), strings.NewReader(stdin)
	return output(cmd)
}
