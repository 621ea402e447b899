package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/stack"
)

// addUnit adds resources that must run together, with random preferences and stickiness. Their ids start with the name.
func addUnit(c *generate.CIB, r *rand.Rand, name string) {
	pick := func(values ...string) string { return values[r.IntN(len(values))] }
	sticky := func(id string) string {
		return pick("", generate.Pairs("meta_attributes", id+"-meta", "resource-stickiness="+pick("1", "30", "50", "200", "INFINITY")))
	}
	first, second := generate.Primitive(name+"1", sticky(name+"1")), generate.Primitive(name+"2", sticky(name+"2"))
	preferring := []string{name + "1", name + "2"}
	switch r.IntN(3) {
	case 0:
		c.Resources, preferring = append(c.Resources, first), preferring[:1]
	case 1:
		c.Resources, preferring = append(c.Resources, `<group id="`+name+`">`+sticky(name)+first+second+`</group>`), []string{name}
	default:
		c.Resources = append(c.Resources, first, second)
		c.Constrain("rsc_colocation", `rsc="%[1]s2" with-rsc="%[1]s1" score="INFINITY"`, name)
	}
	for _, node := range c.Nodes {
		if r.IntN(3) > 0 {
			c.Constrain("rsc_location", `rsc="%s" node="%s" score="%s"`, pick(preferring...), node.Name, pick("10", "50", "100", "500", "INFINITY"))
		}
	}
}

func TestFailbackIsWhatTheSchedulerDoes(t *testing.T) {
	t.Parallel()
	const units = 60
	r, c := rand.New(rand.NewPCG(1, 1)), generate.NewCIB(2)
	c.Defaults = []string{"resource-stickiness=1"}
	for n := range units {
		addUnit(c, r, fmt.Sprintf("u%d-", n))
	}
	saved, returned := stack.SaveCluster(t, c.XML(), 1), map[string]bool{}
	for _, node := range c.Nodes {
		onSaved(t, saved, "crm_attribute --name=standby --update=on --node="+node.Name)
		stack.Simulate(t, saved.CIB, "--quiet")
		onSaved(t, saved, "crm_attribute --name=standby --delete --node="+node.Name)
		for line := range strings.Lines(stack.Simulate(t, saved.CIB)) {
			if words := strings.Fields(line); len(words) > 2 && words[1] == "Move" {
				returned[strings.TrimRight(words[2], "12")] = true
			}
		}
	}
	config, err := pacemaker.ParseConfig([]byte(c.XML()))
	stack.Must(t, err)
	risks := audit.Run(audit.Input{Config: config})
	for n := range units {
		name := fmt.Sprintf("u%d-", n)
		if said := slices.ContainsFunc(risks, func(r audit.Risk) bool { return r.Check == "Failback" && strings.HasPrefix(r.Object, name) }); said != returned[name] {
			t.Errorf("%s: the audit says %t, and the scheduler %t", name, said, returned[name])
		}
	}
	if len(returned) < units/5 || len(returned) > units*4/5 {
		t.Errorf("%d of %d move back, which shows little", len(returned), units)
	}
}
