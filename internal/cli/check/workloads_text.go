package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/internal/sys/terminal"
	"github.com/outrigger/outrigger/internal/sys/words"
)

// maxEffects is how many workloads of one outcome get lines of their own in a node's block.
const maxEffects = 8

const acceptLoss = "To accept that a workload stops with its node, annotate it or its namespace with " + forecast.NodeLocalAnnotation + "=true."

// phrase is a predicate, in the singular and the plural.
type phrase struct{ one, many string }

func (e *Event) printLoss(p *printer, proviso string) {
	e.printEach(p, forecast.Stops, phrase{"STOPS", "STOP"}, "MAY STOP")
	if e.count(forecast.Stops) > 0 {
		p.adviseOnce(1, acceptLoss)
	}
	e.printEach(p, forecast.Unjudged, phrase{"cannot be judged", "cannot be judged"}, "")
	e.printAccepted(p)

	byWait := map[time.Duration][]Effect{}
	for _, w := range e.returning(true) {
		wait := max(time.Minute, time.Duration(w.ReturnSeconds*float64(time.Second)).Round(time.Minute))
		byWait[wait] = append(byWait[wait], w)
	}
	for _, wait := range slices.Sorted(maps.Keys(byWait)) {
		when := fmt.Sprint(" after about ", model.Duration(wait), proviso)
		p.together(byWait[wait], 0, phrase{"returns" + when, "return" + when})
	}
	p.more(e.Unnamed[forecast.Returns], len(byWait) > 0, phrase{"returns" + proviso, "return" + proviso})
	p.together(e.returning(false), 0, mayDip)
}

var mayDip = phrase{"may be down for a while", "may be down for a while"}

func (e *Event) returning(certain bool) []Effect {
	return slices.DeleteFunc(e.having(forecast.Returns), func(w Effect) bool { return w.Certain != certain })
}

func (e *Event) printDrain(p *printer) {
	e.printEach(p, forecast.Blocks, phrase{"BLOCKS it", "BLOCK it"}, "MAY BLOCK it")
	e.printEach(p, forecast.Stops, phrase{"STOPS for good", "STOP for good"}, "MAY STOP for good")
	e.printEach(p, forecast.Unjudged, phrase{"cannot be judged", "cannot be judged"}, "")
	e.printEach(p, forecast.Waits, phrase{"is down while the node is away", "are down while the node is away"}, "may be down while the node is away")
	e.printAccepted(p)
	p.together(e.returning(true), e.Unnamed[forecast.Returns], phrase{"is down while it moves", "are down while they move"})
	p.together(e.returning(false), 0, mayDip)
}

func (e *Event) printAccepted(p *printer) {
	p.together(e.having(forecast.Accepted), e.Unnamed[forecast.Accepted], phrase{"stops, and is accepted as node-local", "stop, and are accepted as node-local"})
}

// printEach gives each workload with its cause. Possibly takes the place of what is said, where that is not certain.
func (e *Event) printEach(p *printer, outcome forecast.Outcome, says phrase, possibly string) {
	all := e.having(outcome)
	shown := all[:min(len(all), maxEffects)]
	for _, w := range shown {
		what := says.one
		if !w.Certain && possibly != "" {
			what = possibly + ", depending on what the scheduler chooses"
		}
		if w.Budget != "" {
			what += " (budget " + w.Budget + ")"
		}
		p.line(1, terminal.Plain, "%s %s", w.Workload, what)
		// A node's drain often repeats the cause that its loss has just given.
		if cause := w.Workload + " " + w.Description; w.Description != "" && !p.explained[cause] {
			p.explained[cause] = true
			p.line(2, terminal.Plain, "because %s", w.Description)
		}
		p.adviseOnce(2, w.Remedy)
	}
	p.more(e.count(outcome)-len(shown), len(shown) > 0, says)
}

// together puts workloads that need no cause on one line.
func (p *printer) together(named []Effect, unnamed int, says phrase) {
	const shown = 3
	var names []string
	for _, w := range named[:min(len(named), shown)] {
		names = append(names, w.Workload)
	}
	total := len(named) + unnamed
	if len(names) == 0 {
		p.more(total, false, says)
		return
	}
	if rest := total - len(names); rest > 0 {
		names = append(names, fmt.Sprint(rest, " more"))
	}
	p.line(1, terminal.Plain, "%s %s", words.List(names), words.Either(total == 1, says.one, says.many))
}

func (p *printer) more(n int, afterOthers bool, says phrase) {
	if more := words.Either(afterOthers, "more ", ""); n > 0 {
		p.line(1, terminal.Plain, "%s", words.Count(n, more+"workload "+says.one, more+"workloads "+says.many))
	}
}

func (p *printer) adviseOnce(depth int, advice string) {
	if advice != "" && !p.advised[advice] {
		p.advised[advice] = true
		p.line(depth, terminal.Plain, "%s", advice)
	}
}

func (e *Event) quiet() bool { return e == nil || len(e.Workloads)+len(e.Unnamed) == 0 }

// ending says whether a drain would end.
func (e *Event) ending() string {
	blocks := e.having(forecast.Blocks)
	switch {
	case slices.ContainsFunc(blocks, func(w Effect) bool { return w.Certain }):
		return "the drain never ends"
	case e.Safe == False:
		return "the drain may never end"
	case e.Safe == True:
		return "the drain ends"
	case e.count(forecast.Unjudged) > 0:
		return "it is not known whether the drain ends"
	default:
		return "nothing that is judged blocks the drain"
	}
}

// step is what to do first about a workload.
func (w Effect) step() string {
	budget := words.Either(w.Budget != "", " under the budget "+w.Budget, "")
	lead := words.Either(w.Outcome == forecast.Blocks, "It holds the drain"+budget, "It stays down")
	return fmt.Sprintf("%s because %s. %s", lead, w.Description, cmp.Or(w.Remedy, "Look that cause up in the runbook."))
}
