package collectors

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/test/samples"
)

// shop is a promotable database, and a group of an address and a web server that need it promoted. Node b is in standby.
type shop struct {
	// roles are those of db on a, db on b, vip and web. A role may be followed by attributes, each after a slash.
	roles, constraints, sections, nodeLocal string
	noConfig                                bool
}

func (s shop) facts(t *testing.T) []string {
	t.Helper()
	var resources []any
	for n, word := range strings.Fields(s.roles) {
		role, attribute, _ := strings.Cut(word, "/")
		node := ""
		if role != "Stopped" {
			node = fmt.Sprintf(`<node name=%q/>`, []string{"a", "b", "a", "a"}[n])
		}
		resources = append(resources, fmt.Sprintf(`<resource id=%q resource_agent="ocf:x:y" role=%q active="%t" %s>%s</resource>`,
			[]string{"db", "db", "vip", "web"}[n], role, node != "", strings.ReplaceAll(attribute, "/", " "), node))
	}
	status := fmt.Sprintf(`<pacemaker-result><summary/>
		<nodes><node name="a" online="true" type="member"/><node name="b" online="true" standby="true" type="member"/></nodes>
		<resources><clone id="db-clone" multi_state="true">%s%s</clone><group id="site">%s%s</group></resources>`, resources...) + s.sections + `</pacemaker-result>`
	config := `<configuration><resources><clone id="db-clone"><primitive id="db"/></clone>
		<group id="site"><primitive id="vip"/><primitive id="web"/></group></resources><constraints>` + s.constraints + `</constraints></configuration>`
	if s.noConfig {
		config = ""
	}
	opts := PacemakerOptions{Profile: pacemaker.Generic}
	if s.nodeLocal != "" {
		opts.NodeLocal = regexp.MustCompile(s.nodeLocal)
	}
	return brief(scrape(t, status, config, opts), "outage", "excused", "failure")
}

// brief gives each sample of these families as its name and the values of its labels, in the order of the labels' names.
func brief(all samples.Lines, families ...string) (facts []string) {
	for _, family := range families {
		first := len(facts)
		for _, line := range all.Starting("service_" + family + "{") {
			fact := family
			for _, value := range regexp.MustCompile(`="([^"]+)"`).FindAllStringSubmatch(line, -1) {
				fact += " " + value[1]
			}
			facts = append(facts, fact)
		}
		slices.Sort(facts[first:])
	}
	return facts
}

