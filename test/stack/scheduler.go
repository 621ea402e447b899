package stack

import (
	"os"
	"path/filepath"
	"regexp"
)

// SavedCluster is a folder with a CIB, its status and corosync.conf, as an admin would save them.
type SavedCluster struct{ Dir, CIB, Status string }

// Simulate runs Pacemaker's scheduler on a CIB file, and stores the result in it.
func Simulate(t T, cib string, args ...string) string {
	t.Helper()
	out, err := output(Exec(t, SystemTool(t, "crm_simulate"), append([]string{"--simulate", "--xml-file=" + cib, "--save-output=" + cib}, args...)...))
	Must(t, err)
	return out
}

// SaveCluster saves a CIB after the scheduler has made this many transitions on it.
func SaveCluster(t T, cib string, transitions int) SavedCluster {
	t.Helper()
	dir := Dir(t, "saved")
	s := SavedCluster{Dir: dir, CIB: WriteFile(t, dir, "cib.xml", cib), Status: filepath.Join(dir, "status.xml")}
	for range transitions {
		Simulate(t, s.CIB, "--quiet")
	}
	s.Render(t)
	WriteFile(t, dir, "corosync.conf", corosyncSettings(cib))
	return s
}

var member = regexp.MustCompile(`<node id="(\d+)" uname="([^"]+)"`)

// corosyncSettings lets the members of a CIB keep quorum without any one of them.
func corosyncSettings(cib string) string {
	text := "nodelist {\n"
	for _, m := range member.FindAllStringSubmatch(cib, -1) {
		text += "node {\nnodeid: " + m[1] + "\nname: " + m[2] + "\n}\n"
	}
	return text + "}\nquorum {\nprovider: corosync_votequorum\ntwo_node: 1\n}\n"
}

// Render makes the status from the CIB again.
func (s SavedCluster) Render(t T) {
	t.Helper()
	status, err := output(Exec(t, SystemTool(t, "crm_mon"), "--xml-file="+s.CIB, "--one-shot", "--inactive", "--output-as=xml"))
	Must(t, err)
	WriteFile(t, s.Dir, "status.xml", status)
}

// ExporterArgs makes an exporter read the two files.
func (s SavedCluster) ExporterArgs() []string {
	return []string{"--pacemaker.file=" + s.Status, "--pacemaker.config-file=" + s.CIB}
}

// SystemTool returns the path of one of the lab's programs.
func SystemTool(t T, name string) string {
	t.Helper()
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), "/usr/sbin", "/usr/bin", Path(t, ".tools/lab/usr/sbin")) {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return filepath.Join(dir, name)
		}
	}
	t.Fatalf("%s is not installed; run scripts/install-tools.sh lab", name)
	return ""
}
