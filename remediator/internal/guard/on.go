//go:build !unguarded

package guard

// On is always true in a shipped binary.
func (Guard) On() bool { return true }
