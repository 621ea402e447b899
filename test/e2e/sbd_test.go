package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/test/samples"
	"github.com/outrigger/outrigger/test/stack"
)

// sbdDisk formats a file of its own. sbd takes only block devices, so that gets a loop device. The daemon is never run.
func sbdDisk(t *testing.T, msgwait int) string {
	t.Helper()
	file := stack.WriteFile(t, stack.Dir(t, "disk"), "disk", string(make([]byte, 2<<20)))
	out, err := stack.Exec(t, stack.SystemTool(t, "losetup"), "--find", "--show", file).Output()
	stack.Must(t, err)
	device := strings.TrimSpace(string(out))
	// Detaching a device that is open takes effect at its last close, so it goes with this process however that ends.
	held, err := os.Open(device)
	stack.Must(t, err)
	t.Cleanup(func() { held.Close() })
	stack.Must(t, stack.Exec(t, stack.SystemTool(t, "losetup"), "--detach", device).Run())
	stack.Must(t, stack.Exec(t, stack.SystemTool(t, "sbd"), "-R", "-d", device, "-1", "5", "-4", fmt.Sprint(msgwait), "create").Run())
	return device
}

func writeSector(t *testing.T, device string, sector int64, text string) {
	t.Helper()
	f, err := os.OpenFile(device, os.O_WRONLY|os.O_SYNC, 0)
	stack.Must(t, err)
	defer f.Close()
	_, err = f.WriteAt(append([]byte(text), make([]byte, 512-len(text))...), 512*sector)
	stack.Must(t, err)
}

func TestSBDDisksCountAsSBDCountsThem(t *testing.T) {
	t.Parallel()
	disks, dir := []string{sbdDisk(t, 10), sbdDisk(t, 10), sbdDisk(t, 55)}, stack.Dir(t, "sbd")
	settings := stack.WriteFile(t, dir, "sbd", fmt.Sprintf("SBD_DEVICE=%q\nSBD_PACEMAKER=yes\n", strings.Join(disks, ";")))
	cluster := stack.Path(t, "test/captures/failover/sbd-disk")
	// The first slot is alpha's, and beta has told it to reset.
	writeSector(t, disks[0], 1, "\x01alpha")
	writeSector(t, disks[0], 2, "\x02beta")

	scrape := func(wrapper ...string) string {
		argv := append(wrapper, stack.Binary(t, "exporter"), "--once", "--no-collector.pacemaker", "--no-collector.corosync", "--sbd.config-file="+settings)
		cmd := stack.Exec(t, argv[0], argv[1:]...)
		cmd.Env = []string{"PATH=" + filepath.Dir(stack.SystemTool(t, "sbd"))}
		page, _ := cmd.Output()
		return string(page)
	}
	// expect judges the exporter's page, and then what an admin would save.
	expect := func(ready check.Status, alerts ...string) {
		t.Helper()
		saved := outputOf(t, "sh", "-c", `for disk in "$@"; do "$0" -R -d "$disk" dump; "$0" -R -d "$disk" list; done 2>&1; true`, stack.SystemTool(t, "sbd"), disks[0], disks[1], disks[2])
		stack.WriteFile(t, dir, "dumps.txt", saved)
		for _, report := range []check.Report{runCheck(t, anyExitCode, scrape(), "-", cluster, "--at=2026-12-26T19:14:00Z"), runCheck(t, anyExitCode, "", dir, cluster)} {
			var got []string
			for _, a := range report.Alerts {
				if name := strings.TrimPrefix(a.Name, "Outrigger"); a.Labels["severity"] != "info" && a.Labels["check"] == "" && !slices.Contains(got, name) {
					got = append(got, name)
				}
			}
			if status := conditionOf(report, "pacemaker", "FailoverReady").Status; status != ready || !slices.Equal(got, alerts) {
				t.Errorf("%v: got %s and %v, want %s and %v; notes: %q", report.Sources, status, got, ready, alerts, report.Notes)
			}
		}
	}
	samples.Parse(scrape()).Expect(t, "sbd_majority_readable 1", "sbd_watchdog_timeout_seconds 5",
		fmt.Sprintf(`sbd_device_timeout_seconds{device=%q,type="msgwait"} 55`, disks[2]), fmt.Sprintf(`sbd_slot_message{device=%q,message="reset",node="alpha"} 1`, disks[0]))
	// Pacemaker waits 60 s by default, which is under 1.2 times the third disk's msgwait.
	expect(check.True, "SBDMessageWaiting", "SBDTimeoutTooShort")

	writeSector(t, disks[0], 2, "")
	writeSector(t, disks[2], 0, "")
	expect(check.True, "SBDDeviceUnreadable")

	writeSector(t, disks[1], 0, "")
	expect(check.False, "PacemakerFencingUnavailable", "SBDDeviceUnreadable")

	// Root with no capabilities may not open a device that is closed to all. That is no dead disk.
	closed := filepath.Join(dir, "closed")
	outputOf(t, "cp", "--archive", disks[0], closed)
	stack.Must(t, os.Chmod(closed, 0))
	stack.WriteFile(t, dir, "sbd", "SBD_DEVICE="+closed)
	samples.Parse(scrape(stack.SystemTool(t, "setpriv"), "--bounding-set=-all")).Expect(t, `collector_failure{collector="sbd",reason="no_permission"} 1`, "no sbd_")
}

func outputOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := stack.Exec(t, program, args...).Output()
	stack.Must(t, err)
	return string(out)
}
