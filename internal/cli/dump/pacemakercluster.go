package dump

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/verdict"
)

// PacemakerCluster is OpenShift's summary of a two-node cluster. Versions v1 and v1alpha1 have the same shape.
type PacemakerCluster = etcdv1alpha1.PacemakerCluster

var pacemakerClusters = snapshot.Declare[*PacemakerCluster](snapshot.Need{
	Resource: etcdv1alpha1.GroupVersion.WithResource("pacemakerclusters"),
	Evidence: []snapshot.Evidence{snapshot.Evidence(verdict.Status)},
	Fields: snapshot.Fields{
		"metadata": snapshot.Metadata,
		"status": snapshot.Keep("lastUpdated").With("conditions", snapshot.Conditions).With("nodes", snapshot.Fields{
			"nodeName": nil, "conditions": snapshot.Conditions,
			"resources":     snapshot.Keep("name").With("conditions", snapshot.Conditions),
			"fencingAgents": snapshot.Keep("name", "method").With("conditions", snapshot.Conditions),
		}),
	},
}, nil)

// StatusOf rebuilds what the object shows of Pacemaker's status. That leaves out quorum, failures and fencings.
func StatusOf(object *PacemakerCluster) (*pacemaker.Status, error) {
	saved := object.Status
	if saved.Nodes == nil || len(*saved.Nodes) == 0 {
		return nil, errors.New("the PacemakerCluster lists no nodes")
	}
	t := translation{status: &pacemaker.Status{Updated: saved.LastUpdated.UTC(), ZoneKnown: true}}
	t.status.Options.Maintenance = new(!t.holds(saved.Conditions, "InService"))
	for _, node := range *saved.Nodes {
		if meta.IsStatusConditionTrue(node.Conditions, "Online") && meta.IsStatusConditionTrue(node.Conditions, "Clean") {
			t.host = node.NodeName
		}
	}
	for _, node := range *saved.Nodes {
		t.addNode(node)
	}
	slices.SortFunc(t.status.Nodes, func(a, b pacemaker.Node) int { return cmp.Compare(a.Name, b.Name) })
	switch counted := t.holds(saved.Conditions, "NodeCountAsExpected"); {
	case t.unstated != "":
		return nil, fmt.Errorf("the PacemakerCluster's condition %s is missing or Unknown", t.unstated)
	case counted != (len(t.status.Members()) == 2):
		return nil, errors.New("the PacemakerCluster does not list every node that it counts; save the status with " + saveStatus)
	case !t.faulty && !meta.IsStatusConditionTrue(saved.Conditions, "Healthy"):
		return nil, errors.New("the PacemakerCluster is not Healthy, for a cause that it does not show, such as lost quorum; save the status with " + saveStatus)
	}
	return t.status, nil
}

type translation struct {
	status *pacemaker.Status
	// host stands for where the fence devices run, which the object does not say.
	host string
	// unstated is a condition that was neither True nor False, and faulty means that one was False.
	unstated string
	faulty   bool
}

func (t *translation) holds(conditions []metav1.Condition, kind string) bool {
	isFalse := meta.IsStatusConditionFalse(conditions, kind)
	if !isFalse && !meta.IsStatusConditionTrue(conditions, kind) {
		t.unstated = kind
	}
	t.faulty = t.faulty || isFalse
	return !isFalse
}

func (t *translation) addNode(saved etcdv1alpha1.PacemakerClusterNodeStatus) {
	holds := func(kind string) bool { return t.holds(saved.Conditions, kind) }
	node := pacemaker.Node{
		Name: saved.NodeName, Type: pacemaker.Member,
		Online: holds("Online"), Maintenance: !holds("InService"), Standby: !holds("Active"), Pending: !holds("Ready"), Unclean: !holds("Clean"),
	}
	if !holds("Member") {
		node.Type = pacemaker.Remote
	}
	t.status.Nodes = append(t.status.Nodes, node)
	for _, r := range saved.Resources {
		id := strings.ToLower(string(r.Name))
		agent := strings.Replace(id, "etcd", pacemaker.EtcdAgent, 1)
		t.status.Instances = append(t.status.Instances, t.instance(id, "ocf:heartbeat:"+agent, r.Conditions, node.Name))
	}

	// Without a CIB, only its name tells which node a device fences.
	available, works := holds("FencingAvailable"), false
	for _, a := range saved.FencingAgents {
		id := node.Name + "_" + strings.ReplaceAll(strings.TrimPrefix(a.Name, node.Name+"_"), "_", "-")
		device := t.instance(id, "stonith:fence_"+strings.ToLower(string(a.Method)), a.Conditions, t.host)
		works = works || !device.Failed && !device.Blocked && !device.Disabled
		device.Failed = device.Failed || !available
		t.status.Instances = append(t.status.Instances, device)
	}
	if available && !works {
		t.status.Instances = append(t.status.Instances, pacemaker.Instance{
			Resource: node.Name + "_watchdog", Agent: "stonith:unlisted", Role: pacemaker.Started, Nodes: []string{t.host}, Active: true, Managed: true,
		})
	}
}

func (t *translation) instance(id, agent string, conditions []metav1.Condition, node string) pacemaker.Instance {
	holds := func(kind string) bool { return t.holds(conditions, kind) }
	i := pacemaker.Instance{
		Resource: id, Agent: pacemaker.Agent(agent), Role: pacemaker.Stopped, Active: holds("Active"), Failed: !holds("Operational"),
		Maintenance: !holds("InService"), Managed: holds("Managed"), Disabled: !holds("Enabled"), Blocked: !holds("Schedulable"),
	}
	if holds("Started") {
		i.Role = pacemaker.Started
	}
	if i.Active || i.Failed {
		i.Nodes = []string{node}
	}
	return i
}
