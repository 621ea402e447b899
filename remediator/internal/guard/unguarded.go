//go:build unguarded

package guard

import "os"

// On is false for the guard that the environment names.
func (g Guard) On() bool { return os.Getenv("OUTRIGGER_GUARD_OFF") != string(g) }
