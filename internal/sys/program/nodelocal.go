package program

import (
	"regexp"

	"github.com/alecthomas/kingpin/v2"
)

// AddNodeLocal declares --pacemaker.node-local.
func AddNodeLocal[C Command[C]](app C, pattern **regexp.Regexp) {
	app.Flag("pacemaker.node-local", "Resources that are meant to die with their node. It must match a whole id, of the resource or of its group, clone or bundle.").
		PlaceHolder("REGEX").SetValue(wholeMatch{pattern})
}

// AddNodeLocalWorkloads declares --workloads.node-local.
func AddNodeLocalWorkloads[C Command[C]](app C, pattern **regexp.Regexp) {
	app.Flag("workloads.node-local", "Workloads that are meant to stop with their node, as if they had the annotation. It must match a whole NAMESPACE/Kind/NAME.").
		PlaceHolder("REGEX").SetValue(wholeMatch{pattern})
}

// wholeMatch is a regular expression that is anchored, as Prometheus's are.
type wholeMatch struct{ pattern **regexp.Regexp }

var _ kingpin.Value = wholeMatch{}

func (wholeMatch) String() string { return "" }

func (m wholeMatch) Set(text string) (err error) {
	// Compiling it bare first keeps a stray parenthesis from escaping the anchors.
	if _, err = regexp.Compile(text); err == nil {
		*m.pattern, err = regexp.Compile("^(?:" + text + ")$")
	}
	return err
}
