package pacemaker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

// crm_simulate saves a working copy of its input, and then the graph. Standard input is a file in memory,
// and the only descriptor that sudo passes on, so that is where both go.
const ownInput = "/proc/self/fd/0"

// Command returns the command that makes a plan.
func (s *Scheduler) Command() exec.Line {
	line := cmp.Or(s.via, &s.Route).To("crm_simulate", "--run", "--xml-pipe", "--save-output="+ownInput, "--save-graph="+ownInput)
	if !s.textOnly {
		line = append(line, "--output-as=xml")
	}
	return line
}

// Plan returns the scheduler's next transition.
func (s *Scheduler) Plan(ctx context.Context, cib *CIB) (Plan, error) {
	if err := s.findRoute(ctx, cib); err != nil {
		return Plan{}, err
	}
	return s.plan(ctx, cib)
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
	switch _, err = s.plan(ctx, empty); {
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

var errNoResult = errors.New("crm_simulate cannot hand its result back by this route, which pipes standard input")

func (s *Scheduler) plan(ctx context.Context, cib *CIB) (Plan, error) {
	out, left, err := s.Command().RunOn(ctx, s.Limits, cib.input)
	if errors.Is(err, exitUsage) && !s.textOnly {
		s.textOnly = true
		p, err := s.plan(ctx, cib)
		s.textOnly = err == nil
		return p, err
	}
	if err != nil {
		s.via = nil
		return Plan{}, fmt.Errorf("crm_simulate: %w", explainSimulation(err, out))
	}
	if bytes.Equal(left, cib.input) {
		s.via = nil
		return Plan{}, errNoResult
	}
	graph, err := parseDocument(left)
	switch {
	case err != nil:
		return Plan{}, fmt.Errorf("crm_simulate's graph: %w", err)
	case graph.Tag != "transition_graph":
		return Plan{}, failure.Errorf(failure.BadXML, "crm_simulate saved no graph")
	case olderThan(graph, cib):
		return Plan{}, errFeatureSet
	case !completes(graph):
		return Plan{}, failure.Errorf(failure.Other, "the scheduler plans a transition that cannot finish, as `crm_simulate --simulate` would show")
	}
	status, err := s.statusOf(ctx, cib, out)
	return Plan{Status: status, Tasks: readTasks(graph), cib: cib}, err
}

// olderThan reports whether a graph is from a scheduler that may not know all that the cluster's own does.
func olderThan(graph *etree.Element, cib *CIB) bool {
	action := graph.FindElement("synapse/action_set/*/attributes[@crm_feature_set]")
	return action != nil && slices.Compare(parseVersion(attr(action, "crm_feature_set")), cib.featureSet) < 0
}

func parseVersion(text string) (parts []int) {
	for part := range strings.SplitSeq(text, ".") {
		n, _ := strconv.Atoi(part) // anything else is 0
		parts = append(parts, n)
	}
	return parts
}

func explainSimulation(err error, out exec.Output) error {
	if failure.ReasonOf(err) == failure.Other && (errors.Is(err, exitBadConfig) || out.Mentions(schemaPhrases...)) {
		return errSchema
	}
	return err
}

// statusOf reads the status that crm_simulate has printed. Where that is text, crm_mon prints it.
func (s *Scheduler) statusOf(ctx context.Context, cib *CIB, out exec.Output) (*Status, error) {
	if s.textOnly {
		out, _, err := cmp.Or(s.via, &s.Route).To("crm_mon", "-1", "-r", "-X", "--xml-file="+ownInput).RunOn(ctx, s.Limits, cib.input)
		if err != nil {
			return nil, fmt.Errorf("crm_mon: %w", err)
		}
		return ParseStatus(out.Text, time.UTC)
	}
	root, err := parseDocument(out.Text)
	if err != nil {
		return nil, fmt.Errorf("crm_simulate: %w", err)
	}
	shown := root.FindElement("cluster_status[nodes]")
	if shown == nil {
		return nil, failure.Errorf(failure.BadXML, "crm_simulate printed no status")
	}
	status := &Status{}
	status.readResources(shown)
	status.readNodes(shown)
	return status, nil
}
