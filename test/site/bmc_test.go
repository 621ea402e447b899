package site

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"

	"k8s.io/client-go/util/cert"

	"github.com/outrigger/outrigger/test/stack"
)

const bmcPassword = "site-bmc-password"

// startBMCs gives each guest a management controller at NAME-bmc, with as much of Redfish as fence_redfish uses.
// It returns their certificate.
func startBMCs(t *testing.T, guests []*guest) string {
	mux := http.NewServeMux()
	var hosts []string
	for _, g := range guests {
		host := g.name + "-bmc"
		hosts = append(hosts, host)
		serveRedfish(mux, host, g)
	}
	certificate, key, err := cert.GenerateSelfSignedCertKey(gateway, nil, hosts)
	stack.Must(t, err)
	pair, err := tls.X509KeyPair(certificate, key)
	stack.Must(t, err)
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "outrigger" || password != bmcPassword {
			http.Error(w, "wrong password", http.StatusUnauthorized)
			return
		}
		mux.ServeHTTP(w, r)
	})}
	go server.Serve(tls.NewListener(listen(t, gateway+":443"), &tls.Config{Certificates: []tls.Certificate{pair}})) //nolint:errcheck // it ends with its listener
	t.Cleanup(func() { server.Close() })
	return string(certificate)
}

func serveRedfish(mux *http.ServeMux, host string, g *guest) {
	mux.HandleFunc("GET "+host+"/redfish/v1", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"Systems": {"@odata.id": "/redfish/v1/Systems"}}`)
	})
	mux.HandleFunc("GET "+host+"/redfish/v1/Systems", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"Members": [{"@odata.id": "/redfish/v1/Systems/1"}]}`)
	})
	mux.HandleFunc("GET "+host+"/redfish/v1/Systems/1", func(w http.ResponseWriter, _ *http.Request) {
		state := "Off"
		if g.isOn() {
			state = "On"
		}
		fmt.Fprintf(w, `{"PowerState": %q, "Actions": {"#ComputerSystem.Reset": {"target": "/redfish/v1/Systems/1/Reset"}}}`, state)
	})
	mux.HandleFunc("POST "+host+"/redfish/v1/Systems/1/Reset", func(w http.ResponseWriter, r *http.Request) {
		var reset struct{ ResetType string }
		if err := json.NewDecoder(r.Body).Decode(&reset); err != nil || reset.ResetType != "On" && reset.ResetType != "ForceOff" {
			http.Error(w, "ResetType must be On or ForceOff", http.StatusBadRequest)
			return
		}
		g.press(reset.ResetType == "On")
		w.WriteHeader(http.StatusNoContent)
	})
}
