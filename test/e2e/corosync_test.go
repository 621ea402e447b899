package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/test/samples"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

func corosyncExporter(t *testing.T, lab *stack.Lab, node string) *stack.Server {
	return stack.StartExporter(t, lab.StatusCommandFlag(node), "--no-collector.pacemaker", "--no-collector.sbd", "--corosync.interval=1s")
}

func TestQuorumDoesWhatWasForecast(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		shape      []stack.LabShape
		loseDevice bool
		victim     string
		quorate    float64
	}{
		"two_node":                  {victim: stack.Master0, quorate: 1},
		"neither that nor a device": {shape: []stack.LabShape{stack.Majority}, victim: stack.Master1},
		"the tie-breaker's node":    {shape: []stack.LabShape{stack.TieBreaker}, victim: stack.Master0},
		"the tie-breaker's peer":    {shape: []stack.LabShape{stack.TieBreaker}, victim: stack.Master1, quorate: 1},
		"the node with two votes":   {shape: []stack.LabShape{stack.UnevenVotes}, victim: stack.Master0},
		"the node with one":         {shape: []stack.LabShape{stack.UnevenVotes}, victim: stack.Master1, quorate: 1},
		"a device":                  {shape: []stack.LabShape{stack.QuorumDevice}, victim: stack.Master0, quorate: 1},
		"a device that is lost":     {shape: []stack.LabShape{stack.QuorumDevice}, loseDevice: true, victim: stack.Master1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lab := stack.StartLab(t, append(c.shape, stack.CorosyncOnly)...)
			survivor := labNodes[1-slices.Index(labNodes, c.victim)]
			exporter := corosyncExporter(t, lab, survivor)
			if c.loseDevice {
				lab.Kill(stack.Qnetd)
				stack.Eventually(t, "the device has no vote", exporter.Shows("outrigger_corosync_quorum_device_votes", nil, 0))
			}
			stack.Must(t, exporter.Shows("outrigger_corosync_quorate_without", stack.Labels{"node": c.victim}, c.quorate)())
			requireSameFromSettings(t, lab.Exec(survivor, "cat", "/etc/corosync/corosync.conf"), c.victim, c.quorate == 1)

			lab.Kill(c.victim)
			// The device votes on a new membership only after a moment, and Corosync answers only when that is over.
			stack.Eventually(t, "the survivor is alone, and its quorum is as forecast", func() error {
				out, _ := lab.TryExec(survivor, "corosync-quorumtool", "-s")
				got := strings.Join(strings.Fields(out), " ")
				if !strings.Contains(got, "Nodes: 1 ") || strings.Contains(got, "Quorate: Yes") != (c.quorate == 1) {
					return fmt.Errorf("corosync-quorumtool says: %s", got)
				}
				return exporter.Shows("outrigger_corosync_quorate", nil, c.quorate)()
			})
		})
	}
}

// corosync.conf gives the answer that the running Corosync does, or none where that rests on a device.
func requireSameFromSettings(t *testing.T, text, victim string, quorate bool) {
	t.Helper()
	settings, _, err := corosync.ParseSettings(text)
	stack.Must(t, err)
	votes, err := settings.Votes()
	if (err != nil) != strings.Contains(text, "device {") {
		t.Fatalf("got %v for\n%s", err, text)
	}
	if err == nil && votes.QuorateWithout(votes.Members[slices.Index(labNodes, victim)]) != quorate {
		t.Errorf("without %s, want quorate=%t from\n%s", victim, quorate, text)
	}
}

func TestCorosyncLosesItsMarginWhilePacemakerIsGreen(t *testing.T) {
	t.Parallel()
	lab := story.StartLabPair(t, stack.QuorumDevice, stack.TwoLinks)
	site := story.NewStage(t).NewPacemakerSite(t, "margin", lab)

	// These are the rights that the systemd unit gives.
	unprivileged := func(group string) samples.Lines {
		return corosyncOnce(t, strings.Replace(lab.StatusCommandFlag(stack.Master0), " crm_mon ", " setpriv --reuid=nobody --regid="+group+" --clear-groups crm_mon ", 1))
	}
	unprivileged("haclient").Expect(t, `collector_success{collector="corosync"} 1`, `corosync_link_connected{link="1",node="master-1"} 1`)
	unprivileged("nogroup").Expect(t, `collector_failure{collector="corosync",reason="no_permission"} 1`, `collector_success{collector="corosync"} 0`)

	const linkDown, deviceLost = "OutriggerCorosyncLinkDown", "OutriggerCorosyncQuorumDeviceLost"
	lab.Exec(stack.Master0, "ip", "link", "set", "eth1", "down")
	site.Await("one alert names the link, and a node may still be lost", site.Firing(linkDown, `link="1"`), site.OnlyAlerts(linkDown), site.Healthy())

	lab.Kill(stack.Qnetd)
	site.Await("without the device no node may be lost", site.False("pacemaker", "FailoverReady", "QuorumWouldBeLost"),
		site.False("pacemaker", "Degraded", story.AsExpected), site.OnlyAlerts(linkDown, deviceLost))
	live := runCheck(t, 1, "", lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String())
	dir := stack.Dir(t, "saved")
	for name, command := range map[string]string{
		"status.xml": "crm_mon -1 --inactive --output-as=xml", "cib.xml": "cibadmin --query",
		"keys.txt": "corosync-cmapctl", "stats.txt": "corosync-cmapctl -m stats", "quorum.txt": "corosync-quorumtool -s",
	} {
		stack.WriteFile(t, dir, name, lab.Exec(stack.Master0, strings.Fields(command)...))
	}
	for _, report := range []check.Report{live, runCheck(t, 1, "", dir)} {
		if got := conditionOf(report, "pacemaker", "FailoverReady").Reasons; !slices.Equal(got, []string{"QuorumWouldBeLost"}) || len(report.Alerts) != 2 {
			t.Errorf("check of %v gives %v and %+v", report.Sources, got, report.Alerts)
		}
	}

	lab.Exec(stack.Master0, "crm_attribute", "--name=no-quorum-policy", "--update=ignore")
	site.Await("a cluster that ignores quorum needs no vote", site.Healthy())

	site.Exporters[stack.Master1].Kill()
	lab.Kill(stack.Master1)
	// The link that was cut keeps its alert, since nobody can see it mended.
	site.Await("a dead peer is not a link that is down", site.Firing("OutriggerPacemakerNodeOffline"), site.Silent(linkDown, `link="0"`),
		site.Prometheus.Lacks(site.Series("outrigger:finding", `reason="LinkDown"`)))
}

func corosyncOnce(t *testing.T, route string) samples.Lines {
	page, _ := stack.Exec(t, stack.Binary(t, "exporter"), "--once", "--no-collector.pacemaker", "--no-collector.sbd", route).Output()
	return samples.Parse(string(page))
}
