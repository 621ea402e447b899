package remediator

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"
)

// Each subject may be reported so often at once, and then once a second.
const reportBurst = 100

// damper keeps a flood from filling the log, and etcd with Events. Each subject has an allowance of its own, so that no flood hides another matter.
type damper struct {
	skipped prometheus.Counter

	mu         sync.Mutex
	allowances map[string]*rate.Limiter
}

func newDamper(registry prometheus.Registerer) *damper {
	d := &damper{skipped: skippedTotal.NewCounter().WithLabelValues(), allowances: map[string]*rate.Limiter{}}
	registry.MustRegister(d.skipped)
	return d
}

// allows takes only subjects that the program names, never a request's text.
func (d *damper) allows(subject string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.allowances[subject] == nil {
		d.allowances[subject] = rate.NewLimiter(1, reportBurst)
	}
	allowed := d.allowances[subject].Allow()
	if !allowed {
		d.skipped.Inc()
	}
	return allowed
}
