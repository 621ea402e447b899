package dump

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/verdict"
)

// needs is what is kept of saved objects: what the exporter would ask the API server for, and OpenShift's summary of Pacemaker.
var needs = slices.DeleteFunc(append(collectors.Needs(), pacemakerClusters.Need), func(n *snapshot.Need) bool { return n.Fields == nil })

// wanted is the needs, as they apply to one cluster.
type wanted []wantedObjects

type wantedObjects struct {
	*snapshot.Need
	snapshot.Selection
	matches func(snapshot.Object) bool
}

func wantedIn(cluster snapshot.Cluster) (all wanted) {
	for _, need := range needs {
		selection := need.In(cluster)
		all = append(all, wantedObjects{need, selection, selection.Matcher()})
	}
	return all
}

// needFor picks by name alone, before the object is decoded. It is nil for an object of no concern.
func (all wanted) needFor(e envelope) *snapshot.Need {
	for _, w := range all {
		// A manifest that was never applied states nothing.
		_, hasStatus := w.Fields["status"]
		applied := !hasStatus || e.Metadata.UID != "" || len(e.Status) > len("null")
		if e.Kind == w.Kind() && e.GroupVersionKind().Group == w.Resource.Group && w.Names(string(e.Metadata.Namespace), string(e.Metadata.Name)) && applied {
			return w.Need
		}
	}
	return nil
}

func (all wanted) selects(kind string, o snapshot.Object) bool {
	return slices.ContainsFunc(all, func(w wantedObjects) bool { return w.Kind() == kind && w.matches(o) })
}

func (all wanted) misspelled(kind string) bool {
	return slices.ContainsFunc(all, func(w wantedObjects) bool {
		return w.Marks == nil && kind != w.Kind() && strings.EqualFold(kind, w.Kind())
	})
}

// A kind that a name follows is a reference, as to an owner.
var kindOfObject = regexp.MustCompile(`kind["']?\s*:\s*["']?(\w+?)(?:List)?\b(["']?,?\s*["']?name\b)?`)

// signsIn returns the needs of which a text may hold objects, and whether it is worth parsing, which most of a must-gather is not.
func (f *file) signsIn(text []byte) (signs wanted, matters bool) {
	implied, _ := insightsKind(f.Name)
	kinds := map[string]bool{implied.Kind: true}
	for _, match := range kindOfObject.FindAllSubmatch(text, -1) {
		kinds[string(match[1])] = kinds[string(match[1])] || match[2] == nil
	}
	has := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	signs = slices.DeleteFunc(slices.Clone(f.wanted), func(w wantedObjects) bool {
		return !slices.ContainsFunc(w.Marks, has) && (w.Marks != nil || !kinds[w.Kind()])
	})
	// A node may have lost its kind.
	return signs, len(signs) > 0 || has("kubeletVersion")
}

var listStart = regexp.MustCompile(`apiVersion"?: ?"?v1"?,?\s*"?items"?:`)

// watchForObjects notes what would be lost if the file turns out to be damaged.
func (f *file) watchForObjects(text []byte) {
	f.hasList = f.hasList || listStart.Match(text)
	signs, matters := f.signsIn(text)
	f.matters = f.matters || matters
	for _, w := range signs {
		for _, evidence := range w.Evidence {
			f.hold(verdict.EvidenceName(evidence))
		}
	}
}

func (f *file) hold(evidence ...verdict.EvidenceName) {
	for _, e := range evidence {
		if !slices.Contains(f.held, e) {
			f.held = append(f.held, e)
		}
	}
}

// The Insights operator saves most objects with no kind, and all of a kind in one folder. Its pods are a selection.
var (
	insightsPath  = regexp.MustCompile(`(?:\A|/)config/(?:(node|machineconfigpools|clusteroperator)/[^/]+|(infrastructure|version))\.json\z`)
	insightsPod   = regexp.MustCompile(`(?:\A|/)config/pod/[^/]+/[^/]+\.json\z`)
	insightsKinds = map[string]metav1.TypeMeta{
		"node":               {APIVersion: "v1", Kind: "Node"},
		"machineconfigpools": {APIVersion: "machineconfiguration.openshift.io/v1", Kind: "MachineConfigPool"},
		"clusteroperator":    {APIVersion: "config.openshift.io/v1", Kind: "ClusterOperator"},
		"infrastructure":     {APIVersion: "config.openshift.io/v1", Kind: "Infrastructure"},
		"version":            {APIVersion: "config.openshift.io/v1", Kind: "ClusterVersion"},
	}
)

func insightsKind(name string) (_ metav1.TypeMeta, found bool) {
	if match := insightsPath.FindStringSubmatch(name); match != nil {
		return insightsKinds[match[1]+match[2]], true
	}
	return metav1.TypeMeta{}, false
}
