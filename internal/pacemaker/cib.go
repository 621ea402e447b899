package pacemaker

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/beevik/etree"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// CIB is the configuration with its status section.
type CIB struct {
	*Config
	// Digest is equal for two CIBs that differ in nothing that the scheduler reads.
	Digest [sha256.Size]byte
	// Actions are in no order.
	Actions []Action
	// LastAction is when the newest of them began. It is zero if there is none.
	LastAction time.Time
	// text holds credentials, and goes to no program but this machine's crm_mon. The scheduler gets input, which has none.
	text  secret
	input []byte
	// featureSet is that of the coordinator.
	featureSet []int
	// attributes holds the transient node attributes that the scheduler reads.
	attributes map[nodeAttribute]string
	// Both are by node and resource.
	failCounts map[nodeAttribute]int
	lastCalls  map[nodeAttribute]call
	dates      []dateRule
}

type nodeAttribute struct{ node, name string }

// Action is an operation in the status section.
type Action struct {
	Start, End time.Time
	// Alarm marks a recurring monitor that found a fault. Nobody had asked for it at that moment.
	Alarm bool
}

// call is an operation, by the number that its node gave it.
type call struct {
	number int
	at     time.Time
}

// secret prints as nothing, should it ever reach a log.
type secret []byte

func (secret) Format(fmt.State, rune) {}

// ErrNoStatusSection is for a document that has only the configuration.
var ErrNoStatusSection = failure.Errorf(failure.BadData, "the CIB has no status section; `cibadmin --query` prints it whole")

// ParseCIB reads `cibadmin --query` output, given as UTF-8.
func ParseCIB(text []byte) (*CIB, error) {
	document, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	configuration := document.FindElement(".//configuration")
	if configuration == nil || len(configuration.Parent().FindElements("status/node_state")) == 0 {
		return nil, ErrNoStatusSection
	}
	root := configuration.Parent()
	c := &CIB{
		Config: readConfig(configuration), text: text, featureSet: parseVersion(attr(root, "crm_feature_set")), lastCalls: map[nodeAttribute]call{},
		attributes: map[nodeAttribute]string{}, failCounts: map[nodeAttribute]int{},
	}
	for _, e := range configuration.FindElements(".//date_expression") {
		c.dates = append(c.dates, readDateRule(e))
	}
	// The scheduler would take this for the time of day.
	root.RemoveAttr("execution-date")
	c.scheduler.prune(root)
	for _, state := range root.FindElements("status/node_state") {
		c.readNodeState(state)
	}
	dropProbes(root)
	if c.input, err = serialize(root); err != nil {
		return nil, err
	}
	digest := sha256.New()
	writeEssence(digest, root, bookkeeping...)
	digest.Sum(c.Digest[:0])
	return c, nil
}

func (c *CIB) readNodeState(state *etree.Element) {
	node := attr(state, "uname")
	for _, pair := range state.FindElements(transientPairs) {
		name := attr(pair, "name")
		c.attributes[nodeAttribute{node, name}] = attr(pair, "value")
		if counted, ok := strings.CutPrefix(name, "fail-count-"); ok {
			resource, _, _ := strings.Cut(counted, "#")
			c.failCounts[nodeAttribute{node, withoutInstanceNumber(resource)}] += score(pair, "value")
		}
	}
	for _, op := range state.FindElements(histories + "/lrm_rsc_op") {
		key, start := nodeAttribute{node, resourceID(op.Parent())}, time.Unix(int64(number(op, "last-rc-change")), 0).UTC()
		if n := number(op, "call-id"); n > c.lastCalls[key].number {
			c.lastCalls[key] = call{n, start}
		}
		if code := number(op, "rc-code"); start.Unix() > 0 {
			c.LastAction = slices.MaxFunc([]time.Time{c.LastAction, start}, time.Time.Compare)
			c.Actions = append(c.Actions, Action{
				Start: start, End: start.Add(time.Duration(number(op, "exec-time")) * time.Millisecond),
				Alarm: number(op, "interval") > 0 && code != 0 && code != ocfRunningPromoted,
			})
		}
	}
}

var bookkeeping = []string{"epoch", "num_updates", "cib-last-written", "update-origin", "update-client", "update-user", "crm-debug-origin"}

func writeEssence(w io.Writer, e *etree.Element, ignored ...string) {
	parts := []string{"<", e.Tag}
	for _, a := range e.Attr {
		if !slices.Contains(ignored, a.Key) {
			parts = append(parts, a.Key, a.Value)
		}
	}
	_, _ = io.WriteString(w, strings.Join(parts, "\x00")) // a hash cannot fail
	for child := range e.ChildElementsSeq() {
		writeEssence(w, child, ignored...)
	}
	_, _ = io.WriteString(w, "\x00>")
}

func serialize(root *etree.Element) ([]byte, error) {
	return etree.NewDocumentWithRoot(root).WriteToBytes()
}

// edit returns a copy of the CIB with another input for the scheduler, which is also its text.
func (c *CIB) edit(change func(root *etree.Element)) (*CIB, error) {
	root, err := parseDocument(c.input)
	if err != nil {
		return nil, err
	}
	change(root)
	edited := *c
	edited.input, err = serialize(root)
	edited.text = edited.input
	return &edited, err
}

// HasPromotionScore reports whether the resource's agent has given it one on the node since that last joined.
func (c *CIB) HasPromotionScore(resource, node string) bool {
	_, has := c.attributes[nodeAttribute{node, "master-" + resource}]
	return has
}

// FailCount is the resource's on the node. A status shows it only while the node has a history of the resource.
func (c *CIB) FailCount(resource, node string) int {
	return c.failCounts[nodeAttribute{node, resource}]
}
