// Package compat fails when a name that has been released is gone.
package compat

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/cli/analyze"
	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/exporter/statusobject"
	"github.com/outrigger/outrigger/internal/exporter/timeline"
	"github.com/outrigger/outrigger/internal/prom/eval"
	"github.com/outrigger/outrigger/remediator"
	"github.com/outrigger/outrigger/remediator/actions"
	"github.com/outrigger/outrigger/rules"
	"github.com/outrigger/outrigger/test/stack"
)

const list = "released.txt"

var release = flag.Bool("release", false, "Add today's names to "+list+".")

func TestNoReleasedNameIsGone(t *testing.T) {
	today := slices.Concat(flags(t), chartValues(t), metrics(), ruleNames(t),
		fields("config ", reflect.TypeFor[actions.Config]()),
		fields("json check ", reflect.TypeFor[check.Report]()), fields("json analyze ", reflect.TypeFor[analyze.Report]()))
	released := strings.Split(strings.TrimSpace(stack.ReadFile(t, "test/compat/"+list)), "\n")
	for _, name := range released {
		if !slices.Contains(today, name) {
			t.Errorf("this was released, and is gone: %s", name)
		}
	}
	if *release && !t.Failed() {
		// A recorded series that the reference does not show is private.
		reference := stack.ReadFile(t, "docs/reference/metrics.md")
		today = slices.DeleteFunc(today, func(name string) bool {
			series, recorded := strings.CutPrefix(name, "rule outrigger:")
			return recorded && !regexp.MustCompile(`\boutrigger:`+series+`\b`).MatchString(reference)
		})
		today = append(today, released...)
		slices.Sort(today)
		stack.Must(t, os.WriteFile(list, []byte(strings.Join(slices.Compact(today), "\n")+"\n"), 0o644))
	}
}

var (
	flagLine    = regexp.MustCompile(`(?m)^ {2}(?:(-\w), | {4})?(--(?:\[no-\])?[\w.-]+)`)
	commandLine = regexp.MustCompile(`(?m)^([a-z-]+).*\n {4}\S`)
)

func flags(t *testing.T) (names []string) {
	help := func(argv ...string) string {
		out, err := stack.Exec(t, stack.Binary(t, argv[0]), append(argv[1:], "--help")...).CombinedOutput()
		stack.Must(t, err)
		return string(out)
	}
	commands := [][]string{{"exporter"}, {"remediator"}}
	for _, program := range []string{"remediator", "outrigger"} {
		_, listed, _ := strings.Cut(help(program), "Commands:")
		for _, match := range commandLine.FindAllStringSubmatch(listed, -1) {
			if match[1] != "help" {
				commands = append(commands, []string{program, match[1]})
			}
		}
	}
	for _, command := range commands {
		for _, match := range flagLine.FindAllStringSubmatch(help(command...), -1) {
			for _, spelling := range slices.DeleteFunc(match[1:], func(s string) bool { return s == "" }) {
				names = append(names, "flag "+strings.Join(command, " ")+" "+spelling)
			}
		}
	}
	return names
}

type schema struct {
	Ref                     string `json:"$ref"`
	Properties, Definitions map[string]schema
}

func chartValues(t *testing.T) []string {
	var root schema
	stack.Must(t, json.Unmarshal([]byte(stack.ReadFile(t, "deploy/chart/values.schema.json")), &root))
	var below func(string, schema) []string
	below = func(prefix string, s schema) (names []string) {
		if s.Ref != "" {
			s = root.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")]
		}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			names = append(append(names, prefix+name), below(prefix+name+".", s.Properties[name])...)
		}
		return names
	}
	return below("value ", root)
}

func metrics() (names []string) {
	for _, catalog := range append(collectors.Catalogs(), timeline.Catalog, statusobject.Catalog, remediator.Catalog) {
		for _, f := range catalog.Families {
			names = append(names, "metric "+f.Name+" "+f.Type)
			for _, label := range f.Labels {
				names = append(names, "label "+f.Name+" "+label)
			}
		}
	}
	return names
}

func ruleNames(t *testing.T) (names []string) {
	all, err := eval.Load(rules.FS, "*.yaml")
	stack.Must(t, err)
	for _, r := range all {
		names = append(names, strings.TrimSpace("rule "+r.Name()+" "+r.Labels["severity"]))
	}
	return names
}

// fields lists the JSON paths in a type of ours.
func fields(prefix string, of reflect.Type) (names []string) {
	for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice {
		of = of.Elem()
	}
	if of.Kind() != reflect.Struct || !strings.Contains(of.PkgPath(), "/outrigger/") {
		return nil
	}
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		// A Job template's fields are Kubernetes' to keep.
		ours := len(field.Index) == 1 || strings.Contains(of.FieldByIndex(field.Index[:len(field.Index)-1]).Type.PkgPath(), "/outrigger/")
		if name != "" && name != "-" && ours && !field.Anonymous {
			names = append(append(names, prefix+name), fields(prefix+name+".", field.Type)...)
		}
	}
	return names
}
