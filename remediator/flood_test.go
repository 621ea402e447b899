package remediator

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestAFloodIsCountedAndHidesNothingElse(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		const alerts, strangers = 10_000, 1000
		for range strangers {
			s.post("", emptyNotification)
		}
		if status := s.notify(batchOf(alerts)...); status != http.StatusOK || s.count("refused/OverBudget") != alerts-2 {
			s.t.Errorf("got %d and %d refusals", status, s.count("refused/OverBudget"))
		}
		s.expect(firingNow("Broken", "resource", "etcd", "node", "gone"), "refused/NodeNotFound")
		for words, want := range map[string]int{"reason=JobCreated": 2, "reason=OverBudget": reportBurst, "with 401": reportBurst, "reason=NodeNotFound": 1} {
			if got := s.log.count(words); got != want {
				s.t.Errorf("%d lines have %q, want %d", got, words, want)
			}
		}
		s.wantEvents(reportBurst, "OverBudget")
		s.wantEvents(1, "NodeNotFound")
		s.notify(batchOf(3)...)
		if got := s.log.count("reason=OverBudget"); got != reportBurst+1 {
			s.t.Errorf("after the flood, %d lines in all", got)
		}
	})
}

func TestABadAlertAtTheEndOfALargeBodyStopsAllOfIt(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		if status := s.notify(append(batchOf(10_000), alert{})...); status != http.StatusBadRequest {
			s.t.Errorf("got %d", status)
		}
		s.wantJobs(0)
	})
}

func TestAnAlertWithHugeLabelsIsRefusedAlone(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		huge := firingNow("Broken", "node", "a", "resource", strings.Repeat("x", maxLabelBytes))
		if status := s.notify(huge, broken("etcd")); status != http.StatusOK || s.count("refused/BadAlert") != 1 {
			s.t.Errorf("got %d and %d refusals", status, s.count("refused/BadAlert"))
		}
		s.wantJobs(1)
	})
}

func TestLargeBodiesTakeTurnsAndSmallOnesPass(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		slowBody, sender := io.Pipe()
		request, slow := httptest.NewRequest(http.MethodPost, "/alerts", slowBody), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+testToken)
		var serving sync.WaitGroup
		serving.Go(func() { s.mux.ServeHTTP(slow, request) })
		s.pass(0)
		s.expect(broken("etcd"), "acted/JobCreated")
		large := func() int {
			return s.post("Bearer "+testToken, emptyNotification+strings.Repeat(" ", smallBodyBytes)).Code
		}
		if status := large(); status != http.StatusServiceUnavailable {
			s.t.Errorf("a large body that never got its turn got %d", status)
		}
		serving.Go(func() {
			time.Sleep(lastStart / 2)
			_, _ = io.WriteString(sender, emptyNotification)
			sender.Close()
		})
		status := large()
		if serving.Wait(); status != http.StatusOK || slow.Code != http.StatusOK {
			s.t.Errorf("the one that waited got %d, and the slow one %d", status, slow.Code)
		}
	})
}
