package pacemaker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Scheduler asks Pacemaker's own scheduler, through crm_simulate. It is not safe for concurrent use.
type Scheduler struct {
	Route  exec.Route
	Limits exec.Limits

	// textOnly is set on finding a crm_simulate older than 2.1, which cannot print XML.
	textOnly bool
	// via is Route, or this machine if that cannot hand a result back. It is nil until that has been tried.
	via *exec.Route
}

// crm_simulate works on a copy of its input, which ends as the result. Standard input is a file in memory,
// and the only descriptor that sudo passes on, so that is where the copy goes.
const ownInput = "/proc/self/fd/0"

// Transition is one round of the scheduler's decisions, carried out.
type Transition struct {
	// Both have only nodes and resources. Before is nil with Pacemaker 2.0. After may be nil where a member failed:
	// from 2.1.8 on it then closes its XML too early, and only the next round's Before tells.
	Before, After *Status
	// Result is the input for the next round.
	Result *CIB
}

// Command returns the command that simulates the failure of a member, or of none.
func (s *Scheduler) Command(member string) exec.Line {
	line := cmp.Or(s.via, &s.Route).To("crm_simulate", "--simulate", "--xml-pipe", "--save-output="+ownInput)
	if !s.textOnly {
		line = append(line, "--output-as=xml")
	}
	if member != "" {
		line = append(line, "--node-fail="+member)
	}
	return line
}

// Step simulates one transition, after the failure of a node if one is given.
func (s *Scheduler) Step(ctx context.Context, cib *CIB, failed *Node) (Transition, error) {
	if err := s.findRoute(ctx, cib); err != nil {
		return Transition{}, err
	}
	switch {
	case failed == nil:
		return s.simulate(ctx, cib, "")
	case failed.Type == Member:
		return s.simulate(ctx, cib, failed.Name)
	}
	// --node-fail knows only members, and a remote node that is merely fenced would be reconnected at once.
	cut, err := cib.withoutRemote(failed.Name)
	if err != nil {
		return Transition{}, err
	}
	return s.simulate(ctx, cut, "")
}

// findRoute tries the route with a cluster that has no resources. Through a pipe, as with ssh or sudo's log_input, the
// result is lost, and a large CIB hangs. The scheduler needs neither the node nor any right, so it is then run here.
func (s *Scheduler) findRoute(ctx context.Context, cib *CIB) error {
	if s.via != nil || s.Route.Direct() {
		return nil
	}
	empty, err := cib.edit(func(root *etree.Element) {
		root.Child = nil
		configuration := root.CreateElement("configuration")
		for _, section := range []string{"crm_config", "nodes", "resources", "constraints"} {
			configuration.CreateElement(section)
		}
		node := configuration.SelectElement("nodes").CreateElement("node")
		node.CreateAttr("id", "1")
		node.CreateAttr("uname", "trial")
		root.CreateElement("status")
	})
	if err != nil {
		return err
	}
	switch _, err = s.simulate(ctx, empty, ""); {
	case err == nil:
		s.via = &s.Route
	case failure.ReasonOf(err) != failure.Timeout && exec.Line{"crm_simulate"}.Installed():
		s.via = &exec.Route{}
	case errors.Is(err, errNoResult):
		return failure.Errorf(failure.NotInstalled, "%w; install it on this machine, from pacemaker-cli or pacemaker-cli-utils", err)
	default:
		return err
	}
	return nil
}

// unread follows the input. crm_simulate does not copy it, so a file that still has it holds no result.
const unread = "<!-- not yet simulated -->"

var errNoResult = errors.New("crm_simulate cannot hand its result back by this route, which pipes standard input")

func (s *Scheduler) simulate(ctx context.Context, cib *CIB, member string) (Transition, error) {
	out, left, err := s.Command(member).RunOn(ctx, s.Limits, slices.Concat(cib.input, []byte(unread)))
	if errors.Is(err, exitUsage) && !s.textOnly {
		s.textOnly = true
		t, err := s.simulate(ctx, cib, member)
		s.textOnly = err == nil
		return t, err
	}
	if err != nil {
		s.via = nil
		return Transition{}, fmt.Errorf("crm_simulate: %w", explainSimulation(err, out))
	}
	if bytes.HasSuffix(left, []byte(unread)) {
		s.via = nil
		return Transition{}, errNoResult
	}
	result := *cib
	result.text, result.input = left, left
	t := Transition{Result: &result}
	if s.textOnly {
		t.After, err = s.render(ctx, left)
		return t, err
	}
	root, err := parseDocument(out.Text)
	if err != nil {
		return Transition{}, fmt.Errorf("crm_simulate: %w", err)
	}
	t.Before, t.After = readPlacements(root.SelectElement("cluster_status")), readPlacements(root.SelectElement("revised_cluster_status"))
	if t.Before == nil || t.After == nil && member == "" {
		return Transition{}, failure.Errorf(failure.BadXML, "crm_simulate printed no status")
	}
	return t, nil
}

func explainSimulation(err error, out exec.Output) error {
	switch {
	case failure.ReasonOf(err) != failure.Other:
		return err
	case errors.Is(err, exitBadConfig), out.Mentions(schemaPhrases...):
		return errSchema
	// It may not change a CIB whose feature set is above its own, and takes that for a bug.
	case out.Mentions("fatal assert") && out.Mentions("pcmk__inject_scheduler_input", "modify_configuration"):
		return errFeatureSet
	default:
		return err
	}
}

// render has crm_mon print the CIB that the simulation left.
func (s *Scheduler) render(ctx context.Context, cib []byte) (*Status, error) {
	out, _, err := cmp.Or(s.via, &s.Route).To("crm_mon", "-1", "-r", "-X", "--xml-file="+ownInput).RunOn(ctx, s.Limits, cib)
	if err != nil {
		return nil, fmt.Errorf("crm_mon: %w", err)
	}
	return ParseStatus(out.Text, time.UTC)
}

func readPlacements(e *etree.Element) *Status {
	if e == nil || e.SelectElement("nodes") == nil {
		return nil
	}
	s := &Status{}
	s.readResources(e)
	s.readNodes(e)
	return s
}
