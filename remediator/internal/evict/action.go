// Package evict spreads the pods of an ingress controller or of a Deployment, one eviction at a time.
package evict

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/config"
	"github.com/outrigger/outrigger/remediator/plan"
)

// Name is the action's, and its budget's.
const Name = "evict-duplicate"

var (
	evicted             = plan.Acted.Reason("Evicted")
	spread              = plan.Completed.Reason("Spread")
	notDuplicate        = plan.Refused.Reason("NotDuplicate")
	notAsked            = plan.Refused.Reason("NotAsked")
	notListed           = plan.Refused.Reason("NamespaceNotListed")
	tooLarge            = plan.Refused.Warning("ClusterTooLarge")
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
	// Namespaces are those whose Deployments may be spread. Left out, all are, as far as the remediator's rights go.
	Namespaces []string `json:"namespaces"`
}

// Defaults holds for what the file leaves out.
func Defaults() Config {
	return Config{
		MaxAttempts: 3, Budget: config.Hourly(6),
		RetryAfter: config.Duration{Duration: 30 * time.Second}, ReplacementTimeout: config.Duration{Duration: 10 * time.Minute},
	}
}

// Planner is the evict-duplicate action. A target's key is the ingress controller's name, or NAMESPACE/Deployment/NAME.
type Planner struct{ Config }

// Describe is part of plan.Planner.
func (p Planner) Describe() plan.Action {
	return plan.Action{
		Name:     Name,
		Triggers: []config.Trigger{{Alert: routers.alert, NodeLabel: "node", Budget: p.Budget}, {Alert: deployments.alert, NodeLabel: "node", Budget: p.Budget}},
		Validate: func(f *config.Faults) {
			f.Require(p.MaxAttempts > 0, "evictDuplicate.maxAttempts", "must be at least 1")
			f.Duration("evictDuplicate.retryAfter", p.RetryAfter)
			f.Duration("evictDuplicate.replacementTimeout", p.ReplacementTimeout)
			f.Budget("evictDuplicate.budget", p.Budget)
			for _, namespace := range p.Namespaces {
				f.Require(len(content.IsDNS1123Label(namespace)) == 0, "evictDuplicate.namespaces", fmt.Sprintf("%q is not the name of a namespace", namespace))
			}
		},
		Rights: rights(),
		Reasons: []plan.Reason{
			evicted, spread, notDuplicate, lastReadyPod, notReplaceable, noDestination, noRoom, gaveUp,
			disruptionBudget, awaitingReplacement, notAsked, notListed, tooLarge, plan.InProgress, plan.NodeNotFound, plan.BadAlert,
		},
		Status: status,
	}
}

func rights() []plan.Right {
	all := []plan.Right{
		{Role: "remediator-router-events", Scope: plan.RouterNamespace, Verb: "create", Resource: "events", DryRun: true},
		// Whether a node has room depends on the pods of every namespace.
		{Role: "remediator-pods", Scope: plan.WholeCluster, For: plan.RouterNamespace, Verb: "list", Resource: "pods", DryRun: true},
		{Role: Name, Scope: plan.RouterNamespace, Verb: "create", Resource: "pods/eviction"},
		{Role: "spread", Scope: plan.ListedNamespaces, Verb: "create", Resource: "events", DryRun: true},
		{Role: "spread", Scope: plan.ListedNamespaces, Verb: "create", Resource: "pods/eviction"},
	}
	for _, need := range collectors.RelocationNeeds() {
		read := plan.Right{Role: "remediator-forecast", Scope: plan.WholeCluster, For: plan.ListedNamespaces}
		if need.Resource.Group == appsv1.GroupName {
			read = plan.Right{Role: "spread", Scope: plan.ListedNamespaces}
		}
		read.Verb, read.Group, read.Resource, read.DryRun = "list", need.Resource.Group, need.Resource.Resource, true
		all = append(all, read)
	}
	return all
}

func status(stored plan.Stored) (s plan.Status) {
	for _, key := range slices.Sorted(maps.Keys(stored.Ledger.Evictions)) {
		e, k := stored.Ledger.Evictions[key], kindOf(key)
		if e.State == ledger.EvictionGivenUp {
			why := fmt.Sprintf("%d evictions did not move a pod of %s %s off node %s.", e.Attempts, k.noun, key, e.Node)
			s.GivenUp = append(s.GivenUp, plan.Appeal{Why: why, Kubectl: forgetByHand(stored.ConfigMap, key)})
		} else {
			target := fmt.Sprintf("{%s=%q, node=%q}", k.label, key, e.Node)
			s.InFlight = append(s.InFlight, plan.Work{Target: target, Object: "pod/" + e.Pod, State: string(e.State), Started: e.ReservedAt})
		}
	}
	return s
}

// forgetByHand removes one entry. All entries share one key, so the patch writes the others back as they
// were stored, and the resource version has the API server refuse it if the ledger has changed since.
func forgetByHand(stored *corev1.ConfigMap, entry string) []string {
	const key = "evictions"
	var entries map[string]json.RawMessage
	// None of this can fail: the text has been decoded before, and the rest is strings.
	_ = json.Unmarshal([]byte(stored.Data[key]), &entries)
	delete(entries, entry)
	others, _ := json.Marshal(entries)
	patch, _ := json.Marshal(map[string]map[string]string{
		"metadata": {"resourceVersion": stored.ResourceVersion}, "data": {key: string(others)},
	})
	return []string{"patch", "configmap", ledger.Name, "--type=merge", "--patch", string(patch)}
}
