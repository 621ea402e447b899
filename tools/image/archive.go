package main

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"os"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
)

type entry struct {
	tar.Header
	content []byte
}

func folder(name string, mode int64) entry {
	return entry{Header: tar.Header{Typeflag: tar.TypeDir, Name: name, Mode: mode}}
}

func file(name string, mode int64, content []byte) entry {
	return entry{tar.Header{Name: name, Mode: mode, Size: int64(len(content))}, content}
}

// pack makes a tar file in which nothing tells of the machine, the user or the clock.
func pack(entries []entry, modified time.Time) ([]byte, error) {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, e := range entries {
		e.ModTime = modified
		if err := w.WriteHeader(&e.Header); err != nil {
			return nil, err
		}
		if _, err := w.Write(e.content); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return packed.Bytes(), err
}

// archive returns an OCI image layout as a tar file. Its one entry is the index, as skopeo and podman expect.
func (r release) archive(index v1.ImageIndex) ([]byte, error) {
	dir, err := os.MkdirTemp("", "outrigger-image-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path, err := layout.Write(dir, empty.Index)
	if err != nil {
		return nil, err
	}
	if err := path.AppendIndex(index, layout.WithAnnotations(map[string]string{"org.opencontainers.image.ref.name": "outrigger"})); err != nil {
		return nil, err
	}
	var entries []entry
	files := os.DirFS(dir)
	err = fs.WalkDir(files, ".", func(name string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		entries = append(entries, file(name, 0o644, content))
		return err
	})
	if err != nil {
		return nil, err
	}
	return pack(entries, r.created)
}
