package main

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"sigs.k8s.io/yaml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// smallProgram builds one, which stands for all four.
func smallProgram(t *testing.T) []byte {
	dir := t.TempDir()
	write(t, dir, "main.go", []byte("package main\nfunc main() {}\n"))
	cmd := exec.CommandContext(t.Context(), "go", "build", "-o", "program", "main.go")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return must(os.ReadFile(filepath.Join(dir, "program")))
}

// restamp changes a build setting that a program reports, which is much quicker than building it again.
func restamp(program []byte, from, to string) []byte {
	return bytes.ReplaceAll(program, []byte("build\t"+from), []byte("build\t"+to))
}

func write(t *testing.T, dir, name string, content []byte) {
	if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func folderOf(t *testing.T, program []byte) string {
	dir := t.TempDir()
	for _, name := range programs {
		write(t, dir, name, program)
	}
	return dir
}

func build(t *testing.T, args ...string) (digest string, err error) {
	var out strings.Builder
	err = run(t.Context(), append([]string{"--image.version=1.2.3", "--image.created=1700000000"}, args...), &out)
	return strings.TrimSpace(out.String()), err
}

func unpack(packed io.Reader) (entries []entry) {
	for r := tar.NewReader(packed); ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return entries
		}
		entries = append(entries, entry{*must(header, err), must(io.ReadAll(r))})
	}
}

func TestImage(t *testing.T) {
	native := smallProgram(t)
	foreign := restamp(native, "GOARCH="+runtime.GOARCH, "GOARCH=s390x")
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	repository := server.Listener.Addr().String() + "/outrigger"
	archive := filepath.Join(t.TempDir(), "image.tar")
	digest := must(build(t, "--archive="+archive, "--push="+repository, folderOf(t, native), folderOf(t, foreign)))

	t.Run("is where the chart looks", func(t *testing.T) {
		var values struct{ Image struct{ Tag string } }
		if err := yaml.Unmarshal(must(os.ReadFile("../../deploy/chart/values.yaml")), &values); err != nil {
			t.Fatal(err)
		}
		index := must(remote.Index(must(name.ParseReference(repository + ":" + values.Image.Tag))))
		if err := validate.Index(index); err != nil || must(index.Digest()).String() != digest {
			t.Errorf("the registry has %s, want %s: %v", must(index.Digest()), digest, err)
		}
	})

	t.Run("gives each architecture its programs", func(t *testing.T) {
		for arch, program := range map[string][]byte{runtime.GOARCH: native, "s390x": foreign} {
			image := must(remote.Image(must(name.ParseReference(repository+"@"+digest)), remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch})))
			if config := must(image.ConfigFile()); config.Architecture != arch || config.Config.User != "65534:65534" {
				t.Errorf("the image for %s has %+v", arch, config)
			}
			var listing []string
			for _, e := range unpack(mutate.Extract(image)) {
				listing = append(listing, strings.TrimSpace(fmt.Sprintf("%o %s %s", e.Mode, e.Name, e.Linkname)))
				if e.Typeflag == tar.TypeReg && !bytes.Equal(e.content, program) {
					t.Errorf("%s is not the program for %s", e.Name, arch)
				}
			}
			want := []string{
				"777 bin usr/bin", "1777 tmp", "755 usr", "755 usr/bin",
				"755 usr/bin/exporter", "755 usr/bin/nsenter", "755 usr/bin/outrigger", "755 usr/bin/remediator",
			}
			if !slices.Equal(listing, want) {
				t.Errorf("the image for %s holds %q", arch, listing)
			}
		}
	})

	t.Run("has an archive of what was pushed", func(t *testing.T) {
		files := map[string][]byte{}
		for _, e := range unpack(bytes.NewReader(must(os.ReadFile(archive)))) {
			files[e.Name] = e.content
		}
		var top v1.IndexManifest
		if err := json.Unmarshal(files["index.json"], &top); err != nil || len(top.Manifests) != 1 || top.Manifests[0].Digest.String() != digest {
			t.Errorf("index.json is %s: %v", files["index.json"], err)
		}
		// The two files of a layout, the index, and a manifest, a config and a layer for each architecture.
		if len(files) != 2+1+2*3 || files["oci-layout"] == nil {
			t.Errorf("the archive has %d files", len(files))
		}
	})

	t.Run("can be repeated", func(t *testing.T) {
		again, dir := filepath.Join(t.TempDir(), "image.tar"), folderOf(t, native)
		if err := os.Chtimes(filepath.Join(dir, "exporter"), time.Time{}, time.Unix(1, 0)); err != nil {
			t.Fatal(err)
		}
		must(build(t, "--archive="+again, dir, folderOf(t, foreign)))
		if !bytes.Equal(must(os.ReadFile(again)), must(os.ReadFile(archive))) {
			t.Error("the archives differ")
		}
	})

	t.Run("refuses", func(t *testing.T) {
		mixed := folderOf(t, native)
		write(t, mixed, "remediator", foreign)
		for want, args := range map[string][]string{
			"remediator is for linux/s390x": {mixed},
			"is for plan9":                  {folderOf(t, restamp(native, "GOOS=linux", "GOOS=plan9"))},
			"built with cgo":                {folderOf(t, restamp(native, "CGO_ENABLED=0", "CGO_ENABLED=1"))},
			"are both for":                  {folderOf(t, native), folderOf(t, native)},
			"no such file":                  {t.TempDir()},
		} {
			if _, err := build(t, args...); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	})
}

func TestANameNeedsARegistry(t *testing.T) {
	for _, text := range []string{"outrigger", "team/outrigger:1.0"} {
		if tag, err := parseTag(text, false); err == nil {
			t.Errorf("%s is taken for %s", text, tag.Name())
		}
	}
}
