package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

var operators = strings.Fields(`config-operator etcd kube-apiserver kube-controller-manager kube-scheduler cloud-controller-manager machine-api
	baremetal control-plane-machine-set openshift-apiserver authentication cloud-credential cluster-autoscaler console csi-snapshot-controller
	image-registry ingress insights kube-storage-version-migrator machine-approver marketplace monitoring node-tuning openshift-controller-manager
	operator-lifecycle-manager service-ca storage network dns machine-config`)

// upgrade takes thirty operators in turn from minute 20, and then reboots a node. With no spells, it is a quiet run.
func (w historyWriter) upgrade(spells bool, end float64) {
	track := func(metric, name, condition, reason string, normal, from, to float64) {
		if !spells {
			from, to = 0, 0
		}
		w.condition(metric, name, condition, "AsExpected", normal, 0, from)
		w.condition(metric, name, condition, reason, 1-normal, from, to)
		w.condition(metric, name, condition, "AsExpected", normal, to, end)
	}
	for i, name := range operators {
		turn := 20 + 2*float64(i)
		degraded := map[string][2]float64{"etcd": {82, 90}, "kube-apiserver": {83, 90}, "dns": {83, 89}}[name]
		unavailable := map[string][2]float64{"authentication": {83, 85}}[name]
		track("cluster_operator_conditions", name, "Progressing", "Upgrading", 0, turn, turn+max(map[string]float64{"kube-apiserver": 12, "machine-config": 25}[name], 3))
		track("cluster_operator_conditions", name, "Degraded", "NodeController_MasterNodesReady", 0, degraded[0], degraded[1])
		track("cluster_operator_conditions", name, "Available", "OAuthServerDown", 1, unavailable[0], unavailable[1])
		track("cluster_operator_conditions", name, "Upgradeable", "", 1, 0, 0)
	}
	track("outrigger:condition", "machine-config", "Progressing", "Rollout", 0, 80, 103)
	track("outrigger:condition", "machine-config", "Degraded", "", 0, 0, 0)
	track("outrigger:condition", "machine-config", "Upgradeable", "", 1, 0, 0)
}

// To look at the pages: go test ./test/e2e -run ThreeStories -v -artifacts -outputdir DIR
func TestTheReportsOfThreeStories(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	site := func(name string) historyWriter {
		return historyWriter{&text, fmt.Sprintf("cluster=%q", name), 30 * time.Second}
	}
	site("quiet").upgrade(false, 130)
	site("fencing").edge(0, 130)
	site("upgrade").upgrade(true, 130)
	data := backfill(t, text.String()+"# EOF\n")

	for name, c := range map[string]struct {
		lanes int
		parts []string
	}{
		"quiet": {3, []string{"<h1>No fault was recorded in 2h, and the data has no gaps.", "Normal throughout: machine-config, 30 OpenShift operators."}},
		"fencing": {7, []string{
			"See when the node was fenced and who asked for it: stonith_admin --history master-1", "<span>NodeUnclean</span>", "<span>NodeOffline (node=",
			"<h1>There was 1 incident in 2h.", "master-1 was fenced after 2m45s. The incident lasted 6m.", " Fencings</div>", "<span>evict-duplicate acted</span>",
		}},
		"upgrade": {38, []string{"<h1>There was 1 incident in 2h.", "with co/etcd Degraded (NodeController_MasterNodesReady). The incident lasted 8m.", "co/authentication, co/dns, co/kube-apiserver"}},
	} {
		path := filepath.Join(t.ArtifactDir(), name+".html")
		runOutrigger(t, 0, "analyze", "--tsdb", data, "--cluster", name, "--end", historyAt(120).Format(time.RFC3339), "--html", path)
		page, err := os.ReadFile(path)
		stack.Must(t, err)
		requireText(t, string(page), c.parts...)
		if lanes := strings.Count(string(page), `<div class="plot">`); lanes != c.lanes {
			t.Errorf("%s: %d lanes, want %d", name, lanes, c.lanes)
		}
	}
}
