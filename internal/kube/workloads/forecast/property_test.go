package forecast_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/workloadtest"
)

var randomClusters = flag.Int("clusters", 150, "How many random clusters each property is tried on.")

var events = []forecast.Event{forecast.Loss, forecast.FencedLoss, forecast.Drain}

func forRandomClusters(try func(r *rand.Rand, c *workloadtest.Cluster)) {
	for i := range *randomClusters {
		r := rand.New(rand.NewPCG(1, uint64(i)))
		c := workloadtest.Random(r, fmt.Sprint("c", i))
		c.Schedule(r)
		try(r, c)
	}
}

func TestProofsAgreeWithEveryCourse(t *testing.T) {
	var compared, harmed, open int
	forRandomClusters(func(r *rand.Rand, c *workloadtest.Cluster) {
		cluster := forecast.New(c.Objects)
		node := cluster.Nodes()[r.IntN(len(c.Nodes))]
		for _, event := range events {
			harms, ends := cluster.EveryCourse(event, node, 3000)
			if ends == 0 {
				continue
			}
			want, got := map[forecast.Harm]string{}, map[forecast.Harm]string{}
			for harm, count := range harms {
				if want[harm], harmed = "certain", harmed+1; count < ends {
					want[harm], open = "possible", open+1
				}
			}
			for _, f := range cluster.Forecast(event, node) {
				if f.Outcome != forecast.Returns {
					got[forecast.Harm{Workload: f.Workload, Outcome: f.Outcome}] = map[bool]string{false: "certain", true: "possible"}[f.Possible]
				}
			}
			// Waits means at least until the node is back, so it may stand for a stop in a course that is not the likely one.
			for waits := range got {
				if stops := (forecast.Harm{Workload: waits.Workload, Outcome: forecast.Stops}); waits.Outcome == forecast.Waits && want[stops] == "possible" && got[stops] == "" {
					delete(want, stops)
					want[waits] = got[waits]
				}
			}
			if compared++; !reflect.DeepEqual(got, want) {
				t.Errorf("%s of %s:\n got %v\nwant %v\n%s", event, node, got, want, workloadtest.Describe(c.Objects))
			}
		}
	})
	t.Logf("%d events compared, with %d harms, of which %d are only possible", compared, harmed, open)
	if compared < 2**randomClusters || open == 0 || harmed == open {
		t.Error("the clusters show too little")
	}
}

func allFindings(c *forecast.Cluster) (all [][]forecast.Finding) {
	for _, node := range c.Nodes() {
		for _, event := range events {
			all = append(all, c.Forecast(event, node))
		}
	}
	return all
}

func shuffle[T any](r *rand.Rand, list []T) {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func each[T any](list []T, trim func(T)) {
	for _, o := range list {
		trim(o)
	}
}

func TestForecastDependsOnNeitherOrderNorTrimmingNorEarlierQuestions(t *testing.T) {
	forRandomClusters(func(r *rand.Rand, c *workloadtest.Cluster) {
		cluster := forecast.New(c.Objects)
		want := allFindings(cluster)
		if got := allFindings(cluster); !reflect.DeepEqual(got, want) {
			t.Errorf("%s, asked again:\n got %v\nwant %v", c.Namespace, got, want)
		}
		shuffle(r, c.Nodes)
		shuffle(r, c.Pods)
		shuffle(r, c.Budgets)
		each(c.Pods, forecast.PodTrimmer())
		each(c.ReplicaSets, forecast.TrimReplicaSet)
		each(c.Deployments, forecast.TrimDeployment)
		each(c.StatefulSets, forecast.TrimStatefulSet)
		each(c.Budgets, forecast.TrimBudget)
		each(c.Claims, forecast.TrimClaim)
		each(c.Volumes, forecast.TrimVolume)
		each(c.Validating, forecast.TrimValidating)
		if got := allFindings(forecast.New(c.Objects)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s, shuffled and trimmed:\n got %v\nwant %v", c.Namespace, got, want)
		}
	})
}
