package exporter

import "time"

// Forecasts may take cpuBurst at full speed, and after that one part of the time in cpuShare.
const (
	cpuBurst = 2 * time.Second
	cpuShare = 4
)

// budget is a token bucket that is charged afterwards. A rate.Limiter refuses a charge above its burst, as a long forecast is.
type budget struct {
	// paidAt is when the work so far will have been paid for.
	paidAt time.Time
}

func (b *budget) charge(began time.Time) {
	if full := began.Add(-cpuShare * cpuBurst); b.paidAt.Before(full) {
		b.paidAt = full
	}
	b.paidAt = b.paidAt.Add(cpuShare * time.Since(began))
}

// owed is how long to rest before more work. It is not positive if there is no need.
func (b *budget) owed() time.Duration { return time.Until(b.paidAt) }