func TestAnOutageIsBlamedOnItsRoot(t *testing.T) {
	const (
		withPrimary = `<rsc_colocation id="c" rsc="site" with-rsc="db-clone" with-rsc-role="Promoted" score="INFINITY"/>`
		afterStart  = `<rsc_order id="o" first="db-clone" then="site"/>`
		vipFirst    = `<rsc_order id="o" first="vip" then="db-clone"/>`
		stopped     = "Stopped Stopped Stopped Stopped"
	)
	failed := func(key, node string, call, code int, status string) string {
		return fmt.Sprintf(`<failures><failure op_key=%q node=%q call="%d" exitcode="%d" status=%q/></failures>`, key, node, call, code, status)
	}
	done := func(task string, call int) string {
		return fmt.Sprintf(`<node_history><node name="a"><resource_history id="db"><operation_history task=%q call="%d" rc="0"/></resource_history></node></node_history>`, task, call)
	}
	const behindDB = "outage db, outage vip db, outage web db"
	for name, c := range map[string]struct {
		shop
		want string
	}{
		"healthy":                  {shop{roles: "Promoted Unpromoted Started Started", constraints: withPrimary}, ""},
		"one instance fewer":       {shop{roles: "Promoted Stopped Started Started", constraints: withPrimary}, ""},
		"migrating":                {shop{roles: "Promoted Stopped Started Migrating"}, ""},
		"failure ignored":          {shop{roles: `Promoted Stopped Started Started/failed="true"/failure_ignored="true"`}, ""},
		"stopped":                  {shop{roles: stopped, constraints: withPrimary}, behindDB},
		"unpromoted":               {shop{roles: "Unpromoted Unpromoted Stopped Stopped", constraints: withPrimary}, behindDB},
		"promotion that hangs":     {shop{roles: "Promoting Unpromoted Stopped Stopped", constraints: withPrimary}, behindDB},
		"failed and being stopped": {shop{roles: `Promoted/failed="true" Unpromoted Stopping Stopped`, constraints: withPrimary}, behindDB},
		"start that hangs":         {shop{roles: "Promoted Unpromoted Starting Stopped", constraints: withPrimary}, "outage vip, outage web vip"},
		"a start is enough":        {shop{roles: "Unpromoted Unpromoted Stopped Stopped", constraints: afterStart}, "outage db, outage vip, outage web vip"},
		"unrelated":                {shop{roles: stopped}, "outage db, outage vip, outage web vip"},
		"only a status":            {shop{roles: stopped, noConfig: true}, "outage db, outage vip, outage web vip"},
		"each needs the other":     {shop{roles: stopped, constraints: withPrimary + vipFirst}, behindDB},
		"and one of them failed": {
			shop{roles: stopped, constraints: withPrimary + vipFirst, sections: failed("vip_start_0", "a", 3, 6, "complete")},
			"outage db vip, outage vip, outage web vip, failure a vip not_configured start",
		},

		"each node's last failure": {
			shop{roles: stopped, constraints: withPrimary, sections: failed("db_monitor_9", "a", 3, 7, "complete") + failed("db_start_0", "a", 8, 1, "complete") + failed("db_start_0", "b", 2, 1, "Timed Out")},
			behindDB + ", failure a db error start, failure b db timed_out start",
		},
		"a failure that it got over": {shop{roles: stopped, constraints: withPrimary, sections: failed("db_monitor_9", "a", 3, 7, "complete") + done("start", 5)}, behindDB},
		"restarted after a failed promotion": {
			shop{roles: "Unpromoted Stopped Stopped Stopped", constraints: withPrimary, sections: failed("db_promote_0", "a", 3, 1, "complete") + done("start", 5)},
			behindDB + ", failure a db error promote",
		},

		"disabled": {shop{roles: `Promoted Unpromoted Stopped/target_role="Stopped" Stopped`}, "excused disabled vip, excused disabled web"},
		"needs a disabled one": {
			shop{roles: `Stopped/target_role="Stopped" Stopped/target_role="Stopped" Stopped Stopped`, constraints: withPrimary},
			"excused disabled db, excused disabled vip, excused disabled web",
		},
		"no ticket": {
			shop{roles: "Promoted Stopped Stopped Stopped", constraints: `<rsc_ticket id="t" rsc="site" ticket="main"/>`, sections: `<tickets><ticket id="main" status="revoked"/></tickets>`},
			"excused ticket vip, excused ticket web",
		},
		"node-local":                {shop{roles: "Promoted Stopped Stopped Stopped", nodeLocal: "site"}, "excused node_local vip, excused node_local web"},
		"node-local but unpromoted": {shop{roles: "Unpromoted Stopped Started Started", nodeLocal: "db"}, "outage db"},
		"node-local but failed": {
			shop{roles: "Promoted Stopped Started Stopped", nodeLocal: "web", sections: failed("web_start_0", "a", 3, 5, "complete")}, "outage web, failure a web not_installed start",
		},
	} {
		if got := strings.Join(c.facts(t), ", "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestServicesOfEveryShapeSayWhereTheyServe(t *testing.T) {
	got := strings.Join(brief(scrape(t, capture(t, "shapes.xml"), "", PacemakerOptions{Profile: pacemaker.Generic}), "serving", "outage", "excused"), ", ")
	const want = "serving a db promoted, serving a dlm cloned, serving a ip started, serving a lvm cloned, serving a twice started, serving a unique cloned, " +
		"serving b dlm cloned, serving b lvm cloned, serving b twice started, excused disabled app, excused disabled fs, excused disabled httpd, excused disabled vm"
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestABundleIsOneService(t *testing.T) {
	for attributes, want := range map[string]string{
		`role="Started"`:  "serving a db started",
		`role="Promoted"`: "serving a db promoted",
		`role="Unpromoted" target_role="Unpromoted"`: "serving a db started",
		`role="Unpromoted"`:                          "outage box-0 db, outage box-podman-0 db, outage db",
	} {
		status := `<pacemaker-result><summary/><nodes><node name="a" online="true" type="member"/><node name="box-0" online="true" type="remote" id_as_resource="box-podman-0"/></nodes>
			<resources><bundle id="box"><replica id="0">
			<resource id="db" resource_agent="ocf:heartbeat:galera" active="true" ` + attributes + `><node name="box-0"/></resource>
			<resource id="box-podman-0" resource_agent="ocf:heartbeat:podman" role="Started" active="true"><node name="a"/></resource>
			<resource id="box-0" resource_agent="ocf:pacemaker:remote" role="Started" active="true"><node name="a"/></resource>
			</replica></bundle></resources></pacemaker-result>`
		if got := strings.Join(brief(scrape(t, status, "", PacemakerOptions{Profile: pacemaker.Generic}), "serving", "outage"), ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", attributes, got, want)
		}
	}
}
