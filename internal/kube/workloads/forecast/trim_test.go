package forecast_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

// In these objects, each SECRET must go and each KEPT must stay.
const (
	untrimmedMeta = `
metadata:
  name: KEPT
  annotations: {kubectl.kubernetes.io/last-applied-configuration: SECRET, outrigger.local/node-local: KEPT}
  managedFields: [{manager: SECRET}]
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: KEPT, controller: true}]
`
	untrimmedContainer = `{name: a, image: SECRET, command: [SECRET], args: [SECRET], env: [{name: A, value: SECRET}], envFrom: [{secretRef: {name: SECRET}}],
    livenessProbe: {httpGet: {port: 1, httpHeaders: [{name: A, value: SECRET}]}}, lifecycle: {preStop: {exec: {command: [SECRET]}}},
    ports: [{containerPort: 80, hostPort: 80}], resources: {requests: {cpu: 1500m, memory: 1Gi}}}`
	untrimmedTemplate = `spec: {template: {metadata: {annotations: {a: SECRET}}, spec: {containers: [` + untrimmedContainer + `]}}}`
	untrimmedPod      = `
spec:
  nodeName: KEPT
  nodeSelector: {a: KEPT}
  containers: [` + untrimmedContainer + `]
  initContainers: [` + untrimmedContainer + `]
  ephemeralContainers: [` + untrimmedContainer + `]
  overhead: {cpu: 100m}
  tolerations: [{key: KEPT}]
  topologySpreadConstraints: [{topologyKey: KEPT, whenUnsatisfiable: DoNotSchedule}, {topologyKey: SECRET, whenUnsatisfiable: ScheduleAnyway}]
  affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: KEPT}]}}
  volumes:
    - {name: a, persistentVolumeClaim: {claimName: KEPT}}
    - {name: b, csi: {driver: d, volumeAttributes: {password: SECRET}}}
    - {name: c, flexVolume: {driver: d, options: {password: SECRET}}}
status:
  phase: Running
  message: SECRET
  conditions: [{type: Ready, status: "True", message: SECRET}]
  containerStatuses: [{name: a, lastState: {terminated: {message: SECRET}}}]
`
	untrimmedWebhooks = `
webhooks:
  - {name: a, clientConfig: {url: "https://user:SECRET@example.com"}}
  - {name: b, clientConfig: {service: {name: KEPT}}}
`
)

func decoded[T any](t *testing.T, text string) *T {
	t.Helper()
	object := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), object); err != nil {
		t.Fatal(err)
	}
	return object
}

func trims[T any](t *testing.T, trim func(*T), body string) {
	t.Helper()
	text := untrimmedMeta + body
	once, twice := decoded[T](t, text), decoded[T](t, text)
	trim(once)
	trim(twice)
	if trim(twice); !reflect.DeepEqual(once, twice) {
		t.Errorf("trimming a %T again changes\n%+v\nto\n%+v", once, once, twice)
	}
	left, err := json.Marshal(once)
	if err != nil || strings.Contains(string(left), "SECRET") || strings.Count(string(left), "KEPT") != strings.Count(text, "KEPT") {
		t.Errorf("a trimmed %T is %s, with error %v", once, left, err)
	}
}

func TestTrimmingKeepsNoSecretAndIsIdempotent(t *testing.T) {
	trims(t, forecast.PodTrimmer(), untrimmedPod)
	trims(t, forecast.PodTrimmer(), `spec: {containers: [`+untrimmedContainer+"]}\nstatus: {phase: Failed}")
	trims(t, forecast.TrimNamespace, "")
	trims(t, forecast.TrimReplicaSet, untrimmedTemplate)
	trims(t, forecast.TrimDeployment, untrimmedTemplate)
	trims(t, forecast.TrimStatefulSet, untrimmedTemplate)
	trims(t, forecast.TrimBudget, "spec: {selector: {matchLabels: {a: KEPT}}}\nstatus: {conditions: [{type: DisruptionAllowed, reason: SyncFailed, message: SECRET}]}")
	trims(t, forecast.TrimClaim, `spec: {volumeName: KEPT, dataSource: {kind: a, name: SECRET}}`)
	trims(t, forecast.TrimVolume, `spec: {mountOptions: [password=SECRET], csi: {driver: KEPT, volumeHandle: SECRET, volumeAttributes: {password: SECRET}}}`)
	trims(t, forecast.TrimVolume, `spec: {iscsi: {targetPortal: SECRET, iqn: SECRET, lun: 0}}`)
	trims(t, forecast.TrimVolume, "  labels: {topology.kubernetes.io/zone: KEPT}\nspec: {flexVolume: {driver: d, options: {password: SECRET}}}")
	trims(t, forecast.TrimService, `spec: {selector: {a: KEPT}, externalName: SECRET}`)
	trims(t, forecast.TrimMutating, untrimmedWebhooks)
	trims(t, forecast.TrimValidating, untrimmedWebhooks)
}

func TestAPodIsTrimmedAlikeWhateverCameBefore(t *testing.T) {
	alone, sibling := decoded[corev1.Pod](t, untrimmedMeta+untrimmedPod), decoded[corev1.Pod](t, untrimmedMeta+untrimmedPod)
	forecast.PodTrimmer()(alone)
	trim := forecast.PodTrimmer()
	trim(decoded[corev1.Pod](t, untrimmedMeta+strings.NewReplacer("KEPT", "other", "1500m", "2").Replace(untrimmedPod)))
	if trim(sibling); !reflect.DeepEqual(alone, sibling) {
		t.Errorf("alone it is\n%+v\nand after a sibling\n%+v", alone, sibling)
	}
}
