package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/samples"
)

const asExporter = "OUTRIGGER_TEST_AS_EXPORTER"

func TestMain(m *testing.M) {
	if os.Getenv(asExporter) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestOnce(t *testing.T) {
	const healthy = "../../test/captures/healthy.xml"
	cat, err := exec.LookPath("cat")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		args []string
		exit int
		// says is part of the log.
		says string
		want []string
	}{
		"nothing there": {nil, 0, "Found neither", []string{"no collector"}},
		"a file":        {[]string{"--pacemaker.file", healthy}, 0, "", []string{"pacemaker_members_expected 2", `no collector_success{collector="nodes"}`}},
		"a profile":     {[]string{"--pacemaker.file", healthy, "--pacemaker.profile=generic"}, 0, "", []string{"pacemaker_quorate 1", "no pacemaker_members_expected"}},
		"switched off":  {[]string{"--pacemaker.file", healthy, "--no-collector.pacemaker"}, 0, "", []string{"no collector"}},
		"a command":     {[]string{"--pacemaker.command", cat + " '" + healthy + "'", "--pacemaker.timeout=1m"}, 0, "", []string{"pacemaker_quorate 1"}},
		"a missing command": {
			[]string{"--pacemaker.command=pcs status xml"}, 1, "pcs", []string{`collector_failure{collector="pacemaker",reason="not_installed"} 1`},
		},
		"one broken source leaves the rest whole": {
			[]string{"--pacemaker.file", healthy, "--collector.nodes"}, 1, "no Kubernetes cluster", []string{"pacemaker_quorate 1", `collector_success{collector="nodes"} 0`},
		},
		"too large": {
			[]string{"--pacemaker.file", healthy, "--pacemaker.max-bytes=100"}, 1, "limit of 100 bytes", []string{`collector_failure{collector="pacemaker",reason="too_large"} 1`},
		},
		"a file and a command": {[]string{"--pacemaker.file=x", "--pacemaker.command=y"}, 1, "not both", nil},
		"an empty command":     {[]string{"--pacemaker.command= "}, 1, "the command is empty", nil},
		"no interval":          {[]string{"--pacemaker.interval=0s"}, 1, "--pacemaker.interval", nil},
		"a bad selector":       {[]string{"--routers.selector=a b"}, 1, "--routers.selector", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var log bytes.Buffer
			cmd := exec.CommandContext(t.Context(), os.Args[0], append(c.args, "--once")...)
			// No PATH and no kubeconfig, so that neither a Pacemaker nor a cluster of the developer's is found.
			cmd.Env, cmd.Stderr = []string{asExporter + "=1", "HOME=" + t.TempDir()}, &log
			out, err := cmd.Output()
			if cmd.ProcessState.ExitCode() != c.exit || !strings.Contains(log.String(), c.says) {
				t.Errorf("got %v, want exit %d and %q in:\n%s", err, c.exit, c.says, &log)
			}
			samples.Parse(string(out)).Expect(t, c.want...)
		})
	}
}
