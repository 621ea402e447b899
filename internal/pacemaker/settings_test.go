package pacemaker

import "testing"

func TestSettingsAreResolvedAsPacemakerDoes(t *testing.T) {
	set := func(attributes, value string) string {
		return `<meta_attributes ` + attributes + `><nvpair id="` + value + `" name="resource-stickiness" value="` + value + `"/></meta_attributes>`
	}
	primitive := func(inside string) string { return `<primitive id="p" template="t">` + inside + `</primitive>` }
	template := func(inside string) string {
		return `<template id="t" class="ocf" provider="x" type="y">` + inside + `</template>`
	}
	const byTime = `<meta_attributes score="9"><rule><date_expression/></rule><nvpair name="resource-stickiness" value="0"/></meta_attributes>`
	for name, c := range map[string]struct {
		resources string
		want      int
	}{
		"the defaults":          {template("") + primitive(""), 1},
		"a clone's":             {template("") + "<clone>" + set("", "2") + "<group>" + primitive("") + "</group></clone>", 2},
		"the nearer parent's":   {template("") + "<clone>" + set("", "2") + "<group>" + set("", "3") + primitive("") + "</group></clone>", 3},
		"its template's":        {template(set("", "4")) + "<group>" + set("", "3") + primitive("") + "</group>", 4},
		"its own":               {template(set("", "4")) + primitive(set("", "5")), 5},
		"the higher score":      {template("") + primitive(set("", "5")+set(`score="1"`, "6")), 6},
		"a set by reference":    {template("") + primitive(`<meta_attributes id-ref="s"/>`) + `<primitive id="q">` + set(`id="s"`, "7") + `</primitive>`, 7},
		"a pair by reference":   {template("") + primitive(`<meta_attributes><nvpair id-ref="8"/></meta_attributes>`) + `<primitive id="q">` + set("", "8") + `</primitive>`, 8},
		"#default":              {template("") + primitive(set("", "#default")), 1},
		"outside a time window": {template("") + primitive(byTime+set("", "9")), 9},
		"a rule that loops":     {template("") + primitive(`<meta_attributes><rule id="r"><rule id-ref="r"/></rule></meta_attributes>`), 1},
	} {
		config := parseConfig(t, "<configuration><resources>"+c.resources+"</resources><rsc_defaults>"+set("", "1")+"</rsc_defaults></configuration>")
		if got := config.Resources[0]; got.Stickiness != c.want || got.Agent != "ocf:x:y" {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
