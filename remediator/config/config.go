// Package config reads the remediator's config file, and has the types and checks that the actions' blocks share.
package config

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"time"

	"github.com/prometheus/alertmanager/matcher/compat"
	"github.com/prometheus/alertmanager/pkg/labels"
	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	yamlstream "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/sys/textfile"
)

const maxConfigBytes = 1 << 20

// Trigger is an alert that sets an action off.
type Trigger struct {
	// Name is empty in a trigger that is built in. Its budget's account is then ACTION, and otherwise ACTION/NAME.
	Name  string `json:"name"`
	Alert string `json:"alert"`
	// Matchers narrow the alert by its labels, as in an Alertmanager route.
	Matchers  []Matcher `json:"matchers"`
	NodeLabel string    `json:"nodeLabel"`
	// DryRun makes this trigger run dry though its action is on.
	DryRun bool   `json:"dryRun"`
	Budget Budget `json:"budget"`

	// Urgent gives the alert a quicker route in the chart, and Routine keeps it from people in deploy/monitoring.
	Urgent  bool `json:"-"`
	Routine bool `json:"-"`
	// Resolves means that the action takes the alert's end too.
	Resolves bool `json:"-"`
}

// Takes reports whether an alert with these labels sets it off.
func (t Trigger) Takes(alert map[string]string) bool {
	fails := func(m *labels.Matcher) bool { return !m.Matches(alert[m.Name]) }
	return t.Alert == alert[model.AlertNameLabel] &&
		!slices.ContainsFunc(t.Matchers, func(line Matcher) bool { return slices.ContainsFunc(line.all, fails) })
}

// Budget allows Max actions in any Window.
type Budget struct {
	Max    int      `json:"max"`
	Window Duration `json:"window"`
}

// Hourly allows so many actions in any hour.
func Hourly(most int) Budget { return Budget{Max: most, Window: Duration{Duration: time.Hour}} }

// Each type that decodes itself keeps its fault for validation, which knows the name of the field.
type (
	// Duration is written as in Prometheus.
	Duration struct {
		time.Duration
		fault error
	}
	// Matcher is one line of matchers, written as in Alertmanager.
	Matcher struct {
		all   labels.Matchers
		fault error
	}
	// Template is a Job without a name.
	Template struct {
		batchv1.JobTemplateSpec
		fault error
	}
)

func (d Duration) String() string { return model.Duration(d.Duration).String() }

// UnmarshalJSON never fails.
func (d *Duration) UnmarshalJSON(text []byte) error {
	if json.Unmarshal(text, (*model.Duration)(&d.Duration)) != nil || d.Duration <= 0 {
		d.fault = fmt.Errorf("%s is not a duration above zero, such as 90s or 1h30m", text)
	}
	return nil
}

// UnmarshalJSON fails only for what is not a string.
func (m *Matcher) UnmarshalJSON(text []byte) error {
	var line string
	if err := json.Unmarshal(text, &line); err != nil {
		return fmt.Errorf("the matcher %s is not a string", text)
	}
	all, err := compat.FallbackMatchersParser(slog.New(slog.DiscardHandler))(line, "config")
	m.all = all
	if err != nil {
		m.fault = fmt.Errorf("%q: %w", line, err)
	}
	return nil
}

// UnmarshalJSON never fails.
func (t *Template) UnmarshalJSON(text []byte) error {
	t.fault = Decode(text, &t.JobTemplateSpec)
	return nil
}

// Decode reads JSON, and refuses a field that is unknown or written twice.
func Decode[T any](text []byte, into *T) error {
	unknown, err := strictjson.UnmarshalStrict(text, into)
	return errors.Join(append(unknown, err)...)
}

// Read decodes a file's one YAML document over the defaults.
func Read[T any](path string, defaults *T) error {
	text, err := textfile.ReadFile(path, maxConfigBytes)
	if err != nil {
		return err
	}
	if err := parse(text, defaults); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func parse[T any](text []byte, into *T) error {
	documents, found := yamlstream.NewYAMLReader(bufio.NewReader(bytes.NewReader(text))), false
	for {
		document, err := documents.Read()
		if err == nil {
			document, err = yaml.YAMLToJSONStrict(document)
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case string(document) == "null":
			continue
		case found:
			return errors.New("the file holds more than one YAML document")
		}
		found = true
		if err := Decode(document, into); err != nil {
			return err
		}
	}
}
