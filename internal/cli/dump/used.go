package dump

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
)

// Anonymisers and editors leave values of the wrong type, such as a machine ID of zeros that reads as a number.
// So only the fields that a verdict rests on are decoded. A collector that reads another must add it here.

// fields picks from a JSON object, or from each in an array. Nil picks all of a value.
type fields map[string]fields

func whole(names ...string) fields {
	f := fields{}
	for _, name := range names {
		f[name] = nil
	}
	return f
}

func (f fields) with(name string, inner fields) fields {
	more := maps.Clone(f)
	more[name] = inner
	return more
}

var (
	// The times set the clock, and with the resource version tell which of two copies is the later.
	usedMetadata = whole("name", "namespace", "resourceVersion", "creationTimestamp", "deletionTimestamp").with("managedFields", whole("time"))
	usedTimes    = whole("lastHeartbeatTime", "lastProbeTime", "lastTransitionTime")
	usedStates   = usedTimes.with("type", nil).with("status", nil)
	usedTemplate = fields{"metadata": whole("labels")}

	// usedFields has every kind that is read.
	usedFields = map[string]fields{
		"Node": {
			"metadata": usedMetadata.with("uid", nil).with("labels", nil).with("annotations", whole(nodes.NodeAnnotations()...)).
				with("managedFields", whole("time", "manager", "subresource")),
			"spec":   whole("unschedulable").with("taints", whole("key", "value", "effect")),
			"status": {"conditions": usedStates, "nodeInfo": whole("kubeletVersion")},
		},
		"Machine":        {"metadata": usedMetadata, "status": whole("lastUpdated").with("conditions", usedTimes)},
		"Infrastructure": {"metadata": usedMetadata.with("uid", nil), "status": whole("controlPlaneTopology")},
		"MachineConfigPool": {
			"metadata": usedMetadata.with("generation", nil),
			"spec":     whole("nodeSelector", "paused", "maxUnavailable").with("configuration", whole("name")),
			"status": whole("observedGeneration", "machineCount", "updatedMachineCount", "readyMachineCount", "unavailableMachineCount", "degradedMachineCount").
				with("configuration", whole("name")).with("conditions", usedStates),
		},
		"ClusterOperator": {"metadata": usedMetadata, "status": {"conditions": usedStates.with("reason", nil), "versions": whole("name", "version")}},
		"ClusterVersion": {
			"metadata": usedMetadata,
			"status":   {"conditions": usedStates.with("reason", nil), "desired": whole("version"), "history": whole("state", "version", "startedTime")},
		},
		"Pod": {
			"metadata": usedMetadata.with("labels", nil),
			"spec": whole("nodeName", "nodeSelector").with("tolerations", whole("key", "operator", "value", "effect")).
				with("affinity", fields{"nodeAffinity": whole(requiredAffinity), "podAntiAffinity": whole(requiredAffinity)}),
			"status": whole("phase").with("conditions", usedStates),
		},
		"Deployment": {
			"metadata": usedMetadata, "spec": whole("replicas").with("template", usedTemplate), "status": whole("readyReplicas").with("conditions", usedStates),
		},
		"DaemonSet": {
			"metadata": usedMetadata, "spec": {"template": usedTemplate}, "status": whole("desiredNumberScheduled", "numberReady").with("conditions", usedTimes),
		},
		"Job": {
			"metadata": usedMetadata.with("labels", whole(twonode.JobNameLabel, twonode.JobComponentLabel, twonode.ActionLabel)),
			"status":   {"conditions": usedStates},
		},
		"ConfigMap": {
			"metadata": usedMetadata.with("annotations", whole(ledger.PausedAnnotation, ledger.ApproveAnnotation, ledger.RetryAnnotation)),
			"data":     nil,
		},
		pacemakerClusterKind: {
			"metadata": usedMetadata,
			"status": whole("lastUpdated").with("conditions", usedStates).with("nodes", fields{
				"nodeName": nil, "conditions": usedStates,
				"resources": whole("name").with("conditions", usedStates), "fencingAgents": whole("name", "method").with("conditions", usedStates),
			}),
		},
	}
)

const requiredAffinity = "requiredDuringSchedulingIgnoredDuringExecution"

// pick leaves a value of another shape as it is, for the decoder to refuse.
func (f fields) pick(raw json.RawMessage) any {
	var object map[string]json.RawMessage
	var items []json.RawMessage
	switch raw = bytes.TrimSpace(raw); {
	case f != nil && bytes.HasPrefix(raw, []byte("{")) && json.Unmarshal(raw, &object) == nil:
		picked := map[string]any{}
		for name, inner := range f {
			if value, has := object[name]; has {
				picked[name] = inner.pick(value)
			}
		}
		return picked
	case f != nil && bytes.HasPrefix(raw, []byte("[")) && json.Unmarshal(raw, &items) == nil:
		picked := make([]any, len(items))
		for i, item := range items {
			picked[i] = f.pick(item)
		}
		return picked
	default:
		return inRFC3339(raw)
	}
}

var otherTime = regexp.MustCompile(`\A"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d(?:\.\d+)?) ?(?:Z|([-+]\d\d):?(\d\d))"\z`)

// inRFC3339 rewrites a time as Kubernetes spells it. YAML allows a space in one, and Python's library writes it so.
func inRFC3339(value json.RawMessage) json.RawMessage {
	switch m := otherTime.FindSubmatch(value); {
	case m == nil:
		return value
	case m[3] == nil:
		return fmt.Appendf(nil, `"%sT%sZ"`, m[1], m[2])
	default:
		return fmt.Appendf(nil, `"%sT%s%s:%s"`, m[1], m[2], m[3], m[4])
	}
}
