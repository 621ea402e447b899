package bench

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

// BenchmarkWorkloadForecast times the loss and the drain of every node, in process and on objects that are trimmed already.
func BenchmarkWorkloadForecast(b *testing.B) {
	heading("The loss and the drain of every node, for every workload")
	for _, c := range []struct {
		nodes, pods, runs int
		target            time.Duration
	}{{3, 300, 101, 20 * time.Millisecond}, {500, 15_000, 3, 5 * time.Second}} {
		b.Run(fmt.Sprintf("%dx%d", c.nodes, c.pods), func(b *testing.B) {
			objects := newApplications(c.nodes, c.pods)
			for _, kind := range kindsOf(objects) {
				for _, object := range kind.objects {
					kind.need.Trim(object)
				}
			}
			runtime.GC()
			b.ResetTimer()
			var times []time.Duration
			var outcomes map[forecast.Outcome]int
			for range c.runs {
				began := time.Now()
				outcomes = forecastAll(objects)
				times = append(times, time.Since(began))
			}
			if outcomes[forecast.Stops] == 0 || outcomes[forecast.Returns] == 0 {
				b.Fatalf("the cluster has workloads that stop and workloads that return, but the outcomes are %v", outcomes)
			}
			limit(fmt.Sprintf("%d nodes x %d pods, median of %d", len(objects.Nodes), len(objects.Pods), c.runs), median(times), c.target)
			for _, outcome := range forecast.Outcomes() {
				detail("findings: "+string(outcome), outcomes[outcome])
			}
		})
	}
}

func forecastAll(objects forecast.Objects) map[forecast.Outcome]int {
	cluster, outcomes := forecast.New(objects), map[forecast.Outcome]int{}
	for _, node := range cluster.Nodes() {
		for _, finding := range slices.Concat(cluster.Forecast(forecast.Loss, node), cluster.Forecast(forecast.Drain, node)) {
			outcomes[finding.Outcome]++
		}
	}
	return outcomes
}

// kind is some objects, and the collector's need for them.
type kind struct {
	need    *snapshot.Need
	objects []snapshot.Object
}

// kindsOf lists the objects in an order in which an API server takes them.
func kindsOf(o forecast.Objects) []kind {
	return []kind{
		kindOf(o.Nodes), kindOf(o.Namespaces), kindOf(o.CSIDrivers), kindOf(o.CSINodes), kindOf(o.Volumes), kindOf(o.Claims), kindOf(o.Services),
		kindOf(o.Deployments), kindOf(o.ReplicaSets), kindOf(o.StatefulSets), kindOf(o.Budgets), kindOf(o.Pods), kindOf(o.Validating),
	}
}

func kindOf[T snapshot.Object](objects []T) (k kind) {
	for _, need := range collectors.Needs() {
		if need.Select == nil && reflect.TypeOf(need.New()) == reflect.TypeFor[T]() {
			k.need = need
		}
	}
	for _, object := range objects {
		k.objects = append(k.objects, object)
	}
	return k
}
