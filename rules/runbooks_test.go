package rules_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")
	// These fire where there is no Kubernetes too.
	plainHostAlert = regexp.MustCompile(`^Outrigger(Pacemaker|Corosync|SBD|Collector|Exporter|Site|Heartbeat|ClusterNotUpgradeable)`)
	// These fire only on two-node OpenShift, which has pcs.
	twoNodeAlert = regexp.MustCompile(`^Outrigger(TwoNodeSetup|PacemakerEtcd)`)

	fixedNamespace   = regexp.MustCompile(`(-n|--namespace)[ =](outrigger|openshift-ingress)(\s|$)`)
	unpackedProgram  = regexp.MustCompile("(?m)(^ *|`|sudo )(exporter|remediator) [-a-z]+[^`\n]*(`|$)")
	kubernetesClient = regexp.MustCompile(`^(kubectl|oc) `)
	failoverAdvice   = regexp.MustCompile(`(?i)(check|wait|until)[^.\n]*FailoverReady`)
	failoverCommand  = regexp.MustCompile(`outrigger (check|wait)`)
)

// runbookFaults lists what would not work for someone whom the alert has woken.
func runbookFaults(alert, page string) (faults []string) {
	require := func(holds bool, rule string) {
		if !holds {
			faults = append(faults, rule)
		}
	}
	prose := fencedBlock.ReplaceAllString(page, "")
	require(!fixedNamespace.MatchString(page), "write -n NAMESPACE or -n ROUTERS, since the user chooses those")
	require(!strings.Contains(page, "-n NAMESPACE") || strings.Contains(prose, "NAMESPACE is the alert's `namespace` label"),
		"say that NAMESPACE is the alert's `namespace` label")
	require(!strings.Contains(page, "-n ROUTERS") || strings.Contains(prose, "ROUTERS is "), "say what ROUTERS is")
	require(!unpackedProgram.MatchString(page), "the programs are installed as outrigger-exporter and outrigger-remediator")
	require(twoNodeAlert.MatchString(alert) || !strings.Contains(prose, "`pcs "), "put a pcs command in a block, with crmsh's after it")
	_, mitigation, _ := strings.Cut(page, "## Mitigation")
	require(!failoverAdvice.MatchString(mitigation) || failoverCommand.MatchString(mitigation), "give the command that checks FailoverReady")

	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		lines := strings.Split(block[2], "\n")
		for i, line := range lines {
			line = strings.TrimPrefix(strings.TrimSpace(line), "sudo ")
			if strings.HasPrefix(line, "pcs ") && !twoNodeAlert.MatchString(alert) {
				require(i+1 < len(lines) && strings.HasSuffix(lines[i+1], "# crmsh"), "follow `"+line+"` with a line that ends in # crmsh")
			}
			if kubernetesClient.MatchString(line) && plainHostAlert.MatchString(alert) {
				require(strings.HasSuffix(line, "# Kubernetes") && slices.ContainsFunc(lines, func(l string) bool { return strings.HasSuffix(l, "# plain host") }),
					"end `"+line+"` in # Kubernetes, beside a line that ends in # plain host")
			}
		}
	}
	return faults
}

func TestRunbooksWorkWhereTheirAlertFires(t *testing.T) {
	pages, _ := filepath.Glob("runbooks/*.md")
	if len(pages) == 0 {
		t.Fatal("found no runbooks")
	}
	for _, page := range pages {
		for _, fault := range runbookFaults(strings.TrimSuffix(filepath.Base(page), ".md"), readText(t, page)) {
			t.Errorf("%s: %s", page, fault)
		}
	}
}

func TestRunbookFaultsAreFound(t *testing.T) {
	block := func(commands string) string { return "```sh\n" + commands + "\n```\n" }
	for _, c := range []struct{ alert, page, want string }{
		{"OutriggerRemediatorFailing", block("kubectl -n outrigger get pods"), "write -n NAMESPACE"},
		{"OutriggerRemediatorFailing", block("kubectl -n NAMESPACE get pods"), "say that NAMESPACE"},
		{"OutriggerRouterPodsColocated", block("kubectl -n ROUTERS get pods"), "say what ROUTERS"},
		{"OutriggerCollectorFailing", block("exporter --once"), "installed as"},
		{"OutriggerSiteSilent", block("kubectl get --raw /readyz    # Kubernetes"), "# plain host"},
		{"OutriggerPacemakerNodeOffline", block("pcs cluster start NODE"), "# crmsh"},
		{"OutriggerPacemakerNodeOffline", "Run `pcs cluster start NODE`.", "in a block"},
		{"OutriggerPacemakerNodeOffline", "## Mitigation\n\nWait until FailoverReady is True.", "checks FailoverReady"},
	} {
		if faults := runbookFaults(c.alert, c.page); len(faults) != 1 || !strings.Contains(faults[0], c.want) {
			t.Errorf("%q gives %q, want one fault about %q", c.page, faults, c.want)
		}
	}
}
