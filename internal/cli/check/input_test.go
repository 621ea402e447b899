package check

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/internal/sys/archive"
)

// factsOf returns the clock and the samples that the rules would get, which decide the whole result.
func factsOf(t *testing.T, path, stdin string) string {
	t.Helper()
	in := newInput(defaults())
	must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{path}, strings.NewReader(stdin))))
	var facts []string
	for _, target := range in.targets {
		for _, s := range target.Samples {
			facts = append(facts, fmt.Sprint(s.Labels, s.Value))
		}
	}
	if len(facts) == 0 || len(in.report.Errors) > 0 {
		t.Errorf("%d facts, errors %q", len(facts), in.report.Errors)
	}
	slices.Sort(facts)
	return fmt.Sprint(in.clock(), facts)
}

func toYAML(t *testing.T, text string) string {
	t.Helper()
	converted, err := yaml.JSONToYAML([]byte(text))
	must(t, err)
	return string(converted)
}

func TestHowAFileIsSavedChangesNothing(t *testing.T) {
	objects := listOf(master0, master1, dualReplica, pool("True", "old"), router("a", "m0", 1))
	for form, clean := range map[string]string{
		"XML": contents(t, captures+"fencing-failed.xml"), "JSON": objects, "YAML": toYAML(t, objects), "metrics": nodesPage(1e9, 0),
	} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		must(t, err)
		want := factsOf(t, archive.Stdin, clean)
		for how, saved := range map[string]string{
			"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
			"byte-order mark":   "\uFEFF" + clean,
			"UTF-16":            utf16,
			"indented":          "    " + strings.ReplaceAll(clean, "\n", "\n    "),
			"blank lines":       "\n\n" + clean + "\n\n",
			"no final newline":  strings.TrimSpace(clean),
			"a banner, prompts": strings.Repeat("Authorized use only.\n", 60) + "[core@m0 ~]$ some command\n" + clean + "\n[core@m0 ~]$ exit\n",
			"a terminal's log": "Script started on 2026-12-25 16:40:00+00:00\r\n\x1b]0;core@m0\a\x1b[?2004h$ some command\r\n\x1b[?2004l\r" +
				strings.ReplaceAll(clean, "\n", "\r\n") + "\r\n\x1b[?2004h$ exit\r\n\r\nScript done on 2026-12-25 16:41:00+00:00\r\n",
			// Long enough for a code to lie where one chunk ends.
			"coloured":         regexp.MustCompile(`\w+`).ReplaceAllString(clean, strings.Repeat("\x1b[1;34m", 100)+"$0\x1b[0m"),
			"gzip":             gzipped(t, "\uFEFF"+clean),
			"gzip in a tar.gz": gzipped(t, files{"d/a.gz": gzipped(t, clean), "d/log": "text"}.tar(t)),
		} {
			t.Run(form+"/"+how, func(t *testing.T) {
				if got := factsOf(t, archive.Stdin, saved); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestFormsOfAStatus(t *testing.T) {
	clean := contents(t, captures+"healthy.xml")
	want := factsOf(t, archive.Stdin, clean)
	for how, saved := range map[string]string{
		"a host's name": "m0: " + strings.ReplaceAll(strings.TrimSpace(clean), "\n", "\nm0: "),
		"tabs":          strings.ReplaceAll(clean, "  ", "\t"),
		"one line":      `<?xml version="1.0"?>` + strings.ReplaceAll(clean, "\n", ""),
		"oc debug":      "$ oc debug node/m0 -- pcs status xml 2>&1\nStarting pod/m0-debug ...\n" + clean + "\nRemoving debug pod ...\n",
		"crm report":    strings.Repeat("Cluster Summary:\n  * Stack: corosync\n  * Current DC: m0\n", 4) + clean,
		"long remark":   "<!-- " + strings.Repeat("remark ", 500) + "-->\n" + clean,
	} {
		if got := factsOf(t, archive.Stdin, saved); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", how, got, want)
		}
	}
}

func TestFormsOfObjects(t *testing.T) {
	a, b := router("a", "m0", 1), router("b", "m0", 2)
	bare := strings.NewReplacer(`"apiVersion": "v1", "kind": "Pod",`, "", `"List"`, `"PodList"`).Replace
	want := factsOf(t, archive.Stdin, listOf(master0, master1, a, b))
	for how, saved := range map[string]string{
		"documents":              "---\n" + toYAML(t, twoNodes) + "---\n# nothing\n---\n" + toYAML(t, a) + "---\n" + toYAML(t, b),
		"appended YAML":          toYAML(t, twoNodes) + toYAML(t, listOf(a, b)),
		"appended JSON":          twoNodes + "\n" + a + b,
		"a YAML array":           toYAML(t, "["+strings.Join([]string{master0, master1, a, b}, ",")+"]"),
		"YAML, then JSON":        toYAML(t, twoNodes) + "$ oc get pods\n\uFEFF" + listOf(a, b),
		"YAML with an anchor":    strings.Replace(strings.Replace(toYAML(t, listOf(master0, master1, a, b)), "kind: Pod", "kind: &id001 Pod", 1), "kind: Pod", "kind: *id001", 1),
		"the API's list as YAML": twoNodes + "\n" + toYAML(t, bare(listOf(a, b))),
		"flow style":             "---\n" + regexp.MustCompile(`"(\w+)":`).ReplaceAllString(listOf(master0, master1, a, b), "$1:"),
		"flow style, on its ---": "--- " + regexp.MustCompile(`"(\w+)":`).ReplaceAllString(listOf(master0, master1, a, b), "$1:"),
		"items in flow style":    "apiVersion: v1\nitems: [\n  " + strings.Join([]string{master0, master1, a, b}, ",\n  ") + ",\n]\nkind: List\n",
		"quoted keys":            regexp.MustCompile(`(?m)^([ -]*)(\w+):`).ReplaceAllString(toYAML(t, listOf(master0, master1, a, b)), `$1"$2":`),
		"an array":               "[" + strings.Join([]string{master0, master1, a, b}, ",") + "]",
		"the API's own list":     twoNodes + bare(listOf(a, b)),
		"among other kinds":      listOf(`{"apiVersion": "other.io/v1", "kind": "Node", "metadata": {"name": "x", "uid": "x"}}`, master0, master1, a, b),
		"among other pods":       listOf(master0, master1, a, b, strings.Replace(router("c", "m0", 3), "openshift-ingress", "default", 1)),
		"among odd resources":    listOf(master0, master1, a, b, `{"apiVersion": "x.io/v1", "kind": "Menu", "items": {"a": 1}}`),
		"after a failed query":   `{"apiVersion": "v1", "kind": "Status", "status": "Failure"}` + listOf(master0, master1, a, b),
	} {
		if got := factsOf(t, archive.Stdin, saved); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", how, got, want)
		}
	}
}

func TestAFolderFullOfOtherThings(t *testing.T) {
	down := contents(t, captures+"error-pacemaker-down.crm_mon.xml")
	wanted := files{"deep/er/status": contents(t, captures+"healthy.xml"), "nodes.json": gzipped(t, twoNodes)}
	want := factsOf(t, wanted.write(t), "")
	for name, text := range (files{
		"pod.log":         strings.Repeat("a line of a log\n", 100) + down,
		"audit.log.gz":    gzipped(t, `{"kind":"Event","apiVersion":"audit.k8s.io/v1","requestObject":{"kind":"Node"`),
		"junit.xml":       "<testsuite/>",
		"logback.xml":     "<configuration><root/></configuration>",
		"crm_verify.xml":  `<pacemaker-result request="crm_verify -L"><status code="78"/></pacemaker-result>`,
		"template.yaml":   "apiVersion: v1\nkind: {{ .Kind }",
		"kubelet.metrics": "# HELP up Up.\nup 1\n",
		"core":            "\x7fELF\x00\xff\xfe",
		"empty.json":      "",
		"prometheus.tar":  files{"a": down}.tar(t),
		"analysis.txt":    "Diff members.txt... OK\nDiff cib.xml... <diff format=\"2\">\n  <change-result>\n    <cib epoch=\"11\"/>\n  </change-result>\n</diff>\n",
		"changes.txt":     "12c12\n< <node_state id=\"1\"/>\n---\n> <node_state id=\"2\"/>\n",
		"listing.json":    `{"kind": "storage#objects", "items": [{"name": "a"}]}`,
		"rotated.1.gz":    gzipped(t, "text")[:12],
	}) {
		wanted[name] = text
	}
	dir := wanted.write(t)
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.Symlink(dir, at("loop")), os.Symlink(t.TempDir(), at("outside")), os.Symlink("nowhere", at("dangling")), os.Symlink("nodes.json", at("again")), syscall.Mkfifo(at("pipe"), 0o600))

	for _, path := range []string{dir, dir + "/...", at("loop")} {
		if got := factsOf(t, path, ""); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", path, got, want)
		}
	}
	skipped := slices.DeleteFunc(judge(t, defaults(), dir).Notes, func(note string) bool { return !strings.HasPrefix(note, "Skipped") })
	for _, part := range []string{"changes.txt: this is a piece", "rotated.1.gz: the file is cut short", "outside: a link", "prometheus.tar: this archive", "pod.log: a dump lies among"} {
		wantLine(t, skipped, part)
	}
	if len(skipped) != 5 {
		t.Errorf("unrelated files are mentioned: %q", skipped)
	}
	wantLine(t, judge(t, defaults(), at("analysis.txt")).Errors, "name the report's folder")
}

