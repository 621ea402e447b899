package exporter

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

func TestOnlyARefreshWithNoNewsWaitsForTheCIB(t *testing.T) {
	status := func(revision string, online bool) *pacemaker.Status {
		return &pacemaker.Status{Nodes: []pacemaker.Node{{Name: "a", Online: online, Attributes: map[string]string{"revision": revision}}}}
	}
	for name, c := range map[string]struct {
		next *pacemaker.Status
		wait time.Duration
	}{"a new revision": {status("2", true), maxHold}, "a lost node": {status("2", false), 0}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				// Nothing runs this forecaster, so the CIB is never read again.
				first := versionedStatus{status("1", true), 1}
				f := &forecaster{latest: first, shown: first, proof: proof{version: first.version}}
				stale := func() bool {
					return testutil.CollectAndCount(prometheus.CollectorFunc(f.metrics().Collect), "outrigger_pacemaker_forecast_failure") > 0
				}
				began, waited := time.Now(), make(chan time.Duration, 1)
				go func() {
					f.observe(c.next, time.Time{})
					waited <- time.Since(began)
				}()
				if synctest.Wait(); len(waited) == 0 && stale() {
					t.Error("the last status has lost its forecast")
				}
				if got := <-waited; got != c.wait || !stale() {
					t.Errorf("the refresh waited %v, want %v; the unproved forecast is stale: %t", got, c.wait, stale())
				}
			})
		})
	}
}
