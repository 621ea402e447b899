package timeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube"
)

// Namespace is where Kubernetes keeps Events about nodes.
const Namespace = metav1.NamespaceDefault

const (
	// timelineLabel is "action", or a hash of the subject whose health changed.
	timelineLabel = "outrigger.local/timeline"
	postTimeout   = 10 * time.Second
	maxMessage    = 1024
)

// post creates the entry's Event under a name that every exporter arrives at.
func (t *Timeline) post(ctx context.Context, e entry) (posted bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	hash := fmt.Sprintf("%.10x", sha256.Sum256([]byte(e.id)))
	name, label := "pacemaker."+hash, "action"
	if e.health {
		number, err := t.changeNumber(ctx, e, hash)
		if err != nil || number == 0 {
			return false, err
		}
		name, label = fmt.Sprintf("%s.%d", name, number), hash
	}
	at, node := metav1.NewTime(e.time), t.kubernetesName(ctx, e.node)
	_, err = t.Events.Create(ctx, &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{timelineLabel: label}},
		// Like the kubelet, give the name as the UID: `kubectl describe node` looks for that.
		InvolvedObject: corev1.ObjectReference{APIVersion: "v1", Kind: "Node", Name: node, UID: types.UID(node)},
		Reason:         e.reason, Message: strings.ToValidUTF8(e.message[:min(len(e.message), maxMessage)], ""), Type: e.eventType(),
		Source:         corev1.EventSource{Component: "outrigger-exporter"},
		FirstTimestamp: at, LastTimestamp: at, Count: 1,
	}, metav1.CreateOptions{})
	return err == nil, err
}

// kubernetesName falls back on Pacemaker's spelling: an Event under that name is better than none.
func (t *Timeline) kubernetesName(ctx context.Context, member string) string {
	if t.Nodes != nil {
		if node, _ := kube.FindMember(ctx, t.Nodes, member); node != nil {
			return node.Name
		}
	}
	return member
}

// changeNumber numbers a change of health after the subject's Event before it, or returns 0 if it is no change.
// Each node's exporter notices the change at a slightly different time, but both find the same predecessor.
func (t *Timeline) changeNumber(ctx context.Context, e entry, subject string) (int, error) {
	events, err := kube.List(ctx, t.Events, kube.Query[*corev1.Event]{Labels: timelineLabel + "=" + subject})
	if err != nil {
		return 0, err
	}
	last, lastType := 0, ""
	for _, event := range events {
		number, _ := strconv.Atoi(event.Name[strings.LastIndexByte(event.Name, '.')+1:])
		if number > last && !event.FirstTimestamp.After(e.time) {
			last, lastType = number, event.Type
		}
	}
	if lastType == e.eventType() || last == 0 && e.initial && !e.bad {
		return 0, nil
	}
	return last + 1, nil
}