func TestADamagedDumpIsAnErrorWhereverItLies(t *testing.T) {
	status, cib, votes := contents(t, captures+"fencing-failed.xml"), contents(t, captures+"healthy.cib"), contents(t, captures+"corosync/two-node.txt")
	healthy, archived := contents(t, captures+"healthy.xml"), gzipped(t, files{"status.xml": status}.tar(t))
	for name, c := range map[string]struct{ file, text, unknown string }{
		"a status":                 {"a", status[:len(status)/2], "pacemaker"},
		"a status, packed":         {"a", gzipped(t, status+strings.Repeat("<!-- more -->\n", 5000))[:1500], ""},
		"a status with no start":   {"a", status[len(status)/2:], ""},
		"a status under much text": {"a", strings.Repeat("Authorized use only.\n", 200) + status, ""},
		"a CIB":                    {"a", cib[:len(cib)/2], "pacemaker Upgradeable, pacemaker FailoverReady"},
		"the votes":                {"a", votes[:strings.Index(votes, "Expected votes")], "pacemaker FailoverReady"},
		"corosync.conf":            {"a", "totem {\n  version: 2\n", "pacemaker FailoverReady"},
		"nodes":                    {"a", twoNodes[:len(twoNodes)/2], "control-plane, nodes"},
		"pools, as YAML":           {"a", strings.TrimSuffix(toYAML(t, listOf(pool("True", "old"))), "kind: List\n"), "machine-config"},
		"setup Jobs":               {"a", operatorJob("Failed")[:260], "control-plane"},
		"a list, before its kinds": {"a", twoNodes[:40], ""},
		"a page":                   {"a", nodesPage(1798216600, 0) + "# TYPE outrigger_nodes gau", "control-plane, nodes"},
		"a support archive":        {"sosreport-b.tar.gz", archived[:len(archived)/2], ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := judge(t, defaults(), files{"sosreport-a.tar": files{"status.xml": healthy}.tar(t), c.file: c.text}.write(t))
			var junit strings.Builder
			must(t, r.JUnit(&junit))
			unknown := strings.Join(r.named(r.having(func(c Condition) bool { return c.Status == Unknown })), ", ")
			if !r.Incomplete() || len(r.Skipped) == 0 || !strings.Contains(junit.String(), r.Skipped[0].File) || c.unknown != "" && unknown != c.unknown {
				t.Errorf("want an error, also in the JUnit, and Unknown for %q; got %q and\n%s", c.unknown, r.Errors, r.Text())
			}
		})
	}
}

