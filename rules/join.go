package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"go.yaml.in/yaml/v3"
)

type file struct {
	Groups []group `yaml:"groups"`
}

type group struct {
	Name     string      `yaml:"name"`
	Interval string      `yaml:"interval,omitempty"`
	Rules    []yaml.Node `yaml:"rules"`
}

// Join returns the rule files that match the patterns as one file. Groups of the same name become one, in the order of their files.
func Join(files fs.FS, patterns ...string) ([]byte, error) {
	var all file
	for _, pattern := range patterns {
		names, err := fs.Glob(files, pattern)
		if err != nil || len(names) == 0 {
			return nil, errors.Join(fmt.Errorf("no rule file matches %s", pattern), err)
		}
		for _, name := range names {
			if err := all.add(files, name); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(all), encoder.Close())
	return text.Bytes(), err
}

func (f *file) add(files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	var part file
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&part); err != nil {
		return err
	}
	for _, g := range part.Groups {
		if i := slices.IndexFunc(f.Groups, func(other group) bool { return other.Name == g.Name }); i >= 0 {
			f.Groups[i].Rules = append(f.Groups[i].Rules, g.Rules...)
		} else {
			f.Groups = append(f.Groups, g)
		}
	}
	return nil
}
