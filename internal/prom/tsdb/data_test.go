package tsdb

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/prometheus/prometheus/model/labels"
	"github.com/prometheus/prometheus/storage"
	"github.com/prometheus/prometheus/tsdb"
	"github.com/prometheus/prometheus/tsdb/tsdbutil"

	"github.com/outrigger/outrigger/internal/prom/client"
	"github.com/outrigger/outrigger/internal/prom/eval"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

const minutes = 10 * 60

var epoch = time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC)

func minute(n int) int64 { return epoch.Add(time.Duration(n) * time.Minute).UnixMilli() }

// served writes a folder with all that a server's may have: blocks, a checkpoint, segments, late samples and a deletion.
func served(t *testing.T) (dir string, db *tsdb.DB) {
	dir, settings := t.TempDir(), tsdb.DefaultOptions()
	settings.WALSegmentSize, settings.OutOfOrderTimeWindow = 2*pageSize, time.Hour.Milliseconds()
	db, err := tsdb.Open(dir, nil, nil, settings, nil)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	db.DisableCompactions()
	add := func(to storage.Appender, at int, name, id string) {
		_, err := to.Append(0, labels.FromStrings("__name__", name, "id", id), minute(at), float64(at))
		must(t, err)
	}
	for at := range minutes {
		scrape := db.Appender(t.Context())
		for id := range 100 {
			add(scrape, at, "noise", fmt.Sprint(id))
		}
		if at < minutes-20 && at != minutes-30 {
			add(scrape, at, "wanted", "a")
			add(scrape, at, "wanted", "deleted")
			_, err := scrape.AppendHistogram(0, labels.FromStrings("__name__", "spread"), minute(at), tsdbutil.GenerateTestHistogram(int64(at)), nil)
			must(t, err)
		}
		if must(t, scrape.Commit()); at == 8*60 {
			must(t, db.Compact(t.Context()))
		}
	}
	late := db.Appender(t.Context())
	add(late, minutes-30, "wanted", "a")
	must(t, late.Commit(), db.Delete(t.Context(), minute(100), minute(550), labels.MustNewMatcher(labels.MatchEqual, "id", "deleted")))
	if checkpoints, _ := filepath.Glob(dir + "/wal/checkpoint.*"); len(checkpoints) == 0 || len(db.Blocks()) == 0 {
		t.Fatalf("the folder has %d blocks and %d checkpoints", len(db.Blocks()), len(checkpoints))
	}
	return dir, db
}

func fingerprint(t *testing.T, dir string) (text string) {
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		info, statErr := entry.Info()
		text += fmt.Sprintln(path, info.ModTime(), sha256.Sum256(content))
		return errors.Join(err, statErr)
	}))
	return text
}

func packed(t *testing.T, dir string) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "prometheus.tar"))
	must(t, err)
	zipped := gzip.NewWriter(file)
	w := tar.NewWriter(zipped)
	must(t, w.AddFS(os.DirFS(dir)), w.Close(), zipped.Close(), file.Close())
	return file.Name()
}

// answer also requires that no temporary file is left.
func answer(t *testing.T, path, expr string, maxBytes int64) (string, error) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	defer func() {
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%s is left", left[0].Name())
		}
	}()
	data, err := Open(t.Context(), Options{Path: path, Reads: expr, MaxBytes: maxBytes})
	if err != nil {
		return "", err
	}
	if series := data.db.Head().NumSeries(); series > 2 {
		t.Errorf("%d series of the log are held for %s", series, expr)
	}
	value, warnings, err := data.Evaluate(t.Context(), expr, client.Steps{})
	return fmt.Sprint(value, warnings), errors.Join(err, data.Close())
}

func TestFilesAnswerAsTheirDatabaseDoes(t *testing.T) {
	dir, db := served(t)
	before, snapshot := fingerprint(t, dir), t.TempDir()
	server := &Data{db: db, engine: eval.NewEngine(time.Minute), newest: minute(minutes - 1)}
	check := func(path string, exprs ...string) {
		for _, expr := range exprs {
			want, _, err := server.Evaluate(t.Context(), expr, client.Steps{})
			got, gotErr := answer(t, path, expr, DefaultMaxBytes)
			if must(t, err, gotErr); got != want.String()+" []" || want.String() == "" {
				t.Errorf("%s from %s: got %.300s, want %.300s", expr, path, got, want)
			}
		}
	}
	check(dir, "wanted[1d]", "spread[1d]", "time()", "sum(rate(wanted[1h]))")
	check(packed(t, dir), "wanted[1d]")
	if after := fingerprint(t, dir); after != before {
		t.Errorf("the folder was\n%s\nand is\n%s", before, after)
	}
	must(t, db.Snapshot(snapshot, true))
	check(snapshot, "spread[1d]", "time()")
	if got, err := answer(t, db.Blocks()[0].Dir(), `count_over_time(wanted{id="a"}[1d])`, 0); !strings.Contains(got, "=> 120 @") {
		t.Errorf("one block gives %s, %v", got, err)
	}
}

