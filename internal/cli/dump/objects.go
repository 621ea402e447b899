package dump

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/openshift"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
	"github.com/outrigger/outrigger/internal/verdict"
)

var (
	scheme = kube.Scheme()

	// wholeKinds are those of which every object is wanted.
	wholeKinds = []string{"Node", "MachineConfigPool", "Machine", "ClusterOperator", pacemakerClusterKind}
	kindName   = regexp.MustCompile(`\A[A-Za-z][\w-]*\z`)

	objectMark  = regexp.MustCompile(`(?m)(^|[{,])[ \t-]*'?(apiVersion|kind)'?:\s|"(apiVersion|kind)"\s*:`)
	listStart   = regexp.MustCompile(`apiVersion"?: ?"?v1"?,?\s*"?items"?:`)
	clusterKind = regexp.MustCompile(`kind["']?\s*:\s*["']?(Node|MachineConfigPool|Machine|Infrastructure|ClusterOperator|ClusterVersion|PacemakerCluster)(?:List)?\b(["']?,?\s*["']?name\b)?`)

	// The Insights operator saves most objects with no kind, and all of a kind in one folder. Its pods are a selection.
	insightsPath  = regexp.MustCompile(`(?:\A|/)config/(?:(node|machineconfigpools|clusteroperator)/[^/]+|(infrastructure|version))\.json\z`)
	insightsPod   = regexp.MustCompile(`(?:\A|/)config/pod/[^/]+/[^/]+\.json\z`)
	insightsKinds = map[string]metav1.TypeMeta{
		"node":               {APIVersion: "v1", Kind: "Node"},
		"machineconfigpools": {APIVersion: mcfgv1.GroupVersion.String(), Kind: "MachineConfigPool"},
		"clusteroperator":    {APIVersion: configv1.GroupVersion.String(), Kind: "ClusterOperator"},
		"infrastructure":     {APIVersion: configv1.GroupVersion.String(), Kind: "Infrastructure"},
		"version":            {APIVersion: configv1.GroupVersion.String(), Kind: "ClusterVersion"},
	}
)

const ownSetupJobs = twonode.ActionLabel + "=two-node-setup"

func insightsKind(name string) (_ metav1.TypeMeta, found bool) {
	if match := insightsPath.FindStringSubmatch(name); match != nil {
		return insightsKinds[match[1]+match[2]], true
	}
	return metav1.TypeMeta{}, false
}

// kindsIn lists the cluster-wide kinds of which the text has objects. A kind that a name follows is a reference, as to an owner.
func kindsIn(text []byte) (kinds []string) {
	for _, match := range clusterKind.FindAllSubmatch(text, -1) {
		if match[2] == nil {
			kinds = append(kinds, string(match[1]))
		}
	}
	return kinds
}

var setupMarks = append(twonode.OperatorJobMarks(), ledger.Name)

func hasAny(text []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}

// mayMatter spares parsing most of a must-gather.
func (f *file) mayMatter(text []byte) bool {
	_, inInsights := insightsKind(f.Name)
	return inInsights || len(kindsIn(text)) > 0 || hasAny(text, setupMarks...) || hasAny(text, f.Cluster.Routers.GroupLabel, twonode.ActionLabel, "kubeletVersion")
}

// evidenceOf is what the objects of a kind are evidence of.
var evidenceOf = map[string][]verdict.EvidenceName{
	"Node": {verdict.ControlNodes, verdict.AllNodes, verdict.PoolNodes}, "Infrastructure": {verdict.ControlNodes}, "Machine": {verdict.AllNodes},
	"MachineConfigPool": {verdict.Pools, verdict.PoolNodes}, "ClusterOperator": {verdict.OperatorList}, pacemakerClusterKind: {verdict.Status},
	"ClusterVersion": {verdict.Version},
}

func (f *file) watchForObjects(text []byte) {
	f.hasList = f.hasList || listStart.Match(text)
	if !f.mayMatter(text) {
		return
	}
	f.matters = true
	implied, _ := insightsKind(f.Name)
	f.hold(evidenceOf[implied.Kind]...)
	for _, kind := range kindsIn(text) {
		f.hold(evidenceOf[kind]...)
	}
	if hasAny(text, f.Cluster.Routers.GroupLabel) {
		f.hold(verdict.Routers)
	}
	if hasAny(text, setupMarks...) {
		f.hold(verdict.Setup)
	}
}

