package client

import "testing"

func TestClusterNamesStayText(t *testing.T) {
	if got, want := OneOf("cluster", []string{`a.b`, `"} or up{x="`}), `cluster=~"a\\.b|\"\\} or up\\{x=\""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
