package pacemaker

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

func shell(script string) Source { return Source{Command: exec.Line{"sh", "-c", script}} }

func reader(status Source) *Reader {
	return &Reader{Status: status, Limits: exec.Limits{Timeout: time.Minute, MaxBytes: DefaultMaxBytes}}
}

func write(t *testing.T, path, text string) Source {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Source{File: path}
}

func read(t *testing.T, r *Reader) Cluster {
	t.Helper()
	c, err := r.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFailureReasons(t *testing.T) {
	dir, down := t.TempDir(), captures+"error-pacemaker-down.crm_mon.xml"
	notExecutable := write(t, filepath.Join(dir, "crm_mon"), "").File
	for name, c := range map[string]struct {
		source Source
		want   failure.Reason
	}{
		"no such program":       {Source{Command: exec.Line{"outrigger-no-such-program"}}, failure.NotInstalled},
		"none behind a wrapper": {shell("outrigger-no-such-program"), failure.NotInstalled},
		"no such file":          {Source{File: filepath.Join(dir, "missing")}, failure.NotInstalled},
		"not executable":        {Source{Command: exec.Line{notExecutable}}, failure.NoPermission},
		"crm_mon refuses":       {shell("exit 4"), failure.NoPermission},
		"sudo refuses":          {shell("echo 'sudo: a password is required' >&2; exit 1"), failure.NoPermission},
		"crm_mon, stopped":      {shell("cat " + down + "; exit 102"), failure.NotRunning},
		"pcs 0.11, stopped":     {shell("cat " + down + " >&2; exit 1"), failure.NotRunning},
		"pcs 0.10, stopped":     {shell("echo 'Error: cluster is not currently running on this node' >&2; exit 1"), failure.NotRunning},
		"an unknown schema":     {shell("echo 'crm_mon: Upgrade failed: Update does not conform to the configured schema' >&2; exit 1"), failure.BadSchema},
		"another error":         {shell(`echo '<pacemaker-result><status code="70"><errors><error>hunter2</error></errors></status></pacemaker-result>'`), failure.Other},
		"exit 0 and no status":  {shell("echo '<pacemaker-result/>'"), failure.NotRunning},
		"exit 0 and no output":  {shell("true"), failure.BadXML},
		"status, then failure":  {shell("cat " + captures + "healthy.xml; echo hunter2 >&2; exit 1"), failure.Other},
		"endless output":        {shell("yes hunter2"), failure.TooLarge},
		"an endless file":       {Source{File: "/dev/zero"}, failure.TooLarge},
	} {
		_, err := reader(c.source).Read(t.Context())
		if err == nil || failure.ReasonOf(err) != c.want || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v (%s), want %s and nothing quoted", name, err, failure.ReasonOf(err), c.want)
		}
	}
}

func TestSizeLimitIsExact(t *testing.T) {
	for _, source := range []Source{{File: captures + "healthy.xml"}, shell("cat " + captures + "healthy.xml")} {
		r := reader(source)
		r.MaxBytes = int64(len(capture(t, "healthy.xml")))
		read(t, r)
		r.MaxBytes--
		_, err := r.Read(t.Context())
		equal(t, "one byte over", failure.ReasonOf(err), failure.TooLarge)
	}
}

func TestHungChildAndItsChildrenAreKilled(t *testing.T) {
	t.Parallel()
	pidFile := filepath.Join(t.TempDir(), "pid")
	r := reader(shell(`trap "" TERM; sleep 600 & echo $! >` + pidFile + `; wait`))
	var pid []byte
	// On a busy machine the shell may not get as far as its child within the first deadline.
	for r.Timeout = 200 * time.Millisecond; len(pid) == 0; r.Timeout *= 2 {
		_, err := r.Read(t.Context())
		if failure.ReasonOf(err) != failure.Timeout {
			t.Fatalf("got %v, want a timeout", err)
		}
		pid, _ = os.ReadFile(pidFile)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		stat, err := os.ReadFile("/proc/" + strings.TrimSpace(string(pid)) + "/stat")
		if err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still there: %s", stat)
		}
	}
}

