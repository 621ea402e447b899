package main

import (
	"encoding/json"
	"errors"
	"os"
	"path"
	"reflect"

	"github.com/invopop/jsonschema"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/remediator/config"
)

// scalarSchema knows the structs that are not written as objects of their fields, and is nil for any other type.
func scalarSchema(t reflect.Type) *jsonschema.Schema {
	// The library's own Type holds only one.
	oneOf := func(types ...string) map[string]any { return map[string]any{"type": types} }
	switch t {
	case reflect.TypeFor[config.Duration]():
		return &jsonschema.Schema{
			Extras: oneOf("string"), Title: "a duration such as 90s or 1h30m",
			Pattern: `^([0-9]+y)?([0-9]+w)?([0-9]+d)?([0-9]+h)?([0-9]+m)?([0-9]+s)?([0-9]+ms)?$`,
		}
	case reflect.TypeFor[resource.Quantity]():
		return &jsonschema.Schema{
			Extras: oneOf("string", "number", "null"), Title: "a quantity such as 10m or 32Mi",
			Pattern: `^[-+]?[0-9.]+([numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]+)?$`,
		}
	case reflect.TypeFor[intstr.IntOrString]():
		return &jsonschema.Schema{Extras: oneOf("string", "integer", "null")}
	case reflect.TypeFor[config.Matcher](), reflect.TypeFor[metav1.Time]():
		return &jsonschema.Schema{Type: "string"}
	case reflect.TypeFor[metav1.FieldsV1]():
		return &jsonschema.Schema{Type: "object"}
	default:
		return nil
	}
}

// writeConfigSchema writes what the chart's "outrigger.faults" template checks remediator.config against.
func writeConfigSchema() error {
	reflector := jsonschema.Reflector{
		Anonymous: true, RequiredFromJSONSchemaTags: true, Mapper: scalarSchema,
		Namer: func(t reflect.Type) string {
			if t.Kind() != reflect.Struct {
				return ""
			}
			// Kubernetes has many packages called v1.
			return path.Base(path.Dir(t.PkgPath())) + "." + t.String()
		},
	}
	// On one line, since Helm stores every file of the chart in each revision.
	text, err := json.Marshal(reflector.Reflect(actions.Config{}))
	return errors.Join(err, os.WriteFile(chartFiles+"remediator-config.schema.json", append(text, '\n'), 0o644))
}
