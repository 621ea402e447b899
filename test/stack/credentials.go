package stack

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"net"
	"path/filepath"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// Admins is the group whose members may do anything.
const Admins = "system:masters"

// authority signs the API server's certificate and its users'.
type authority struct {
	cert            *x509.Certificate
	key             *ecdsa.PrivateKey
	certPEM, keyPEM []byte
}

// issue signs a certificate for a new key. The zero authority makes a new authority.
func (a authority) issue(t T, name string, groups ...string) authority {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	Must(t, err)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: name, Organization: groups},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		// Pods know the API server by the second.
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv4(10, 96, 0, 1)},
		IsCA:        a.cert == nil, BasicConstraintsValid: true,
	}
	der, err := x509.CreateCertificate(rand.Reader, template, cmp.Or(a.cert, template), key.Public(), cmp.Or(a.key, key))
	Must(t, err)
	cert, err := x509.ParseCertificate(der)
	Must(t, err)
	keyDER, err := x509.MarshalECPrivateKey(key)
	Must(t, err)
	return authority{
		cert, key,
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
		pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: keyDER}),
	}
}

// UserKubeconfig returns a kubeconfig file for a user of that name. Outside [Admins], it has only the rights that it is given.
func (c *Cluster) UserKubeconfig(name string, groups ...string) string {
	c.t.Helper()
	user := c.ca.issue(c.t, name, groups...)
	path, err := c.writeKubeconfig("default", &api.AuthInfo{ClientCertificateData: user.certPEM, ClientKeyData: user.keyPEM})
	Must(c.t, err)
	return path
}

// ServiceAccountKubeconfig returns a kubeconfig file with a real token of a ServiceAccount that exists.
func (c *Cluster) ServiceAccountKubeconfig(namespace, name string) string {
	c.t.Helper()
	path, err := c.serviceAccountKubeconfig(c.t.Context(), namespace, name)
	Must(c.t, err)
	return path
}

func (c *Cluster) serviceAccountKubeconfig(ctx context.Context, namespace, name string) (string, error) {
	body, err := c.REST.Post().Namespace(namespace).Resource("serviceaccounts").Name(name).SubResource("token").
		SetHeader("Content-Type", "application/json").
		Body([]byte(`{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "spec": {"expirationSeconds": 86400}}`)).DoRaw(ctx)
	if err != nil {
		return "", err
	}
	var request struct{ Status struct{ Token string } }
	if err := json.Unmarshal(body, &request); err != nil {
		return "", err
	}
	return c.writeKubeconfig(namespace, &api.AuthInfo{Token: request.Status.Token})
}

func (c *Cluster) writeKubeconfig(namespace string, user *api.AuthInfo) (string, error) {
	path := filepath.Join(c.dir, "kubeconfig-"+rand.Text()[:8])
	return path, clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"test": {Server: c.URL, CertificateAuthorityData: c.ca.certPEM}},
		AuthInfos:      map[string]*api.AuthInfo{"test": user},
		Contexts:       map[string]*api.Context{"test": {Cluster: "test", AuthInfo: "test", Namespace: namespace}},
		CurrentContext: "test",
	}, path)
}
