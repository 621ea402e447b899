// Package generate makes Pacemaker documents of any size: CIBs, and statuses together with the truth about them.
package generate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
)

// Placement is a resource id on a node.
type Placement struct{ Resource, Node string }

// Cluster is a status document and what is true of it.
type Cluster struct {
	XML []byte
	// Running counts the active instances on online nodes, and Instances all of a resource's, wherever they are.
	Running   map[Placement]int
	Instances map[string]int
}

// Status returns a cluster of that many members (at least one) and top-level resources, the same for the same seed.
// The resources are primitives, groups, clones of every kind and bundles, of at most six instances each,
// so the document grows in proportion to nodes plus resources.
func Status(seed uint64, nodes, resources int) Cluster {
	g := &generator{
		Cluster: Cluster{Running: map[Placement]int{}, Instances: map[string]int{}},
		random:  rand.New(rand.NewPCG(seed, 0)), online: make([]bool, nodes), history: make([]bytes.Buffer, nodes),
	}
	root, promoted, unpromoted := "pacemaker-result", "Promoted", "Unpromoted"
	g.agent = "ocf:pacemaker:Dummy"
	if g.oneIn(3) {
		root, promoted, unpromoted, g.agent = "crm_mon", "Master", "Slave", "ocf::pacemaker:Dummy"
	}
	g.line(`<%s><summary><current_dc present="true" name="node-0" with_quorum="true"/><last_update time="%s"/>`, root, when)
	g.line(`<cluster_options stonith-enabled="true" no-quorum-policy="stop" maintenance-mode="false"/></summary><nodes>`)
	for n := range nodes {
		g.online[n] = n == 0 || !g.oneIn(6)
		g.line(`<node name="node-%d" id="%d" online="%t" standby="false" maintenance="false" pending="false" unclean="%t" expected_up="true" type="member"/>`,
			n, n+1, g.online[n], !g.online[n])
	}
	g.line(`</nodes><resources>`)
	for r := range resources {
		g.resource(fmt.Sprintf("r%d", r), promoted, unpromoted)
	}
	g.line(`</resources><node_history>`)
	for n := range nodes {
		g.line(`<node name="node-%d">%s</node>`, n, &g.history[n])
	}
	g.line(`</node_history><failures>%s</failures></%s>`, &g.failures, root)
	g.XML = g.out.Bytes()
	return g.Cluster
}

const when = "Fri Dec 25 16:35:19 2026"

type generator struct {
	Cluster
	random        *rand.Rand
	agent         string
	online        []bool
	out, failures bytes.Buffer
	history       []bytes.Buffer
	calls         int
}

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *generator) resource(id, promoted, unpromoted string) {
	copies := 1 + g.random.IntN(3)
	each := func(open, end string, instance func(n int)) {
		g.line("%s", open)
		for n := range copies {
			instance(n)
		}
		g.line("</%s>", end)
	}
	clone := fmt.Sprintf(`<clone id="%s-clone"`, id)
	switch g.random.IntN(12) {
	case 0:
		each(fmt.Sprintf(`<group id="%s-group">`, id), "group", func(n int) { g.instance(fmt.Sprintf("%s-%d", id, n), "", "Started") })
	case 1:
		each(clone+">", "clone", func(int) { g.instance(id, "", "Started") })
	case 2:
		each(clone+` unique="true">`, "clone", func(n int) { g.instance(id, fmt.Sprintf(":%d", n), "Started") })
	case 3:
		each(clone+` multi_state="true">`, "clone", func(n int) { g.instance(id, "", []string{promoted, unpromoted}[min(n, 1)]) })
	case 4:
		each(clone+">", "clone", func(n int) {
			g.line(`<group id="%s-group:%d">`, id, n)
			g.instance(id+"-a", "", "Started")
			g.instance(id+"-b", "", "Started")
			g.line(`</group>`)
		})
	case 5:
		each(fmt.Sprintf(`<bundle id="%s-bundle" type="podman">`, id), "bundle", func(n int) {
			g.line(`<replica id="%d">`, n)
			g.instance(id, "", "Started")
			g.instance(fmt.Sprintf("%s-bundle-podman-%d", id, n), "", "Started")
			g.line(`</replica>`)
		})
	default:
		g.instance(id, "", "Started")
	}
}

// instance writes one that is stopped, on one node, or on two at once. A node may be dead.
func (g *generator) instance(id, number, role string) {
	g.Instances[id]++
	var nodes []int
	if !g.oneIn(5) {
		nodes = append(nodes, g.random.IntN(len(g.online)))
		if len(g.online) > 1 && g.oneIn(10) {
			nodes = append(nodes, (nodes[0]+1)%len(g.online))
		}
	} else {
		role = "Stopped"
	}
	g.line(`<resource id="%s%s" resource_agent="%s" role="%s" active="%t" orphaned="false" blocked="false" managed="true" failed="false" failure_ignored="false" nodes_running_on="%d">`,
		id, number, g.agent, role, len(nodes) > 0, len(nodes))
	for _, n := range nodes {
		g.line(`<node name="node-%d" id="%d" cached="%t"/>`, n, n+1, g.online[n])
		if g.online[n] {
			g.Running[Placement{id, fmt.Sprintf("node-%d", n)}]++
			g.remember(id+number, n)
		}
	}
	g.line(`</resource>`)
}

func (g *generator) remember(id string, node int) {
	g.calls += 2
	failures := ""
	if g.oneIn(20) {
		failures = fmt.Sprintf(` fail-count="1" last-failure="%s"`, when)
		fmt.Fprintf(&g.failures, `<failure op_key="%s_monitor_10000" node="node-%d" exitcode="7" call="%d" last-rc-change="%s" task="monitor"/>`+"\n",
			id, node, g.calls-1, when)
	}
	fmt.Fprintf(&g.history[node], `<resource_history id="%s" orphan="false" migration-threshold="3"%s>
<operation_history call="%d" task="start" rc="0" rc_text="ok" last-rc-change="%s" exec-time="5ms" queue-time="0ms"/>
</resource_history>
`, id, failures, g.calls, when)
}
