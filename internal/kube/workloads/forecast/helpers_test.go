package forecast_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/workloadtest"
)

type cluster = workloadtest.Cluster

const (
	host       = corev1.LabelHostname
	zone       = corev1.LabelTopologyZone
	mayPreempt = corev1.PreemptLowerPriority
)

// story is a cluster with the nodes a and b, and what each event on node a must give.
type story struct {
	name        string
	build       func(*cluster)
	loss, drain string
	// fenced is the same as loss, if it is empty.
	fenced string
}

// brief gives findings as "web stops? no_room:cpu", where the question mark means possible, and "-" for none.
func brief(findings []forecast.Finding) string {
	var all []string
	for _, f := range findings {
		text := fmt.Sprint(f.Workload[strings.LastIndex(f.Workload, "/")+1:], " ", f.Outcome)
		if f.Possible {
			text += "?"
		}
		if f.Cause != "" {
			text += " " + strings.TrimSuffix(string(f.Cause)+":"+f.Object, ":")
		}
		all = append(all, text)
	}
	if all == nil {
		return "-"
	}
	return strings.Join(all, ", ")
}

func tell(t *testing.T, stories []story) {
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			c := workloadtest.New("shop", "a", "b")
			if s.build(c); s.fenced == "" {
				s.fenced = s.loss
			}
			for event, want := range map[forecast.Event]string{forecast.Loss: s.loss, forecast.FencedLoss: s.fenced, forecast.Drain: s.drain} {
				if got := brief(forecast.New(c.Objects).Forecast(event, "a")); got != want {
					t.Errorf("%s:\n got %s\nwant %s", event, got, want)
				}
			}
		})
	}
}
