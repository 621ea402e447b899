package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/stack"
)

// hostUnitOutlastsPacemaker runs the unit's command on a lab node, with the unit's group and no privileges.
// It stops that node's Pacemaker.
func hostUnitOutlastsPacemaker(t *testing.T, lab *stack.Lab) {
	unit := stack.ReadFile(t, "deploy/host/outrigger-exporter.service")
	if tie := regexp.MustCompile(`(?m)^(Requires|Requisite|BindsTo|PartOf)=.*`).FindString(unit); tie != "" {
		t.Errorf("the unit would stop with another: %s", tie)
	}
	setting := func(name string) string {
		return regexp.MustCompile(`(?m)^` + name + `=(.*)`).FindStringSubmatch(unit)[1]
	}

	dir := stack.Dir(t, "installed")
	program, err := os.ReadFile(stack.Binary(t, "exporter"))
	stack.Must(t, err)
	stack.Must(t, os.Chmod(dir, 0o755))
	stack.Must(t, os.WriteFile(filepath.Join(dir, "outrigger-exporter"), program, 0o755))
	command := strings.NewReplacer("/usr/local/bin", dir, "$ARGS", "--web.listen-address=127.0.0.1:9790").Replace(setting("ExecStart"))
	stack.Start(t, stack.Command{Path: "nsenter", Args: append([]string{
		"--target", lab.InitPID(stack.Master0), "--mount", "--net", "--ipc", "--uts", "--pid", "--",
		"setpriv", "--reuid=nobody", "--regid=" + setting("Group"), "--clear-groups", "--no-new-privs", "--bounding-set=-all",
	}, strings.Fields(command)...)})

	shows := func(line string) stack.Check {
		return func() error {
			page, err := lab.TryExec(stack.Master0, "bash", "-c", `exec 3<>/dev/tcp/127.0.0.1/9790; printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3; grep ^outrigger_ <&3`)
			if err == nil && !strings.Contains(page, line) {
				err = fmt.Errorf("no %s in:\n%s", line, page)
			}
			return err
		}
	}
	stack.Eventually(t, "it reads status and configuration", shows("outrigger_pacemaker_config_success 1"))
	lab.Exec(stack.Master0, "sh", "-c", `kill "$(cat /run/lab/pacemakerd.pid)"`)
	stack.Eventually(t, "it says that Pacemaker has stopped", shows(`outrigger_collector_failure{collector="pacemaker",reason="not_running"} 1`))
}
