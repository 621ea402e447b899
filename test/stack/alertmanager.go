package stack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// AlertmanagerOptions may be left empty.
type AlertmanagerOptions struct {
	// Config replaces the stack's config. Route and Paged then do not apply.
	Config string
}

// Alertmanager sends warnings and critical alerts to a pager, and every alert to the remediators that Route names.
// It repeats itself every few seconds, so a remediator gets each alert many times.
type Alertmanager struct {
	*Process
	Address, URL string

	dir   string
	pager *httptest.Server

	mu                sync.Mutex
	routes, receivers []string
	pages             []Alert
}

const alertmanagerConfig = `
route:
  receiver: nobody
  group_by: ["..."]
  group_wait: 0s
  group_interval: 1s
  repeat_interval: 2s
  routes: [%s{receiver: pager, repeat_interval: 4h, matchers: ['severity=~"warning|critical"']}]
receivers: [%s{name: nobody}, {name: pager, webhook_configs: [{url: %q}]}]
`

// StartAlertmanager starts a lone Alertmanager.
func StartAlertmanager(t T, options AlertmanagerOptions) *Alertmanager {
	t.Helper()
	address := FreeAddress(t)
	a := &Alertmanager{Address: address, URL: "http://" + address, dir: Dir(t, "alertmanager-data")}
	a.pager = httptest.NewServer(http.HandlerFunc(a.page))
	t.Cleanup(a.pager.Close)
	a.Process = Start(t, Command{
		Path: Tool(t, "alertmanager"),
		Args: []string{
			"--config.file=" + WriteFile(t, a.dir, "alertmanager.yml", cmp.Or(options.Config, a.config())),
			"--storage.path=" + a.storage(), "--web.listen-address=" + address, "--cluster.listen-address=",
		},
		Ready: Answers(a.URL + "/-/ready"),
	})
	return a
}

func (a *Alertmanager) config() string {
	return fmt.Sprintf(alertmanagerConfig, strings.Join(a.routes, ""), strings.Join(a.receivers, ""), a.pager.URL)
}

func (a *Alertmanager) storage() string { return filepath.Join(a.dir, "data") }

// Route sends a remediator the alerts that pass the matchers, such as `cluster="a"`.
func (a *Alertmanager) Route(remediator *Server, matchers ...string) {
	a.t.Helper()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.routes = append(a.routes, fmt.Sprintf("{receiver: %q, continue: true, matchers: %s}, ", remediator.Address, toJSON(a.t, matchers)))
	a.receivers = append(a.receivers, fmt.Sprintf("{name: %q, webhook_configs: [{url: %q, http_config: {authorization: {credentials: %q}}}]}, ",
		remediator.Address, remediator.URL+"/alerts", Token))
	WriteFile(a.t, a.dir, "alertmanager.yml", a.config())
	response, err := httpClient.Post(a.URL+"/-/reload", "", nil)
	Must(a.t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		a.t.Fatalf("Alertmanager refused its config: %s", response.Status)
	}
}

// StartEmpty starts a stopped Alertmanager with all its data lost.
func (a *Alertmanager) StartEmpty() {
	a.t.Helper()
	Must(a.t, os.RemoveAll(a.storage()))
	a.Start()
}

func (a *Alertmanager) page(w http.ResponseWriter, r *http.Request) {
	var n notification
	if err := json.NewDecoder(r.Body).Decode(&n); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.pages = append(a.pages, n.Alerts...)
}

// Pages returns the firing alerts with these labels that the admin has been sent, oldest first.
func (a *Alertmanager) Pages(labels Labels) []Alert {
	a.mu.Lock()
	defer a.mu.Unlock()
	var found []Alert
	for _, alert := range a.pages {
		if alert.Status == "firing" && includes(alert.Labels, labels) {
			found = append(found, alert)
		}
	}
	return found
}

// Paged holds once the admin has been sent a firing alert with these labels.
func (a *Alertmanager) Paged(labels Labels) Check {
	return func() error {
		if len(a.Pages(labels)) == 0 {
			return fmt.Errorf("no page has %v: %v", labels, a.Pages(nil))
		}
		return nil
	}
}
