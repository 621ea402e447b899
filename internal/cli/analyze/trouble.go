package analyze

import (
	"slices"

	"github.com/outrigger/outrigger/internal/verdict"
)

// The reasons that this package must know by name.
const (
	nodeUnclean      = "NodeUnclean"
	nodeOffline      = "NodeOffline"
	nodeOutOfService = "NodeOutOfService"
	nodeNotReady     = "NodeNotReady"
	inMaintenance    = "InMaintenance"
)

// trouble is one fault for as long as it lasted. It goes on through a gap: a fault is over only when it is seen to be.
type trouble struct {
	Span
	Subject
	fault verdict.Fault
	// phase is the one in which it began.
	phase Phase
	// beganEarlier means that data begins or resumes with it, and open that it was not seen to end.
	beganEarlier, open bool
	planned            bool
}

func (t trouble) node() string { return t.fault.Object["node"] }

// away reports whether the fault is that its node does not serve.
func (t trouble) away() bool {
	return slices.Contains([]string{nodeUnclean, nodeOffline, nodeOutOfService, nodeNotReady}, t.fault.Reason)
}

// troublesOf lists a track's faults in the order in which they began. A bad status with no reason is one too.
func troublesOf(t Track) (troubles []trouble) {
	open := map[string]int{}
	for n, interval := range t.Intervals {
		if interval.Status == Unknown {
			continue
		}
		for k, phase := range interval.Phases {
			var faults []verdict.Fault
			if interval.Status != t.Condition.Normal() {
				if faults = phase.Faults(t.Subject); len(faults) == 0 {
					faults = []verdict.Fault{{Component: t.Component()}}
				}
			}
			going := map[string]int{}
			for _, f := range faults {
				key := f.String()
				at, known := open[key]
				if !known {
					resumes := k == 0 && (n == 0 || t.Intervals[n-1].Status == Unknown)
					at, troubles = len(troubles), append(troubles, trouble{Span: phase.Span, Subject: t.Subject, fault: f, phase: phase, beganEarlier: resumes, open: true})
				}
				troubles[at].End, going[key] = phase.End, at
				delete(open, key)
			}
			for _, at := range open {
				troubles[at].End, troubles[at].open = phase.Start, false
			}
			open = going
		}
	}
	return troubles
}