func TestFileAsEditorsSaveIt(t *testing.T) {
	clean := capture(t, "healthy.xml")
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + "\r\n" + clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := read(t, reader(Source{File: captures + "healthy.xml"}))
	for name, text := range map[string]string{
		"a byte-order mark":    "\uFEFF" + clean,
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE, declared":   utf16(unicode.LittleEndian),
		"UTF-16BE, declared":   utf16(unicode.BigEndian),
		"copied with a prompt": "[root@master-0 ~]# pcs status xml\n" + clean + "[root@master-0 ~]# ",
	} {
		equal(t, name, read(t, reader(write(t, filepath.Join(t.TempDir(), "status.xml"), text))).Status, want.Status)
	}
}

func TestFileThatIsNoLongerWritten(t *testing.T) {
	r := reader(write(t, filepath.Join(t.TempDir(), "status.xml"), capture(t, "healthy.xml")))
	r.MaxFileAge = time.Hour
	read(t, r)
	for _, offset := range []time.Duration{-2 * time.Hour, 2 * time.Hour} {
		if err := os.Chtimes(r.Status.File, time.Time{}, time.Now().Add(offset)); err != nil {
			t.Fatal(err)
		}
		restarted := reader(r.Status)
		restarted.MaxFileAge = r.MaxFileAge
		_, err := restarted.Read(t.Context())
		equal(t, offset.String(), failure.ReasonOf(err), failure.NotRunning)
	}
	// A writer whose clock is ahead is seen to write, and then stops.
	read(t, r)
	r.MaxFileAge = time.Nanosecond
	_, err := r.Read(t.Context())
	equal(t, "still in the future", failure.ReasonOf(err), failure.NotRunning)
}

func TestFactsFromAFileAreAsOldAsTheFile(t *testing.T) {
	dir, written := t.TempDir(), time.Now().Add(-time.Minute).Truncate(time.Second)
	r := reader(write(t, dir+"/status.xml", capture(t, "healthy.xml")))
	age := func(name string, at time.Time) {
		if err := os.Chtimes(dir+name, time.Time{}, at); err != nil {
			t.Fatal(err)
		}
	}
	age("/status.xml", written)
	r.MaxFileAge, r.Config = time.Hour, write(t, dir+"/cib.xml", capture(t, "healthy.cib"))
	age("/cib.xml", written.Add(-48*time.Hour))
	c := read(t, r)
	equal(t, "with an old file that has the status's configuration", c.AsOf.Equal(written) && c.ConfigErr == nil, true)

	write(t, dir+"/cib.xml", strings.Replace(capture(t, "healthy.cib"), "16:35:18", "16:35:17", 1))
	equal(t, "with an earlier configuration", read(t, r).ConfigErr != nil, true)

	write(t, dir+"/cib.xml", "<configuration><crm_config/></configuration>")
	age("/cib.xml", written.Add(-time.Minute))
	equal(t, "with one that has no date", read(t, r).AsOf.Equal(written.Add(-time.Minute)), true)
	age("/cib.xml", written.Add(-48*time.Hour))
	equal(t, "with one that has no date, and is old", failure.ReasonOf(read(t, r).ConfigErr), failure.NotRunning)
}

func TestOnlyAnAgentsCounterExcusesAnotherChangeTime(t *testing.T) {
	status := parse(t, strings.Replace(capture(t, "healthy.xml"), `<attribute name=`, `<attribute name="revision" value="8"/><attribute name=`, 1))
	for name, c := range map[string]struct {
		written, revision string
		want              int
	}{
		"the same moment": {"16:35:18", "8", 0}, "the counter moved": {"16:35:03", "7", 0}, "long before": {"16:30:00", "7", -1},
		"something else changed": {"16:35:03", "8", -1}, "and later": {"16:35:20", "8", 1},
	} {
		config := parseConfig(t, `<cib cib-last-written="Fri Dec 25 `+c.written+` 2026"><configuration><nodes><node uname="master-0"><instance_attributes>
			<nvpair name="revision" value="`+c.revision+`"/></instance_attributes></node></nodes></configuration></cib>`)
		equal(t, name, config.CompareTo(status), c.want)
	}
}

