package remediator

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/ledger"
)

func TestStoppingTakesNoLongerThanStopTime(t *testing.T) {
	onSite(t, roomyConfig, actOnJobs, func(s *site) {
		// The queue finishes a Job that was reserved and not created.
		s.jobs.refuse(io.ErrUnexpectedEOF)
		s.notify(broken("etcd"))
		s.stop()
		s.jobs.refuse(nil)
		s.pass(ledger.Lease)
		s.jobs.latency, s.events.latency = deadline, time.Second
		s.start()

		// A notification's body never comes, and more Events wait than can be posted.
		body, sender := io.Pipe()
		request := httptest.NewRequest(http.MethodPost, "/alerts", body)
		request.Header.Set("Authorization", "Bearer "+testToken)
		var sending sync.WaitGroup
		sending.Go(func() { s.mux.ServeHTTP(httptest.NewRecorder(), request) })
		for n := range 100 {
			s.remediator.engine.reporter.report(noAction, "busy", noSuchAction.Because("Number %d", n))
		}
		s.pass(0)

		s.wantJobs(0)
		asked := time.Now()
		s.stop()
		if took := time.Since(asked); took != StopTime {
			s.t.Errorf("stopping took %s, want the whole of %s and no more", took, StopTime)
		}
		s.wantJobs(1)
		s.must(sender.Close())
		sending.Wait()
	})
}
