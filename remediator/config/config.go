// Package config is the remediator's config file.
package config

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/prometheus/alertmanager/matcher/compat"
	"github.com/prometheus/alertmanager/pkg/labels"
	"github.com/prometheus/common/model"
	batchv1 "k8s.io/api/batch/v1"
	yamlstream "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

const maxConfigBytes = 1 << 20

// Config is the file that --config names.
type Config struct {
	Cordon         CordonConfig `json:"cordon"`
	EvictDuplicate EvictConfig  `json:"evictDuplicate"`
	TwoNodeSetup   *SetupConfig `json:"twoNodeSetup"`
	Jobs           []JobRule    `json:"jobs"`
}

// Budget allows Max actions in any Window.
type Budget struct {
	Max    int      `json:"max"`
	Window Duration `json:"window"`
}

// CordonConfig tunes the cordon action.
type CordonConfig struct {
	MaxDuration Duration `json:"maxDuration"`
	Budget      Budget   `json:"budget"`
}

// EvictConfig tunes the evict-duplicate action.
type EvictConfig struct {
	MaxAttempts        int      `json:"maxAttempts"`
	RetryAfter         Duration `json:"retryAfter"`
	ReplacementTimeout Duration `json:"replacementTimeout"`
	Budget             Budget   `json:"budget"`
}

// SetupConfig gives the two-node-setup action its Jobs.
type SetupConfig struct {
	// Image is Outrigger's own, for the init container.
	Image     string         `json:"image"`
	Templates SetupTemplates `json:"templates"`
	Budget    Budget         `json:"budget"`

	fault error
}

// SetupTemplates has a Job for each phase.
type SetupTemplates struct {
	Auth        Template `json:"auth"`
	Setup       Template `json:"setup"`
	UpdateSetup Template `json:"updateSetup"`
	AfterSetup  Template `json:"afterSetup"`
}

// TemplateOf returns the Job for a phase.
func TemplateOf(t *SetupTemplates, phase ledger.Phase) *Template {
	switch phase {
	case ledger.PhaseAuth:
		return &t.Auth
	case ledger.PhaseForm:
		return &t.Setup
	case ledger.PhaseUpdate:
		return &t.UpdateSetup
	default:
		return &t.AfterSetup
	}
}

// JobRule makes an alert create a Job.
type JobRule struct {
	Name  string `json:"name"`
	Alert string `json:"alert"`
	// Matchers narrow the alert by its labels, as in an Alertmanager route.
	Matchers []string `json:"matchers"`
	// DryRun makes this rule run dry though the job action is on.
	DryRun bool `json:"dryRun"`
	// TargetLabels tell one target from another. Left out, all labels do.
	TargetLabels []string `json:"targetLabels"`
	NodeLabel    string   `json:"nodeLabel"`
	Cooldown     Duration `json:"cooldown"`
	Budget       Budget   `json:"budget"`
	Template     Template `json:"template"`

	fault error
}

// MatchersOf parses a rule's matchers as Alertmanager does by default.
func MatchersOf(r *JobRule) (all labels.Matchers, err error) {
	parseLine := compat.FallbackMatchersParser(slog.New(slog.DiscardHandler))
	for _, line := range r.Matchers {
		matchers, err := parseLine(line, "config")
		if err != nil {
			return nil, fmt.Errorf("%q: %w", line, err)
		}
		all = append(all, matchers...)
	}
	return all, nil
}

// Each type that decodes itself keeps its fault for validation, which knows the name of the field.
type (
	// Duration is written as in Prometheus.
	Duration struct {
		time.Duration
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

// UnmarshalJSON never fails.
func (t *Template) UnmarshalJSON(text []byte) error {
	t.fault = decodeStrictly(text, &t.JobTemplateSpec)
	return nil
}

func decodeStrictly[T any](text []byte, into *T) error {
	unknown, err := strictjson.UnmarshalStrict(text, into)
	return errors.Join(append(unknown, err)...)
}

func defaultBudget(most int) Budget { return Budget{Max: most, Window: Duration{Duration: time.Hour}} }

// UnmarshalJSON starts from the defaults, so that a written zero is not taken for a missing value.
func (r *JobRule) UnmarshalJSON(text []byte) error {
	type fields JobRule
	*r = JobRule{Cooldown: Duration{Duration: 30 * time.Minute}, Budget: defaultBudget(3)}
	r.fault = decodeStrictly(text, (*fields)(r))
	return nil
}

// UnmarshalJSON starts from the defaults.
func (c *SetupConfig) UnmarshalJSON(text []byte) error {
	type fields SetupConfig
	*c = SetupConfig{Budget: defaultBudget(20)}
	c.fault = decodeStrictly(text, (*fields)(c))
	return nil
}

func defaultConfig() Config {
	return Config{
		Cordon: CordonConfig{MaxDuration: Duration{Duration: 30 * time.Minute}, Budget: defaultBudget(4)},
		EvictDuplicate: EvictConfig{
			MaxAttempts: 3, RetryAfter: Duration{Duration: 30 * time.Second}, ReplacementTimeout: Duration{Duration: 10 * time.Minute},
			Budget: defaultBudget(6),
		},
	}
}

// Load returns the defaults if path is empty.
func Load(path string) (Config, error) {
	if path == "" {
		return defaultConfig(), nil
	}
	text, err := textfile.ReadFile(path, maxConfigBytes)
	if err != nil {
		return Config{}, err
	}
	c, err := parse(text)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func parse(text []byte) (Config, error) {
	c, found := defaultConfig(), false
	for documents := yamlstream.NewYAMLReader(bufio.NewReader(bytes.NewReader(text))); ; {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return c, c.validate()
		}
		if err == nil {
			document, err = yaml.YAMLToJSONStrict(document)
		}
		switch {
		case err != nil:
			return c, err
		case string(document) == "null":
			continue
		case found:
			return c, errors.New("the file holds more than one YAML document")
		}
		if found, err = true, decodeStrictly(document, &c); err != nil {
			return c, err
		}
	}
}
