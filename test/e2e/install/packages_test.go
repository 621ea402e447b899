package install

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// host is a folder that stands for a machine's root. Nothing is installed on this machine, and systemd does not run.
type host struct {
	t    *testing.T
	root string
}

var systemPath = regexp.MustCompile(`(^|[ ="'\n])(/(usr|etc|var|opt|run|lib)/)`)

// rebase moves the system's paths in a script or a file of settings into the host.
func (h host) rebase(text string) string {
	return systemPath.ReplaceAllString(text, "${1}"+h.root+"${2}")
}

func newHost(t *testing.T, groups string) host {
	h := host{t, stack.Dir(t, "root")}
	for _, dir := range []string{"usr/local/bin", "etc/systemd/system", "etc/prometheus", "run/systemd/system", "stand-ins"} {
		stack.Must(t, os.MkdirAll(filepath.Join(h.root, dir), 0o755))
	}
	stack.WriteFile(t, h.root, "etc/passwd", "")
	stack.WriteFile(t, h.root, "etc/group", groups)
	for name, script := range map[string]string{
		"sudo":      `exec "$@"`,
		"systemctl": `echo "$*" >>ROOT/systemctl.log`,
		"getent":    `grep "^$2:" "ROOT/etc/$1"`,
		"useradd":   `exec /usr/sbin/useradd --prefix ROOT --no-log-init "$@"`,
	} {
		stack.Must(t, os.WriteFile(filepath.Join(h.root, "stand-ins", name), []byte("#!/bin/sh\n"+strings.ReplaceAll(script, "ROOT", h.root)+"\n"), 0o755))
	}
	return h
}

// try runs a script in a folder, and returns what it has asked of systemd.
func (h host) try(dir, script string, args ...string) (systemctl string, err error) {
	log := stack.WriteFile(h.t, h.root, "systemctl.log", "")
	path := strings.Join([]string{h.root + "/stand-ins", h.root + "/usr/local/bin", h.root + "/usr/bin", stack.Path(h.t, ".tools/bin"), "$PATH"}, ":")
	cmd := stack.Exec(h.t, "bash", append([]string{"-euc", "PATH=" + path + "\n" + h.rebase(script), "script"}, args...)...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s: %w: %s", script, err, out)
	}
	calls, err := os.ReadFile(log)
	return string(calls), err
}

func (h host) run(dir, script string, args ...string) (systemctl string) {
	h.t.Helper()
	systemctl, err := h.try(dir, script, args...)
	stack.Must(h.t, err)
	return systemctl
}

func (h host) read(path string) string {
	h.t.Helper()
	text, err := os.ReadFile(filepath.Join(h.root, path))
	stack.Must(h.t, err)
	return string(text)
}

// startUnit runs the installed unit's command on a saved status, and returns its address.
func (h host) startUnit(unit string) string {
	h.t.Helper()
	command := strings.Fields(h.rebase(regexp.MustCompile(`(?m)^ExecStart=(.*) \$ARGS$`).FindStringSubmatch(h.read(unit))[1]))
	address := stack.FreeAddress(h.t)
	stack.Start(h.t, stack.Command{
		Path: command[0], Args: append(command[1:], "--web.listen-address="+address, "--pacemaker.file-max-age=0",
			"--pacemaker.file="+stack.Path(h.t, "test/captures/fencing-failed.xml")),
		Ready: stack.Answers("http://" + address + "/-/ready"),
	})
	return address
}

func printed(t *testing.T, path string, args ...string) string {
	t.Helper()
	cmd := stack.Exec(t, path, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v: %s", path, args, err, &stderr)
	}
	return string(out)
}

func TestHostInstalls(t *testing.T) {
	t.Parallel()
	programs, dist := t.TempDir(), t.TempDir()
	for _, name := range []string{"exporter", "remediator", "outrigger"} {
		stack.Must(t, os.Symlink(stack.Binary(t, name), filepath.Join(programs, name)))
	}
	printed(t, stack.Path(t, "scripts/package.sh"), "1.2.3", runtime.GOARCH, programs, dist)
	built := func(pattern string) string {
		files, _ := filepath.Glob(filepath.Join(dist, pattern))
		if len(files) != 1 {
			t.Fatalf("%s matches %v", pattern, files)
		}
		return files[0]
	}

	t.Run("archive", func(t *testing.T) { followTheDocs(t, built("outrigger-1.2.3.*.tar.gz")) })

	t.Run("deb", func(t *testing.T) {
		deb, h := built("outrigger_1.2.3_*.deb"), newHost(t, "haclient:x:189:\n")
		printed(t, "dpkg-deb", "--extract", deb, h.root)
		control := func(name string) string { return printed(t, "dpkg-deb", "--info", deb, name) }
		checkPackage(h, control("conffiles"), scripts{control("preinst"), control("postinst"), control("prerm"), "upgrade", "remove"})
		if user := h.read("etc/passwd"); !strings.Contains(user, ":189:") {
			t.Errorf("the user is not in haclient: %s", user)
		}
	})

	// This machine has no Pacemaker, as a Prometheus server has none.
	t.Run("rpm", func(t *testing.T) {
		rpm, h := built("outrigger-1.2.3-*.rpm"), newHost(t, "")
		h.run(h.root, `rpm2archive - <"$1" | tar --extract --gzip`, rpm)
		query := func(what string) string {
			return printed(t, stack.Tool(t, "rpm"), "--dbpath="+t.TempDir(), "--query", "--package", what, rpm)
		}
		checkPackage(h, query("--configfiles"), scripts{query("--qf=%{PREIN}"), query("--qf=%{POSTIN}"), query("--qf=%{PREUN}"), "1", "0"})
	})
}

