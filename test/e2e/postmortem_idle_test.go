package e2e

import (
	"compress/bzip2"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/stack"
)

func capturedInput(t *testing.T, name string) string {
	text, err := io.ReadAll(bzip2.NewReader(strings.NewReader(stack.ReadFile(t, "test/captures/pengine/"+name+".bz2"))))
	stack.Must(t, err)
	return string(text)
}

var inputsAge = regexp.MustCompile(` (epoch|execution-date)="\d+"`)

// rewritten is the input that the scheduler saves when etcd's agent has stored a revision at that time.
func rewritten(cib string, at time.Time) string {
	cib = strings.Replace(inputsAge.ReplaceAllString(cib, ""), "<cib ", fmt.Sprintf(`<cib epoch="%d" execution-date="%[1]d" `, at.Unix()), 1)
	const set = `<instance_attributes id="nodes-1">`
	return strings.Replace(cib, set, fmt.Sprintf(`%s<nvpair id="nodes-1-revision" name="revision" value="%d"/>`, set, at.Unix()), 1)
}

func TestIdleSchedulerInputsAreNotJudged(t *testing.T) {
	// Each judgement runs crm_mon, and this one counts.
	tools, dir := t.TempDir(), t.TempDir()
	stack.Must(t, os.Chmod(stack.WriteFile(t, tools, "crm_mon", fmt.Sprintf("#!/bin/sh\necho >>'%s/runs'; exec '%s' \"$@\"\n", tools, stack.SystemTool(t, "crm_mon"))), 0o755))
	stack.Binary(t, "outrigger")
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))

	healthy := stack.ReadFile(t, "test/captures/pengine-end.cib")
	unfenceable := strings.Replace(healthy, `name="pcmk_host_list" value="master-1"`, `name="pcmk_host_list" value="other"`, 1)
	began := time.Date(2026, 12, 27, 6, 0, 0, 0, time.UTC)
	requireText(t, rewritten(healthy, began), `name="revision"`)
	for n := range 4000 {
		cib := healthy
		switch {
		case n >= 1000 && n < 1240:
			cib = strings.Replace(healthy, `<instance_attributes id="nodes-2">`, `<instance_attributes id="nodes-2"><nvpair id="m" name="maintenance" value="true"/>`, 1)
		case n >= 2000 && n < 2004:
			cib = unfenceable
		case n == 3000:
			continue
		}
		stack.WriteFile(t, dir, fmt.Sprint("pe-input-", n), rewritten(cib, began.Add(time.Duration(n)*15*time.Second)))
	}
	_, got := replayed(t, 0, "--scheduler-inputs", dir)
	want := []string{
		"05:53:30 6m30s Unknown", "10:10:00 1h0m0s True NodeOutOfService (node=master-1)", "14:20:00 1m0s True FencingUnavailable (node=master-1)",
		"18:29:46 29s Unknown",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	runs, err := os.ReadFile(filepath.Join(tools, "runs"))
	if stack.Must(t, err); len(runs) > 20 {
		t.Errorf("crm_mon ran %d times", len(runs))
	}
}

// Idle inputs soon use up the numbers of pe-input, while a fencing's pe-warn stays.
func TestOverwrittenSchedulerInputsAreAGap(t *testing.T) {
	t.Parallel()
	lost, healthy, dir := capturedInput(t, "pe-warn-0"), stack.ReadFile(t, "test/captures/pengine-end.cib"), t.TempDir()
	stack.WriteFile(t, dir, "pe-warn-0", lost)
	nextDay := pacemaker.StampOf([]byte(lost)).Executed.Add(24 * time.Hour)
	for i, n := range []int{3, 4, 0, 1, 2} {
		stack.WriteFile(t, dir, fmt.Sprint("pe-input-", n), rewritten(healthy, nextDay.Add(time.Duration(i)*15*time.Second)))
	}
	_, got := replayed(t, 0, "--scheduler-inputs", dir)
	want := []string{"05:53:30 23s Unknown", "05:53:53 1s True NodeUnclean (node=master-1)", "05:53:54 23h59m59s Unknown", "05:53:53 master-1 ordered"}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