func TestDamageIsNamed(t *testing.T) {
	whole, _ := served(t)
	find := func(dir, pattern string, index int) string {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		return paths[(index+len(paths))%len(paths)]
	}
	cut := func(path string, by int64) error {
		info, err := os.Stat(path)
		return errors.Join(err, os.Truncate(path, info.Size()-by))
	}
	for want, damage := range map[string]func(dir string) error{
		"=> 579 @[1769853540] []": func(string) error { return nil },
		"=> 579 @[1769853480] []": func(dir string) error { return cut(find(dir, "wal/0*", -1), 100) },
		"the rest of the log is left": func(dir string) error {
			return os.WriteFile(find(dir, "wal/0*", -2), []byte("\x01 garbage, not a record"), 0o600)
		},
		"no checkpoint covers it": func(dir string) error { return os.RemoveAll(find(dir, "wal/checkpoint.*", 0)) },
		"not sequential":          func(dir string) error { return os.Remove(find(dir, "wal/0*", -2)) },
		"meta.json is damaged":    func(dir string) error { return cut(find(dir, "*/meta.json", 0), 10) },
		"index: no such file":     func(dir string) error { return os.Remove(find(dir, "*/index", 0)) },
		"corrupted block":         func(dir string) error { return cut(find(dir, "*/index", 0), 10) },
	} {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(whole)))
		must(t, damage(dir))
		if got := fmt.Sprint(answer(t, dir, `max_over_time(wanted{id="a"}[1d])`, 0)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	archive, cutShort, two := packed(t, whole), packed(t, whole), t.TempDir()
	must(t, cut(cutShort, 2000), os.CopyFS(two+"/a", os.DirFS(whole)), os.CopyFS(two+"/b", os.DirFS(whole)))
	for want, path := range map[string]string{
		"cut short": cutShort, "give one data folder": packed(t, two), "such as " + two + "/a": two, "no such file": two + "/c", "found no block": "data.go",
	} {
		if _, err := answer(t, path, "wanted", DefaultMaxBytes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := answer(t, archive, "wanted", 100_000); err == nil || !strings.Contains(err.Error(), "--tsdb.max-bytes raises it") {
		t.Errorf("got %v", err)
	}
}

func TestAnArchiveInAZipIsOpened(t *testing.T) {
	dir, _ := served(t)
	data, err := os.ReadFile(packed(t, dir))
	must(t, err)
	const expr = `count_over_time(wanted{id="a"}[1d])`
	whole, err := answer(t, dir, expr, DefaultMaxBytes)
	must(t, err)
	for _, c := range []struct {
		members  fstest.MapFS
		maxBytes int64
		want     string
	}{
		{fstest.MapFS{"prometheus.tar": {Data: data}}, DefaultMaxBytes, whole},
		{fstest.MapFS{"a.tgz": {Data: data[:20]}, "b.zip": {}, "metrics/run.tar.gz": {Data: data}, "z.tar": {Data: data[:20]}}, DefaultMaxBytes, whole},
		{fstest.MapFS{"prometheus.tar": {Data: data[:len(data)-2000]}}, DefaultMaxBytes, "cut short"},
		{fstest.MapFS{"prometheus.tar": {Data: data[:20]}}, DefaultMaxBytes, "prometheus.tar: the file is cut short"},
		{fstest.MapFS{"prometheus.tar": {Data: []byte("error: no such pod")}}, DefaultMaxBytes, "prometheus.tar: this is no archive"},
		{fstest.MapFS{"k8s-0.tar": {Data: data}, "k8s-1.tar": {Data: data}}, DefaultMaxBytes, "give one data folder"},
		{fstest.MapFS{"prometheus.tar": {Data: data}}, int64(len(data)) + 10_000, "--tsdb.max-bytes raises it"},
	} {
		file, err := os.Create(filepath.Join(t.TempDir(), "artifact.zip"))
		must(t, err)
		w := zip.NewWriter(file)
		must(t, w.AddFS(c.members), w.Close(), file.Close())
		if got := fmt.Sprint(answer(t, file.Name(), expr, c.maxBytes)); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
