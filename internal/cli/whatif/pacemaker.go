package whatif

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/words"
	"github.com/outrigger/outrigger/internal/verdict"
)

// doubtPacemaker says why the scheduler cannot be asked.
func (in *inquiry) doubtPacemaker() {
	for _, evidence := range []verdict.EvidenceName{verdict.Status, verdict.Configuration, verdict.Forecast} {
		if causes := in.Lacks(evidence); len(causes) > 0 {
			in.doubt(causes...)
			return
		}
	}
	in.doubt("the input lacks Pacemaker's CIB. Add `cibadmin --query`")
}

// faultsOf lists the faults with that reason that the cluster has now.
func (in *inquiry) faultsOf(component, reason string) (found []verdict.Fault) {
	for _, c := range in.report.Conditions {
		for _, f := range c.Faults {
			if c.Name == component && f.Reason == reason && c.Condition == verdict.FailoverReady {
				found = append(found, verdict.Fault{Component: c.Name, Reason: f.Reason, Object: f.Labels})
			}
		}
	}
	return found
}

// canSchedule also doubts a cluster in which the scheduler's word does not hold. It takes the node in question, if there is one.
func (in *inquiry) canSchedule(subject string) bool {
	if in.Pacemaker == nil || in.Pacemaker.Heading == nil {
		in.doubtPacemaker()
		return false
	}
	in.doubt(in.CannotUse(verdict.Status)...)
	for _, f := range in.faultsOf(verdict.Pacemaker, "NodeUnclean") {
		in.doubt(f.Object["node"] + " has yet to be fenced, and Pacemaker does nothing else until it is")
	}
	for _, member := range in.Pacemaker.Members() {
		if member.Pending && member.Name != subject {
			in.doubt(member.Name + " is pending, and Pacemaker starts nothing that it has yet to probe there")
		}
	}
	if len(in.faultsOf(verdict.Pacemaker, "SplitBrain")) > 0 {
		in.doubt("the cluster is split, and each part has a scheduler of its own")
	}
	return true
}

func (in *inquiry) aboutMember(ctx context.Context, name string) (err error) {
	node, _ := in.Pacemaker.Node(name)
	if node.Type == pacemaker.Guest {
		return fmt.Errorf("%s is a guest node, which goes with its host; ask about that", name)
	}
	if !in.canSchedule(name) {
		return nil
	}
	var all []forecast.Effect
	switch {
	case in.Event == Return:
		all, err = in.memberReturns(ctx, node)
	case !node.Up():
		in.note("Pacemaker's node %s is down already.", name)
	default:
		all, err = in.memberLeaves(ctx, node)
	}
	in.answer.AddServices(all)
	if pending := in.report.Pending; pending != nil {
		in.note("Pacemaker is about to %s. The answer is for afterwards.", effects.Gist(pending.Lines()))
	}
	return err
}

func (in *inquiry) memberLeaves(ctx context.Context, node pacemaker.Node) (all []forecast.Effect, err error) {
	keepsQuorum := true
	if node.Type == pacemaker.Member {
		keepsQuorum = in.keepsQuorum(node)
		in.checkEtcd(node)
	}
	switch h := in.Pacemaker.Heading; {
	case in.Event == Stop:
		all, err = h.Stop(ctx, node, keepsQuorum)
	case in.failsUnfenced(node):
		all = h.FailUnfenced(node)
	default:
		all, err = h.Fail(ctx, node, keepsQuorum)
	}
	in.doubtSurvivors(node, all)
	return all, err
}

// keepsQuorum is false only if the cluster is known to lose a quorum that it has and heeds.
func (in *inquiry) keepsQuorum(node pacemaker.Node) bool {
	p := in.Pacemaker
	others := slices.DeleteFunc(p.Members(), func(n pacemaker.Node) bool { return !n.Up() || n.Name == node.Name })
	switch {
	case p.Options.NoQuorumPolicy == "ignore", len(others) == 0:
		return true
	case p.Quorate == nil || !*p.Quorate:
		in.doubt("the cluster has no quorum now")
		return true
	}
	for _, other := range others {
		if other.Shutdown {
			in.doubt(other.Name + " is shutting down, and its vote will go too")
		}
	}
	in.doubt(in.CannotUse(verdict.Votes)...)
	if in.Votes == nil {
		in.doubt(in.Lacks(verdict.Votes)...)
	} else {
		for _, m := range in.Votes.Members {
			if voter, _ := p.Voter(m.Name, uint32(m.ID)); voter.Name != node.Name {
				continue
			}
			if in.Votes.QuorateWithout(m) {
				in.note("Quorum holds without %s.", node.Name)
				return true
			}
			in.fault(verdict.Pacemaker, "QuorumWouldBeLost", node.Name, "Pacemaker would lose quorum without "+node.Name)
			return false
		}
	}
	if len(in.answer.Doubts) == 0 {
		in.doubt("Corosync's votes do not show " + node.Name)
	}
	return true
}

