package main

import (
	"os/exec"
	"strings"
	"testing"
)

// A package's initialisers run on every node, whether or not anything calls it, and most of the exporter's RSS is
// pages of its own file. depguard sees only direct imports.
func TestLinksNothingHeavy(t *testing.T) {
	heavy := []string{
		"github.com/go-openapi",
		"github.com/google/gnostic-models",
		"github.com/klauspost/compress/zstd",
		"github.com/prometheus/prometheus",
		"google.golang.org/grpc",
		"k8s.io/client-go/applyconfigurations",
		"k8s.io/client-go/discovery",
		"k8s.io/client-go/kubernetes",
		"k8s.io/client-go/testing",
	}
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{range .Imports}}{{println $.ImportPath .}}{{end}}", ".").Output()
	if err != nil || len(imports) == 0 {
		t.Fatalf("go list named no imports: %v", err)
	}
	for line := range strings.Lines(string(imports)) {
		importer, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, tree := range heavy {
			if within(imported, tree) && !within(importer, tree) {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}

func within(pkg, tree string) bool { return strings.HasPrefix(pkg+"/", tree+"/") }
