package statusobject

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"

	rulecheck "github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/dump"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/test/samples"
)

func TestHealthyAgreesWithTheRules(t *testing.T) {
	const captures = "../../../test/captures/"
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	statuses := map[string]string{}
	paths, _ := filepath.Glob(captures + "*.xml")
	for _, path := range paths {
		if name, text := filepath.Base(path), read(path); !strings.HasPrefix(name, "error-") {
			statuses[name] = text
			statuses[name+" with unknown targets"] = strings.NewReplacer("master-0_redfish", "bmc-a", "master-1_redfish", "bmc-b").Replace(text)
		}
	}
	healthy := read(captures + "healthy.xml")
	statuses["a node shuts down"] = strings.Replace(healthy, `shutdown="false"`, `shutdown="true"`, 1)
	statuses["another service is stopped"] = strings.Replace(healthy, "<resources>",
		`<resources><resource id="ip" resource_agent="ocf:heartbeat:IPaddr2" role="Stopped" active="false" managed="true"/>`, 1)

	for name, text := range statuses {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			status, err := pacemaker.ParseStatus([]byte(text), time.UTC)
			if err != nil {
				t.Fatal(err)
			}
			options := rulecheck.Options{Profile: pacemaker.TwoNode, Limits: dump.Limits{MaxBytes: dump.DefaultMaxBytes, MaxPacemakerBytes: pacemaker.DefaultMaxBytes}}
			report, err := rulecheck.Paths(t.Context(), options, []string{"-"}, strings.NewReader(text))
			i := slices.IndexFunc(report.Conditions, func(c rulecheck.Condition) bool { return c.Condition == verdict.Degraded })
			if err != nil || i < 0 {
				t.Fatalf("the rules give no verdict: %v", err)
			}
			object := builder{Cluster: pacemaker.Cluster{Status: status}, nodes: placeholders(status)}.build()
			if degraded := report.Conditions[i]; meta.IsStatusConditionTrue(object.Conditions, "Healthy") != (degraded.Status == rulecheck.False) {
				t.Errorf("the rules say Degraded=%s %v, and the object's False conditions are %q", degraded.Status, degraded.Reasons, describe(object, isFalse))
			}

			// Read back by `outrigger check`, the object gives the same verdict, or is refused for what it cannot show.
			object.LastUpdated.Time = status.Updated
			saved, err := json.Marshal(map[string]any{
				"apiVersion": "etcd.openshift.io/v1", "kind": "PacemakerCluster", "metadata": map[string]string{"name": "cluster"}, "status": object,
			})
			if err != nil {
				t.Fatal(err)
			}
			back, err := rulecheck.Paths(t.Context(), options, []string{"-"}, bytes.NewReader(saved))
			switch want := report.Conditions[i]; {
			case err != nil:
				t.Error(err)
			case len(back.Errors) > 0:
				if !regexp.MustCompile("FencingAvailable is missing or Unknown|a cause that it does not show").MatchString(back.Errors[0]) || name == "healthy.xml" {
					t.Errorf("the object is refused: %q", back.Errors)
				}
			case back.Conditions[i].Status != want.Status || slices.ContainsFunc(back.Conditions[i].Reasons, func(r string) bool { return !slices.Contains(want.Reasons, r) }):
				t.Errorf("the object gives %+v, and the status %+v", back.Conditions[i], want)
			}
		})
	}
}

func TestAStoppedHeartbeatAgreesWithTheRules(t *testing.T) {
	c := samples.Capture(t, "healthy.xml")
	written := func(previous clusterStatus, node string, age time.Duration) (object clusterStatus, healthy bool) {
		c.EtcdHeartbeat = &pacemaker.Heartbeat{Resource: "etcd", Node: node, Age: age}
		object = builder{Cluster: c, previous: previous, nodes: placeholders(c.Status)}.build()
		return object, meta.IsStatusConditionTrue(object.Conditions, "Healthy")
	}
	for _, node := range []string{"master-1", ""} {
		for _, age := range []time.Duration{2 * time.Minute, 2*time.Minute + time.Second} {
			_, healthy := written(clusterStatus{}, node, age)
			conditions, err := rulecheck.Conditions(t.Context(), c, pacemaker.TwoNode)
			if err != nil || healthy != (conditions[0].Status == rulecheck.False) || healthy != (age == 2*time.Minute) {
				t.Errorf("after %s on %q, Healthy is %t, and the rules say %+v, %v", age, node, healthy, conditions, err)
			}
		}
	}

	dead, _ := written(clusterStatus{}, "master-1", time.Hour)
	byPeer, healthy := written(dead, "master-0", time.Second)
	if healthy {
		t.Error("the peer, which cannot see that heartbeat, calls the cluster healthy again")
	}
	if _, healthy := written(byPeer, "master-1", time.Second); !healthy {
		t.Error("the heartbeat is back, and the cluster is still not healthy")
	}
}

func TestAnObjectThatIsNoLongerWrittenIsNotHealthy(t *testing.T) {
	c := samples.Capture(t, "healthy.xml")
	object := builder{Cluster: c, nodes: placeholders(c.Status)}.build()
	object.LastUpdated.Time = c.Updated
	status, err := json.Marshal(object)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range []struct {
		folder string
		later  time.Duration
		want   rulecheck.Status
	}{
		{"cluster-scoped-resources", 10 * time.Minute, rulecheck.False}, {"cluster-scoped-resources", 30 * time.Minute, rulecheck.Unknown},
		{"cluster-scoped-resources", 3 * time.Hour, rulecheck.True}, {"saved-by-hand", 3 * time.Hour, rulecheck.Unknown},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(filepath.Join(dir, row.folder), fstest.MapFS{
			"pacemaker.json": {Data: fmt.Appendf(nil, `{"apiVersion": "etcd.openshift.io/v1", "kind": "PacemakerCluster", "metadata": {"name": "cluster"}, "status": %s}`, status)},
			"node.json": {Data: fmt.Appendf(nil, `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "master-0"},
				"status": {"conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": %q}]}}`, c.Status.Updated.Add(row.later).Format(time.RFC3339))},
		}); err != nil {
			t.Fatal(err)
		}
		options := rulecheck.Options{Profile: pacemaker.TwoNode, Limits: dump.Limits{MaxBytes: dump.DefaultMaxBytes, MaxPacemakerBytes: pacemaker.DefaultMaxBytes}}
		report, err := rulecheck.Paths(t.Context(), options, []string{dir}, nil)
		if err != nil || !slices.ContainsFunc(report.Conditions, func(c rulecheck.Condition) bool {
			return c.Name == "pacemaker" && c.Condition == verdict.Degraded && c.Status == row.want
		}) {
			t.Errorf("%+v: %v\n%s", row, err, report.Text())
		}
	}
}
