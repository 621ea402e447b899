package stack

import "testing"

func TestExpandAsKubernetesDoes(t *testing.T) {
	values := map[string]string{"A": "a", "REF": "$(A)"}
	for text, want := range map[string]string{
		"$(A)-$(A)":        "a-a",
		"$(UNSET) $A ${A}": "$(UNSET) $A ${A}",
		"$$(A)":            "$(A)",
		"$$$(A)":           "$a",
		"echo $$":          "echo $",
		"$(REF)":           "$(A)",
		"$(echo $(A))":     "$(echo $(A))",
		"$(A":              "$(A",
	} {
		if got := expand(text, values); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
