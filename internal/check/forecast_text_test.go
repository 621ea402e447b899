package check

import (
	"testing"

	"github.com/outrigger/outrigger/internal/forecast"
)

func TestCommandsThatClearACause(t *testing.T) {
	for _, c := range []struct {
		kind                   forecast.Kind
		survivor, object, want string
	}{
		{forecast.Ban, "b", "cli-ban-web-on-b", "crm_resource --clear --resource=web --node=b"},
		{forecast.Ban, "b", "keep-off", `cibadmin --delete '--xpath=//rsc_location[@id="keep-off"]'`},
		{forecast.FailCount, "b; reboot", "it's", `crm_resource --cleanup '--resource=it'\''s' '--node=b; reboot'`},
		{forecast.PromotionScore, "b", "master-db", ""},
	} {
		if got := explainCause(c.kind, c.survivor, c.object).Command; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
