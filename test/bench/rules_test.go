package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

const (
	// fleetInterval is both how often samples arrive and how often the rules run.
	fleetInterval = 30 * time.Second
	evaluations   = 5
)

// BenchmarkRules evaluates the shipped rules over 1,000 two-node clusters, in each major version of Prometheus.
func BenchmarkRules(b *testing.B) {
	installTools(b, "kubernetes", "prometheus", "prometheus3")
	var sites fleet
	evaluateIn := func(program string) func(*testing.B) {
		return func(b *testing.B) {
			p, dir := startFleetPrometheus(b, stack.Tool(b, program), sites)
			evaluateRules(b, p, dir)
			detail("series", len(sites))
		}
	}
	sites = captureSites(b).fleet(1, ".+")
	b.Run("Prometheus3", evaluateIn("prometheus3"))
	b.Run("Prometheus2", evaluateIn("prometheus"))
}

// startFleetPrometheus returns a Prometheus that holds the fleet, and the folder for its rule files.
func startFleetPrometheus(b *testing.B, path string, sites fleet) (*stack.Prometheus, string) {
	dir := b.TempDir()
	p := startReceiver(b, path, dir)
	writeHistory(b, p, sites)
	b.Cleanup(feed(b, p, sites.only(false)))
	stack.EventuallyWithin(b, 5*time.Minute, "the day is in blocks", compacted(p))
	return p, dir
}

// startReceiver returns a Prometheus that takes remote write, with its rule files in dir and its data in dir/data.
func startReceiver(b *testing.B, path, dir string, args ...string) *stack.Prometheus {
	address := stack.FreeAddress(b)
	config := fmt.Sprintf("{global: {evaluation_interval: %s}, rule_files: ['rules-*.yaml']}", fleetInterval)
	p := &stack.Prometheus{URL: "http://" + address}
	p.Process = stack.Start(b, stack.Command{Path: path, Ready: stack.Answers(p.URL + "/-/ready"), Args: append([]string{
		"--config.file=" + stack.WriteFile(b, dir, "prometheus.yml", config), "--storage.tsdb.path=" + filepath.Join(dir, "data"),
		"--web.listen-address=" + address, "--web.enable-remote-write-receiver",
	}, args...)})
	return p
}

// loadRules loads what `outrigger rules` prints. Every group runs in every round, even one that ships with an interval of 10 minutes.
func loadRules(b *testing.B, p *stack.Prometheus, dir string, args ...string) {
	text, err := stack.Exec(b, stack.Binary(b, "outrigger"), append([]string{"rules"}, args...)...).Output()
	stack.Must(b, err)
	ownInterval := regexp.MustCompile(`(?m)^ +interval: .*$`)
	stack.WriteFile(b, dir, "rules-printed.yaml", ownInterval.ReplaceAllString(string(text), ""))
	p.Signal(syscall.SIGHUP)
}

func evaluateRules(b *testing.B, p *stack.Prometheus, dir string) {
	loadRules(b, p, dir)
	groups, rules := timeRules(b, p)
	// History has the conditions too, so only a fresh sample shows that the rules made it.
	stack.Eventually(b, "the rules judge the fleet rightly", p.Has(fmt.Sprintf(
		`count(timestamp(outrigger:condition{name="pacemaker", condition="Degraded", reason="AsExpected"}) > time() - 60) == %d`, healthySites)))

	total := totalOf(groups)
	heading("Rules over 1,000 two-node clusters, in " + b.Name()[len("BenchmarkRules/"):])
	limit("one evaluation of every group", total, time.Second)
	detail("without the group that ships with an interval of 10 minutes", total-groups["outrigger-fleet-history.rules"])
	detailSlowest(groups, 5)
	detailSlowest(rules, 20)
}

func totalOf(times map[string]time.Duration) (total time.Duration) {
	for _, took := range times {
		total += took
	}
	return total
}

func detailSlowest(times map[string]time.Duration, count int) {
	for _, name := range slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Compare(times[b], times[a]) })[:count] {
		detail(name, times[name])
	}
}

