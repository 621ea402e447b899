package exporter

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/metric"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// Pacemaker configures the Pacemaker source.
type Pacemaker struct {
	Mode     Mode
	Reader   *pacemaker.Reader
	Interval time.Duration
	Options  collectors.PacemakerOptions
	// Observers get each good reading. They must not block.
	Observers []func(pacemaker.Cluster)
}

// Sources returns the source, unless it is Off.
func (p Pacemaker) Sources(log *slog.Logger) []*Source {
	if p.Mode == Off {
		return nil
	}
	mode := p.Mode
	if p.Reader.Status.File != "" || p.Reader.Status.Command.Installed() {
		mode = On
	}
	configFailing := false
	refresh := func(ctx context.Context) (metric.Metrics, error) {
		reading, err := p.Reader.Read(ctx)
		if mode == Auto && failure.ReasonOf(err) == failure.NotInstalled {
			return nil, errors.Join(errSilent, err)
		}
		mode = On
		if err != nil {
			return nil, err
		}
		if reading.ConfigErr != nil && !configFailing {
			log.Error("Cannot read Pacemaker's configuration", "reason", failure.ReasonOf(reading.ConfigErr), "err", reading.ConfigErr)
		}
		configFailing = reading.ConfigErr != nil
		for _, observe := range p.Observers {
			observe(reading)
		}
		return collectors.Pacemaker(reading, p.Options), nil
	}
	// A refresh runs up to two commands, each with its deadline and a moment to die in.
	maxAge := p.Interval + 2*(p.Reader.Timeout+2*time.Second)
	return []*Source{(&Source{name: collectors.PacemakerName, refresh: refresh, interval: p.Interval, maxAge: maxAge, log: log}).start(mode)}
}
