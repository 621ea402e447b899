package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/stack"
)

const labPassword = "lab-bmc-password"

// judgeArchive requires one result from an archive and from its unpacked folder, with nothing skipped.
func judgeArchive(t *testing.T, code int, pattern string) (check.Report, string) {
	t.Helper()
	found, _ := filepath.Glob(pattern)
	if len(found) != 1 {
		t.Fatalf("%s matches %q", pattern, found)
	}
	folder := t.TempDir()
	if output, err := exec.Command("tar", "xf", found[0], "-C", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	packed, unpacked := runCheck(t, code, "", found[0]), runCheck(t, code, "", folder)
	if !reflect.DeepEqual(packed.Conditions, unpacked.Conditions) || len(packed.Skipped)+len(unpacked.Skipped) > 0 {
		t.Errorf("%s gives %+v, and its folder %+v", found[0], packed, unpacked)
	}
	return packed, found[0]
}

func TestSupportArchivesOfTheLab(t *testing.T) {
	t.Parallel()
	from := time.Now().Add(-time.Minute).Format(time.DateTime)
	lab, dir := stack.StartLab(t), stack.Dir(t, "archives")

	// crm_report reaches each node as if by ssh. Its search for logs is slow, and of no use here.
	rsh := stack.WriteFile(t, dir, "rsh", fmt.Sprintf(`LAB_DIR='%s' exec '%s' exec "$3" sh -c "cd /run && $5"`, lab.Dir, stack.Path(t, "test/lab/lab.sh")))
	var collecting sync.WaitGroup
	collecting.Go(func() {
		if _, err := lab.TryExec(stack.Master1, "sh", "-c", `mkdir /var/log/crmsh && crm report -S -f "$0" "$1"`, from, dir+"/suse"); err != nil {
			t.Error(err)
		}
	})
	output, err := stack.Exec(t, stack.SystemTool(t, "crm_report"), "-M", "--from", from, "--nodes", "master-0 master-1", "--rsh", "sh "+rsh, "--dest", dir+"/both").CombinedOutput()
	if collecting.Wait(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	both, _ := judgeArchive(t, 0, dir+"/both.tar.*")
	requireText(t, strings.Join(both.Sources, " "), "cib.xml.live", "master-0/corosync.quorum", "master-1/corosync.quorum")
	suse, _ := judgeArchive(t, 0, dir+"/suse.tar.*")
	for _, r := range []check.Report{both, suse} {
		if conditionOf(r, "pacemaker", "FailoverReady").Status != check.True || len(r.Forecast) != 2 {
			t.Errorf("a healthy pair gives %+v", r)
		}
	}

	lab.Exec(stack.Master0, "touch", "/run/lab/fence.fail")
	lab.Kill(stack.Master1)
	stack.Eventually(t, "a fencing has failed", func() error {
		_, err := lab.TryExec(stack.Master0, "sh", "-c", "crm_mon --one-shot | grep 'Failed Fencing'")
		return err
	})
	// sos signals every corosync that it can see, so it must only ever run on a node.
	lab.Exec(stack.Master0, stack.SystemTool(t, "sos"), "report", "--batch", "--only-plugins=pacemaker,corosync", "--tmp-dir="+dir)
	sos, path := judgeArchive(t, 1, dir+"/sosreport-*.tar.xz")
	if got := conditionOf(sos, "pacemaker", "Degraded").Reasons; !slices.Equal(got, []string{"FencingFailed", "NodeUnclean"}) {
		t.Errorf("the sosreport gives %q", got)
	}
	requireText(t, strings.Join(sos.Summary, "\n"), "Fencing of master-1 failed.", "The last attempt failed at")
	requireText(t, strings.Join(sos.Sources, " "), "corosync-quorumtool_-s")
	history, _ := runOutrigger(t, 1, "analyze", "--never=Degraded", "--scheduler-inputs", path)
	requireText(t, history, "A fault remains at the end of the time range. Node master-1 is lost, and not yet fenced.", "ordered")
}

func TestALoneCIB(t *testing.T) {
	t.Parallel()
	cib, input := stack.Path(t, "test/captures/healthy.cib"), stack.Path(t, "test/captures/pengine/pe-warn-0.bz2")
	if r := runCheck(t, 0, "", cib, stack.Path(t, "test/captures/corosync/two-node.txt")); conditionOf(r, "pacemaker", "FailoverReady").Status != check.True {
		t.Errorf("a healthy CIB gives %+v", r)
	}
	lost := runCheck(t, 1, "", input)
	if got := fmt.Sprint(conditionOf(lost, "pacemaker", "Degraded").Faults, lost.At); got != "[{NodeUnclean map[node:master-1]}] 2026-12-27 05:53:53 +0000 UTC" {
		t.Errorf("a scheduler input gives %s", got)
	}

	text := stack.ReadFile(t, "test/captures/healthy.cib")
	onDisk := runCheck(t, 2, text[:strings.Index(text, "<status>")]+"</cib>", "-")
	if requireText(t, fmt.Sprint(onDisk.Notes), "no status section"); len(onDisk.Conditions) > 0 {
		t.Errorf("a configuration alone gives %+v", onDisk.Conditions)
	}

	for _, args := range [][]string{{"check", cib}, {"analyze", "--scheduler-inputs", input}} {
		cmd := stack.Exec(t, stack.Binary(t, "outrigger"), args...)
		cmd.Env = []string{"PATH=" + t.TempDir()}
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !bytes.Contains(output, []byte("install pacemaker-cli")) {
			t.Errorf("%s with no crm_mon: %v: %s", args[0], cmd.ProcessState, output)
		}
	}
}

func TestACIBsPasswordIsNeitherPrintedNorWritten(t *testing.T) {
	t.Parallel()
	cib := strings.Replace(stack.ReadFile(t, "test/captures/pengine-end.cib"), "<cib ", `<cib execution-date="1798350910" `, 1)
	secret := `value="` + labPassword + `"`
	requireText(t, cib, secret)
	for name, text := range map[string]string{
		"whole": cib, "against the schema": strings.ReplaceAll(cib, secret, secret+` odd="1"`), "no quotes": strings.ReplaceAll(cib, secret, "value="+labPassword),
		"a bare ampersand": strings.ReplaceAll(cib, labPassword, "a&"+labPassword+";"), "cut in it": cib[:strings.Index(cib, secret)+len(secret)-1],
		"a bracket in it": strings.ReplaceAll(cib, secret, `value="a"><`+labPassword+`></x>"`),
	} {
		for _, args := range [][]string{{"check", "-"}, {"analyze", "-o", "json", "--scheduler-inputs", "-"}} {
			trace := filepath.Join(t.TempDir(), "trace")
			cmd := stack.Exec(t, stack.SystemTool(t, "strace"), slices.Concat([]string{"-f", "--seccomp-bpf", "-z", "-e", "trace=%file", "-o", trace, stack.Binary(t, "outrigger")}, args)...)
			cmd.Stdin = strings.NewReader(text)
			output, _ := cmd.CombinedOutput()
			if bytes.Contains(output, []byte(labPassword)) || len(output) == 0 {
				t.Errorf("%s, %s prints %q", name, args[0], output)
			}
			calls, err := os.ReadFile(trace)
			stack.Must(t, err)
			requireText(t, string(calls), "execve(")
			for call := range strings.Lines(string(calls)) {
				if strings.Contains(call, "mkdir") || strings.Contains(call, "O_CREAT") && !strings.Contains(call, `"/dev/null"`) && !strings.Contains(call, `"/proc/self/fd/`) {
					t.Errorf("%s, %s writes: %s", name, args[0], call)
				}
			}
		}
	}
}
