package check

import (
	"slices"

	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// maxBlocks is how many Kubernetes nodes get a block. Each member of Pacemaker gets one besides.
const maxBlocks = 8

func (f Failover) has(layer string) bool { return slices.Contains(f.Layers, layer) }

// worry ranks a node by its workloads, the worst first.
func (f Failover) worry() int {
	return slices.IndexFunc(append(forecast.Outcomes(), ""), func(o forecast.Outcome) bool { return o == "" || f.Loss.count(o)+f.Drain.count(o) > 0 })
}

// printNodes gives a block for each node. On a large cluster it gives the worst, and counts the rest.
func (r *Report) printNodes(p *printer) {
	rest := slices.DeleteFunc(slices.Clone(r.Forecast), func(f Failover) bool { return f.has(verdict.Pacemaker) })
	slices.SortStableFunc(rest, func(a, b Failover) int { return a.worry() - b.worry() })
	rest = rest[min(len(rest), maxBlocks):]
	omitted, others := map[string]bool{}, r.readyNodes
	for _, f := range rest {
		omitted[f.Node] = true
	}
	for _, f := range r.Forecast {
		if omitted[f.Node] {
			continue
		}
		if f.has(verdict.Workloads) {
			p.block()
			others--
		}
		clear(p.explained)
		r.printLoss(p, f)
		if f.Drain != nil {
			p.line(0, terminal.Plain, "If %s is drained, %s%s", f.KubernetesNode, f.Drain.ending(), words.Either(f.Drain.quiet(), ".", ":"))
			f.Drain.printDrain(p)
		}
	}
	if others > 0 {
		p.block()
		r.printOthers(p, others, rest)
	}
}

func (r *Report) printLoss(p *printer, f Failover) {
	if !f.has(verdict.Pacemaker) && f.Loss == nil {
		return
	}
	name, workload := f.Node, words.Either(r.partial, "workload that is judged", "workload")
	if f.KubernetesNode != "" && f.KubernetesNode != f.Node {
		name += " (" + f.KubernetesNode + ")"
	}
	fails := words.Either(f.Loss != nil && f.Loss.Fenced, "fails, and is tainted out-of-service", "fails")
	if len(f.Moves)+len(f.Stops) == 0 && f.Loss.quiet() && !f.StopsAPI {
		var calm []string
		if f.has(verdict.Pacemaker) {
			calm = append(calm, "no service moves or stops")
		}
		if f.Loss != nil {
			calm = append(calm, "no "+workload+" stops")
		}
		p.line(0, terminal.Plain, "If %s %s, %s.", name, fails, words.List(calm))
		return
	}
	p.line(0, terminal.Plain, "If %s %s:", name, fails)
	f.printServices(p)
	if f.StopsAPI {
		p.line(1, terminal.Plain, "the Kubernetes API STOPS, and no pod is replaced until it is back")
	}
	if f.Loss != nil {
		// The forecast takes a working control plane for granted.
		doubted := f.StopsAPI || f.has(verdict.Pacemaker) && slices.ContainsFunc(r.Conditions, func(c Condition) bool {
			return c.Condition == failoverReady && c.Name != verdict.Workloads && !c.good()
		})
		f.Loss.printLoss(p, words.Either(doubted, ", if the API is up", words.Either(r.partial, ", if there is room", "")))
	}
}

func (r *Report) printOthers(p *printer, others int, rest []Failover) {
	var found []string
	for _, kind := range []struct {
		says string
		test func(Failover) bool
	}{
		{"a workload stops with ", func(f Failover) bool { return f.Loss.count(forecast.Stops) > 0 }},
		{"the drain is blocked on ", func(f Failover) bool { return f.Drain.count(forecast.Blocks) > 0 }},
		{"a workload cannot be judged on ", func(f Failover) bool { return f.Loss.count(forecast.Unjudged)+f.Drain.count(forecast.Unjudged) > 0 }},
	} {
		var names []string
		for _, f := range rest {
			if kind.test(f) {
				names = append(names, f.Node)
			}
		}
		if len(names) > 0 {
			found = append(found, kind.says+words.Some(names))
		}
	}
	nodes := words.Count(others, "node", "nodes")
	if len(found) == 0 {
		p.line(0, terminal.Plain, "On the %s not shown, no workload%s stops with the node or blocks its drain.", nodes, words.Either(r.partial, " that is judged", ""))
		return
	}
	p.line(0, terminal.Plain, "Of the %s not shown, which `-o json` gives:", nodes)
	for _, line := range found {
		p.line(1, terminal.Plain, "%s", line)
	}
}

func (f Failover) printServices(p *printer) {
	line := func(format string, args ...any) { p.line(0, terminal.Plain, format, args...) }
	for _, m := range f.Moves {
		line("  %s %s %s", m.Resource, effects.ByRole(m.Role, "moves to", "is promoted on"), m.To)
	}
	var advised []string
	for _, s := range f.Stops {
		if s.Excused {
			line("  %s %s, as --pacemaker.node-local expects", s.Resource, effects.ByRole(s.Role, "stops", "is promoted nowhere"))
			continue
		}
		line("  %s %s", s.Resource, effects.ByRole(s.Role, "STOPS", "is PROMOTED NOWHERE"))
		for _, c := range s.Causes {
			line("    because %s", c.Description)
			advice := c.Advice + c.Inspect + c.Command
			if advice == "" || slices.Contains(advised, advice) {
				continue
			}
			advised = append(advised, advice)
			if line("    %s", c.Advice); c.Inspect != "" {
				line("    to see it: %s", c.Inspect)
			}
			if c.Command != "" {
				line("    to clear that: %s", c.Command)
			}
		}
	}
}
