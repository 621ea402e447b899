package pacemaker

import "testing"

func TestWhenAFencedNodeIsTainted(t *testing.T) {
	const agent = `<alert id="tnf-taint-alert" path="/var/lib/pacemaker/alerts/tnf-taint-alert.sh">`
	for alert, want := range map[string]bool{
		agent + `<select><select_fencing/></select>`: true,
		agent: true,
		agent + `<select><select_nodes/></select>`:                                           false,
		agent + `<meta_attributes><nvpair name="enabled" value="false"/></meta_attributes>`:  false,
		`<alert id="tnf-taint-alert" path="/var/lib/pacemaker/alerts/tnf-untaint-alert.sh">`: false,
	} {
		c, err := ParseConfig([]byte("<configuration><alerts>" + alert + "</alert></alerts></configuration>"))
		if err != nil {
			t.Fatal(err)
		}
		if c.TaintsFenced != want {
			t.Errorf("%s: got %t", alert, c.TaintsFenced)
		}
	}
}