func (f *file) hold(evidence ...verdict.EvidenceName) {
	for _, e := range evidence {
		if !slices.Contains(f.held, e) {
			f.held = append(f.held, e)
		}
	}
}

// envelope is what it takes to tell whether an object or a list is wanted.
type envelope struct {
	metav1.TypeMeta
	Metadata struct {
		Name, Namespace, UID, Continue anyText
	} `json:"metadata"`
	Status json.RawMessage `json:"status"`
}

// anyText is a string, or else the JSON of the value. Only in an object that is wanted does a wrong type matter.
type anyText string

func (t *anyText) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*string)(t)) != nil {
		*t = anyText(raw)
	}
	return nil
}

// document is an object or a list, while it is read.
type document struct {
	*file
	// fields has all but a list's items.
	fields map[string]json.RawMessage
	// bare means that there are only items, with no list around them.
	hasItems, bare bool
	// kindless holds items until the list's own kind is known: the API server's lists name it once.
	kindless []json.RawMessage
	found    Objects
	start    int
}

func (f *file) newDocument() *document {
	f.hasObjects = true
	return &document{file: f, fields: map[string]json.RawMessage{}, start: f.line}
}

func (d *document) addItem(raw json.RawMessage) error {
	e, err := d.open(raw, metav1.TypeMeta{})
	if err == nil && e.Kind == "" {
		if d.fields["kind"] == nil || d.fields["apiVersion"] == nil {
			d.kindless = append(d.kindless, raw)
			return nil
		}
		e.TypeMeta = d.itemType()
	}
	if err != nil {
		return err
	}
	return d.addObject(e, raw)
}

func (d *document) itemType() (t metav1.TypeMeta) {
	// Any other value leaves the type empty.
	_, _ = json.Unmarshal(d.fields["apiVersion"], &t.APIVersion), json.Unmarshal(d.fields["kind"], &t.Kind)
	t.Kind = strings.TrimSuffix(t.Kind, "List")
	return t
}

func (d *document) open(raw json.RawMessage, implied metav1.TypeMeta) (envelope, error) {
	var e envelope
	if err := json.Unmarshal(raw, &e); err != nil {
		return e, fmt.Errorf("the document that starts on line %d is no Kubernetes object or list%s", d.start, badField(err))
	}
	if e.Kind == "" {
		e.TypeMeta = implied
	}
	return e, nil
}

var embedded = strings.NewReplacer("ObjectMeta.", "", "TypeMeta.", "")

// badField says where decoding failed, in the terms of the input.
func badField(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Sprintf(": %s has the wrong type", embedded.Replace(mismatch.Field))
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return ": a time is not in RFC 3339"
	}
	return ""
}

// finish adds the document's objects to the file's.
func (d *document) finish() error {
	raw, err := json.Marshal(d.fields)
	if err != nil {
		return err
	}
	implied, inInsights := insightsKind(d.Name)
	e, err := d.open(raw, implied)
	from := Object{Source: d.Name}
	switch {
	case err != nil:
		return err
	case d.bare, d.hasItems && strings.HasSuffix(e.Kind, "List"):
		if from.Listed = e.Metadata.Continue == ""; from.Listed {
			d.lists++
			from.list = fmt.Sprint(d.lists)
		}
		for _, item := range d.kindless {
			e, _ := d.open(item, d.itemType()) // it has been opened before
			if err := d.addObject(e, item); err != nil {
				return err
			}
		}
	case d.hasItems && (e.Kind == "" || d.fields["metadata"] == nil):
		return errors.New("the list has no kind, which oc prints last, so it is cut short or badly indented")
	case insightsPod.MatchString(d.Name):
		if d.isRouter(e, raw) {
			d.note("Left out %s: an Insights archive holds only some of the routers.", d.Name)
		}
		return nil
	default:
		// must-gather and Insights save every object of these folders, a file each.
		if from.Listed = !d.Named && (inInsights || strings.Contains(d.Name, "cluster-scoped-resources/")); from.Listed {
			from.list, from.inFolder = path.Dir(d.Name), true
		}
		if err := d.addObject(e, raw); err != nil {
			return err
		}
	}
	for _, o := range d.found {
		from.Object, from.Kind, from.Newest = o.Object, o.Kind, o.Newest
		d.objects = append(d.objects, from)
	}
	return nil
}

