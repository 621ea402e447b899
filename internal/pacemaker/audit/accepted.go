package audit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"go.yaml.in/yaml/v3"

	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// Accepted is what the admin says is meant.
type Accepted struct {
	Risks []Acceptance
	// VoteOnlyNodes are members that are kept in standby, and are there for their vote.
	VoteOnlyNodes []string `yaml:"voteOnlyNodes"`
}

// Acceptance is for one object of a check, or with no object for all.
type Acceptance struct {
	Check string
	// Object is a node so that an empty one, as from a template, cannot pass for all.
	Object yaml.Node
	// Reason is for the file's readers.
	Reason string
}

// Covers reports whether the risk is meant.
func (a Accepted) Covers(r Risk) bool {
	return slices.ContainsFunc(a.Risks, func(meant Acceptance) bool {
		return meant.Check == r.Check && (meant.Object.IsZero() || meant.Object.Value == r.Object)
	})
}

const maxAcceptedBytes = 1 << 20

// AddFlag declares --pacemaker.accept-file.
func AddFlag(declare func(name, help string) *kingpin.FlagClause, into *Accepted) {
	var path string
	declare("pacemaker.accept-file", "YAML file of the risks that are meant, and of the nodes that only vote.").PlaceHolder("FILE").
		Action(func(*kingpin.ParseContext) (err error) {
			if *into, err = readAccepted(path); err != nil {
				return fmt.Errorf("--pacemaker.accept-file: %w", err)
			}
			return nil
		}).StringVar(&path)
}

func readAccepted(path string) (a Accepted, _ error) {
	text, err := textfile.ReadFile(path, maxAcceptedBytes)
	if err != nil {
		return a, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	for {
		var part Accepted
		if err := decoder.Decode(&part); errors.Is(err, io.EOF) {
			return a, a.validate()
		} else if err != nil {
			return a, fmt.Errorf("%w; the file has risks, each with a check, an object and a reason, and voteOnlyNodes", err)
		}
		a.Risks, a.VoteOnlyNodes = append(a.Risks, part.Risks...), append(a.VoteOnlyNodes, part.VoteOnlyNodes...)
	}
}

func (a Accepted) validate() error {
	var names []string
	for _, c := range Checks() {
		names = append(names, c.Name)
	}
	for _, meant := range a.Risks {
		if !slices.Contains(names, meant.Check) {
			return fmt.Errorf("%q is no check; give one of %s", meant.Check, strings.Join(names, ", "))
		}
		if !meant.Object.IsZero() && meant.Object.Value == "" {
			return fmt.Errorf("line %d: %s has an empty object or a list; give one object, or leave the field out to accept all", meant.Object.Line, meant.Check)
		}
	}
	return nil
}
