package cordon

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/internal/plantest"
	"github.com/outrigger/outrigger/remediator/plan"
)

const update = "c1 to c2"

// situation is a single node that has just been given the update from c1 to c2.
type situation struct {
	*plantest.Cluster
	node    *corev1.Node
	planner Planner
	alert   *plan.Alert
	dry     bool
}

func newSituation(given ...func(*situation)) *situation {
	s := &situation{Cluster: plantest.New(nodes.SingleReplica, "sno"), planner: Planner{Config: Defaults()}}
	s.Book = ledger.Empty(ledgerKey, firingsKey)
	s.node, ledgerKey.In(s.Book).Settled = s.Nodes[0], "c1"
	plantest.Annotate(s.node, "currentConfig", "c1", "desiredConfig", "c2")
	for _, change := range given {
		change(s)
	}
	return s
}

func alertFor(node string) func(*situation) {
	return func(s *situation) {
		s.alert = &plan.Alert{Labels: map[string]string{"alertname": alertName, "node": node}}
	}
}

func annotated(pairs ...string) func(*situation) {
	return func(s *situation) { plantest.Annotate(s.node, pairs...) }
}

func cordonedBy(managers ...string) func(*situation) {
	return func(s *situation) {
		s.node.Spec.Unschedulable, s.node.ManagedFields, ledgerKey.In(s.Book).Cordoned = true, plantest.CordonBy(managers...), update
	}
}

func recorded(s *situation) {
	s.node.Annotations[ledger.CordonedForAnnotation], s.node.Annotations[ledger.CordonedAtAnnotation] = update, s.Time.Format(time.RFC3339)
}

func ours(s *situation) {
	cordonedBy(plan.Manager)(s)
	recorded(s)
}

func after(d time.Duration) func(*situation) { return func(s *situation) { s.Time = s.Time.Add(d) } }

func watching(s *situation) { s.planner.Watch = true }
func dry(s *situation)      { s.dry = true }
func reserved(s *situation) {
	ledgerKey.In(s.Book).Reserved, ledgerKey.In(s.Book).ReservedAt = update, s.Time
}

var (
	alerted     = alertFor("sno")
	updated     = annotated("currentConfig", "c2")
	asksCordon  = annotated("desiredDrain", "cordon-c2")
	asksLift    = annotated("desiredDrain", "uncordon-c2")
	withAWorker = func(s *situation) { s.Nodes = append(s.Nodes, plantest.NewNode("worker")) }
)

func TestPlan(t *testing.T) {
	type given = []func(*situation)
	for name, c := range map[string]struct {
		given given
		want  string
	}{
		"an alert":                        {given{alerted}, "Cordoned record change"},
		"an alert with the long name":     {given{alertFor("SNO.example.com")}, "Cordoned record change"},
		"an alert for another node":       {given{alertFor("other")}, "NodeNotFound"},
		"no alert":                        {nil, "idle"},
		"no alert but the watch":          {given{watching}, "Cordoned record change"},
		"no alert but a request":          {given{asksCordon}, "Cordoned record change"},
		"no alert but a reservation":      {given{reserved}, "Cordoned record change"},
		"a worker":                        {given{alerted, withAWorker}, "NotSingleNode"},
		"a worker and the watch":          {given{watching, withAWorker}, "idle"},
		"the first node of two":           {given{watching, func(s *situation) { s.Shape = nodes.DualReplica }}, "NotSingleNode"},
		"before the update":               {given{alerted, annotated("desiredConfig", "c1")}, "NotMidUpdate"},
		"after the reboot":                {given{alerted, asksLift}, "NotMidUpdate"},
		"after the reboot, by the watch":  {given{watching, asksLift}, "idle"},
		"a failed update":                 {given{alerted, annotated("state", "Degraded")}, "NotMidUpdate"},
		"our cordon":                      {given{alerted, ours}, "AlreadyCordoned"},
		"our cordon, by the watch":        {given{watching, ours}, "idle"},
		"an admin's cordon":               {given{alerted, cordonedBy("kubectl")}, "ForeignCordon"},
		"lifted, says the node":           {given{alerted, recorded}, "AlreadyLifted"},
		"lifted, says the ledger":         {given{alerted, func(s *situation) { ledgerKey.In(s.Book).Cordoned = update }}, "AlreadyLifted"},
		"lifted, by the watch":            {given{watching, recorded}, "AlreadyLifted"},
		"a request that is met":           {given{ours, asksCordon}, "CordonAcknowledged change"},
		"a request after a lift":          {given{recorded, asksCordon}, "AlreadyLifted"},
		"a request for a drain":           {given{ours, annotated("desiredDrain", "drain-c2")}, "idle"},
		"a request to uncordon":           {given{ours, asksLift}, "UncordonedOnRequest change"},
		"that request, not our cordon":    {given{cordonedBy("kubectl"), asksLift}, "idle"},
		"the last update's request":       {given{ours, annotated("desiredDrain", "uncordon-c1")}, "idle"},
		"the end":                         {given{ours, updated}, "UncordonedAfterUpdate change"},
		"the end, in a dry run":           {given{ours, updated, dry}, "UncordonedAfterUpdate change"},
		"the end, with a worker":          {given{ours, updated, withAWorker}, "UncordonedAfterUpdate change"},
		"the end of a shared cordon":      {given{ours, cordonedBy(plan.Manager, "gitops"), updated}, "RecordCleared change"},
		"a failure":                       {given{ours, annotated("state", "Degraded")}, "UncordonedAfterFailure change"},
		"just within the limit":           {given{ours, after(29 * time.Minute)}, "idle"},
		"the limit":                       {given{ours, after(30 * time.Minute)}, "UncordonedAfterTimeLimit change"},
		"a clock that went back":          {given{ours, after(-time.Hour)}, "UncordonedAfterTimeLimit change"},
		"an end with no cordon":           {given{updated}, "RebootWon record"},
		"an end with no cordon, paused":   {given{updated, func(s *situation) { s.Book.Paused = true }}, "record"},
		"an end with no cordon, dry":      {given{updated, dry}, "idle"},
		"an end after a cordon":           {given{updated, func(s *situation) { ledgerKey.In(s.Book).Cordoned = update }}, "record"},
		"the first sight of a quiet node": {given{updated, func(s *situation) { ledgerKey.In(s.Book).Settled = "" }}, "record"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSituation(c.given...)
			s.Want(t, s.planner, s.alert, s.dry, c.want)
		})
	}
}

func TestALiftDuringTheUpdateKeepsItsRecord(t *testing.T) {
	s := newSituation(ours, asksLift)
	if lift := s.Want(t, s.planner, nil, false, "UncordonedOnRequest change").Change; lift != (plan.Lift{Node: s.node, Uncordon: true, KeepRecord: true}) {
		t.Errorf("got %+v", lift)
	}
}

func TestACordonThatWasNeverConfirmedIsNoLostRace(t *testing.T) {
	s := newSituation(reserved, ours, updated)
	ledgerKey.In(s.Book).Cordoned = ""
	s.Want(t, s.planner, nil, false, "UncordonedAfterUpdate change").Confirm(s.Book, liftedAfterUpdate)
	s.node.Spec.Unschedulable = false
	delete(s.node.Annotations, ledger.CordonedForAnnotation)
	delete(s.node.Annotations, ledger.CordonedAtAnnotation)
	s.Want(t, s.planner, nil, false, "record")
}
