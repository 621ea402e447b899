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
	"path/filepath"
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

// goIn runs the go command in a folder of source.
func goIn(t *testing.T, source string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = source
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", cmd, err, out)
	}
}

// programs returns a folder with this commit's programs.
func programs(t *testing.T) string {
	dir := t.TempDir()
	for _, program := range []string{"exporter", "remediator", "outrigger"} {
		stack.Must(t, os.Symlink(stack.Binary(t, program), filepath.Join(dir, program)))
	}
	return dir
}

// pushOutrigger makes an image of a folder of programs as `make image` does.
func (s *site) pushOutrigger(programs, tag string) {
	root := stack.Path(s.t, ".")
	goIn(s.t, root, "build", "-buildvcs=false", "-o", programs+"/", "./deploy/image/nsenter")
	goIn(s.t, root, "run", "./deploy/image", "--push="+s.registry+"/outrigger:"+tag, programs)
}

func (s *site) pushWorkload() {
	t, dir := s.t, s.t.TempDir()
	goIn(t, stack.Path(t, "."), "build", "-buildvcs=false", "-ldflags=-s", "-o", dir+"/", "./test/site/workload")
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
