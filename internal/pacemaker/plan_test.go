package pacemaker

import (
	"fmt"
	"strings"
	"testing"
)

func TestAGraphCompletesOnlyIfEachActionGetsItsTurn(t *testing.T) {
	// Each word is an action, and then those that it waits for.
	for actions, want := range map[string]bool{"": true, "a": true, "cab ba a": true, "ab ba": false, "a bz": false, "a bac cb": false} {
		var text strings.Builder
		for action := range strings.FieldsSeq(actions) {
			fmt.Fprintf(&text, `<synapse><action_set><rsc_op id="%c"/></action_set><inputs>`, action[0])
			for _, input := range action[1:] {
				fmt.Fprintf(&text, `<trigger><pseudo_event id="%c"/></trigger>`, input)
			}
			text.WriteString("</inputs></synapse>")
		}
		graph, err := parseDocument([]byte("<transition_graph>" + text.String() + "</transition_graph>"))
		equal(t, actions, err, nil)
		equal(t, actions, completes(graph), want)
	}
}
