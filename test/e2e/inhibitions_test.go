package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// inhibitionAlert reads "NAME [LABEL=VALUE]...". Our alerts get the labels that the chart gives them.
func inhibitionAlert(text string) stack.Labels {
	words := strings.Fields(text)
	labels := stack.Labels{"alertname": words[0], "namespace": "openshift-etcd-operator", "case": "yes"}
	if strings.HasPrefix(words[0], "Outrigger") {
		labels["namespace"], labels["cluster"] = stack.Namespace, "a"
	}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		labels[name] = value
	}
	return labels
}

// inhibitionCase is alerts that fire together. Those in brackets must be muted.
type inhibitionCase []string

func (alerts inhibitionCase) check(t *testing.T, am *stack.Alertmanager, remediated *regexp.Regexp) {
	var want []string
	for _, text := range alerts {
		alert := inhibitionAlert(strings.Trim(text, "()"))
		chart.Fire(t, am, alert)
		if name := alert["alertname"]; text[0] != '(' {
			if want = append(want, chart.People+" "+name); remediated.MatchString(name) {
				want = append(want, "remediator "+name)
			}
		}
	}
	// Alertmanager takes alerts in order, so once this pair has had its effect, the others have too.
	chart.Fire(t, am, inhibitionAlert("OutriggerPoolDegraded case=last cluster=last"),
		inhibitionAlert("OutriggerClusterNotUpgradeable reason=DegradedPool case=last cluster=last"))
	stack.Eventually(t, "the last pair is judged", chart.Delivers(am, "case=last", chart.People+" OutriggerPoolDegraded"))
	stack.Must(t, chart.Delivers(am, "case=yes", want...)())
}

