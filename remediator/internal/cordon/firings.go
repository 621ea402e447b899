package cordon

import (
	"time"

	"github.com/outrigger/outrigger/internal/ledger"
	"github.com/outrigger/outrigger/remediator/plan"
)

const (
	firingsKey = ledger.Key[firings]("cordons")
	maxFirings = 500
)

// firings is the ledger's memory of the rules' alerts. It keeps a late or repeated delivery from cordoning a node again.
type firings struct {
	// Latest is by the ID that a hold has.
	Latest map[string]firing `json:"latest,omitempty"`
	// Forgotten is the newest time in any entry that was dropped to make room.
	Forgotten time.Time `json:"forgotten,omitzero"`
}

// firing is the last one of an alert for which a cordon was reserved, and when the alert last ended.
type firing struct {
	Rule       string    `json:"rule,omitempty"`
	Node       string    `json:"node,omitempty"`
	StartsAt   time.Time `json:"startsAt,omitzero"`
	ReservedAt time.Time `json:"reservedAt,omitzero"`
	// Held means that the cordon is known to have been made.
	Held       bool      `json:"held,omitempty"`
	ResolvedAt time.Time `json:"resolvedAt,omitzero"`
}

func (f firing) newest() time.Time { return plan.Later(f.StartsAt, f.ReservedAt, f.ResolvedAt) }

// underWay reports whether its cordon may yet land.
func (f firing) underWay(now time.Time) bool { return !f.Held && !plan.LeaseOver(f.ReservedAt, now) }

// over reports whether the firing that began at a time has ended, or has had its cordon.
// One that had begun at the reservation is the same firing, even if another Prometheus dates it a little later.
func (m *firings) over(id string, startsAt time.Time) bool {
	switch f, known := m.Latest[id]; {
	case !known:
		return !startsAt.After(m.Forgotten)
	case f.Held && f.ResolvedAt.Before(f.StartsAt):
		return !startsAt.After(f.newest())
	default:
		return !startsAt.After(f.ResolvedAt)
	}
}

func (m *firings) resolved(h ledger.Hold) bool {
	end := m.Latest[h.ID].ResolvedAt
	return !end.IsZero() && !end.Before(h.StartsAt)
}

// amend changes an entry, for which it makes room.
func amend(l *ledger.Ledger, id string, change func(*firing)) {
	m := firingsKey.In(l)
	if m.Latest == nil {
		m.Latest = map[string]firing{}
	}
	f, known := m.Latest[id]
	if !known && len(m.Latest) >= maxFirings {
		oldest := ""
		for other, entry := range m.Latest {
			if oldest == "" || entry.newest().Before(m.Latest[oldest].newest()) {
				oldest = other
			}
		}
		m.Forgotten = plan.Later(m.Forgotten, m.Latest[oldest].newest())
		delete(m.Latest, oldest)
	}
	change(&f)
	m.Latest[id] = f
}

// remember must come before these holds leave their node, which may have the only record of them.
func remember(l *ledger.Ledger, holds []ledger.Hold) {
	for _, h := range holds {
		amend(l, h.ID, func(f *firing) {
			if !f.StartsAt.After(h.StartsAt) {
				f.StartsAt, f.Held = h.StartsAt, true
			}
		})
	}
}
