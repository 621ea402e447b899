package effects

import (
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
)

func banOn(survivor, constraint, attributes string) forecast.Cause {
	return forecast.Cause{Kind: forecast.Ban, Survivor: survivor, Object: constraint, Attributes: attributes}
}

func TestOnlyWhatIsLeftOverComesWithACommandThatClearsIt(t *testing.T) {
	for _, c := range []struct {
		cause                    forecast.Cause
		advice, inspect, command string
	}{
		{banOn("b", "cli-ban-web-on-b", ""), "web may move to b", "", "crm_resource --clear --resource=web --node=b"},
		{banOn("b", "cli-ban-sign-on-b-on-b", ""), "sign-on-b may move", "", "crm_resource --clear --resource=sign-on-b --node=b"},
		{banOn("rack-on-b", "cli-ban-web-on-rack-on-b", ""), "web may move", "", "crm_resource --clear --resource=web --node=rack-on-b"},
		// Somebody has edited these two, so they are no longer what the tool left.
		{banOn("c", "cli-ban-web-on-b", ""), "Somebody configured it", `cibadmin --query '--xpath=//rsc_location[@id="cli-ban-web-on-b"]'`, ""},
		{banOn("b", "cli-ban-web-on-b", "pingd"), "attribute pingd whether b", showAttributes, ""},
		{banOn("b", "drbd-fence-by-handler-r0-db", ""), "replica on b is outdated", "drbdadm status", ""},
		{banOn("b", "drbd-fence-by-handler-r0-db", "drbd-site"), "replica on b is outdated", "drbdadm status", ""},
		{banOn("b", "connected", "pingd,uplink"), "pingd and uplink", showAttributes, ""},
		{banOn("b", "keep-off", ""), "Somebody configured it", `cibadmin --query '--xpath=//rsc_location[@id="keep-off"]'`, ""},
		{forecast.Cause{Kind: forecast.FailCount, Survivor: "b; reboot", Object: "it's"}, "may fence b", "", `crm_resource --cleanup '--resource=it'\''s' '--node=b; reboot'`},
		{forecast.Cause{Kind: forecast.NotInstalled, Survivor: "b", Object: "db"}, "may fence b", "", "crm_resource --refresh --resource=db --node=b"},
		{forecast.Cause{Kind: forecast.Misconfigured, Survivor: "b", Object: "db"}, "may fence b", "", "crm_resource --refresh --resource=db --node=b"},
		{forecast.Cause{Kind: forecast.PromotionScore, Survivor: "b", Object: "master-db"}, "catch up", showAttributes, ""},
	} {
		if got := Explain("started", c.cause); !strings.Contains(got.Advice, c.advice) || got.Inspect != c.inspect || got.Command != c.command {
			t.Errorf("got %+v, want %q, %q and %q", got, c.advice, c.inspect, c.command)
		}
	}
}

func TestTheFirstStepMendsBeforeItClears(t *testing.T) {
	leftOver, outdated := Explain("promoted", banOn("b", "cli-ban-db-on-b", "")), Explain("promoted", banOn("b", "drbd-fence-by-handler-r0-db", ""))
	for _, c := range []struct {
		causes []Cause
		want   string
	}{
		{[]Cause{leftOver}, "may move to b at once. To clear that: crm_resource --clear --resource=db --node=b"},
		{[]Cause{leftOver, outdated}, "after the resync. To see it: drbdadm status"},
	} {
		if got := FirstStep(c.causes); !strings.HasSuffix(got, c.want) || !strings.Contains(got, "keeps it from promotion on b") {
			t.Errorf("got %q, want it to end in %q", got, c.want)
		}
	}
	if got := FirstStep([]Cause{Explain("started", forecast.Cause{Kind: forecast.NoSurvivor})}); got != "" {
		t.Errorf("got %q, want the runbook's step in its place", got)
	}
}