func TestInhibitions(t *testing.T) {
	t.Parallel()
	release := chart.InstallAlone(t, chart.Values(t, "openshift-two-node"),
		"--set-file=remediator.config="+stack.Path(t, "examples/remediator/resource-cleanup.yaml"))
	openShift := release.Merge(chart.OpenShiftBase(t), nil)
	remediated := regexp.MustCompile("FailureLimitReached|RouterPodsColocated|TwoNodeSetupNeeded")
	for name, alerts := range map[string]inhibitionCase{
		"a fenced node stays away": {
			"TNFNodeOffline node=m1", "(OutriggerPacemakerNodeOffline node=m1 severity=critical)", "(TNFResourceStopped node=m1)",
			"(OutriggerPacemakerNodeFenced node=m1)", "(OutriggerClusterNotUpgradeable name=pacemaker)", "(OutriggerPoolRolloutStalled pool=master)",
		},
		"what holds an upgrade back has its own alert": {
			"OutriggerRoutersUnavailable", "(OutriggerClusterNotUpgradeable name=ingress)",
			"OutriggerControlPlaneNodeNotReady node=m1", "(OutriggerClusterNotUpgradeable name=control-plane)", "OutriggerClusterNotUpgradeable name=nodes",
		},
		"a margin is gone": {
			"OutriggerCorosyncLinkDown link=0", "(OutriggerCorosyncLinkFlapping link=0)", "OutriggerCorosyncLinkFlapping link=1",
			"OutriggerPacemakerFailureLimitReached node=m1 resource=db", "(OutriggerPacemakerResourceWouldStop node=m0 resource=db)",
			"OutriggerPacemakerResourceWouldStop node=m0 resource=web",
		},
		"fencing fails": {
			"OutriggerPacemakerFencingFailed node=m1", "(TNFNodeUnclean node=m1)", "(TNFNodeOffline node=m1)", "(OutriggerCollectorFailing collector=nodes)",
		},
		"other nodes, pools and clusters still page": {
			"TNFNodeOffline node=m1", "OutriggerPacemakerNodeOffline node=m0 severity=critical", "OutriggerPacemakerNodeFenced node=m1",
			"OutriggerPacemakerNodeFenced node=m0 cluster=b", "OutriggerPoolRolloutStalled pool=worker", "OutriggerClusterNotUpgradeable name=machine-config",
		},
		"fence devices break": {
			"OutriggerPacemakerFencingUnavailable node=m0", "(TNFNodeFencingUnavailable node=m0)",
			"OutriggerPacemakerFencingRedundancyLost node=m1", "(TNFNodeFencingDegraded node=m1)",
		},
		"an admin is at work": {
			"TNFClusterInMaintenance", "(OutriggerPacemakerInMaintenance)", "(TNFResourceUnmanaged node=m0)",
			"TNFNodeInMaintenance node=m0", "(OutriggerPacemakerNodeOutOfService node=m0)",
			"OutriggerPacemakerNodeOutOfService node=m1", "(TNFNodeStandby node=m1)",
			"TNFNodeCountMismatch", "(OutriggerPacemakerNodeCountMismatch)",
		},
		"etcd fails": {
			"TNFResourceFailed node=m0", "(OutriggerPacemakerResourceUnhealthy node=m0 resource=etcd severity=critical)", "(TNFResourceStopped node=m0)",
			"OutriggerPacemakerResourceUnhealthy node=m0 resource=database",
			"OutriggerPacemakerFailureLimitReached node=m1 resource=etcd severity=critical", "(TNFResourceStopped node=m1)",
		},
		"etcd is disabled": {"OutriggerPacemakerResourceUnhealthy resource=etcd severity=critical", "(TNFResourceStopped node=m0)", "(TNFResourceDisabled node=m1)"},
		"etcd is down": {
			"OutriggerPacemakerServiceDown resource=etcd severity=critical", "(TNFResourceStopped node=m0)", "(TNFResourceFailed node=m1)",
			"OutriggerPacemakerFailureLimitReached node=m1 resource=etcd severity=warning", "(OutriggerClusterNotUpgradeable name=pacemaker)",
		},
		"a node is in standby": {"OutriggerPacemakerNodeOutOfService node=m1", "(OutriggerClusterNotUpgradeable name=pacemaker reason=PacemakerDegraded)"},
		"a warning mutes nothing critical": {
			"OutriggerPacemakerFailureLimitReached node=m1 resource=etcd severity=warning", "TNFResourceStopped node=m1",
			"OutriggerPacemakerResourceUnhealthy resource=etcd severity=warning",
		},
		"the remediator's alerts pass": {
			"OutriggerPacemakerNoQuorum severity=critical", "OutriggerRouterEvictionGivenUp node=m0", "OutriggerRouterPodsColocated node=m0",
			"TNFResourceFailed node=m0", "OutriggerPacemakerFailureLimitReached node=m0 resource=database", "OutriggerTwoNodeSetupNeeded",
		},
	} {
		t.Run(name, func(t *testing.T) {
			alerts.check(t, openShift.Start(t), remediated)
		})
	}

	for name, base := range map[string]chart.Base{"OpenShift": openShift, "kube-prometheus-stack": release.Merge(chart.KubePrometheusBase(t), nil)} {
		t.Run("on "+name+" one resource does not mute another", func(t *testing.T) {
			inhibitionCase{
				"OutriggerPacemakerFailureLimitReached node=m0 resource=db severity=critical", "OutriggerPacemakerFailureLimitReached node=m0 resource=web severity=warning",
				"KubeAPIErrorBudgetBurn severity=critical", "(KubeAPIErrorBudgetBurn severity=warning)",
			}.check(t, base.Start(t), remediated)
		})
	}

	t.Run("routes that the console adds get their alerts", func(t *testing.T) { consoleRoutesGetTheirAlerts(t, release) })

	t.Run("an alert that a Job takes is not muted", func(t *testing.T) {
		release.Upgrade("--set-file=remediator.config=" + stack.WriteFile(t, t.TempDir(), "config.yaml", "jobs: [{alert: OutriggerPacemakerNodeFenced}]"))
		base := chart.KubePrometheusBase(t)
		// The file asks for this edit.
		fallback := base.Route.Routes[len(base.Route.Routes)-1].Matchers
		fallback[0] = strings.Replace(fallback[0], "(", "(PacemakerNodeFenced|", 1)
		inhibitionCase{"OutriggerPacemakerNodeOffline node=m1", "OutriggerPacemakerNodeFenced node=m1"}.
			check(t, release.StartAlertmanager(base, nil), regexp.MustCompile("NodeFenced"))
	})
}

// A renamed alert would end its inhibitions and routes without a sound.
func TestInhibitionsNameRealAlerts(t *testing.T) {
	t.Parallel()
	var alerts []string
	for _, group := range chart.Render(t, "--set=monitoring.heartbeat=true").Rules().Groups {
		for _, rule := range group.Rules {
			alerts = append(alerts, rule.Alert)
		}
	}
	for _, file := range []string{
		"host/alertmanager.yml", "monitoring/openshift-alertmanager.yaml", "monitoring/kube-prometheus-stack.yaml",
		"outside/alertmanager.yml", "chart/templates/_remediator.tpl", "chart/templates/alertmanager.yaml",
	} {
		for _, found := range regexp.MustCompile(`(Outrigger\w*)(?:\(([\w|]+)\)|(\.\+))?`).FindAllStringSubmatch(stack.ReadFile(t, "deploy/"+file), -1) {
			if found[0] == "Outrigger" {
				continue
			}
			for ending := range strings.SplitSeq(found[2], "|") {
				if name := found[1] + ending + found[3]; !regexp.MustCompile(`(?m)^` + name + `$`).MatchString(strings.Join(alerts, "\n")) {
					t.Errorf("%s names %s, which no rule raises", file, name)
				}
			}
		}
	}
}