// writeHistory gives every series 90 minutes of samples, and the recorded ones, which are all that the rules read further back, a day.
func writeHistory(b *testing.B, p *stack.Prometheus, sites fleet) {
	// Prometheus takes no sample that is an hour older than its newest.
	const slice = 30 * time.Minute
	now, recorded := time.Now(), sites.only(true)
	at := now.Add(-24 * time.Hour)
	for ; now.Sub(at) > 90*time.Minute; at = at.Add(slice) {
		stack.Must(b, recorded.write(p.URL, at, at.Add(slice), 10*time.Minute))
	}
	for ; at.Before(now); at = at.Add(slice) {
		stack.Must(b, sites.write(p.URL, at, at.Add(slice), fleetInterval))
	}
	stack.Must(b, sites.write(p.URL, now, time.Now(), fleetInterval))
}

// feed keeps samples arriving, spread over the interval as scrapes are.
func feed(b *testing.B, p *stack.Prometheus, sites fleet) (stop func()) {
	const parts = 100
	ctx, cancel := context.WithCancel(b.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		ticker := time.NewTicker(fleetInterval / parts)
		defer ticker.Stop()
		for part := 0; ctx.Err() == nil; part = (part + 1) % parts {
			now := <-ticker.C
			if err := sites[part*len(sites)/parts:(part+1)*len(sites)/parts].write(p.URL, now, now.Add(1), fleetInterval); err != nil {
				b.Error(err)
				return
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

// compacted holds when the head has no more than the three hours that Prometheus leaves in it.
func compacted(p *stack.Prometheus) stack.Check {
	return func() error {
		server := stack.Server{URL: p.URL}
		oldest, err := server.Sum("prometheus_tsdb_head_min_time_seconds", nil)
		if age := time.Since(time.Unix(int64(oldest), 0)); err == nil && age > 3*time.Hour {
			err = fmt.Errorf("the head goes back %s", age)
		}
		return err
	}
}

type ruleGroup struct {
	Name           string
	LastEvaluation time.Time
	EvaluationTime float64
	Rules          []struct {
		Name, LastError string
		EvaluationTime  float64
	}
}

// timeRules returns the median time of each group, and of all the rules of each name, by Prometheus's own clock.
// The first evaluation is left out.
func timeRules(b *testing.B, p *stack.Prometheus) (groups, rules map[string]time.Duration) {
	times, ruleTimes, latest := map[string][]time.Duration{}, map[string][]time.Duration{}, map[string]time.Time{}
	deadline := time.Now().Add((evaluations + 4) * fleetInterval)
	for fewest := 0; fewest <= evaluations; {
		if time.Sleep(fleetInterval / 3); time.Now().After(deadline) {
			b.Fatalf("the rules did not load, or do not keep up: %v", times)
		}
		body, err := stack.Get(p.URL + "/api/v1/rules")
		stack.Must(b, err)
		var response struct{ Data struct{ Groups []ruleGroup } }
		stack.Must(b, json.Unmarshal(body, &response))
		for i, group := range response.Data.Groups {
			for _, rule := range group.Rules {
				if rule.LastError != "" {
					b.Fatalf("%s: %s", rule.Name, rule.LastError)
				}
			}
			if group.LastEvaluation.After(latest[group.Name]) {
				latest[group.Name] = group.LastEvaluation
				times[group.Name] = append(times[group.Name], time.Duration(group.EvaluationTime*float64(time.Second)))
				byName := map[string]float64{}
				for _, rule := range group.Rules {
					byName[rule.Name] += rule.EvaluationTime
				}
				for name, seconds := range byName {
					ruleTimes[name] = append(ruleTimes[name], time.Duration(seconds*float64(time.Second)))
				}
			}
			if seen := len(times[group.Name]); i == 0 || seen < fewest {
				fewest = seen
			}
		}
	}
	return medians(times), medians(ruleTimes)
}

func medians(times map[string][]time.Duration) map[string]time.Duration {
	each := map[string]time.Duration{}
	for name, took := range times {
		each[name] = median(took[1:])
	}
	return each
}
