package pacemaker

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// Heartbeat is how long ago the etcd agent last found its container alive. Its monitor goes on passing after that.
type Heartbeat struct {
	Resource string
	// Node is empty if it is not known which member this machine is.
	Node string
	Age  time.Duration
}

// Stopped reports whether etcd is to be taken for dead. The rules have the same limit. With no heartbeat it is false.
func (h *Heartbeat) Stopped() bool { return h != nil && h.Age > 2*time.Minute }

const heartbeatFile = "/run/resource-agents/podman-container-last-running"

// ReadEtcdHeartbeat returns nil unless the agent's file is there below root, and Pacemaker is monitoring etcd on this node.
// An error means that a dead etcd may go unseen.
func (s *Status) ReadEtcdHeartbeat(root, node string) (*Heartbeat, error) {
	var h Heartbeat
	var monitored []string
	for _, i := range s.Instances {
		if i.Agent.Type() == EtcdAgent && i.Role == Started && i.Managed && !i.Maintenance {
			h.Resource, monitored = i.Resource, append(monitored, s.RunningOn(i)...)
		}
	}
	if len(monitored) == 0 || node != "" && !slices.Contains(monitored, node) || node == "" && len(monitored) < len(s.Members()) {
		return nil, nil
	}
	beat, err := lastBeat(filepath.Join(root, heartbeatFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	h.Node, h.Age = node, max(time.Since(beat), 0)
	return &h, nil
}

// lastBeat falls back on when the file was written, which is the time that the agent puts in it. Under Pacemaker's
// umask only root may read it, but anyone may look into its folder. It is also empty for a moment at each beat.
func lastBeat(path string) (time.Time, error) {
	text, err := textfile.ReadFile(path, 64)
	if seconds, parseErr := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil && parseErr == nil {
		return time.Unix(seconds, 0), nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}
