package main

import (
	"archive/tar"
	"bytes"
	"debug/buildinfo"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// programs are all that the image holds. It has no base, so the source alone decides its digest.
var programs = []string{"exporter", "nsenter", "outrigger", "remediator"}

// release is what an image says of its origin.
type release struct {
	version, revision string
	created           time.Time
}

func (r release) config(platform v1.Platform) *v1.ConfigFile {
	return &v1.ConfigFile{
		OS: platform.OS, Architecture: platform.Architecture, Created: v1.Time{Time: r.created},
		RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			// A number, so that the kubelet can verify runAsNonRoot.
			User: "65534:65534",
			Cmd:  []string{"/bin/exporter"},
			// nsenter looks for the host's programs on this path.
			Env:          []string{"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
			ExposedPorts: map[string]struct{}{"9790/tcp": {}, "9791/tcp": {}},
			Labels: map[string]string{
				"org.opencontainers.image.title":    "outrigger",
				"org.opencontainers.image.source":   "https://github.com/outrigger/outrigger",
				"org.opencontainers.image.version":  r.version,
				"org.opencontainers.image.revision": r.revision,
			},
		},
	}
}

// index has an image for each folder of programs.
func (r release) index(dirs []string) (v1.ImageIndex, error) {
	var index v1.ImageIndex = empty.Index
	seen := map[string]string{}
	for _, dir := range dirs {
		platform, err := platformOf(dir)
		if err != nil {
			return nil, err
		}
		if other, ok := seen[platform.String()]; ok {
			return nil, fmt.Errorf("%s and %s are both for %s", other, dir, platform)
		}
		seen[platform.String()] = dir
		image, err := r.image(dir, platform)
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &platform}})
	}
	return index, nil
}

func (r release) image(dir string, platform v1.Platform) (v1.Image, error) {
	root, err := r.root(dir)
	if err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(root)), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	image := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
	if image, err = mutate.ConfigFile(image, r.config(platform)); err != nil {
		return nil, err
	}
	return mutate.Append(image, mutate.Addendum{Layer: layer, History: v1.History{Created: v1.Time{Time: r.created}, CreatedBy: "make image"}})
}

// root returns the image's file system as a tar file.
func (r release) root(dir string) ([]byte, error) {
	entries := []entry{
		{Header: tar.Header{Typeflag: tar.TypeSymlink, Name: "bin", Linkname: "usr/bin", Mode: 0o777}},
		folder("tmp/", 0o1777), folder("usr/", 0o755), folder("usr/bin/", 0o755),
	}
	for _, program := range programs {
		content, err := os.ReadFile(filepath.Join(dir, program))
		if err != nil {
			return nil, err
		}
		entries = append(entries, file("usr/bin/"+program, 0o755, content))
	}
	return pack(entries, r.created)
}

// platformOf asks the programs what they were built for, and refuses those that could not start in the image.
func platformOf(dir string) (platform v1.Platform, err error) {
	for i, program := range programs {
		path := filepath.Join(dir, program)
		info, err := buildinfo.ReadFile(path)
		if err != nil {
			return platform, err
		}
		built := map[string]string{}
		for _, setting := range info.Settings {
			built[setting.Key] = setting.Value
		}
		if built["CGO_ENABLED"] != "0" {
			return platform, fmt.Errorf("%s was built with cgo, and the image has no C library", path)
		}
		its := v1.Platform{OS: built["GOOS"], Architecture: built["GOARCH"]}
		if i == 0 {
			platform = v1.Platform{OS: "linux", Architecture: its.Architecture}
		}
		if !its.Equals(platform) {
			return platform, fmt.Errorf("%s is for %s, not %s", path, its, platform)
		}
	}
	return platform, nil
}
