package samples

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Capture parses a status in test/captures, after replacing pairs of strings in it. It serves the packages three folders deep.
func Capture(t testing.TB, name string, replacements ...string) pacemaker.Cluster {
	t.Helper()
	text, err := os.ReadFile("../../../test/captures/" + name)
	if err != nil {
		t.Fatal(err)
	}
	s, err := pacemaker.ParseStatus([]byte(strings.NewReplacer(replacements...).Replace(string(text))), time.UTC)
	if err != nil {
		t.Fatal(err)
	}
	return pacemaker.Cluster{Status: s}
}