func TestANamedFileThatCannotBeRead(t *testing.T) {
	opts := defaults()
	opts.MaxBytes, opts.MaxPacemakerBytes = 20_000, 30_000
	status, nodes := contents(t, captures+"healthy.xml"), toYAML(t, twoNodes)
	for _, c := range []struct{ text, want string }{
		{"Cluster name: TNF\nCluster Summary:\n  * Stack: corosync\n", "plain text; save it as XML with `pcs status xml`"},
		{"Cluster Name: TNF\nCorosync Nodes:\n m0 m1\nPacemaker Nodes:\n m0 m1\n", "`cibadmin --query`"},
		{"node 1: a\nprimitive ip IPaddr2 \\\n\tparams ip=192.0.2.1\n", "`cibadmin --query`"},
		{"Error: error running crm_mon, is pacemaker running?\n", "error message from Pacemaker's tools"},
		{"NAME   STATUS   ROLES\nm0     Ready    master\n", "add `-o yaml`"},
		{"Name:    m0\nRoles:   master\n", "`oc describe`"},
		{"Unable to connect to the server: EOF\n", "error message from oc"},
		{"\n", "it is empty"},
		{"PK\x03\x04", "the archive is damaged"},
		{"\xfd7zXZ\x00", "truncated"},
		{"Rar!", "unpack it"},
		{"cordon: {maxDuration: 1h}", "`pcs status xml`"},
		{"\n\n" + status[:900], "cut short"},
		{"<pacemaker-result>" + strings.Repeat("<a>", 100), "nested"},
		{strings.Repeat(`<crm_mon></crm_mon>`+"\n", 65), "over 64 XML documents"},
		{`<pacemaker-result request="stonith_admin -H"/>`, "another of Pacemaker's tools"},
		{strings.Replace(status, "--inactive", "--node=master-0", 1), "made with --node"},
		{strings.Replace(status, "--inactive", "--resource etcd", 1), "made with --resource"},
		{strings.Replace(status, "--inactive", "--exclude=fencing", 1), "made with --exclude"},
		{strings.Replace(status, "--inactive", "--include=none,nodes", 1), "made with --include"},
		{status + "NAME   STATUS     ROLES\nm0     NotReady   master\n", "line 80-81 is left over: this is a table"},
		{nodes + "error: You must be logged in to the server\n", "left over: this is an error message from oc"},
		{status[900:] + twoNodes, "left over: this is a piece of a dump"},
		{status + strings.Repeat("some words\n", 300), "too long for a prompt"},
		{"m0: " + strings.ReplaceAll(nodes, "\n", "\nm0: "), "other text on its lines"},
		{strings.Replace(master0, `"apiVersion": "v1", "kind": "Node",`, "", 1), "has no kind"},
		{strings.Replace(twoNodes, `"Node"`, `"node"`, 1), "kind is misspelled"},
		{strings.Replace(twoNodes, `"Node"`, `"Node "`, 1), "kind is misspelled"},
		{strings.Replace(master0, `"5"`, `5`, 1), ": metadata.resourceVersion has the wrong type"},
		{listOf(`"text"`), "is no Kubernetes object or list"},
		{nodesPage(1e9, 1) + "# TYPE outrigger_nodes gau", "cut short"},
		{nodesPage(1e9, 1) + `outrigger_collector_series{collector="nodes"} 6`, "cut short or filtered"},
		{twoNodes[:len(twoNodes)-20], "JSON is cut short"},
		{strings.TrimSuffix(nodes, "kind: List\n"), "cut short"},
		{strings.Replace(master0, `"status": "True"`, `"status": []`, 1), "Node m0"},
		{gzipped(t, nodes)[:60], "cut short"},
		{gzipped(t, nodes+strings.Repeat(" ", 1<<20)), "--max-bytes raises it"},
		{gzipped(t, status+strings.Repeat(" ", 1<<20)), "--pacemaker.max-bytes raises it"},
		{gzipped(t, files{"a": strings.Repeat(" ", 1<<20)}.tar(t)), "unpack it first"},
		{"# HELP up Up.\nup 1\n", "no outrigger_collector_success"},
		{nodesPage(1e9, 1) + `outrigger_nodes{role="wor`, "line 7 is not a sample"},
		{nodesPage(1e9, 1) + nodesPage(1e9, 0), "line 10 repeats a series"},
	} {
		in := newInput(opts)
		must(t, in.collect(t.Context(), Read(t.Context(), in.Options, []string{archive.Stdin}, strings.NewReader(c.text))))
		wantLine(t, in.report.Errors, c.want)
	}
}

func TestAnUnreadableFileLeavesTheRestJudged(t *testing.T) {
	t.Parallel()
	r := judge(t, defaults(), "missing.xml", captures+"healthy.xml")
	if verdicts(r) != "pacemaker:" || !r.Incomplete() {
		t.Errorf("got\n%s", r.Text())
	}
	wantLine(t, r.Errors, "missing.xml: no such file")
}

func TestNothingRecognised(t *testing.T) {
	r, err := Paths(t.Context(), defaults(), []string{files{"a.txt": "text"}.write(t)}, nil)
	if err == nil || !r.Incomplete() {
		t.Errorf("error is %v", err)
	}
	text, err := json.Marshal(r)
	if err != nil || strings.Contains(string(text), "null") {
		t.Errorf("JSON is %s, error %v", text, err)
	}
}
