package remediator

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/remediator/internal/job"
	"github.com/outrigger/outrigger/test/fakeapi"
)

const emptyNotification = `{"version": "4", "alerts": []}`

func TestWebhookStatuses(t *testing.T) {
	const bearer = "Bearer " + testToken
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		for _, c := range []struct {
			authorization, body string
			status              int
			says                string
		}{
			{bearer, emptyNotification, 200, ""},
			{"bearer " + testToken, `{"version": "4", "alerts": [], "newField": 1}`, 200, ""},
			{"", emptyNotification, 401, "token"},
			{"Bearer ", emptyNotification, 401, "token"},
			{bearer + "x", emptyNotification, 401, "token"},
			{"Basic " + testToken, emptyNotification, 401, "token"},
			{bearer, "", 400, "not an Alertmanager notification"},
			{bearer, emptyNotification[:20], 400, "not an Alertmanager notification"},
			{bearer, emptyNotification + "{}", 400, "not an Alertmanager notification"},
			{bearer, strings.Repeat("[", 1<<20), 400, "max depth"},
			{bearer, `{"version": "3", "alerts": []}`, 400, "version"},
			{bearer, `{"version": "4"}`, 400, "alerts is missing"},
			{bearer, `{"version": "4", "alerts": [null]}`, 400, "alerts[0].status"},
			{bearer, `{"version": "4", "alerts": null}`, 400, "alerts is missing"},
			{bearer, `{"version": "4", "alerts": {}}`, 400, "not a list"},
			{bearer, `{"version": "4", "alerts": [{"status": "firing"}, {"status": "firing", "labels": {"a": 1}}]}`, 400, "alerts[1] is not an alert"},
			{bearer, emptyNotification + strings.Repeat(" ", maxBodyBytes), 413, "over 4194304 bytes"},
		} {
			if got := s.post(c.authorization, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.says) {
				s.t.Errorf("%q with %.40q: got %d %q, want %d %q", c.authorization, c.body, got.Code, got.Body, c.status, c.says)
			}
		}
	})
}

func TestATransientFaultAsksForARetry(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		a := broken("etcd")
		s.configMaps.Fail(fakeapi.ErrRefused)
		s.expectStatus(a, "failed/APIError", http.StatusServiceUnavailable)
		s.configMaps.Fail(nil)
		s.expect(a, "acted/JobCreated")
	})
}

func TestAnUnknownLedgerIsLeftAlone(t *testing.T) {
	onSite(t, jobConfig, actOnJobs, func(s *site) {
		stored := s.configMaps.All()[0]
		stored.Data["version"] = "2"
		s.configMaps.Put(stored)
		s.expectStatus(broken("etcd"), "failed/LedgerUnusable", http.StatusServiceUnavailable)
		if s.wantJobs(0); s.configMaps.All()[0].ResourceVersion != stored.ResourceVersion {
			s.t.Error("the ledger was written")
		}
	})
}

func TestTheTokenMayChangeButNotGo(t *testing.T) {
	onSite(t, "", nil, func(s *site) {
		s.must(os.WriteFile(s.opts.TokenFile, []byte("\ufeffrotated\r\n"), 0o600))
		if old, now := s.post("Bearer "+testToken, emptyNotification).Code, s.post("Bearer rotated", emptyNotification).Code; old != 401 || now != 200 {
			s.t.Errorf("the old token gets %d and the new one %d", old, now)
		}
		s.must(os.WriteFile(s.opts.TokenFile, []byte("\n"), 0o600))
		if status := s.post("Bearer ", emptyNotification).Code; status != 503 {
			s.t.Errorf("an empty token gets %d", status)
		}
		if s.remediator.Ready() || s.gauge("token_success") != 0 {
			s.t.Error("with no token, it says that all is well")
		}
		if s.opts.Check() == nil || (Options{}).Check() == nil {
			s.t.Error("the remediator would start without a token")
		}
	})
}

func TestTheTokenAndTheRouteCanBeTriedWithoutADecision(t *testing.T) {
	onSite(t, "", nil, func(s *site) {
		for token, want := range map[string]int{testToken: http.StatusNoContent, "wrong": http.StatusUnauthorized} {
			request, response := httptest.NewRequest(http.MethodGet, "/alerts", nil), httptest.NewRecorder()
			request.Header.Set("Authorization", "Bearer "+token)
			if s.mux.ServeHTTP(response, request); response.Code != want {
				s.t.Errorf("token %q gets %d, want %d", token, response.Code, want)
			}
		}
		if status := s.notify(firingNow(heartbeat)); status != http.StatusOK || s.count("refused/NoAction") != 0 || !s.remediator.Ready() {
			s.t.Errorf("the heartbeat gets %d, and %d decisions", status, s.count("refused/NoAction"))
		}
	})
}

func FuzzDecodeNotification(f *testing.F) {
	whole := bodyOf(f, firingNow("Broken", "resource", "$(etcd)", "node", "a", "a.é", ""), alert{Status: resolved})
	for _, seed := range []string{whole, whole[:len(whole)/2], emptyNotification, "null"} {
		f.Add([]byte(seed))
	}
	rules := configOf(f, jobConfig).Jobs
	planner, envName := job.Planner{Rules: rules}, regexp.MustCompile(`^[A-Z0-9_]+$`)
	f.Fuzz(func(t *testing.T, body []byte) {
		n, err := decodeNotification(body)
		if err != nil {
			return
		}
		err = n.eachAlert(func(a *alert) {
			if a.Status != firing && a.Status != resolved {
				t.Errorf("accepted status %q", a.Status)
			}
			if target := planner.Target(rules[0].Trigger, a.Alert); len(target.Key) != len("fix/")+12 {
				t.Errorf("a label has reached the ledger's key: %q", target)
			}
			for _, v := range job.NewJob(&rules[0], "", "", "", a.Labels).Spec.Template.Spec.Containers[0].Env {
				if !envName.MatchString(v.Name) || strings.Contains(strings.ReplaceAll(v.Value, "$$", ""), "$") {
					t.Errorf("the kubelet would not take %q=%q literally", v.Name, v.Value)
				}
			}
		})
		if err != nil {
			t.Errorf("an accepted body fails at its second reading: %v", err)
		}
	})
}
