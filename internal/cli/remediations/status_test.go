package remediations

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/ledger/twonode"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func ago(minutes int) time.Time { return noon.Add(-time.Duration(minutes) * time.Minute) }

func cordoned(name, manager string) *corev1.Node {
	return &corev1.Node{Spec: corev1.NodeSpec{Unschedulable: true}, ObjectMeta: metav1.ObjectMeta{
		Name: name, UID: types.UID("uid-" + name), Labels: map[string]string{"node-role.kubernetes.io/master": ""},
		Annotations:   map[string]string{ledger.CordonedForAnnotation: "c1 to c2", ledger.CordonedAtAnnotation: ago(1).Format(time.RFC3339)},
		ManagedFields: []metav1.ManagedFieldsEntry{{Manager: manager, FieldsV1: metav1.NewFieldsV1(`{"f:spec": {"f:unschedulable": {}}}`)}},
	}}
}

func busy() Objects {
	o := Objects{Namespace: "ops", Ledger: ledger.Empty(), Nodes: []*corev1.Node{cordoned("a", nodes.Remediator), cordoned("b", "kubectl")}}
	l, hour := o.Ledger, model.Duration(time.Hour)
	l.Paused, l.Spent["job/fix"] = true, []time.Time{ago(90), ago(50), ago(5)}
	l.Budgets.Accounts = map[string]ledger.Budget{"job/fix": {Max: 3, Window: hour}, "cordon": {Max: 4, Window: hour, Dry: true}}
	l.Jobs.Runs = map[string]*ledger.Run{
		"fix/1": {Job: ledger.Job{Name: "oldest", State: ledger.JobSucceeded, ReservedAt: ago(90)}},
		"fix/2": {Job: ledger.Job{Name: "gone", State: ledger.JobFailed, ReservedAt: ago(50)}},
		"fix/3": {Job: ledger.Job{Name: "held", State: ledger.JobCreated, ReservedAt: ago(5)}},
		"fix/4": {},
	}
	l.Evictions = map[string]*ledger.Eviction{
		"default": {State: ledger.EvictionGivenUp, Node: "a", Attempts: 3},
		"shard":   {State: ledger.EvictionBlocked, Node: "a", Pod: "router", ReservedAt: ago(2)},
	}
	o.Stored = &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{ResourceVersion: "7"},
		Data:       map[string]string{"evictions": `{"default":{"state":"given-up"},"shard":{"state":"blocked","later":1}}`},
	}
	l.Setup = &ledger.Setup{Pair: twonode.MembersOf(o.Nodes), Steps: []ledger.Step{{Phase: ledger.PhaseUpdate, Node: "a"}}}
	o.Jobs = []*batchv1.Job{{
		ObjectMeta: metav1.ObjectMeta{Name: "held", Annotations: map[string]string{ledger.TargetAnnotation: `Broken{resource="etcd"}`}},
		Spec:       batchv1.JobSpec{Suspend: new(true)},
	}}
	o.Events = []*corev1.Event{
		{LastTimestamp: metav1.NewTime(ago(3)), Action: "job", Reason: "Paused", Message: "newer"},
		{LastTimestamp: metav1.NewTime(ago(4)), Action: "job", Reason: "DryRun", Message: "older"},
	}
	return o
}

func table(t *testing.T, s Status) string {
	var text strings.Builder
	if err := s.Table(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestTable(t *testing.T) {
	const want = `PAUSED: it starts nothing. To resume:
  kubectl -n ops annotate --overwrite configmap outrigger-ledger outrigger.local/paused-

Budgets:
  NAME     MODE     LEFT
  cordon   dry run  4 of 4 in 1h
  job/fix  live     1 of 3 in 1h

In flight:
  STARTED               ACTION           OBJECT      STATE             TARGET
  2030-01-01T11:55:00Z  job              job/held    stuck: Suspended  Broken{resource="etcd"}
  2030-01-01T11:58:00Z  evict-duplicate  pod/router  blocked           {ingresscontroller="shard", node="a"}
  2030-01-01T11:59:00Z  cordon           node/a      cordoned          c1 to c2

Results of Jobs:
  STARTED               ACTION  OBJECT    STATE   TARGET
  2030-01-01T11:10:00Z  job     job/gone  failed  rule fix

Recent decisions:
  TIME                  ACTION  REASON  MESSAGE
  2030-01-01T11:57:00Z  job     Paused  newer

Given up:
  evict-duplicate: 3 evictions did not move a pod of ingress controller default off node a. Once the cause is gone, to try again:
    kubectl -n ops patch configmap outrigger-ledger --type=merge --patch '{"data":{"evictions":"{\"shard\":{\"state\":\"blocked\",\"later\":1}}"},"metadata":{"resourceVersion":"7"}}'

Awaiting approval:
  two-node-setup: update-setup would bring in node b, and make the other node's copy of etcd the only one. First back that up, and see that the replaced machine is off for good. To approve:
    kubectl -n ops annotate --overwrite configmap outrigger-ledger outrigger.local/approve-update-setup=uid-b
`
	if got := table(t, busy().Status(noon, 1)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAFailedSetupJobComesWithItsRetry(t *testing.T) {
	o := busy()
	o.Ledger.Setup.Steps[0].Job = ledger.Job{Name: "broke", State: ledger.JobFailed}
	if s := o.Status(noon, 1); len(s.AwaitingApproval) > 0 || !strings.HasSuffix(s.GivenUp[1].Command, " outrigger.local/retry-setup=broke") {
		t.Errorf("got %+v and %+v", s.AwaitingApproval, s.GivenUp)
	}
}

func TestARetryOfUpdateSetupSaysWhatItDestroys(t *testing.T) {
	o := busy()
	o.Ledger.Setup.Steps[0].Job = ledger.Job{Name: "broke", State: ledger.JobFailed}
	if why := o.Status(noon, 1).GivenUp[1].Why; !strings.Contains(why, "etcd on node a the only one") {
		t.Errorf("got %q", why)
	}
}

func TestANameFromTheLedgerStaysText(t *testing.T) {
	o := busy()
	o.Ledger.Setup.Steps[0].Job = ledger.Job{Name: "a; echo b", State: ledger.JobFailed}
	if got := o.Status(noon, 1).GivenUp[1].Command; !strings.HasSuffix(got, " 'outrigger.local/retry-setup=a; echo b'") {
		t.Errorf("got %s", got)
	}
}

func TestAnEventCannotWriteToTheTerminal(t *testing.T) {
	o := busy()
	o.Events[0].Message = "\x1b[2J\nAwaiting approval: none"
	if got := table(t, o.Status(noon, 1)); strings.Contains(got, "\x1b") || strings.Contains(got, "\nAwaiting approval: none") {
		t.Errorf("got %q", got)
	}
}

func TestJSONHasNoNull(t *testing.T) {
	text, err := json.Marshal(Objects{Ledger: ledger.Empty()}.Status(noon, 20))
	if err != nil || strings.Contains(string(text), "null") {
		t.Errorf("got %s, %v", text, err)
	}
}
