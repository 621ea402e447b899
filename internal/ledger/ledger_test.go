package ledger_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/actions"
)

// version1 has every field of the stored format. Every later release must open it whole.
var version1 = map[string]string{
	"version": "1",
	"spent":   `{"job/fix":["2026-01-02T03:04:05Z"]}`,
	"jobs": `{"runs":{"fix/0a":{"name":"outrigger-fix-0b","state":"reserved","reservedAt":"2026-01-02T03:04:05Z",` +
		`"alertStart":"2026-01-02T03:00:00Z","askedAt":"2026-01-02T03:04:00Z","labels":{"node":"a"}}},"forgotten":"2026-01-01T00:00:00Z"}`,
	"evictions": `{"default":{"state":"evicted","reservedAt":"2026-01-02T03:04:05Z","node":"a","pod":"router-1","podUID":"u1",` +
		`"attempts":2,"before":{"ready":2,"unready":["u3"],"pairs":1}}}`,
	"cordon": `{"reserved":"c1 to c2","reservedAt":"2026-01-02T03:04:05Z","cordoned":"c0 to c1","settled":"c1"}`,
	"setup": `{"pair":[{"name":"a","uid":"ua"},{"name":"b","uid":"ub"}],"steps":[{"name":"outrigger-auth-0c","state":"failed",` +
		`"reservedAt":"2026-01-02T03:04:05Z","phase":"auth","node":"a","retries":1}],"seenAlone":true,"seenThree":true,"round":3}`,
}

func TestVersion1OpensWhole(t *testing.T) {
	l, err := ledger.Decode(&corev1.ConfigMap{Data: version1}, actions.LedgerKeys()...)
	if err != nil {
		t.Fatal(err)
	}
	want := maps.Clone(version1)
	want["cordons"] = "{}"
	var written corev1.ConfigMap
	if err := l.Encode(&written); err != nil || !maps.Equal(written.Data, want) {
		t.Errorf("got %v, %v", written.Data, err)
	}
}

func TestTheRecordsOfCordonsForAlertsOpenWhole(t *testing.T) {
	stored := maps.Clone(version1)
	stored["cordons"] = `{"latest":{"0d":{"rule":"disk","node":"a","startsAt":"2026-01-02T03:00:00Z","reservedAt":"2026-01-02T03:04:05Z",` +
		`"held":true,"resolvedAt":"2026-01-02T04:00:00Z"}},"forgotten":"2026-01-01T00:00:00Z"}`
	l, err := ledger.Decode(&corev1.ConfigMap{Data: stored}, actions.LedgerKeys()...)
	if err != nil {
		t.Fatal(err)
	}
	var written corev1.ConfigMap
	if err := l.Encode(&written); err != nil || !maps.Equal(written.Data, stored) {
		t.Errorf("got %v, %v", written.Data, err)
	}
	const annotation = `{"at":"2026-01-02T03:04:05Z","holds":[{"rule":"disk","alert":"DiskFailing","id":"0d","startsAt":"2026-01-02T03:00:00Z",` +
		`"maxDuration":"1d"}],"pods":3,"ended":"expired"}`
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"outrigger.local/alert-cordon": annotation}}}
	if again := ledger.AlertCordonOf(node).Annotation(); again == nil || *again != annotation {
		t.Errorf("the annotation is not written back as it was read")
	}
}

func TestADamagedLedgerNamesItsKey(t *testing.T) {
	for key, text := range map[string]string{"version": "2", "spent": "{", "jobs": "[]", "cordon": "[]", "setup": `{"pair":[]}`} {
		data := maps.Clone(version1)
		data[key] = text
		_, err := ledger.Decode(&corev1.ConfigMap{Data: data}, actions.LedgerKeys()...)
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s: %s gives %v", key, text, err)
		}
	}
}

func TestAnythingButFalsePauses(t *testing.T) {
	for value, want := range map[string]bool{"true": true, "": true, "until Monday": true, "false": false} {
		annotations := map[string]string{ledger.PausedAnnotation: value}
		l, err := ledger.Decode(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: annotations}})
		if err != nil || l.Paused != want {
			t.Errorf("%q gives %+v, %v", value, l, err)
		}
	}
}

func TestAFullLedgerStillRecordsResults(t *testing.T) {
	stored := &corev1.ConfigMap{Data: maps.Clone(version1)}
	stored.Data["cordon"] = `{"settled":"` + strings.Repeat("x", ledger.MaxBytes) + `"}`
	l, err := ledger.Decode(stored, actions.LedgerKeys()...)
	if err != nil {
		t.Fatal(err)
	}
	l.FindJob("outrigger-auth-0c").State = ledger.JobSucceeded
	if err := l.Encode(stored); err != nil {
		t.Errorf("a result gives %v", err)
	}
	l.Evictions["other"] = &ledger.Eviction{}
	if err := l.Encode(stored); !errors.Is(err, ledger.ErrFull) {
		t.Errorf("a new entry gives %v", err)
	}
}
