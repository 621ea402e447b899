package site

import (
	"archive/tar"
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/outrigger/outrigger/test/stack"
)

// The images, as the guests know them.
const (
	repository    = "registry.site/outrigger"
	workloadImage = "registry.site/workload:dev"
)

// startRegistry returns the address for pushing to the guests' registry.
func startRegistry(t *testing.T) string {
	handler := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	go http.Serve(listen(t, gateway+":80"), handler) //nolint:errcheck // it ends with its listener
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// build runs a command at the top of the repository. Unlike [run], it keeps the environment, for Go's caches.
func build(t *testing.T, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = stack.Path(t, ".")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", cmd, err, out)
	}
}

// pushOutrigger is the first of the two commands that install Outrigger.
func (s *site) pushOutrigger() {
	build(s.t, "make", "image", "ARCHES=amd64", "DIST="+s.t.TempDir(), "IMAGE="+s.registry+"/outrigger")
}

// releasedTree is the last release's source, which `make site` checks out.
const releasedTree = ".tools/released"

func (s *site) pushReleased() {
	build(s.t, "make", "--directory="+releasedTree, "image", "ARCHES=amd64", "DIST="+s.t.TempDir(), "IMAGE="+s.registry+"/outrigger:released")
}

func (s *site) pushWorkload() {
	t, dir := s.t, s.t.TempDir()
	build(t, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", dir+"/", "./test/site/workload")
	var root bytes.Buffer
	w := tar.NewWriter(&root)
	stack.Must(t, w.AddFS(os.DirFS(dir)))
	stack.Must(t, w.Close())
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: "amd64", RootFS: v1.RootFS{Type: "layers"}, Config: v1.Config{Entrypoint: []string{"/workload"}, User: "65534"},
	})
	stack.Must(t, err)
	image, err = mutate.AppendLayers(image, static.NewLayer(root.Bytes(), types.DockerUncompressedLayer))
	stack.Must(t, err)
	tag, err := name.NewTag(strings.Replace(workloadImage, "registry.site", s.registry, 1))
	stack.Must(t, err)
	stack.Must(t, remote.Write(tag, image))
}
