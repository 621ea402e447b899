package check

import (
	"fmt"
	"strings"
	"testing"
)

func TestAConfigurationAloneIsAudited(t *testing.T) {
	configuration := func(properties, resources string) string {
		return `<configuration><crm_config><cluster_property_set id="p">` + properties + `</cluster_property_set></crm_config><nodes/><resources>` + resources + `</resources></configuration>`
	}
	const disk = `<primitive id="sbd" class="stonith" type="fence_sbd"><instance_attributes><nvpair name="pcmk_delay_max" value="9"/></instance_attributes></primitive>`
	const settings = "SBD_DEVICE=/dev/a\nSBD_WATCHDOG_DEV=/dev/watchdog\n"
	pair, sound := contents(t, captures+"failover/healthy-pair/corosync.conf"), configuration("", disk)
	for name, c := range map[string]struct {
		input files
		// want is the faults and the risks, and then whether --strict would have no verdict.
		want, note string
	}{
		"sound":             {files{"cib.xml": sound, "corosync.conf": pair, "sbd": settings}, "[] [] false", "has no status section"},
		"no nodes":          {files{"cib.xml": sound}, "[] [] true", "names no node"},
		"no settings":       {files{"cib.xml": sound, "corosync.conf": pair}, "[] [] false", "SBD is not audited"},
		"a risk in SBD":     {files{"cib.xml": sound, "corosync.conf": pair, "sbd": settings + "SBD_PACEMAKER=no\n"}, "[] [SBDSingleDisk] false", ""},
		"no watchdog":       {files{"cib.xml": sound, "corosync.conf": pair, "sbd": settings + "SBD_WATCHDOG_DEV=/dev/null\n"}, "[FencingUnavailable] [] false", ""},
		"no device":         {files{"cib.xml": configuration("", ""), "corosync.conf": pair}, "[FencingUnavailable] [] false", ""},
		"a pair's watchdog": {files{"cib.xml": configuration(`<nvpair name="stonith-watchdog-timeout" value="10"/>`, ""), "corosync.conf": pair}, "[FencingUnavailable] [] false", ""},
		"no two_node":       {files{"cib.xml": sound, "corosync.conf": strings.Replace(pair, "two_node: 1", "", 1)}, "[QuorumWouldBeLost] [] false", ""},
	} {
		opts := defaults()
		opts.Strict = true
		r := judge(t, opts, c.input.write(t))
		var risks []string
		for _, risk := range r.Risks {
			risks = append(risks, risk.Name())
		}
		if got := fmt.Sprint(r.Condition("pacemaker", failoverReady).Reasons, risks, r.Incomplete()); got != c.want || len(r.Skipped) > 0 || len(r.having(Condition.good)) > 0 {
			t.Errorf("%s: got %s in\n%s", name, got, r.Text())
		}
		wantLine(t, r.Notes, c.note)
		if lenient := judge(t, defaults(), c.input.write(t)); lenient.TooRisky() || !lenient.Bad() && !lenient.Incomplete() {
			t.Errorf("%s: without --strict, got\n%s", name, lenient.Text())
		}
	}
}

func TestRisksAreListedOnceAndCountOnlyOnRequest(t *testing.T) {
	opts := defaults()
	saved := files{"cib.xml": "", "corosync.conf": "", "status.xml": ""}
	for name := range saved {
		saved[name] = contents(t, captures+"failover/healthy-pair/"+name)
	}
	// Without its status section, the CIB needs no scheduler.
	saved["cib.xml"] = saved["cib.xml"][:strings.Index(saved["cib.xml"], "<status>")] + "</cib>"
	r := judge(t, opts, saved.write(t))
	text := r.Text()
	if r.TooRisky() || r.Incomplete() || !fires(r, riskAlert) || strings.Contains(text, riskAlert) || strings.Count(text, "warning: NotMonitored") != 2 {
		t.Errorf("got\n%s", text)
	}
	wantLine(t, r.Summary, "The configuration has 5 risks. The worst: If the two nodes lose contact")
	wantLine(t, strings.Split(text, "\n"), "The same holds for vip.")

	opts.Strict = true
	if !judge(t, opts, saved.write(t)).TooRisky() {
		t.Error("--strict lets the risks pass")
	}
	delete(saved, "cib.xml")
	if r := judge(t, opts, saved.write(t)); !r.Incomplete() {
		t.Errorf("with no CIB, --strict gives\n%s", r.Text())
	}
}
