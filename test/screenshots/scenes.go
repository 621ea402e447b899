package screenshots

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/client_golang/api"
	v1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/verdict"
	"github.com/outrigger/outrigger/test/stack"
)

const healthy = "healthy"

// scene is a moment at which a site was healthy, or had one set of faults.
type scene struct {
	site, name string
	// since is when the site began to report.
	since, at  time.Time
	faults     []verdict.Fault
	collectors []string
}

// findScenes returns, for each site and each set of reasons that it has had, the middle one of the seconds in which it had that set.
func findScenes(t stack.T, p *stack.Prometheus, began time.Time) (scenes []scene) {
	client, err := api.NewClient(api.Config{Address: p.URL})
	stack.Must(t, err)
	const query = `outrigger:fault or outrigger:collector_view
		and on (cluster) outrigger:condition unless on (cluster) (outrigger:condition_evidence == 0)`
	result, _, _, err := v1.NewAPI(client).QueryRange(t.Context(), query, v1.Range{Start: began.Truncate(time.Second), End: time.Now(), Step: time.Second})
	stack.Must(t, err)

	type moment struct {
		site string
		at   int64
	}
	all, first := map[moment]*scene{}, map[string]time.Time{}
	for _, series := range result.(model.Matrix) {
		for _, sample := range series.Values {
			m := moment{string(series.Metric["cluster"]), sample.Timestamp.Unix()}
			if all[m] == nil {
				all[m] = &scene{site: m.site, at: time.Unix(m.at, 0)}
			}
			if all[m].add(series.Metric); first[m.site].IsZero() || all[m].at.Before(first[m.site]) {
				first[m.site] = all[m].at
			}
		}
	}
	spells := map[string][]scene{}
	for m, s := range all {
		s.name, s.since = s.reasons(), first[m.site].Add(-2*time.Second)
		spells[s.id()] = append(spells[s.id()], *s)
	}
	for _, id := range slices.Sorted(maps.Keys(spells)) {
		slices.SortFunc(spells[id], func(a, b scene) int { return a.at.Compare(b.at) })
		scenes = append(scenes, spells[id][len(spells[id])/2])
	}
	return scenes
}

func (s *scene) id() string { return s.site + "-" + s.name }

func (s *scene) add(labels model.Metric) {
	if labels["reason"] == "" {
		s.collectors = append(s.collectors, string(labels["collector"]))
		return
	}
	fault := verdict.FaultOf(labels)
	// The boards have one sentence for all the causes of a reason.
	if len(fault.Declared().ByCause) > 0 {
		delete(fault.Object, "cause")
	}
	if !fault.Echo() {
		s.faults = append(s.faults, fault)
	}
}

func (s *scene) reasons() string {
	if len(s.faults) == 0 {
		return healthy
	}
	var reasons []string
	for _, f := range s.faults {
		reasons = append(reasons, f.Reason)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(reasons))), "+")
}