func TestConfigurationIsReadAgainOnlyWhenItMayHaveChanged(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// In this capture the change time cannot be placed, which must not matter to the cache.
	status := capture(t, "etcd-start-failed-infinity.tz-new-york.crm_mon.xml")
	r := reader(write(t, dir+"/status", status))
	r.Config = shell("cat " + dir + "/cib")
	mark := func(learner string) {
		write(t, dir+"/cib", fmt.Sprintf(`<configuration><crm_config><cluster_property_set><nvpair name="learner_node" value="%s"/></cluster_property_set></crm_config></configuration>`, learner))
	}
	learner := func() string { return read(t, r).Config.EtcdLearner }

	mark("first")
	equal(t, "first reading", learner(), "first")
	mark("same second")
	time.Sleep(1100 * time.Millisecond) // the change time counts whole seconds
	equal(t, "a second change within the second", learner(), "same second")
	mark("next")
	equal(t, "cached", learner(), "same second")
	write(t, dir+"/status", strings.Replace(status, "16:36:42", "16:36:44", 1))
	equal(t, "after a change", learner(), "next")

	write(t, dir+"/status", status)
	r.Config = shell("exit 4")
	c := read(t, r)
	if c.Config != nil || failure.ReasonOf(c.ConfigErr) != failure.NoPermission || len(c.Nodes) != 2 {
		t.Errorf("got config %+v and error %v, want the status alone and no_permission", c.Config, c.ConfigErr)
	}
}

func TestASmallCIBIsReadOnceForBothItsUses(t *testing.T) {
	dir := t.TempDir()
	r := reader(Source{File: captures + "healthy.xml"})
	r.Config.Command = exec.Line{"sh", "-c", `echo "$*" >>` + dir + `/log; [ "$2" = --scope ] && exec cat ` + captures + `healthy.cib; cat ` + dir + `/cib`, "cibadmin", "--query", "--scope"}
	whole := r.WholeCIB()
	expect := func(when, commands string, withCIB bool) {
		t.Helper()
		write(t, dir+"/log", "")
		c := read(t, r)
		log, _ := os.ReadFile(dir + "/log")
		equal(t, when, string(log), commands)
		equal(t, when+", a CIB", c.CIB != nil, withCIB)
		equal(t, when+", a configuration", c.Config != nil, true)
		r.cache.changeSeen = time.Now()
	}
	const scoped, all = "--query --scope\n", "--query\n"
	small := capture(t, "healthy.cib")
	write(t, dir+"/cib", small)
	expect("before its size is known", scoped, false)
	if _, _, err := whole.Read(t.Context()); err != nil {
		t.Fatal(err)
	}
	expect("while it is small", all, true)
	r.Unchanged = func(time.Time) bool { return true }
	expect("while Pacemaker announces nothing", "", false)
	r.Unchanged = nil
	write(t, dir+"/cib", small+strings.Repeat(" ", smallCIB))
	expect("as it grows", all, true)
	expect("once it is large", scoped, false)

	whole.small.Store(true)
	write(t, dir+"/cib", "")
	expect("as it fails", all+scoped, false)
	expect("once it has failed", scoped, false)
}

func TestConfigCommandTakesTheSameRoute(t *testing.T) {
	for status, want := range map[string]string{
		"crm_mon -1 -r -X":                         "cibadmin --query --scope configuration",
		"sudo -n /usr/sbin/crm_mon --as-xml":       "sudo -n /usr/sbin/cibadmin --query --scope configuration",
		"nsenter -t 1 -m -- /sbin/pcs status xml":  "nsenter -t 1 -m -- /sbin/pcs cluster cib --config",
		"/usr/local/bin/print-pacemaker-status.sh": "",
	} {
		equal(t, status, strings.Join(ConfigCommand(strings.Fields(status)), " "), want)
	}
}

func TestACIBFileGoesStaleForTheForecast(t *testing.T) {
	r := reader(Source{})
	r.MaxFileAge, r.Config = time.Hour, write(t, filepath.Join(t.TempDir(), "cib.xml"), capture(t, "healthy.cib"))
	for age, want := range map[time.Duration]bool{time.Minute: true, 2 * time.Hour: false} {
		written := time.Now().Add(-age).Truncate(time.Second)
		if err := os.Chtimes(r.Config.File, time.Time{}, written); err != nil {
			t.Fatal(err)
		}
		_, asOf, err := r.WholeCIB().Read(t.Context())
		equal(t, age.String(), err == nil && asOf.Equal(written), want)
	}
}
