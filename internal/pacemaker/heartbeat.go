package pacemaker

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/outrigger/outrigger/internal/textfile"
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

// ReadEtcdHeartbeat returns nil unless the agent's file can be seen below root, and Pacemaker is monitoring etcd on this node.
func (s *Status) ReadEtcdHeartbeat(root, node string) *Heartbeat {
	var h Heartbeat
	var monitored []string
	for _, i := range s.Instances {
		if i.Agent.Type() == EtcdAgent && i.Role == Started && i.Managed && !i.Maintenance {
			h.Resource, monitored = i.Resource, append(monitored, s.RunningOn(i)...)
		}
	}
	if len(monitored) == 0 || node != "" && !slices.Contains(monitored, node) || node == "" && len(monitored) < len(s.Members()) {
		return nil
	}
	text, err := textfile.ReadFile(filepath.Join(root, heartbeatFile), 64)
	// The agent empties the file before it writes.
	seconds, parseErr := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	if err != nil || parseErr != nil {
		return nil
	}
	h.Node, h.Age = node, max(time.Since(time.Unix(seconds, 0)), 0)
	return &h
}
