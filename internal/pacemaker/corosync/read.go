package corosync

import (
	"context"
	"errors"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Commands is the most commands that a reading runs.
const Commands = 4

// Read asks the node's Corosync.
func Read(ctx context.Context, route exec.Route, limits exec.Limits) (*State, error) {
	keys, err := route.To("corosync-cmapctl", "nodelist.", "quorum.", "runtime.members.").Run(ctx, limits)
	if err != nil {
		return nil, explain(err, keys)
	}
	stats, err := route.To("corosync-cmapctl", "-m", "stats", "stats.knet.node").Run(ctx, limits)
	switch {
	// Corosync 2 has no stats map. Its tool exits with 1 for a faulty ring.
	case err != nil && stats.Mentions("invalid option"):
		if stats, err = route.To("corosync-cfgtool", "-s").Run(ctx, limits); err != nil && !stats.Mentions("ring id") {
			return nil, explain(err, stats)
		}
	// With udp or udpu no key has the prefix, which from 3.1 on is exit status 1 and not a word.
	case err != nil && (!errors.Is(err, exec.Exit(1)) || !stats.Empty()):
		return nil, explain(err, stats)
	}
	// -i spares a lookup in DNS. The exit status tells whether there is quorum, and not alike in every version.
	votes, err := route.To("corosync-quorumtool", "-s", "-p", "-i").Run(ctx, limits)
	if err != nil && !votes.Mentions("expected votes") {
		return nil, explain(err, votes)
	}
	return Parse(string(keys.Text) + "\n" + string(stats.Text) + "\n" + string(votes.Text))
}

func explain(err error, out exec.Output) error {
	_, exited := errors.AsType[exec.Exit](err)
	switch {
	case failure.ReasonOf(err) == failure.NoPermission, exited && out.Mentions("cs_err_access"):
		return failure.Errorf(failure.NoPermission, "no permission to read Corosync: run in group haclient, or allow `corosync-cmapctl nodelist. quorum. runtime.members.`, "+
			"`corosync-cmapctl -m stats stats.knet.node` and `corosync-quorumtool -s -p -i`, and with Corosync 2 `corosync-cfgtool -s`")
	case exited && out.Mentions("cs_err_library", "cannot initialize"):
		return failure.Errorf(failure.NotRunning, "Corosync is not running on this node")
	default:
		return err
	}
}
