package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// savedSite is a two-node OpenShift site that needs every kind of evidence: it is fenced through SBD, and has a quorum device.
type savedSite struct {
	cib *generate.CIB
	// changed means that the configuration is no longer that of the healthy site.
	changed bool
	parts   map[string]string
}

// The parts that Pacemaker's exporter reads. The others are Kubernetes objects, each but the version named as its collector.
const (
	statusPart, cibPart, votesPart, disksPart, sbdPart = "status.xml", "cib.xml", "quorumtool.txt", "sbd-dump.txt", "sbd"
)

func object(version, kind, name, metadata, rest string) string {
	return fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q, "uid": %[3]q, "resourceVersion": "7"%s}, %s}`, version, kind, name, metadata, rest)
}

func objects(items ...string) string {
	return `{"apiVersion": "v1", "items": [` + strings.Join(items, ",\n") + `], "kind": "List"}`
}

func healthySite(t *testing.T) *savedSite {
	c := generate.NewCIB(2)
	c.Resources = []string{
		`<primitive id="fence" class="stonith" type="fence_sbd"/>`, generate.Primitive("web"), generate.Clone("db", "promotable=true"),
		`<clone id="etcd-clone"><primitive id="etcd" class="ocf" provider="heartbeat" type="podman-etcd"/></clone>`,
		`<clone id="kubelet-clone"><primitive id="kubelet" class="systemd" type="kubelet"/></clone>`,
	}
	c.Constrain("rsc_location", `rsc="web" node="node-0" score="10"`)
	c.Nodes[0].Attributes, c.Nodes[1].Attributes = []string{"master-db=10"}, []string{"master-db=5"}
	const ready = `"conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"}]`
	var nodes, routers []string
	for _, n := range c.Nodes {
		nodes = append(nodes, object("v1", "Node", n.Name, `, "labels": {"node-role.kubernetes.io/master": ""}`, `"spec": {}, "status": {"nodeInfo": {"kubeletVersion": "v1.33.1"}, `+ready+`}`))
		routers = append(routers, object("v1", "Pod", "router-"+n.Name, `, "namespace": "openshift-ingress", "labels": {"ingresscontroller.operator.openshift.io/deployment-ingresscontroller": "default"}`,
			`"spec": {"nodeName": "`+n.Name+`"}, "status": {"phase": "Running", `+ready+`}`))
	}
	pool := func(name string) string {
		return object("machineconfiguration.openshift.io/v1", "MachineConfigPool", name, "", `"status": {"conditions": [{"type": "Degraded", "status": "False", "reason": "`+name+`"}]}`)
	}
	operator := func(name string) string {
		return object("config.openshift.io/v1", "ClusterOperator", name, "", `"status": {"conditions": [{"type": "Available", "status": "True"}, {"type": "Degraded", "status": "False", "reason": "`+name+`"}]}`)
	}
	return &savedSite{cib: c, parts: map[string]string{
		votesPart: stack.ReadFile(t, "test/captures/corosync/device.txt"), sbdPart: "SBD_DEVICE=/dev/sdb\n",
		disksPart: "==Dumping header on disk /dev/sdb\nTimeout (watchdog) : 5\nTimeout (allocate) : 2\nTimeout (loop)     : 1\nTimeout (msgwait)  : 10\n==Header on disk /dev/sdb is dumped\n",
		"nodes":   objects(nodes...), "routers": objects(routers...), "pools": objects(pool("master"), pool("worker")), "operators": objects(operator("dns"), operator("etcd")),
		"version": objects(object("config.openshift.io/v1", "ClusterVersion", "version", "", `"status": {"conditions": [{"type": "Upgradeable", "status": "True"}]}`)),
	}}
}

// replace changes the last place in a part, which a cut is the likeliest to lose.
func (s *savedSite) replace(part, from, to string) {
	at := strings.LastIndex(s.parts[part], from)
	s.parts[part] = s.parts[part][:at] + to + s.parts[part][at+len(from):]
}

var printedTime = regexp.MustCompile(`(last_update time="|Date: +)[^"\n]*`)

// save gives the parts as they would be saved at some time.
func (s *savedSite) save(t *testing.T, at time.Time) map[string]string {
	written := "Thu Jan  1 00:00:00 2026"
	if s.changed {
		written = at.Add(-time.Minute).UTC().Format(time.ANSIC)
	}
	saved := stack.SaveCluster(t, strings.Replace(s.cib.XML(), "<cib ", `<cib cib-last-written="`+written+`" `, 1), 2)
	for part, path := range map[string]string{statusPart: saved.Status, cibPart: saved.CIB} {
		text, err := os.ReadFile(path)
		stack.Must(t, err)
		s.parts[part] = string(text)
	}
	for _, part := range []string{statusPart, votesPart} {
		s.parts[part] = printedTime.ReplaceAllString(s.parts[part], "${1}"+at.UTC().Format(time.ANSIC))
	}
	return s.parts
}

// hiddenFaults are by the condition that each makes bad.
var hiddenFaults = []struct {
	name, condition string
	cause           func(*testing.T, *savedSite)
}{
	{"pacemaker", "FailoverReady", func(_ *testing.T, s *savedSite) {
		s.changed = true
		s.cib.Constrain("rsc_location", `rsc="web" node="node-1" score="-INFINITY"`)
	}},
	{"pacemaker", "FailoverReady", func(_ *testing.T, s *savedSite) { s.cib.Nodes[1].Attributes = []string{"master-db=-INFINITY"} }},
	{"pacemaker", "FailoverReady", func(t *testing.T, s *savedSite) {
		s.parts[votesPart] = stack.ReadFile(t, "test/captures/corosync/device-lost-link-down.txt")
	}},
	{"pacemaker", "FailoverReady", func(_ *testing.T, s *savedSite) {
		s.parts[disksPart] = "==Dumping header on disk /dev/sdb\n==Header on disk /dev/sdb NOT dumped\n"
	}},
	{"pacemaker", "Upgradeable", func(_ *testing.T, s *savedSite) {
		s.changed, s.cib.Properties = true, []string{"learner_node=node-1"}
	}},
	{"pacemaker", "Degraded", func(_ *testing.T, s *savedSite) {
		s.changed, s.cib.Properties = true, []string{"maintenance-mode=true"}
	}},
	{"control-plane", "Degraded", func(_ *testing.T, s *savedSite) { s.replace("nodes", `"True"`, `"Unknown"`) }},
	{"nodes", "Upgradeable", func(_ *testing.T, s *savedSite) { s.replace("nodes", "v1.33.1", "v1.29.1") }},
	{"machine-config", "Upgradeable", func(_ *testing.T, s *savedSite) { s.replace("pools", `"False"`, `"True"`) }},
	{"ingress", "Degraded", func(_ *testing.T, s *savedSite) { s.replace("routers", `"nodeName": "node-1"`, `"nodeName": "node-0"`) }},
	{"operators", "Upgradeable", func(_ *testing.T, s *savedSite) { s.replace("operators", `"False"`, `"True"`) }},
	{"operators", "Upgradeable", func(_ *testing.T, s *savedSite) { s.replace("version", `"True"`, `"False"`) }},
}
