package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mholt/archives"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func compressed(t *testing.T, format archives.Compressor, text string) string {
	t.Helper()
	var out bytes.Buffer
	w, err := format.OpenWriter(&out)
	must(t, err)
	_, err = io.WriteString(w, text)
	must(t, err, w.Close())
	return out.String()
}

// tarred and zipped take names and contents in turn.
func tarred(t *testing.T, members ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for member := range slices.Chunk(members, 2) {
		must(t, w.WriteHeader(&tar.Header{Name: member[0], Size: int64(len(member[1]))}))
		_, err := io.WriteString(w, member[1])
		must(t, err)
	}
	must(t, w.WriteHeader(&tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "elsewhere"}), w.Close())
	return out.String()
}

func zipped(t *testing.T, members ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for member := range slices.Chunk(members, 2) {
		file, err := w.Create(member[0])
		must(t, err)
		_, err = io.WriteString(file, member[1])
		must(t, err)
	}
	must(t, w.Close())
	return out.String()
}

// walked gives a line for each file and each failure. The content is read as a file on disk, and through a pipe.
func walked(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "standard input")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	var results []string
	for _, path := range []string{path, Stdin} {
		var lines []string
		line := func(f File, text any) {
			_, name, _ := strings.Cut(f.Name, "standard input")
			lines = append(lines, fmt.Sprint(name, ": ", text))
		}
		Walker{
			MaxBytes: 100_000, MaxZipBytes: 50_000, Stdin: strings.NewReader(content),
			Skip:  func(name string) bool { return strings.HasSuffix(name, "skip") },
			Enter: func(name string) bool { return strings.HasSuffix(name, "enter") },
			Fail:  func(f File, err error) { line(f, err) },
			Visit: func(f File, _ []byte, r io.Reader) error {
				text, err := io.ReadAll(r)
				if err == nil {
					line(f, strings.TrimSpace(string(text)))
				}
				return err
			},
		}.Walk(t.Context(), path)
		results = append(results, strings.Join(lines, "\n"))
	}
	if results[0] != results[1] {
		t.Errorf("a file gives %q, and a pipe %q", results[0], results[1])
	}
	return results[0]
}

var compressions = []archives.Compression{archives.Gz{}, archives.Bz2{}, archives.Xz{}, archives.Zstd{}}

func TestEveryPackingGivesTheSameFiles(t *testing.T) {
	for _, format := range compressions {
		members := []string{"./d/a", "one", "skip", "unseen", "../b", compressed(t, format, "two")}
		for _, packed := range []string{tarred(t, members...), zipped(t, members...)} {
			for _, content := range []string{packed, compressed(t, format, packed)} {
				if got, want := walked(t, content), "/d/a: one\n/b: two"; got != want {
					t.Errorf("%s: got %q, want %q", format.Extension(), got, want)
				}
			}
		}
	}
}

func TestLimitsHoldForEveryFormat(t *testing.T) {
	huge := strings.Repeat(" ", 100_001)
	for _, format := range compressions {
		deep := "text"
		for range MaxLayers + 1 {
			deep = compressed(t, format, deep)
		}
		part := compressed(t, format, huge[:40_000])
		for want, contents := range map[string][]string{
			"over the limit of 100000 bytes": {
				compressed(t, format, huge), compressed(t, format, tarred(t, "skip", huge)), zipped(t, "a", huge),
				zipped(t, "a", part, "b", part, "c", part), zipped(t, slices.Repeat([]string{"skip", ""}, 200)...),
			},
			"packed over 6 times": {deep},
		} {
			for i, content := range contents {
				if got := walked(t, content); !strings.HasSuffix(got, want) {
					t.Errorf("%s, case %d: got %.200q, want %q", format.Extension(), i, got, want)
				}
			}
		}
	}
}

func TestAnArchiveInAnArchiveIsOpenedOrNamed(t *testing.T) {
	inner := compressed(t, archives.Xz{}, tarred(t, "a", "one"))
	want := "/enter/a: one\n/other: this archive is opened only when it is named"
	if got := walked(t, zipped(t, "enter", inner, "other", inner)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnArchiveThatIsNotWholeIsNamed(t *testing.T) {
	whole := tarred(t, "a", "one", "b", "two")
	broken := []string{whole[:1024], whole[:1030], whole + whole, zipped(t, "a", "one")[:60]}
	for _, format := range compressions {
		packed := compressed(t, format, whole)
		broken = append(broken, packed[:len(packed)-2], packed[:len(packed)/2])
	}
	for i, content := range broken {
		got := walked(t, content)
		if last := got[strings.LastIndex(got, "\n")+1:]; !strings.HasPrefix(last, ": ") || !regexp.MustCompile("cut short|truncated|more follows").MatchString(last) {
			t.Errorf("case %d: got %q", i, got)
		}
	}
}
