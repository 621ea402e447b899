package audit

import (
	"fmt"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
)

func TestNotMonitored(t *testing.T) {
	const unwatched = "service web"
	promotable := func(operations ...string) string {
		return holding("clone", "c", "promotable=true", primitive("db", "pgsql", ops(operations...)))
	}
	template := `<template id="t" class="ocf" provider="heartbeat" type="apache">` + ops(monitor) + `</template>`
	verify(t, "NotMonitored", map[string]example{
		"monitored":               {resources: primitive("web", "apache", ops(monitor))},
		"no operation":            {resources: primitive("web", "apache"), want: unwatched},
		"only a probe":            {resources: primitive("web", "apache", ops(`name="monitor" interval="0"`)), want: unwatched},
		"only while stopped":      {resources: primitive("web", "apache", ops(monitor+` role="Stopped"`)), want: unwatched},
		"switched off":            {resources: primitive("web", "apache", ops(monitor+` enabled="false"`)), want: unwatched},
		"switched off by default": {resources: primitive("web", "apache", ops(monitor)), rest: "<op_defaults>" + meta("d", "enabled=no") + "</op_defaults>", want: "device fa, device fb, " + unwatched},
		"an ISO period":           {resources: primitive("web", "apache", ops(`name="monitor" interval="PT1M"`))},
		"from a template":         {resources: template + `<primitive id="web" template="t"/>`},
		"which it overrides":      {resources: template + `<primitive id="web" template="t">` + ops(monitor+` enabled="false"`) + `</primitive>`, want: unwatched},
		"by reference": {resources: primitive("other", "apache", `<operations id="shared"><op `+monitor+`/></operations>`) +
			primitive("web", "apache", `<operations id-ref="shared"/>`)},
		"disabled":             {resources: holding("group", "g", "target-role=Stopped", primitive("web", "apache"))},
		"unmanaged":            {resources: primitive("web", "apache", meta("web", "is-managed=false"))},
		"a marker":             {resources: primitive("mark", "Dummy")},
		"both roles":           {resources: promotable(monitor, `name="monitor" interval="9s" role="Master"`)},
		"not the promoted one": {resources: promotable(monitor), want: "promoted db"},
		"a device":             {devices: device("pdu", "fence_apc", ""), want: "device pdu"},
		"kdump and SBD":        {devices: device("k", "fence_kdump", "") + device("sbd", "external/sbd", "")},
	})
}

func TestShortStopTimeout(t *testing.T) {
	const short = "under_advice vm 90s"
	stops := func(timeout string) string {
		return primitive("vm", "VirtualDomain", ops(`name="stop" timeout="`+timeout+`"`))
	}
	byRule := func(agent, operation string) string {
		return fmt.Sprintf(`<op_defaults><meta_attributes id="d"><rule id="r"><rsc_expression id="a" type="%s"/><op_expression id="o" name="%s"/></rule>`+
			`<nvpair name="timeout" value="2min"/></meta_attributes></op_defaults>`, agent, operation)
	}
	plain := primitive("vm", "VirtualDomain")
	verify(t, "ShortStopTimeout", map[string]example{
		"Pacemaker's default": {resources: plain, want: short},
		"short":               {resources: stops("89s"), want: short},
		"as advised":          {resources: stops("90")},
		"by default":          {resources: plain, rest: "<op_defaults>" + meta("d", "timeout=600") + "</op_defaults>"},
		"its own wins":        {resources: stops("20s"), rest: "<op_defaults>" + meta("d", "timeout=600") + "</op_defaults>", want: short},
		"by a rule":           {resources: plain, rest: byRule("VirtualDomain", "stop")},
		"for another agent":   {resources: plain, rest: byRule("pgsql", "stop"), want: short},
		"for another action":  {resources: plain, rest: byRule("VirtualDomain", "start"), want: short},
		"the agent's word":    {resources: stops("30s"), agents: map[pacemaker.Agent]Metadata{"ocf:heartbeat:VirtualDomain": {StopTimeout: 30 * time.Second}}},
		"an unknown agent":    {resources: primitive("x", "mine", ops(`name="stop" timeout="1s"`))},
	})
}

func prefers(resource, node, score string) string {
	return fmt.Sprintf(`<rsc_location id="%s-%s" rsc="%[1]s" node="%[2]s" score="%s"/>`, resource, node, score)
}

func TestFailback(t *testing.T) {
	web := func(stickiness string) string {
		return primitive("web", "apache", meta("web", "resource-stickiness="+stickiness))
	}
	const returns = "preference web a"
	group := holding("group", "g", "resource-stickiness=60", primitive("ip", "IPaddr2"), primitive("web", "apache"))
	verify(t, "Failback", map[string]example{
		"no preference":        {resources: web("0")},
		"no stickiness":        {resources: web("0"), constraints: prefers("web", "a", "50"), want: returns},
		"equal to it":          {resources: web("50"), constraints: prefers("web", "a", "50")},
		"what a move left":     {resources: web("1000"), constraints: prefers("web", "a", "INFINITY"), want: returns},
		"both are preferred":   {resources: web("60"), constraints: prefers("web", "a", "100") + prefers("web", "b", "50")},
		"it has one node":      {resources: web("0"), constraints: prefers("web", "a", "50") + prefers("web", "b", "-INFINITY")},
		"a group sticks twice": {resources: group, constraints: prefers("g", "a", "100")},
		"but not enough":       {resources: group, constraints: prefers("g", "a", "150"), want: "preference g a"},
		"a fence device":       {constraints: prefers("fa", "b", "100")},
	})
}

func TestNotColocated(t *testing.T) {
	db := holding("clone", "db-clone", "promotable=true", primitive("db", "pgsql"))
	after := func(then string) string {
		return `<rsc_order id="o" first="db-clone" first-action="promote" then="` + then + `" then-action="start"/>`
	}
	with := func(resource, role string) string {
		return fmt.Sprintf(`<rsc_colocation id="c" rsc="%s" with-rsc="db-clone" with-rsc-role="%s" score="INFINITY"/>`, resource, role)
	}
	ip, group := primitive("ip", "IPaddr2"), holding("group", "g", "", primitive("disk", "Filesystem"), primitive("ip", "IPaddr2"))
	verify(t, "NotColocated", map[string]example{
		"only ordered":      {resources: db + ip, constraints: after("ip"), want: "order_only ip db-clone"},
		"with any instance": {resources: db + ip, constraints: after("ip") + with("ip", "Started"), want: "order_only ip db-clone"},
		"tied":              {resources: db + ip, constraints: after("ip") + with("ip", "Promoted")},
		"through its group": {resources: db + group, constraints: after("ip") + with("g", "Master")},
		"another tier":      {resources: db + primitive("web", "apache"), constraints: after("web")},
		"by a rule": {resources: db + ip, constraints: after("ip") +
			`<rsc_location id="l" rsc="ip"><rule id="r" score="INFINITY"><expression id="e" attribute="primary" operation="eq" value="1"/></rule></rsc_location>`},
	})
}
