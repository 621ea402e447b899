package stack

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
)

// Component is a kube-scheduler or a kube-controller-manager whose metrics can be read.
type Component struct {
	*Process
	url    string
	client *http.Client
}

// StartComponent starts one of those two, with no limit on its requests.
func (c *Cluster) StartComponent(name string, args ...string) Component {
	c.t.Helper()
	address, trusted := FreeAddress(c.t), x509.NewCertPool()
	trusted.AddCert(c.ca.cert)
	host, port, _ := strings.Cut(address, ":")
	component := Component{url: "https://" + address + "/metrics", client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, DisableCompression: true}}}
	component.Process = Start(c.t, Command{
		Path: Tool(c.t, name),
		Args: append(args, "--kubeconfig="+c.UserKubeconfig(name, Admins), "--leader-elect=false", "--kube-api-qps=5000", "--kube-api-burst=5000",
			"--bind-address="+host, "--secure-port="+port, "--authorization-always-allow-paths=/metrics",
			"--tls-cert-file="+filepath.Join(c.dir, "server.crt"), "--tls-private-key-file="+filepath.Join(c.dir, "server.key")),
		Env: []string{"GOGC=300"},
		Ready: func() error {
			_, err := component.Metrics()
			return err
		},
	})
	return component
}

// Page is a component's metrics at one moment.
type Page []byte

// Metrics reads them.
func (c Component) Metrics() (Page, error) { return getWith(c.client, c.url) }

// Sum adds the samples whose lines begin with this.
func (p Page) Sum(prefix string) (sum float64) {
	for line := range bytes.Lines(p) {
		if bytes.HasPrefix(line, []byte(prefix)) {
			value, _ := strconv.ParseFloat(string(bytes.TrimSpace(line[bytes.LastIndexByte(line, ' '):])), 64)
			sum += value
		}
	}
	return sum
}
