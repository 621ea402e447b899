package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/cli/check"
	"github.com/outrigger/outrigger/internal/cli/effects"
	"github.com/outrigger/outrigger/internal/cli/whatif"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// agentFacts holds lines such as "master-0 web.running", and "master-0 stop web" for what a service that stays was asked to do.
type agentFacts map[string]bool

func (f agentFacts) String() string { return strings.Join(slices.Sorted(maps.Keys(f)), "\n") }

// askAgents also empties the record of their actions.
func askAgents(t *testing.T, lab *stack.Lab, nodes []string, before agentFacts) agentFacts {
	t.Helper()
	facts := agentFacts{}
	for _, node := range nodes {
		state, actions, _ := strings.Cut(lab.Exec(node, "sh", "-c", `cd /run/lab; ls | grep -E '\.(running|promoted)$'; echo ---; cat actions; : >actions`), "---")
		for file := range strings.FieldsSeq(state) {
			facts[node+" "+file] = true
		}
		for line := range strings.Lines(actions) {
			action, resource, _ := strings.Cut(strings.TrimSpace(line), " ")
			if stays := node + " " + resource + ".running"; before[stays] && facts[stays] && (action == "stop" || action == "reload-agent") {
				facts[node+" "+action+" "+resource] = true
			}
		}
	}
	return facts
}

// foretold is what the agents must show if the answer is right.
func foretold(before agentFacts, a whatif.Answer) agentFacts {
	file := func(e effects.Entry) string {
		return agentFile(e.Resource, e.Role)
	}
	facts := maps.Clone(before)
	maps.DeleteFunc(facts, func(fact string, _ bool) bool {
		return !strings.Contains(fact, ".") || slices.ContainsFunc(a.Stops, func(e effects.Entry) bool { return strings.HasSuffix(fact, " "+file(e)) })
	})
	for _, e := range slices.Concat(a.Moves, a.Shrinks, a.Starts) {
		if delete(facts, e.From+" "+file(e)); e.To != "" {
			facts[e.To+" "+file(e)] = true
		}
	}
	for action, entries := range map[string][]effects.Entry{"stop": a.Restarts, "reload-agent": a.Reloads} {
		for _, e := range entries {
			facts[e.To+" "+action+" "+e.Resource] = true
		}
	}
	return facts
}

func TestWhatHappensIsWhatWasSaid(t *testing.T) {
	t.Parallel()
	lab := stack.StartLab(t)
	on := func(script string) string { return lab.Exec(stack.Master0, "sh", "-ec", script) }
	rest := func() { stack.Eventually(t, "the cluster is at rest", atRest(lab, stack.Master0)) }
	resources := generate.Clone("db", "promotable=true") + generate.Primitive("address") + generate.Primitive("cache") +
		`<group id="shop">` + generate.Primitive("disk", generate.Pairs("instance_attributes", "disk-parameters", "password=hunter2")) + generate.Primitive("web") + `</group>`
	lab.Exec(stack.Master0, "cibadmin", "--modify", "--allow-create", "--scope=configuration", "--xml-text=<configuration><resources>"+resources+`</resources><constraints>
		<rsc_colocation id="address-with-db" rsc="address" with-rsc="db-clone" with-rsc-role="Master" score="INFINITY"/>
		<rsc_location id="db-at-home" rsc="db-clone" role="Master" node="master-0" score="100"/>
		<rsc_location id="cache-at-home" rsc="cache" node="master-0" score="100"/>
		<rsc_location id="shop-at-home" rsc="shop" node="master-1" score="500"/></constraints></configuration>`)
	stack.Eventually(t, "master-0 serves its part", serves(lab, stack.Master0, []string{"address.running", "cache.running", "db.promoted", "db.running"}))
	rest()
	up := []string{stack.Master0, stack.Master1}
	facts := askAgents(t, lab, up, nil)

	play := func(question string, safe check.Status, gist, cause string, act func()) {
		t.Helper()
		answer, printed := runWhatIf(t, question, lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String())
		if answer.Safe != safe || !strings.HasSuffix(answer.Summary, gist+".") || !strings.Contains(printed, cause) || strings.Contains(printed, "hunter") {
			t.Errorf("%s: want %s, %q and %q, got:\n%s", question, safe, gist, cause, printed)
		}
		want := foretold(facts, answer)
		act()
		rest()
		if facts = askAgents(t, lab, up, facts); !maps.Equal(facts, want) {
			t.Fatalf("%s said:\n%s\nThe agents should show:\n%s\nbut show:\n%s", question, printed, want, facts)
		}
	}
	// The edit is made as an admin makes it, on a copy that is pushed afterwards.
	change := func(pcs string, safe check.Status, gist, cause string) {
		t.Helper()
		file := stack.WriteFile(t, stack.Dir(t, "change"), "new.xml", on("cibadmin --query"))
		out, err := stack.Exec(t, stack.SystemTool(t, "pcs"), append([]string{"-f", file}, strings.Fields(pcs)...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("pcs %s: %v\n%s", pcs, err, out)
		}
		play("--cib="+file, safe, gist, cause, func() {
			on(fmt.Sprintf("CIB_file='%s' cibadmin --query --scope=configuration | cibadmin --replace --scope=configuration --xml-pipe", file))
		})
	}
	set := func(resource, parameter string) string {
		return "resource update " + resource + " " + parameter + " --force"
	}

	change(set("disk", "password=hunter3"), check.True, "restart shop", "its parameter password changes")
	change(set("cache", "verbosity=2"), check.True, "reload cache", "its parameter verbosity changes")
	change("constraint colocation add cache with shop INFINITY", check.True, "move cache", "it follows web")
	change("resource ban shop master-1", check.False, "make pacemaker not FailoverReady", "keeps it off master-1")
	change("resource clear shop", check.True, "move cache and shop", "the constraint shop-at-home prefers master-1")
	change("resource disable web", check.False, "stop cache and web", "web is disabled")
	// The audit passes over a disabled service, and this one has no monitor.
	change("resource enable web", check.True, "start cache and web. It adds the risk NotMonitored", "")

	play("--stop="+stack.Master1, check.True, "move cache and shop", "Quorum holds", func() {
		on("crm_attribute --node=master-1 --name=standby --update=on")
		rest()
		lab.Exec(stack.Master1, "pacemakerd", "--shutdown")
		lab.Kill(stack.Master1)
		up = up[:1]
	})
	play("--return="+stack.Master1, check.True, "move cache and shop, and start db, etcd and kubelet", "shop-at-home", func() {
		on("crm_attribute --node=master-1 --name=standby --delete")
		lab.Boot(stack.Master1)
		up = append(up, stack.Master1)
	})
	change("resource disable db-clone", check.False, "stop address and db", "it needs db")
	requireText(t, runCheck(t, 1, "", lab.StatusCommandFlag(stack.Master0), "--timeout="+stack.Patience.String()).Summary[0], "Resource db is disabled, which stops address.")

	play("--fail="+stack.Master1, check.True, "move cache and shop", "Quorum holds", func() {
		lab.Kill(stack.Master1)
		up = up[:1]
		stack.Eventually(t, "master-1 is fenced", fenced(lab))
	})
}
