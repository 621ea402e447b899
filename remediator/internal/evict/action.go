// Package evict spreads an ingress controller's pods, one eviction at a time.
package evict

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Name is the action's, and its budget's.
const Name = "evict-duplicate"

const alertName = "OutriggerRouterPodsColocated"

var (
	evicted             = plan.Acted.Reason("Evicted")
	spread              = plan.Completed.Reason("Spread")
	notDuplicate        = plan.Refused.Reason("NotDuplicate")
	lastReadyPod        = plan.Refused.Reason("LastReadyPod")
	notReplaceable      = plan.Refused.Reason("NotReplaceable")
	noDestination       = plan.Refused.Reason("NoDestination")
	noRoom              = plan.Refused.Reason("NoRoom")
	gaveUp              = plan.Refused.Warning("GaveUp")
	disruptionBudget    = plan.Waiting.Warning("DisruptionBudget")
	awaitingReplacement = plan.Waiting.Reason("AwaitingReplacement")
)

// Config is the action's block of the config file.
type Config struct {
	MaxAttempts        int             `json:"maxAttempts"`
	RetryAfter         config.Duration `json:"retryAfter"`
	ReplacementTimeout config.Duration `json:"replacementTimeout"`
	Budget             config.Budget   `json:"budget"`
}

// Defaults holds for what the file leaves out.
func Defaults() Config {
	return Config{
		MaxAttempts: 3, Budget: config.Hourly(6),
		RetryAfter: config.Duration{Duration: 30 * time.Second}, ReplacementTimeout: config.Duration{Duration: 10 * time.Minute},
	}
}

// Planner is the evict-duplicate action. A target's key is the ingress controller's name.
type Planner struct{ Config }

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	return plan.Action{
		Name:     Name,
		Triggers: []config.Trigger{{Alert: alertName, NodeLabel: "node", Budget: p.Budget}},
		Validate: func(f *config.Faults) {
			f.Require(p.MaxAttempts > 0, "evictDuplicate.maxAttempts", "must be at least 1")
			f.Duration("evictDuplicate.retryAfter", p.RetryAfter)
			f.Duration("evictDuplicate.replacementTimeout", p.ReplacementTimeout)
			f.Budget("evictDuplicate.budget", p.Budget)
		},
		Rights: []plan.Right{
			{Role: "remediator-router-events", Scope: plan.RouterNamespace, Verb: "watch", Resource: "pods", DryRun: true},
			{Role: "remediator-router-events", Scope: plan.RouterNamespace, Verb: "create", Resource: "events", DryRun: true},
			// Whether a node has room depends on the pods of every namespace.
			{Role: "remediator-pods", Scope: plan.WholeCluster, Verb: "list", Resource: "pods", DryRun: true},
			{Role: Name, Scope: plan.RouterNamespace, Verb: "create", Resource: "pods/eviction"},
		},
		Reasons: []plan.Reason{
			evicted, spread, notDuplicate, lastReadyPod, notReplaceable, noDestination, noRoom, gaveUp,
			disruptionBudget, awaitingReplacement, plan.InProgress, plan.NodeNotFound,
		},
		Status: status,
	}
}

func status(stored plan.Stored) (s plan.Status) {
	for _, controller := range slices.Sorted(maps.Keys(stored.Ledger.Evictions)) {
		e := stored.Ledger.Evictions[controller]
		if e.State == ledger.EvictionGivenUp {
			why := fmt.Sprintf("%d evictions did not move a pod of ingress controller %s off node %s.", e.Attempts, controller, e.Node)
			s.GivenUp = append(s.GivenUp, plan.Appeal{Why: why, Kubectl: forgetByHand(stored.ConfigMap, controller)})
		} else {
			target := fmt.Sprintf("{ingresscontroller=%q, node=%q}", controller, e.Node)
			s.InFlight = append(s.InFlight, plan.Work{Target: target, Object: "pod/" + e.Pod, State: string(e.State), Started: e.ReservedAt})
		}
	}
	return s
}

// forgetByHand removes one controller's entry. All entries share one key, so the patch writes the others back as they
// were stored, and the resource version has the API server refuse it if the ledger has changed since.
func forgetByHand(stored *corev1.ConfigMap, controller string) []string {
	const key = "evictions"
	var entries map[string]json.RawMessage
	// None of this can fail: the text has been decoded before, and the rest is strings.
	_ = json.Unmarshal([]byte(stored.Data[key]), &entries)
	delete(entries, controller)
	others, _ := json.Marshal(entries)
	patch, _ := json.Marshal(map[string]map[string]string{
		"metadata": {"resourceVersion": stored.ResourceVersion}, "data": {key: string(others)},
	})
	return []string{"patch", "configmap", ledger.Name, "--type=merge", "--patch", string(patch)}
}
