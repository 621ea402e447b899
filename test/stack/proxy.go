package stack

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// A Meddler stands between a program and the API server. It may delay, drop or change a request or its answer.
type Meddler func(request *http.Request, apiServer http.RoundTripper) (*http.Response, error)

type meddled struct {
	meddle    Meddler
	apiServer http.RoundTripper
}

func (m meddled) RoundTrip(r *http.Request) (*http.Response, error) { return m.meddle(r, m.apiServer) }

// MeddledKubeconfig returns a kubeconfig file for an admin of that name, all of whose requests go through meddle.
func (c *Cluster) MeddledKubeconfig(user string, meddle Meddler) string {
	c.t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", c.UserKubeconfig(user, Admins))
	Must(c.t, err)
	apiServer, err := rest.TransportFor(config)
	Must(c.t, err)
	target, err := url.Parse(c.URL)
	Must(c.t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog, proxy.Transport = log.New(io.Discard, "", 0), meddled{meddle, apiServer}
	server := httptest.NewServer(proxy)
	c.t.Cleanup(server.Close)
	return WriteFile(c.t, Dir(c.t, "proxy"), "kubeconfig", fmt.Sprintf(
		"current-context: c\ncontexts: [{name: c, context: {cluster: c}}]\nclusters: [{name: c, cluster: {server: %q}}]", server.URL))
}