// scripts are a package's, with the arguments by which its manager tells an upgrade from a removal.
type scripts struct{ beforeInstall, afterInstall, beforeRemoval, upgrade, removal string }

func checkPackage(h host, configFiles string, s scripts) {
	t := h.t
	for _, step := range []struct{ script, argument, want string }{
		{s.beforeInstall, "", ""},
		{s.afterInstall, "", "daemon-reload\ntry-restart outrigger-exporter.service\n"},
		{s.beforeInstall, s.upgrade, ""},
		{s.beforeRemoval, s.upgrade, ""},
		{s.beforeRemoval, s.removal, "disable --now outrigger-exporter.service\n"},
	} {
		if got := h.run(h.root, step.script, step.argument); got != step.want {
			t.Errorf("with %q, this asks systemd for %q, want %q:\n%s", step.argument, got, step.want, step.script)
		}
	}
	if user := h.read("etc/passwd"); strings.Count(user, "outrigger:") != 1 {
		t.Errorf("the users are %q", user)
	}
	if got := strings.TrimSpace(configFiles); got != "/etc/default/outrigger-exporter" {
		t.Errorf("an upgrade would keep %q", got)
	}
	h.startUnit("usr/lib/systemd/system/outrigger-exporter.service")
	h.run(h.root, "outrigger --version; outrigger-remediator --version; amtool check-config /usr/share/outrigger/alertmanager.yml")
	h.run(h.root, `promtool check config "$1"`, stack.WriteFile(t, h.root, "prometheus.yml", h.rebase(h.read("usr/share/outrigger/prometheus.yml"))))
	h.read("usr/share/outrigger/runbooks/OutriggerPacemakerNoQuorum.md")
}

// followTheDocs has nothing but the archive, and takes its commands from the docs in it.
func followTheDocs(t *testing.T, archive string) {
	unpacked := t.TempDir()
	printed(t, "tar", "--extract", "--strip-components=1", "--file="+archive, "--directory="+unpacked)
	manual, err := os.ReadFile(filepath.Join(unpacked, "docs/install.md"))
	stack.Must(t, err)
	steps := func(first string) string {
		block := regexp.MustCompile("(?s)```sh\n(" + regexp.QuoteMeta(first) + ".*?)```").FindSubmatch(manual)
		if block == nil {
			t.Fatalf("docs/install.md has no block that starts with %q", first)
		}
		return string(block[1])
	}

	var exporters []string
	for range 2 {
		member := newHost(t, "haclient:x:189:\n")
		if got := member.run(unpacked, steps("sudo install exporter")); got != "enable --now outrigger-exporter\n" {
			t.Errorf("the steps ask systemd for %q", got)
		}
		if user := member.read("etc/passwd"); !strings.Contains(user, ":189:") {
			t.Errorf("the user is not in haclient: %s", user)
		}
		member.run("/", "outrigger --version")
		exporters = append(exporters, member.startUnit("etc/systemd/system/outrigger-exporter.service"))
	}

	server := newHost(t, "")
	server.run(unpacked, steps("sudo install outrigger"))
	stack.Must(t, os.RemoveAll(unpacked))
	server.run("/", steps("sudo cp --backup"))
	inbox := chart.StartInbox(t)
	am := inbox.Behind(chart.ReadBase(t, server.read("etc/prometheus/alertmanager.yml")), "people", "tickets").Start(t)
	config := strings.NewReplacer("localhost:9093", am.Address, "node-1.example.com:9790", exporters[0], "node-2.example.com:9790", exporters[1]).
		Replace(server.rebase(server.read("etc/prometheus/prometheus.yml")))
	stack.WriteFile(t, server.root, "etc/prometheus/prometheus.yml", config)
	server.run("/", steps("promtool check"))
	p := chart.StartPlainPrometheus(t, config, 1)
	stack.Eventually(t, "the fault pages", inbox.Got("people", "OutriggerPacemakerFencingFailed"))
	stack.Eventually(t, "the installed doctor is content", func() error {
		_, err := server.try("/", strings.TrimSpace(steps("outrigger doctor"))+" --prometheus="+p.URL)
		return err
	})
	stack.Must(t, chart.Delivers(am, "severity=critical", "people OutriggerPacemakerFencingFailed")())

	stack.Must(t, os.Remove(filepath.Join(server.root, "usr/share/outrigger/rules.yaml")))
	if _, err := server.try("/", steps("promtool check")); err == nil || !strings.Contains(err.Error(), "does not point to an existing file") {
		t.Errorf("with no rules, the check gives %v", err)
	}
}
