package dump

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/verdict"
)

// needs is what is kept of saved objects: what the exporter would ask the API server for, and OpenShift's summary of Pacemaker.
var needs = slices.DeleteFunc(append(collectors.SavedNeeds(), pacemakerClusters.Need), func(n *snapshot.Need) bool { return n.Fields == nil })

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

// from narrows the needs to those that a file may serve.
func (all wanted) from(f archive.File) wanted {
	if !insightsSample.MatchString(f.Name) && (f.Named || !gatheredPod.MatchString(f.Name)) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(w wantedObjects) bool { return w.Incidental })
}

// picks goes by name alone, before the object is decoded.
func (w wantedObjects) picks(e envelope) bool {
	if e.Kind != w.Kind() || e.GroupVersionKind().Group != w.Resource.Group || !w.Names(string(e.Metadata.Namespace), string(e.Metadata.Name)) {
		return false
	}
	// A manifest that was never applied states nothing.
	if _, hasStatus := w.Fields["status"]; !hasStatus && (!w.Incidental || e.Metadata.ResourceVersion != "") {
		return true
	}
	return e.Metadata.UID != "" || len(e.Status) > len("null")
}

func (w wantedObjects) evidence() (names []verdict.EvidenceName) {
	for _, e := range w.Evidence {
		names = append(names, verdict.EvidenceName(e))
	}
	return names
}

func (all wanted) misspelled(kind string) bool {
	return slices.ContainsFunc(all, func(w wantedObjects) bool {
		return w.Marks == nil && !w.Incidental && kind != w.Kind() && strings.EqualFold(kind, w.Kind())
	})
}

// A kind that a name follows is a reference, as to an owner.
var kindOfObject = regexp.MustCompile(`kind["']?\s*:\s*["']?(\w+?)(?:List)?\b(["']?,?\s*["']?name\b)?`)

// signsIn returns the needs of which a text may hold objects, which most of a must-gather does of none. It matters if one is not incidental.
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
	return signs, slices.ContainsFunc(signs, func(w wantedObjects) bool { return !w.Incidental }) || has("kubeletVersion")
}

var listStart = regexp.MustCompile(`apiVersion"?: ?"?v1"?,?\s*"?items"?:`)

// watchForObjects notes what would be lost if the file turns out to be damaged.
func (f *file) watchForObjects(text []byte) {
	f.hasList = f.hasList || listStart.Match(text)
	signs, matters := f.signsIn(text)
	f.matters = f.matters || matters
	for _, w := range signs {
		f.hold(w.evidence()...)
	}
}

func (f *file) hold(evidence ...verdict.EvidenceName) {
	for _, e := range evidence {
		if !slices.Contains(f.held, e) {
			f.held = append(f.held, e)
		}
	}
}

// A must-gather lists each kind of a namespace in one file, and saves each pod again beside its logs.
var (
	gatheredList = regexp.MustCompile(`(?:\A|/)namespaces/[^/]+/[^/]+/[^/]+\.yaml\z`)
	gatheredPod  = regexp.MustCompile(`(?:\A|/)namespaces/[^/]+/pods/[^/]+/[^/]+\.yaml\z`)
)

// The Insights operator saves most objects with no kind, and all of a kind in one folder. Of pods and their like it saves a sample.
var (
	insightsPath   = regexp.MustCompile(`(?:\A|/)config/(?:(node|machineconfigpools|clusteroperator)/[^/]+|(infrastructure|version))\.json\z`)
	insightsPod    = regexp.MustCompile(`(?:\A|/)config/pod/[^/]+/[^/]+\.json\z`)
	insightsSample = regexp.MustCompile(`(?:\A|/)(?:config/(?:pod|pdbs|persistentvolumes|\w+webhookconfigurations|clusteroperator)|conditional/namespaces)/.+\.json\z`)
	insightsKinds  = map[string]metav1.TypeMeta{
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
