package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/outrigger/outrigger/internal/prom/eval"
)

// `make screenshots` draws them. This finds what it can without a browser.
func TestPersesGetsEveryPanelWithValidQueriesAndKnownColours(t *testing.T) {
	variables := strings.NewReplacer("$__rate_interval", "2m", "$__interval_ms", "1", "$__interval", "2m", "$__range_s", "1", "$__range", "3h")
	for _, b := range boards {
		text, err := b.renderForPerses()
		var model persesBoard
		if err != nil || json.Unmarshal(text, &model) != nil || len(model.Layouts[0].Spec.Items) != len(b.panels) {
			t.Fatalf("%s lacks a panel: %v", b.name, err)
		}
		if strings.Contains(string(text), `"color":""`) {
			t.Errorf("%s has a colour that persesColors lacks", b.name)
		}
		for _, item := range model.Layouts[0].Spec.Items {
			p := model.Panels[strings.TrimPrefix(item.Content.Ref, "#/spec/panels/")].Spec
			for _, q := range p.Queries {
				if _, err := eval.Parser.ParseExpr(variables.Replace(q.Spec.Plugin.Spec.Query)); err != nil {
					t.Errorf("%s/%s: %v", b.name, p.Display.Name, err)
				}
			}
		}
	}
}
