package stack

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"time"
)

const auditWrites = `
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  - {level: None, users: ["system:apiserver"]}
  - {level: RequestResponse, verbs: [create, update, patch, delete, deletecollection]}
`

// AuditEvent is one request, as the API server recorded it.
type AuditEvent struct {
	Verb, Stage, RequestURI, UserAgent       string
	User                                     struct{ Username string }
	ObjectRef                                struct{ Resource, Subresource, Namespace, Name string }
	ResponseStatus                           struct{ Code int }
	RequestObject, ResponseObject            json.RawMessage
	RequestReceivedTimestamp, StageTimestamp time.Time
}

// Succeeded reports whether the API server answered 2xx.
func (e AuditEvent) Succeeded() bool { return e.ResponseStatus.Code/100 == 2 }

// AuditPath is the audit log's file.
func (c *Cluster) AuditPath() string { return filepath.Join(c.dir, "audit.log") }

// Audit returns the requests so far, in the order in which they ended. It needs [ClusterOptions.Audit].
func (c *Cluster) Audit() []AuditEvent {
	c.t.Helper()
	log, err := os.ReadFile(c.AuditPath())
	Must(c.t, err)
	var events []AuditEvent
	// The last line may still be being written.
	for line := range bytes.Lines(log[:bytes.LastIndexByte(log, '\n')+1]) {
		var event AuditEvent
		Must(c.t, json.Unmarshal(line, &event))
		events = append(events, event)
	}
	return events
}