// checkEtcd lets only the node go that is known not to be etcd's one voter.
func (in *inquiry) checkEtcd(node pacemaker.Node) {
	c := in.Pacemaker.Config
	spare := c.EtcdStandalone != node.Name && (c.EtcdStandalone != "" || c.EtcdLearner == node.Name)
	if len(in.faultsOf(verdict.Pacemaker, "EtcdRecovering")) > 0 && !spare {
		in.fault(verdict.Pacemaker, "EtcdRecovering", node.Name, "etcd is still recovering, and "+node.Name+" may be its only voter")
	}
}

// neverFence are the causes with which a fencing fails. With the others it is reported done, and that may not be true.
var neverFence = []string{string(pacemaker.NeedsCrash), string(pacemaker.NeedsLogin), string(pacemaker.FailsOnPeers), "stonith-timeout"}

// failsUnfenced reports whether Pacemaker would wait for ever for the node's fencing.
func (in *inquiry) failsUnfenced(node pacemaker.Node) bool {
	p := in.Pacemaker
	if enabled := p.Options.FencingEnabled; enabled != nil && !*enabled {
		in.fault(verdict.Pacemaker, "FencingUnavailable", node.Name, "fencing is off, so Pacemaker would recover services with no proof that "+node.Name+" is dead")
		return false
	}
	for _, f := range slices.Concat(in.faultsOf(verdict.Pacemaker, "FencingUnavailable"), in.faultsOf(verdict.Pacemaker, "SBDTimeoutTooShort")) {
		switch cause, sentence := f.Object["cause"], f.Sentence(); {
		case cmp.Or(f.Object["node"], node.Name) != node.Name:
		case cause == "":
			in.fault(f.Component, f.Reason, node.Name, "nothing can fence "+node.Name)
			return true
		default:
			in.fault(f.Component, f.Reason, node.Name, strings.ToLower(sentence[:1])+sentence[1:])
			return slices.Contains(neverFence, cause)
		}
	}
	if !p.FencingOf(node, p.FenceDevices()).Available() {
		in.doubt("no device is known to be able to fence " + node.Name)
	}
	in.doubt(in.Lacks(verdict.ThirdVote, verdict.SBDDisks, verdict.Watchdog)...)
	return false
}

// doubtSurvivors is for a service that rests on an instance elsewhere which does not run yet. The scheduler takes its start for granted.
func (in *inquiry) doubtSurvivors(node pacemaker.Node, all []forecast.Effect) {
	shrinks := func(resource string) bool {
		return slices.ContainsFunc(all, func(e forecast.Effect) bool { return e.Resource == resource && e.Does == forecast.Shrinks })
	}
	for _, f := range in.faultsOf(verdict.Pacemaker, "ResourceUnhealthy") {
		if resource, on := f.Object["resource"], f.Object["node"]; on != "" && on != node.Name && shrinks(resource) {
			in.doubt(resource + " is not healthy on " + on + ", and may not take over")
		}
	}
	if pending := in.report.Pending; pending != nil {
		for _, e := range slices.Concat(pending.Starts, pending.Restarts, pending.Moves) {
			if e.To != node.Name && shrinks(e.Resource) {
				in.doubt(e.Resource + " has yet to start on " + e.To)
			}
		}
	}
}

func (in *inquiry) memberReturns(ctx context.Context, node pacemaker.Node) ([]forecast.Effect, error) {
	p := in.Pacemaker
	othersUp := !slices.ContainsFunc(p.Members(), func(n pacemaker.Node) bool { return !n.Up() && n.Name != node.Name })
	switch {
	case node.Up() && !node.Standby && !node.Pending:
		in.note("Pacemaker's node %s is online already, and not in standby.", node.Name)
		return nil, nil
	case !node.Up() && node.Type != pacemaker.Member:
		in.doubt(node.Name + " is a remote node, and only a member's return is forecast")
		return nil, nil
	case (p.Quorate == nil || !*p.Quorate) && (!othersUp || node.Up()) && p.Options.NoQuorumPolicy != "ignore":
		in.doubt("the cluster has no quorum, and may still have none with " + node.Name)
	}
	all, assumed, err := p.Heading.Return(ctx, node)
	if len(assumed) > 0 {
		in.note("%s is taken to get the same %s as its peers.", node.Name, words.List(assumed))
	}
	if names := unscored(all); len(names) > 0 {
		in.note("Whether %s is promoted on %s depends on the score that its agent gives it there.", words.List(names), node.Name)
	}
	return all, err
}

func unscored(all []forecast.Effect) (resources []string) {
	for _, e := range all {
		if e.Unscored && !slices.Contains(resources, e.Resource) {
			resources = append(resources, e.Resource)
		}
	}
	return resources
}
