package stack

import "testing"

func TestSpeedupShortensEveryFormOfDuration(t *testing.T) {
	for text, want := range map[string]string{
		"interval: 10m":             "interval: 20s",
		"interval: 5s":              "interval: 1s",
		"for: 1h30m":                "for: 3m",
		"keep_firing_for: 15s":      "keep_firing_for: 500ms",
		"a[1d] or b[5m] offset 1m":  "a[48m] or b[10s] offset 2s",
		"a[1h:5m]":                  "a[2m:10s]",
		"a[1h:]":                    "a[2m:]",
		"a > time() - 25 * 60":      "a > time() - (25 * 60 / 30)",
		"outrigger:a:max15m > 600":  "outrigger:a:max15m > 600",
		`a{b=~"[0-9]"} * 600 >= 60`: `a{b=~"[0-9]"} * 600 >= 60`,
	} {
		if got := Speedup(30).Rules(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}
