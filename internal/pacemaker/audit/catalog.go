package audit

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Check is the words for one kind of risk.
type Check struct {
	Name   string
	Level  Level
	Causes []Cause
	// Sound says what looks alike, and is not reported.
	Sound string
}

// Cause is the words for one mistake. OBJECT and DETAIL stand for the risk's.
type Cause struct {
	Name string
	// Level replaces the check's, if it is set.
	Level Level
	Words `yaml:",inline"`
}

// Words say what would happen, and how to mend it with each tool. A tool that has no command for it has none here.
type Words struct {
	Description string   `json:"description"`
	Remedy      string   `json:"remedy"`
	Pcs         []string `json:"pcs"`
	Crm         []string `json:"crm"`
}

//go:embed checks.yaml
var checksFile []byte

// Checks lists the worst first.
var Checks = sync.OnceValue(func() (all []Check) {
	if err := yaml.Unmarshal(checksFile, &all); err != nil {
		panic(err) // no test passes with such a file
	}
	return all
})

func (c Check) cause(name string) Cause {
	if at := slices.IndexFunc(c.Causes, func(own Cause) bool { return own.Name == name }); at >= 0 {
		return c.Causes[at]
	}
	return Cause{}
}

// Any other name could be more than a name to the shell that a command is pasted into.
var plainName = regexp.MustCompile(`\A\w[\w.-]*\z`)

// Words fills in the risk's. One from a later release has only a description.
func (r Risk) Words() Words {
	w := Words{Description: "This release has no words for the risk in OBJECT."}
	for _, c := range Checks() {
		if cause := c.cause(r.Cause); c.Name == r.Check && cause.Name != "" {
			w = cause.Words
		}
	}
	var safe []string
	for blank, value := range map[string]string{"OBJECT": r.Object, "DETAIL": r.Detail} {
		if plainName.MatchString(value) {
			safe = append(safe, blank, value)
		}
	}
	text, command := strings.NewReplacer("OBJECT", r.Object, "DETAIL", r.Detail), strings.NewReplacer(safe...)
	fill := func(commands []string) []string {
		filled := []string{}
		for _, c := range commands {
			filled = append(filled, command.Replace(c))
		}
		return filled
	}
	return Words{text.Replace(w.Description), text.Replace(w.Remedy), fill(w.Pcs), fill(w.Crm)}
}
