package check

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/outrigger/outrigger/internal/cluster"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/ledger"
)

var (
	scheme = kube.Scheme()

	objectStart = regexp.MustCompile(`(?m)^[ \t-]*(apiVersion|kind):\s|\A\s*[{\[][\s\S]*"(apiVersion|kind)"\s*:`)
	auditLog    = regexp.MustCompile(`\A[^\n]{0,200}"audit\.k8s\.io/`)
	nodeKind    = regexp.MustCompile(`kind["']?\s*:\s*["']?Node(List)?\b`)
	clusterKind = regexp.MustCompile(`kind["']?\s*:\s*["']?(Node|MachineConfigPool|Machine|Infrastructure|ClusterOperator)(List)?\b`)
)

const ownSetupJobs = cluster.ActionLabel + "=two-node-setup"

func isObjects(head []byte) bool { return objectStart.Match(head) && !auditLog.Match(head) }

// mayMatter spares parsing most of a must-gather.
func (in *input) mayMatter(text []byte) bool {
	_, operatorJobs, _ := strings.Cut(cluster.OperatorJobSelector, "=")
	return clusterKind.Match(text) || slices.ContainsFunc(
		[]string{in.Cluster.Routers.GroupLabel, operatorJobs, cluster.ActionLabel, ledger.Name},
		func(marker string) bool { return bytes.Contains(text, []byte(marker)) })
}

// envelope is what every object and list has.
type envelope struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		metav1.ObjectMeta
		Continue string `json:"continue"`
	} `json:"metadata"`
	// Items is an array only in a list; a custom resource may use the name for anything.
	Items  json.RawMessage `json:"items"`
	Status json.RawMessage `json:"status"`
}

// readObjects takes all of a file's objects or none, since half a list would pass for a whole one.
func (in *input) readObjects(f file, text []byte) error {
	if !f.named && !in.mayMatter(text) {
		return nil
	}
	var found objects
	for decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(separateDocuments(text)), headSize); ; {
		var document json.RawMessage
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = in.decodeDocument(f, document, &found)
		}
		if err != nil {
			in.nodesLost = in.nodesLost || nodeKind.Match(text)
			return fmt.Errorf("%w; save it again, as with %s", describeDecoding(err), saveObjects)
		}
	}
	if len(found) == 0 && f.named {
		in.report.note("%s holds no saved nodes, pools, operators, routers, setup Jobs or Infrastructure.", f.name)
	}
	in.objects = append(in.objects, found...)
	return nil
}

func describeDecoding(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON is cut short")
	}
	return err
}

// separateDocuments puts in the --- that `oc get -o yaml >> FILE` leaves out. Without it the last document would silently win.
func separateDocuments(text []byte) []byte {
	out, started := make([]byte, 0, len(text)), false
	for line := range bytes.Lines(text) {
		switch {
		case bytes.HasPrefix(line, []byte("---")):
			started = false
		case bytes.HasPrefix(line, []byte("apiVersion:")):
			if started {
				out = append(out, "---\n"...)
			}
			started = true
		}
		out = append(out, line...)
	}
	return out
}

func (in *input) decodeDocument(f file, document json.RawMessage, found *objects) error {
	var e envelope
	switch {
	case bytes.HasPrefix(document, []byte("[")): // as `jq .items` prints
		e.Kind, e.Items = "List", document
	case !bytes.HasPrefix(document, []byte("{")):
		return nil
	default:
		if err := json.Unmarshal(document, &e); err != nil {
			return err
		}
	}
	itemKind, isList := strings.CutSuffix(e.Kind, "List")
	switch {
	case e.Kind == "" && e.Items != nil:
		return errors.New("the list has no kind, which oc prints last, so it is cut short")
	case !isList, !bytes.HasPrefix(e.Items, []byte("[")):
		// must-gather saves every object of these folders, a file each.
		gathered := !f.named && strings.Contains(filepath.ToSlash(f.name), "cluster-scoped-resources/")
		return in.decodeObject(object{source: f.name, listed: gathered}, e, document, found)
	}
	from := object{source: f.name, listed: e.Metadata.Continue == ""}
	if from.listed {
		from.list = &list{}
	}
	var items []json.RawMessage
	if err := json.Unmarshal(e.Items, &items); err != nil {
		return err
	}
	for _, raw := range items {
		// The API server's own lists name the kind once.
		item := envelope{APIVersion: e.APIVersion, Kind: itemKind}
		if err := json.Unmarshal(raw, &item); err != nil {
			return err
		}
		if err := in.decodeObject(from, item, raw, found); err != nil {
			return err
		}
	}
	return nil
}

func (in *input) decodeObject(o object, e envelope, raw json.RawMessage, found *objects) error {
	empty, err := scheme.New(schema.FromAPIVersionAndKind(e.APIVersion, e.Kind))
	typed, isObject := empty.(kube.Object)
	if err != nil || !isObject || !in.wanted(typed, e) {
		return nil //nolint:nilerr // a kind that the scheme lacks is of no concern
	}
	if err := utiljson.Unmarshal(raw, typed); err != nil {
		return fmt.Errorf("%s %s: %w", e.Kind, e.Metadata.Name, err)
	}
	o.Object, o.kind, o.newest = typed, e.Kind, newestTime(e)
	*found = append(*found, o)
	return nil
}

// wanted picks what the exporter would ask the API server for. A manifest that was never applied states nothing.
func (in *input) wanted(o kube.Object, e envelope) bool {
	meta := e.Metadata
	selected := func(namespace, selector string) bool {
		parsed, err := labels.Parse(selector)
		return meta.Namespace == namespace && err == nil && parsed.Matches(labels.Set(meta.Labels))
	}
	if _, isConfigMap := o.(*corev1.ConfigMap); isConfigMap {
		return meta.Namespace == in.Cluster.Namespace && meta.Name == ledger.Name
	}
	if meta.UID == "" && len(e.Status) <= len("null") {
		return false
	}
	switch o.(type) {
	case *appsv1.Deployment, *appsv1.DaemonSet:
		return meta.Namespace == in.Cluster.Routers.Namespace
	case *corev1.Pod:
		return selected(in.Cluster.Routers.Namespace, in.Cluster.Routers.LabelSelector())
	case *batchv1.Job:
		return selected(cluster.EtcdNamespace, cluster.OperatorJobSelector) || selected(in.Cluster.Namespace, ownSetupJobs)
	case *configv1.Infrastructure:
		return meta.Name == cluster.InfrastructureName
	default:
		return slices.Contains([]string{"Node", "MachineConfigPool", "Machine", "ClusterOperator"}, e.Kind)
	}
}

// newestTime leaves out the deletion time, which may lie ahead.
func newestTime(e envelope) time.Time {
	var status struct {
		Conditions []struct{ LastHeartbeatTime, LastProbeTime, LastTransitionTime metav1.Time }
	}
	_ = json.Unmarshal(e.Status, &status) // the object as a whole has been decoded, and may have no status
	times := []time.Time{e.Metadata.CreationTimestamp.Time}
	for _, c := range status.Conditions {
		times = append(times, c.LastHeartbeatTime.Time, c.LastProbeTime.Time, c.LastTransitionTime.Time)
	}
	for _, fields := range e.Metadata.ManagedFields {
		times = append(times, cmp.Or(fields.Time, &metav1.Time{}).Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}
