package dump

import (
	"encoding/json"
	"reflect"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestAListReadsTheSameItemByItem(t *testing.T) {
	for items, splits := range map[string]bool{
		"- a: 1\n- b: {c: [2]}\n":           true,
		"- a: |+\n    - x\n\n\n- b: 2\n":    true,
		"- a: &x [1]\n  b: *x\n":            true,
		"- a: &x [1]\n- b: *x\n":            false,
		"- a: \"one\n- two\"\n":             false,
		"- a: 1\n# a remark\n- b: 2\n":      false,
		"  - a: 1\n  - b: 2\n":              false,
		"- a: \"one\nkind: two\"\n- b: 2\n": false,
	} {
		text := []byte("apiVersion: v1\nitems:\n" + items + "kind: List\nmetadata: {continue: x}\n")
		converted, ok := listToJSON(text)
		if ok != splits {
			t.Errorf("%q is split: %v", items, ok)
		}
		var got, want any
		if ok && (json.Unmarshal(converted, &got) != nil || yaml.Unmarshal(text, &want) != nil || !reflect.DeepEqual(got, want)) {
			t.Errorf("%q gives %s, want %v", items, converted, want)
		}
	}
}
