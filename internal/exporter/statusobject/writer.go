package statusobject

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"github.com/prometheus/client_golang/prometheus"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

const (
	objectName = "cluster"
	// collectorCronJob is OpenShift's own writer of the object.
	collectorCronJob = "pacemaker-status-collector"
	// OpenShift calls the object stale after five minutes.
	heartbeat    = 30 * time.Second
	writeTimeout = 10 * time.Second
)

var (
	// Catalog describes the writer's metrics.
	Catalog = &metric.Catalog{Title: "Status object"}

	syncsTotal = Catalog.Counter("outrigger_status_object_syncs_total",
		"Attempts to update the PacemakerCluster object, by result: written, current, superseded by the other node's view, not_served, left_to_openshift or failed.", "result")
)

// Writer writes each reading that says something new, and a heartbeat otherwise.
type Writer struct {
	client  *kube.Client
	log     *slog.Logger
	results *prometheus.CounterVec
	latest  chan reading
}

type reading struct {
	pacemaker.Cluster
	at time.Time
}

// New returns a writer.
func New(client *kube.Client, registry prometheus.Registerer, log *slog.Logger) *Writer {
	w := &Writer{client: client, log: log, results: syncsTotal.NewCounter(), latest: make(chan reading, 1)}
	for _, result := range []string{"written", "current", "superseded", "not_served", "left_to_openshift", "failed"} {
		w.results.WithLabelValues(result)
	}
	registry.MustRegister(w.results)
	return w
}

// Observe hands over a reading in place of any that is still waiting. It does not block, and is not safe for concurrent use.
func (w *Writer) Observe(c pacemaker.Cluster) {
	select {
	case <-w.latest:
	default:
	}
	w.latest <- reading{c, time.Now().Truncate(time.Second)}
}

// Run writes until ctx ends. Without readings it writes nothing, and the object goes stale as it should.
func (w *Writer) Run(ctx context.Context) {
	var synced clusterStatus
	var syncedAt time.Time
	var lastResult string
	for {
		var r reading
		select {
		case <-ctx.Done():
			return
		case r = <-w.latest:
		}
		// Built at a fixed time and with a stand-in address, two statuses are equal unless the cluster changed.
		essence := builder{Cluster: r.Cluster, nodes: placeholders(r.Status)}.build()
		if time.Since(syncedAt) < heartbeat && equality.Semantic.DeepEqual(essence, synced) {
			continue
		}
		result, err := w.sync(ctx, r)
		switch {
		case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err):
			continue // the other node wrote first; the next reading settles it
		case err != nil:
			result = "failed"
		case result != "superseded":
			synced, syncedAt = essence, time.Now()
		}
		w.results.WithLabelValues(result).Inc()
		if result != lastResult && result != "current" && result != "superseded" {
			if err != nil {
				w.log.Error("Cannot update the status object", "err", err)
			} else {
				w.log.Info("Status object", "result", result)
			}
			lastResult = result
		}
	}
}

func placeholders(s *pacemaker.Status) map[string]kubernetesNode {
	nodes := map[string]kubernetesNode{}
	for _, n := range s.Nodes {
		nodes[n.Name] = kubernetesNode{addresses: []string{"192.0.2.1"}}
	}
	return nodes
}

func (w *Writer) sync(ctx context.Context, r reading) (result string, err error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	// Any doubt here, a refusal included, means not writing.
	if theirs, err := kube.Find(ctx, w.client.CronJobs(twonode.EtcdNamespace), collectorCronJob); err != nil || theirs != nil {
		return "left_to_openshift", err
	}
	resource, err := w.servedVersion(ctx)
	if errors.Is(err, kube.ErrAbsent) {
		return "not_served", nil
	}
	if err != nil {
		return "", err
	}
	nodes, err := w.kubernetesNodes(ctx, r.Members())
	if err != nil {
		return "", err
	}

	path := fmt.Sprintf("/apis/%s/%s", resource.GroupVersion(), resource.Resource)
	object, err := exchange(ctx, w.client.REST.Get().AbsPath(path, objectName), nil)
	if apierrors.IsNotFound(err) {
		object, err = exchange(ctx, w.client.REST.Post().AbsPath(path), &etcdv1alpha1.PacemakerCluster{
			TypeMeta:   metav1.TypeMeta{APIVersion: resource.GroupVersion().String(), Kind: "PacemakerCluster"},
			ObjectMeta: metav1.ObjectMeta{Name: objectName},
		})
	}
	if err != nil {
		return "", err
	}
	previous := object.Status
	age := r.at.Sub(previous.LastUpdated.Time)
	// A node that is booting has no coordinator yet and takes its peer for lost. It leaves the word to a peer that still writes.
	if joining := r.Coordinator == "" && r.Quorate != nil; age < 0 || joining && age < 2*heartbeat {
		return "superseded", nil
	}
	object.Status = builder{r.Cluster, previous, nodes, r.at, resource.Version == "v1alpha1"}.build()
	if previous.LastUpdated = object.Status.LastUpdated; age < heartbeat/2 && equality.Semantic.DeepEqual(previous, object.Status) {
		return "current", nil
	}
	_, err = exchange(ctx, w.client.REST.Put().AbsPath(path, objectName, "status"), object)
	return "written", err
}

func (w *Writer) servedVersion(ctx context.Context) (schema.GroupVersionResource, error) {
	for _, version := range []string{"v1", "v1alpha1"} {
		resource := schema.GroupVersionResource{Group: etcdv1alpha1.GroupName, Version: version, Resource: "pacemakerclusters"}
		if served, err := w.client.Serves(ctx, resource); served || err != nil {
			return resource, err
		}
	}
	return schema.GroupVersionResource{}, kube.ErrAbsent
}

// kubernetesNodes leaves out a member whose match is ambiguous, which has an alert of its own.
func (w *Writer) kubernetesNodes(ctx context.Context, members []pacemaker.Node) (map[string]kubernetesNode, error) {
	all := map[string]kubernetesNode{}
	for _, member := range members[:min(len(members), maxNodes)] {
		node, err := kube.FindMember(ctx, w.client.Nodes, member.Name)
		if err != nil && !errors.Is(err, nodes.ErrAmbiguousNode) {
			return nil, err
		}
		sharesHost := func(other pacemaker.Node) bool {
			return other.Name != member.Name && nodes.HostOf(other.Name) == nodes.HostOf(member.Name)
		}
		if node == nil || node.Name != member.Name && slices.ContainsFunc(members, sharesHost) {
			continue
		}
		found := kubernetesNode{name: node.Name}
		for _, a := range node.Status.Addresses {
			if a.Type == corev1.NodeInternalIP {
				found.addresses = append(found.addresses, a.Address)
			}
		}
		all[member.Name] = found
	}
	return all, nil
}
