package e2e

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

func TestWaitDoesNotPassOnALaggingForecast(t *testing.T) {
	t.Parallel()
	replay, dir := stack.NewReplay(t, "cleared"), stack.Dir(t, "hold")
	// A simulation waits for as long as the file hold exists.
	route := stack.WriteFile(t, dir, "route", `case "$*" in *crm_simulate*) while [ -e '`+dir+`/hold' ]; do sleep 0.05; done ;; esac; exec "$@"`)
	flags := append(replay.ExporterArgs(), "--pacemaker.forecast-max-lag=1h")
	flags[0] = strings.Replace(flags[0], "--pacemaker.command=", "--pacemaker.command=sh '"+route+"' ", 1)
	exporter, p := stack.StartExporter(t, flags...), stack.StartPrometheus(t, stack.PrometheusOptions{})
	p.Scrape(exporter.Target(nil))
	args := []string{"--prometheus", p.URL, "--for=FailoverReady"}
	stack.Must(t, <-startWait(t, args...).exit)

	hold := stack.WriteFile(t, dir, "hold", "")
	replay.Show("ban")
	w := startWait(t, args...)
	w.says("pacemaker FailoverReady is True, but its data was read before")
	stack.Eventually(t, "all other evidence is newer than the wait, and the verdict is still True", stack.All(
		p.Has(fmt.Sprintf(`min(outrigger:condition_evidence{name="pacemaker", condition="FailoverReady", evidence!="forecast"}) > %d`, time.Now().Unix()+1)),
		p.Has(`outrigger:condition{name="pacemaker", condition="FailoverReady"} == 1`)))
	stack.Consistently(t, time.Second, "wait goes on", func() error {
		if len(w.exit) > 0 {
			return errors.New("it has ended")
		}
		return nil
	})

	stack.Must(t, os.Remove(hold))
	w.says("pacemaker FailoverReady is False: ResourceWouldStop")
	replay.Show("cleared")
	stack.Must(t, <-w.exit)
}
