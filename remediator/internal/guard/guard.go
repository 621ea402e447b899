// Package guard is the seam through which the fault tests prove that their judge can fail.
// Only a build with the tag unguarded can switch a guard off.
package guard

// Guard is a check that keeps one promise of docs/safety.md.
type Guard string

// The guards.
const (
	Pause      Guard = "pause"
	Budget     Guard = "budget"
	DryRun     Guard = "dry-run"
	JobOnce    Guard = "job-once"
	CordonOnce Guard = "cordon-once"
	Ownership  Guard = "ownership"
	Lift       Guard = "lift"
	LastNode   Guard = "last-node"
	MaxNodes   Guard = "max-nodes"
	Updating   Guard = "updating"
	Drained    Guard = "drained"
	LastReady  Guard = "last-ready"
	OptIn      Guard = "opt-in"
	Forecast   Guard = "forecast"
)
