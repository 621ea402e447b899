package check

import (
	"fmt"
	"slices"
	"time"

	"github.com/prometheus/common/model"
)

func (in *input) saw(times ...time.Time) {
	for _, t := range times {
		if t.After(in.newest) {
			in.newest = t
		}
	}
}

func (in *input) clock() time.Time {
	if in.At.IsZero() {
		return in.newest.Truncate(time.Millisecond)
	}
	return in.At.Truncate(time.Millisecond)
}

// zonelessTimes lists the times that are only what the node's own clock read. A CIB's times are in UTC.
func (v view) zonelessTimes() (times []time.Time) {
	switch {
	case v.rebuilt && !v.cib.Plain.ZoneKnown:
		times = append(times, v.cib.Plain.Printed)
	case !v.rebuilt && !v.ZoneKnown:
		times = append(times, v.Updated)
		for _, f := range v.Failures {
			times = append(times, f.Time)
		}
	default:
		return nil
	}
	for _, e := range v.FenceEvents {
		times = append(times, e.Completed)
	}
	return times
}

// moment is a time to be printed. One whose zone is not known has been read as UTC.
type moment struct {
	time.Time
	zoneUnknown bool
}

func (in *input) momentAt(t time.Time) moment {
	return moment{t, slices.ContainsFunc(in.zoneless, t.Equal)}
}

func (r *Report) moment() moment { return moment{r.At, r.ZoneUnknown} }

func (m moment) String() string {
	if m.zoneUnknown {
		return m.UTC().Format("2006-01-02T15:04:05")
	}
	return m.UTC().Format(time.RFC3339)
}

// until adds how long before the moment that is judged it was, unless the two may be in different zones.
func (m moment) until(judged moment) string {
	if m.zoneUnknown != judged.zoneUnknown {
		return m.String()
	}
	return fmt.Sprintf("%s, %s before the moment that is judged", m, model.Duration(judged.Sub(m.Time).Round(time.Second)))
}
