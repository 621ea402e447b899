package exporter

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Pacemaker configures the Pacemaker source.
type Pacemaker struct {
	Mode   Mode
	Reader *pacemaker.Reader
	// Interval, if set, is the longest time between refreshes.
	Interval time.Duration
	// Watch lets a change wake the refresh.
	Watch   bool
	Options collectors.PacemakerOptions
	// Observers get each good reading. They must not block.
	Observers []func(pacemaker.Cluster)
	// AuditObserver, if set, gets each new input of the audit.
	AuditObserver func(audit.Input)

	Forecast        bool
	ForecastTimeout time.Duration
	// ForecastMaxLag is the age up to which a forecast is served though the cluster has changed.
	ForecastMaxLag time.Duration

	// Root is where the node's files are seen.
	Root string
	Layers
}

const (
	pollInterval = 5 * time.Second
	// watchedInterval is the proof of life. With the command's deadline, a frozen Pacemaker shows within 20 s.
	watchedInterval = 14 * time.Second
)

// crm_mon draws once in a second and then holds back for two. One event in a cluster brings others, so each drawing within
// holdBack of one is followed by these further refreshes.
var followUps = []time.Duration{200 * time.Millisecond, time.Second}

// Sources returns Pacemaker's source and then those of the layers under it, but for any that is Off.
func (p Pacemaker) Sources(log *slog.Logger) []*Source {
	auditor := p.newAuditor(log)
	layers, observers := p.layerSources(auditor, log)
	if p.Mode == Off {
		return layers
	}
	p.Observers = slices.Concat(p.Observers, observers, []func(pacemaker.Cluster){auditor.observe})
	if p.Reader.Status.File != "" || p.Reader.Status.Command.Installed() {
		p.Mode = On
	}
	r := &pacemakerReader{Pacemaker: p, log: log}
	s := &Source{
		name: collectors.PacemakerName, refresh: r.refresh, pace: r.pace, asOf: func() time.Time { return r.asOf }, log: log,
		absent: func(why failure.Reason, before *outcome) bool { return before.silent && why == failure.NotInstalled },
		// A refresh runs up to two commands.
		maxAge: cmp.Or(p.Interval, watchedInterval) + 2*p.Reader.Longest(),
	}
	r.watch = &watch{line: p.Reader.WatchCommand(), changed: s.notify, log: log, readable: make(chan struct{}, 1)}
	if p.Watch && r.watch.line != nil {
		s.helpers = append(s.helpers, r.watch.run)
		p.Reader.Unchanged = r.watch.silentSince
	}
	if cib := p.Reader.WholeCIB(); p.Forecast && cib.Given() {
		r.forecaster = p.newForecaster(cib, log)
		s.add(r.forecaster.run, r.forecaster.once, r.forecaster.metrics)
	}
	s.add(auditor.run, auditor.askAgents, auditor.metrics)
	return append([]*Source{s.start(p.Mode)}, layers...)
}

type pacemakerReader struct {
	Pacemaker
	watch *watch
	// forecaster is nil where there is to be no forecast.
	forecaster *forecaster
	log        *slog.Logger

	// status is the last good one, and movedAt when one last showed that the cluster had done something.
	status                          *pacemaker.Status
	asOf, movedAt                   time.Time
	configFailing, heartbeatFailing bool
}

func (r *pacemakerReader) refresh(ctx context.Context) (metric.Metrics, error) {
	reading, err := r.Reader.Read(ctx)
	r.watch.refreshed(err == nil)
	if err != nil {
		return nil, err
	}
	if reading.ConfigErr != nil && !r.configFailing {
		r.log.Error("Cannot read Pacemaker's configuration", "reason", failure.ReasonOf(reading.ConfigErr), "err", reading.ConfigErr)
	}
	if r.status == nil || moved(r.status, reading.Status) {
		r.movedAt = time.Now()
	}
	r.status, r.asOf, r.configFailing = reading.Status, reading.AsOf, reading.ConfigErr != nil
	if r.forecaster != nil {
		r.forecaster.observe(reading, r.watch.lastDrawn())
	}
	var refused []string
	reading.EtcdHeartbeat, err = reading.ReadEtcdHeartbeat(r.Root, localNode(reading.Status))
	if err != nil && !r.heartbeatFailing {
		r.log.Warn("Cannot see etcd's heartbeat, so a dead etcd may read healthy", "err", err)
	}
	if r.heartbeatFailing = err != nil; errors.Is(err, fs.ErrPermission) {
		refused = []string{"etcd_heartbeat"}
	}
	for _, observe := range r.Observers {
		observe(reading)
	}
	return append(collectors.Pacemaker(reading, r.Options), collectors.MissingPermissions(collectors.PacemakerName, refused)...), nil
}

func (r *pacemakerReader) pace(last *outcome) (wait, rest time.Duration) {
	took, drawn := time.Since(last.began), r.watch.lastDrawn().at
	if rest = 3 * took; drawn.IsZero() || last.err != nil {
		return cmp.Or(r.Interval, pollInterval) - took, rest
	}
	wait = cmp.Or(r.Interval, watchedInterval) - took
	for _, delay := range followUps {
		if due := drawn.Add(delay); due.After(last.began) && drawn.Sub(r.movedAt) < holdBack {
			// On a large cluster, a follow-up too must leave the CPU some rest.
			return min(wait, max(time.Until(due), rest)), rest
		}
	}
	return wait, rest
}

// localNode is empty if it is not known which member this machine is.
func localNode(s *pacemaker.Status) string {
	var members []string
	for _, n := range s.Members() {
		members = append(members, n.Name)
	}
	host, _ := os.Hostname()
	name, _ := nodes.MatchNode(cmp.Or(s.Origin, host), members)
	return name
}