func (d *document) isRouter(pod envelope, raw json.RawMessage) bool {
	pod.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}
	return d.addObject(pod, raw) == nil && len(d.found) > 0
}

func (d *document) addObject(e envelope, raw json.RawMessage) error {
	if e.Kind == "" || e.APIVersion == "" {
		return fmt.Errorf("the document that starts on line %d has an object with no kind or no apiVersion", d.start)
	}
	if !kindName.MatchString(e.Kind) || slices.ContainsFunc(wholeKinds, func(kind string) bool { return kind != e.Kind && strings.EqualFold(kind, e.Kind) }) {
		return fmt.Errorf("the document that starts on line %d has an object whose kind is misspelled", d.start)
	}
	empty, err := scheme.New(e.GroupVersionKind())
	if e.Kind == pacemakerClusterKind && e.GroupVersionKind().Group == etcdv1alpha1.GroupName {
		empty, err = &PacemakerCluster{}, nil
	}
	typed, isObject := empty.(kube.Object)
	used := usedFields[e.Kind]
	if err != nil || !isObject || used == nil || !d.mayWant(typed, e) {
		return nil //nolint:nilerr // a kind that the scheme lacks is of no concern
	}
	picked, err := json.Marshal(used.pick(raw))
	if err == nil {
		err = utiljson.Unmarshal(picked, typed)
	}
	if err != nil {
		return fmt.Errorf("%s %.253s cannot be read%s", e.Kind, e.Metadata.Name, badField(err))
	}
	if !d.selects(typed) {
		return nil
	}
	if node, isNode := typed.(*corev1.Node); isNode {
		nodes.TrimNode(node)
	}
	d.found = append(d.found, Object{Object: typed, Kind: e.Kind, Newest: newestTime(picked)})
	return nil
}

// mayWant picks, by name, what the exporter would ask the API server for. A manifest that was never applied states nothing.
func (r *reader) mayWant(empty kube.Object, e envelope) bool {
	name, namespace := string(e.Metadata.Name), string(e.Metadata.Namespace)
	if _, isConfigMap := empty.(*corev1.ConfigMap); isConfigMap {
		return namespace == r.Cluster.Namespace && name == ledger.Name
	}
	if e.Metadata.UID == "" && len(e.Status) <= len("null") {
		return false
	}
	switch empty.(type) {
	case *appsv1.Deployment, *appsv1.DaemonSet, *corev1.Pod:
		return namespace == r.Cluster.Routers.Namespace
	case *batchv1.Job:
		return namespace == twonode.EtcdNamespace || namespace == r.Cluster.Namespace
	case *configv1.Infrastructure:
		return name == nodes.InfrastructureName
	case *configv1.ClusterVersion:
		return name == openshift.ClusterVersionName
	default:
		return slices.Contains(wholeKinds, e.Kind)
	}
}

// selects applies the exporter's label selectors.
func (r *reader) selects(o kube.Object) bool {
	selected := func(namespace, selector string) bool {
		parsed, err := labels.Parse(selector)
		return o.GetNamespace() == namespace && err == nil && parsed.Matches(labels.Set(o.GetLabels()))
	}
	switch o.(type) {
	case *corev1.Pod:
		return selected(r.Cluster.Routers.Namespace, r.Cluster.Routers.LabelSelector())
	case *batchv1.Job:
		return o.GetNamespace() == twonode.EtcdNamespace && twonode.IsOperatorJob(o.GetLabels()) || selected(r.Cluster.Namespace, ownSetupJobs)
	default:
		return true
	}
}

// newestTime leaves out the deletion time, which may lie ahead.
func newestTime(object []byte) time.Time {
	var o struct {
		Metadata metav1.ObjectMeta
		Status   struct {
			LastUpdated metav1.Time
			Conditions  []struct{ LastHeartbeatTime, LastProbeTime, LastTransitionTime metav1.Time }
		}
	}
	_ = json.Unmarshal(object, &o) // it has been decoded as its own type
	times := []time.Time{o.Metadata.CreationTimestamp.Time, o.Status.LastUpdated.Time}
	for _, c := range o.Status.Conditions {
		times = append(times, c.LastHeartbeatTime.Time, c.LastProbeTime.Time, c.LastTransitionTime.Time)
	}
	for _, entry := range o.Metadata.ManagedFields {
		times = append(times, cmp.Or(entry.Time, &metav1.Time{}).Time)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}
