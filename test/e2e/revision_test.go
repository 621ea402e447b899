package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/stack"
)

// revisionMoves holds once the attribute that etcd's agent keeps in the configuration has been seen to change so often.
func revisionMoves(lab *stack.Lab, times int) stack.Check {
	seen := map[string]bool{}
	return func() error {
		revision, err := lab.TryExec(stack.Master0, "crm_attribute", "--type=nodes", "--node="+stack.Master1, "--name=revision", "--query", "--quiet")
		if err != nil {
			return err
		}
		if seen[revision] = true; len(seen) <= times {
			return fmt.Errorf("the revision has had %d values", len(seen))
		}
		return nil
	}
}

func TestEtcdsRevisionIsNoNews(t *testing.T) {
	t.Parallel()
	const simulations = "outrigger_pacemaker_forecast_simulations_total"
	lab := stack.StartLab(t)
	stack.Eventually(t, "the cluster is at rest", stack.All(revisionMoves(lab, 1), atRest(lab, stack.Master0)))
	exporter := stack.StartExporter(t, append(lab.ExporterArgs(stack.Master0), "--pacemaker.timeline")...)
	forecasts := exporter.Shows("outrigger_pacemaker_forecast_success", nil, 1)
	stack.Eventually(t, "there is a forecast", forecasts)
	runs, err := exporter.Sum(simulations, nil)
	stack.Must(t, err)
	entries := strings.Count(exporter.Log(), "msg=Timeline")

	// Scrapes come back to back, because a gap would last only as long as a read of the CIB.
	var scrapes, gaps int
	changes := map[model.SampleValue]bool{}
	stack.Eventually(t, "the exporter has seen ten changes", func() error {
		for range 100 {
			page, err := exporter.Metrics()
			stack.Must(t, err)
			if scrapes++; !slices.ContainsFunc(page, func(s *model.Sample) bool {
				return s.Metric[model.MetricNameLabel] == "outrigger_pacemaker_forecast_success" && s.Value == 1
			}) {
				gaps++
			}
			for _, s := range page {
				if s.Metric[model.MetricNameLabel] == "outrigger_pacemaker_config_change_timestamp_seconds" {
					changes[s.Value] = true
				}
			}
		}
		if len(changes) <= 10 {
			return fmt.Errorf("it has seen %d", len(changes))
		}
		return nil
	})
	// On a loaded machine a read may outlast the exporter's patience.
	if t.Logf("%d of %d scrapes have no forecast", gaps, scrapes); gaps*100 > scrapes {
		t.Error("that is over one in a hundred")
	}
	stack.Must(t, exporter.Shows(simulations, nil, runs)())
	if log := exporter.Log(); entries == 0 || strings.Count(log, "msg=Timeline") != entries {
		t.Errorf("the timeline had %d entries at first:\n%s", entries, log)
	}

	dir := t.TempDir()
	save := func(name string, argv ...string) string {
		return stack.WriteFile(t, dir, name, lab.Exec(stack.Master0, argv...))
	}
	votes := save("corosync.conf", "cat", "/etc/corosync/corosync.conf")
	before := save("before.xml", "cibadmin", "--query")
	stack.Eventually(t, "the revision moves", revisionMoves(lab, 1))
	status := save("status.xml", "crm_mon", "--one-shot", "--inactive", "--output-as=xml")
	stack.Eventually(t, "the revision moves again", revisionMoves(lab, 1))
	for _, cib := range []string{before, save("after.xml", "cibadmin", "--query")} {
		if r := runCheck(t, 0, "", status, cib, votes); conditionOf(r, "pacemaker", "FailoverReady").Status != check.True || len(r.Forecast) != 2 {
			t.Errorf("the status and %s give %+v", cib, r)
		}
	}

	// In a status this looks just like a new revision: an attribute, and the time of the last change.
	lab.Exec(stack.Master0, "crm_attribute", "--type=nodes", "--node="+stack.Master1, "--name=site-name", "--update=1")
	stack.Eventually(t, "an attribute that the scheduler reads brings a new forecast", stack.All(func() error {
		if exporter.Shows(simulations, nil, runs)() == nil {
			return fmt.Errorf("still %v simulations", runs)
		}
		return nil
	}, forecasts))
}
