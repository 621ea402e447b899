package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/config"
)

// schema is the part of JSON Schema that the chart's "outrigger.faults" template can check.
type schema struct {
	Dialect     string   `json:"$schema,omitempty"`
	Ref         string   `json:"$ref,omitempty"`
	Type        []string `json:"type,omitempty"`
	Description string   `json:"description,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	Items       *schema  `json:"items,omitempty"`
	// A struct has Properties, and Others is false. A map has only Others, a schema.
	Properties  map[string]schema `json:"properties,omitempty"`
	Others      json.RawMessage   `json:"additionalProperties,omitempty"`
	Definitions definitions       `json:"definitions,omitempty"`
}

type definitions map[string]schema

// As in Go's decoder, null leaves a field as it is.
func nullable(types ...string) schema { return schema{Type: append(types, "null")} }

// scalars are the structs that are not written as objects of their fields.
var scalars = map[reflect.Type]schema{
	reflect.TypeFor[config.Duration](): {
		Type: []string{"string"}, Description: "a duration such as 90s or 1h30m",
		Pattern: `^([0-9]+y)?([0-9]+w)?([0-9]+d)?([0-9]+h)?([0-9]+m)?([0-9]+s)?([0-9]+ms)?$`,
	},
	reflect.TypeFor[resource.Quantity](): {
		Type: []string{"string", "number", "null"}, Description: "a quantity such as 10m or 32Mi",
		Pattern: `^[-+]?[0-9.]+([numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]+)?$`,
	},
	reflect.TypeFor[config.Matcher]():     nullable("string"),
	reflect.TypeFor[intstr.IntOrString](): nullable("string", "integer"),
	reflect.TypeFor[metav1.Time]():        nullable("string"),
	reflect.TypeFor[metav1.FieldsV1]():    nullable("object"),
}

func writeConfigSchema(file string) error {
	known := definitions{}
	root, err := known.of(reflect.TypeFor[actions.Config]())
	if err != nil {
		return err
	}
	root.Dialect, root.Definitions = "http://json-schema.org/draft-07/schema#", known
	// On one line, since Helm stores every file of the chart in each revision.
	text, err := json.Marshal(root)
	return errors.Join(err, os.WriteFile(file, append(text, '\n'), 0o644))
}

func (d definitions) of(t reflect.Type) (schema, error) {
	if s, ok := scalars[t]; ok {
		return s, nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.of(t.Elem())
	case reflect.String:
		return nullable("string"), nil
	case reflect.Bool:
		return nullable("boolean"), nil
	case reflect.Int, reflect.Int32, reflect.Int64:
		return nullable("integer"), nil
	case reflect.Slice:
		s := nullable("array")
		items, err := d.of(t.Elem())
		s.Items = &items
		return s, err
	case reflect.Map:
		s := nullable("object")
		values, err := d.of(t.Elem())
		if err == nil {
			s.Others, err = json.Marshal(values)
		}
		return s, err
	case reflect.Struct:
		name := path.Base(path.Dir(t.PkgPath())) + "." + t.String()
		ref := schema{Ref: "#/definitions/" + name}
		if _, ok := d[name]; ok {
			return ref, nil
		}
		s := nullable("object")
		s.Properties, s.Others = map[string]schema{}, json.RawMessage("false")
		d[name] = s
		return ref, d.addFields(s, t)
	default:
		return schema{}, fmt.Errorf("no schema for %s", t)
	}
}

func (d definitions) addFields(to schema, t reflect.Type) (err error) {
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case !field.IsExported() || name == "-":
		case name != "":
			to.Properties[name], err = d.of(field.Type)
		case field.Anonymous:
			err = d.addFields(to, field.Type)
		default:
			err = errors.New("it has no JSON name: if its struct decodes itself, add that to scalars")
		}
		if err != nil {
			return fmt.Errorf("%s.%s: %w", t, field.Name, err)
		}
	}
	return nil
}
