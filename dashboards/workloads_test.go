package main

import (
	"strings"
	"testing"

	"github.com/prometheus/prometheus/model/labels"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

func TestTheBoardWordsACauseAsCheckDoes(t *testing.T) {
	for _, e := range append(forecast.Explanations(), forecast.Explanation{Cause: "from_a_later_release"}) {
		for _, object := range []string{"", "kubernetes.io/hostname", "taint", "$1 a"} {
			row := labels.NewBuilder(labels.FromStrings("cause", string(e.Cause), "object", object))
			got, want := rewritten(t, explained, row).Get("because"), forecast.Reason{Cause: e.Cause, Object: object}.Explain().Says
			if strings.TrimSpace(got) != strings.TrimSpace(want) {
				t.Errorf("%s of %q reads %q, want %q", e.Cause, object, got, want)
			}
		}
	}
}
