// Package roster reads which sites should report, as rules/fleet.yaml has recorded it.
package roster

import (
	"context"
	"maps"
	"time"

	"github.com/prometheus/common/model"
)

// MaxAge is the rules' own limit on the age of a sample.
const MaxAge = 2 * time.Minute

// Server is what this package needs of Prometheus.
type Server interface {
	Instant(ctx context.Context, expr string, at time.Time) (model.Vector, error)
}

// Roster holds sites by the value of their cluster label.
type Roster struct {
	Expected, Retired map[string]bool
	// Running means that the rules keep the roster now, and Stopped that they did. It is empty where they never have.
	Running, Stopped bool
}

// Read does not depend on the rules running, nor on their slow group having run since Prometheus started.
func Read(ctx context.Context, server Server, now time.Time) (Roster, error) {
	var err error
	sites := func(expr string) map[string]bool {
		var samples model.Vector
		if err == nil {
			samples, err = server.Instant(ctx, "group by (cluster) ("+expr+")", now)
		}
		names := map[string]bool{}
		for _, sample := range samples {
			names[string(sample.Metric["cluster"])] = true
		}
		return names
	}
	fresh := func(metric string) map[string]bool {
		return sites("timestamp(" + metric + ") > time() - " + model.SampleValue(MaxAge.Seconds()).String())
	}
	r := Roster{Expected: fresh("outrigger:site_expected"), Retired: fresh("outrigger:site_retired")}
	r.Running = len(r.Expected)+len(r.Retired) > 0
	remembered := sites("last_over_time(outrigger:site_remembered[15m])")
	if len(remembered) == 0 {
		remembered = sites("last_over_time(outrigger:site_remembered[30d])")
	}
	if r.Stopped = !r.Running && len(remembered) > 0; r.Stopped {
		r.Expected, r.Retired = sites("last_over_time(outrigger:site_listed[30d])"), sites("last_over_time(outrigger:site_retired[30d])")
	}
	maps.Copy(r.Expected, remembered)
	maps.DeleteFunc(r.Expected, func(name string, _ bool) bool { return r.Retired[name] })
	return r, err
}
