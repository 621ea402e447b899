package corosync

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// Commands is the most commands that a reading runs.
const Commands = 4

// Reader reads the node's Corosync again and again. It is not safe for concurrent use.
type Reader struct {
	Route  exec.Route
	Limits exec.Limits

	keys keyCache
}

// keyCache holds the nodes' names and joins and the quorum's settings, with the votes that were read before them.
type keyCache struct {
	text, votes string
	readAt      time.Time
}

const maxKeyAge = time.Minute

var dateLine = regexp.MustCompile(`(?m)^Date:.*`)

// Read asks the node's Corosync.
func (r *Reader) Read(ctx context.Context) (*State, error) {
	route, limits, cached := r.Route, r.Limits, r.keys
	r.keys = keyCache{}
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
	// The votes name the ring, which is new after each join. Only the choice of a tie breaker can alter a verdict and leave them as they were.
	undated := dateLine.ReplaceAllString(string(votes.Text), "")
	if undated != cached.votes || time.Since(cached.readAt) > maxKeyAge || votes.Mentions("autotiebreaker") {
		keys, err := route.To("corosync-cmapctl", "nodelist.", "quorum.", "runtime.members.").Run(ctx, limits)
		if err != nil {
			return nil, explain(err, keys)
		}
		cached = keyCache{string(keys.Text), undated, time.Now()}
	}
	r.keys = cached
	return Parse(cached.text + "\n" + string(stats.Text) + "\n" + string(votes.Text))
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
