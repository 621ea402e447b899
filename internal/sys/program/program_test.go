package program

import (
	"strings"
	"testing"

	"github.com/prometheus/common/version"
)

func TestVersionIsTheStampOrElseTheModules(t *testing.T) {
	for stamp, want := range map[string]string{"1.2.3": "1.2.3", "": "(devel)"} {
		version.Version = stamp
		if got := New("exporter", "outrigger exporter", "").Model().Version; !strings.HasPrefix(got, "outrigger exporter, version "+want+" ") {
			t.Errorf("with the stamp %q, --version prints %q", stamp, got)
		}
	}
}
