// Package docs fails when the documentation, or a message, refers to something that does not exist.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/prometheus/promql/parser"

	"github.com/outrigger/outrigger/test/stack"
)

var (
	fenced      = regexp.MustCompile("(?s)```.*?```")
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)|src="([^":]+)"`) // a colon makes it absolute
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
	// namedPage is a path from the root of the repository, in running text or in the project's own URL.
	namedPage = regexp.MustCompile(`(?:[\s"(` + "`" + `]|outrigger/blob/main/)((?:docs/[\w/-]+|[\w/]*README|CONTRIBUTING|CHANGELOG)\.md(?:#[\w-]+)?)`)
)

func TestLinksResolve(t *testing.T) {
	links := 0
	for name, text := range files(t) {
		if path.Ext(name) != ".md" {
			continue
		}
		for _, match := range link.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			target := match[1] + match[2]
			if strings.HasPrefix(target, "#") {
				target = path.Base(name) + target
			}
			requireTarget(t, name, path.Join(path.Dir(name), target))
			links++
		}
	}
	if links == 0 {
		t.Error("found no link")
	}
}

func TestPagesThatMessagesAndCommentsNameExist(t *testing.T) {
	named := 0
	for name, text := range files(t) {
		// The generators write links, which are checked in the pages.
		if path.Ext(name) == ".md" || strings.HasPrefix(name, "tools/generate/reference/") {
			continue
		}
		for _, match := range namedPage.FindAllStringSubmatch(text, -1) {
			requireTarget(t, name, match[1])
			named++
		}
	}
	if named == 0 {
		t.Error("found no mention of a page")
	}
}

func TestTheManualNamesOnlyMetricsAndLabelsOfTheReference(t *testing.T) {
	reference := stack.ReadFile(t, "docs/reference/metrics.md")
	row := func(metric string) string {
		return regexp.MustCompile("(?m)^\\| `?" + metric + "`? .*").FindString(reference)
	}
	manual, err := fs.Glob(os.DirFS(stack.Path(t, "")), "docs/*.md")
	if len(manual) == 0 {
		t.Fatalf("found no manual: %v", err)
	}
	// After a slash it is an image and its tag.
	selector := regexp.MustCompile(`[^/]\b((outrigger[_:]\w*[a-z])\b(\{[^}]*="[^}]*\})?)`)
	for _, page := range manual {
		for _, match := range selector.FindAllStringSubmatch(stack.ReadFile(t, page), -1) {
			metric := match[2]
			matchers, err := parser.NewParser(parser.Options{}).ParseMetricSelector(match[1])
			if err != nil || row(metric) == "" {
				t.Errorf("%s: the reference has no %s: %v", page, match[1], err)
				continue
			}
			for _, m := range matchers {
				if m.Name != "__name__" && !slices.Contains(strings.FieldsFunc(row(metric), isSeparator), m.Name) {
					t.Errorf("%s: %s has no label %s", page, metric, m.Name)
				}
			}
		}
	}
}

func isSeparator(r rune) bool { return r == ' ' || r == ',' }

// requireTarget takes a path from the root of the repository, and makes anchors as GitHub does.
func requireTarget(t *testing.T, from, target string) {
	t.Helper()
	file, anchor, _ := strings.Cut(target, "#")
	if _, err := os.Stat(stack.Path(t, file)); err != nil {
		t.Errorf("%s refers to %s, which does not exist", from, file)
		return
	}
	if anchor == "" {
		return
	}
	for _, match := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(stack.ReadFile(t, file), ""), -1) {
		if strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor {
			return
		}
	}
	t.Errorf("%s refers to %s, which has no such heading", from, target)
}

// files returns the text of the repository by path, without build output and the data of tests.
func files(t *testing.T) map[string]string {
	texts := map[string]string{}
	stack.Must(t, fs.WalkDir(os.DirFS(stack.Path(t, "")), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".tools", "bin", "dist", "testdata", "captures"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			texts[name] = stack.ReadFile(t, name)
		}
		return nil
	}))
	return texts
}
