package pacemaker

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/beevik/etree"
)

// The OCF exit codes from ExitBadParameter to ExitNotConfigured bar a resource from a node until it is cleaned up.
const (
	ExitBadParameter  = 2
	ExitNotInstalled  = 5
	ExitNotConfigured = 6
)

// OCF exit codes that are not failures of every task.
const (
	ocfNotRunning       = 7
	ocfRunningPromoted  = 8
	ocfDegraded         = 190
	ocfDegradedPromoted = 191
	ocfPending          = 193
)

func (s *Status) readHistory(root *etree.Element, clock clock) {
	mayBeQuoted := map[string]bool{}
	for _, i := range s.Instances {
		mayBeQuoted[i.Resource] = !i.Agent.IsFenceDevice()
	}
	for _, node := range root.FindElements("node_history/node") {
		for _, e := range node.SelectElements("resource_history") {
			h := History{
				Resource: resourceID(e), Node: attr(node, "name"),
				FailCount: score(e, "fail-count"), MigrationThreshold: score(e, "migration-threshold"),
				LastFailure: clock.parse(attr(e, "last-failure")),
			}
			for _, op := range e.SelectElements("operation_history") {
				code, call := number(op, "rc"), number(op, "call")
				if code == ocfPending || call < 0 {
					continue
				}
				milliseconds, _ := strconv.Atoi(strings.TrimSuffix(attr(op, "exec-time"), "ms")) // 0 where it is not said
				h.Operations = append(h.Operations, Operation{
					Resource: h.Resource, Node: h.Node, Task: attr(op, "task"), Call: call, ExitCode: code,
					Failed: operationFailed(attr(op, "task"), code), Time: clock.parse(attr(op, "last-rc-change", "last-run")),
					Took: time.Duration(milliseconds) * time.Millisecond,
				})
			}
			s.Histories = append(s.Histories, h)
		}
	}
	for _, e := range root.FindElements("failures/failure") {
		resource, task := splitOperationKey(attr(e, "op_key", "id"))
		op := Operation{
			Resource: resource, Node: attr(e, "node"), Task: cmp.Or(attr(e, "task"), task), Call: number(e, "call"),
			ExitCode: number(e, "exitcode"), Failed: true, Time: clock.parse(attr(e, "last-rc-change")),
			TimedOut: strings.EqualFold(attr(e, "status"), "timed out"),
		}
		if mayBeQuoted[resource] && attr(e, "exitreason") != "none" {
			op.ExitReason = attr(e, "exitreason")
		}
		s.Failures = append(s.Failures, op)
	}
}

var exitNames = map[int]string{
	0: "unexpectedly_running", ExitBadParameter: "invalid_parameter", 3: "unimplemented", 4: "insufficient_privileges", ExitNotInstalled: "not_installed",
	ExitNotConfigured: "not_configured", ocfNotRunning: "not_running", ocfRunningPromoted: "unexpectedly_promoted", 9: "failed_while_promoted",
}

// Result names how a failed operation ended, in one of a few fixed words.
func (op Operation) Result() string {
	if op.TimedOut {
		return "timed_out"
	}
	return cmp.Or(exitNames[op.ExitCode], "error")
}

func operationFailed(task string, code int) bool {
	switch code {
	case 0, ocfRunningPromoted, ocfDegraded, ocfDegradedPromoted:
		return false
	case ocfNotRunning:
		// Probes, and monitors of the Stopped role, expect this. The failures section lists the ones that did not.
		return task != "probe" && task != "monitor"
	default:
		return true
	}
}

// operationKey is RESOURCE_TASK_INTERVAL. Both names may hold underscores.
var operationKey = regexp.MustCompile(`\A(.*?)(?:_(migrate_to|migrate_from|last_failure|[^_]*))?_[^_]*\z`)

func splitOperationKey(key string) (resource, task string) {
	if m := operationKey.FindStringSubmatch(key); m != nil {
		return withoutInstanceNumber(m[1]), strings.TrimPrefix(m[2], "last_")
	}
	return "", ""
}

func (s *Status) readFenceHistory(root *etree.Element, clock clock) {
	for _, history := range root.SelectElements("fence_history") {
		s.FenceHistoryLost = attr(history, "status") != "" && attr(history, "status") != "0"
		for _, e := range history.SelectElements("fence_event") {
			event := FenceEvent{
				Target: attr(e, "target"), Action: attr(e, "action"), Origin: attr(e, "origin"), Client: attr(e, "client"),
				Status: FenceStatus(attr(e, "status", "state")), Completed: clock.parse(attr(e, "completed")),
			}
			if event.Status != FenceSucceeded && event.Status != FenceFailed {
				event.Status = FencePending
			}
			if event.Action != "on" {
				s.FenceEvents = append(s.FenceEvents, event)
			}
		}
	}
}
