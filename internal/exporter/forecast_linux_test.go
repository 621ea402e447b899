package exporter

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/sys/exec"
)

func TestAForecastIsServedOnlyForTheCIBThatWasSimulated(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	replay, err := filepath.Abs("../../test/replay")
	must(err)
	dir := t.TempDir()
	recording, hold := filepath.Join(dir, "recording"), filepath.Join(dir, "hold")
	show := func(name string) {
		must(errors.Join(os.Symlink(filepath.Join(replay, name), recording+".new"), os.Rename(recording+".new", recording)))
	}
	// A simulation waits for as long as the file hold exists.
	status := exec.Line{
		"sh", "-c", `while [ "$3" = crm_simulate ] && [ -e "$0" ]; do sleep 0.01; done; exec "$@"`, hold,
		filepath.Join(replay, "replay.sh"), recording, "crm_mon", "--one-shot",
	}
	reader := pacemakerFrom(On, pacemaker.Source{Command: status}, pacemaker.Source{Command: pacemaker.ConfigCommand(status)}).Reader
	f := &forecaster{
		cib: reader.WholeCIB(), scheduler: &pacemaker.Scheduler{Route: reader.Route(), Limits: reader.Limits},
		retry: time.Minute, log: slog.New(slog.DiscardHandler), wake: make(chan struct{}, 1), proofChanged: make(chan struct{}, 1),
	}
	has := func(name string) bool {
		return testutil.CollectAndCount(prometheus.CollectorFunc(f.metrics().Collect), "outrigger_pacemaker_forecast_"+name) > 0
	}
	await := func(name string) {
		t.Helper()
		shown := func(context.Context) (bool, error) { return has(name), nil }
		if wait.PollUntilContextTimeout(t.Context(), 5*time.Millisecond, time.Minute, true, shown) != nil {
			t.Fatalf("the forecast never had %s", name)
		}
	}
	ended := make(chan struct{})
	go func() { f.run(t.Context()); close(ended) }()
	t.Cleanup(func() { <-ended })

	show("cleared")
	reading, err := reader.Read(t.Context())
	must(err)
	f.observe(reading.Status, time.Time{})
	await("age_seconds")

	runs, other := f.simulations.Load(), *reading.Status
	other.Coordinator = "master-9"
	f.observe(&other, time.Time{})
	if await("age_seconds"); f.simulations.Load() != runs || has("resource_stops") {
		t.Error("a new status with the same CIB has changed the forecast")
	}

	must(os.WriteFile(hold, nil, 0o600))
	show("ban")
	f.observe(&other, time.Now())
	await("failure")
	must(os.Remove(hold))
	await("resource_stops")

	show("missing")
	f.observe(&other, time.Now())
	if await("failure"); has("resource_stops") {
		t.Error("the forecast has outlived a CIB that cannot be read")
	}
}
