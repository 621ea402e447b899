package pacemaker

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/outrigger/outrigger/internal/failure"
	"github.com/outrigger/outrigger/internal/textfile"
)

// Source is a file or a command. The file wins; with neither, there is no source.
type Source struct {
	File    string
	Command Command
}

func (s Source) name() string {
	if s.File != "" {
		return s.File
	}
	return s.Command[0]
}

// Reader reads a cluster again and again. It is not safe for concurrent use.
type Reader struct {
	Status, Config Source
	Timeout        time.Duration
	MaxBytes       int64
	// MaxFileAge, if set, fails a status file that has not been written for that long.
	MaxFileAge time.Duration

	cache configCache
}

// configCache spares a second child process on refreshes that find the configuration unchanged.
type configCache struct {
	config *Config
	// stamp is the status's last-change time, and changeSeen when that value first appeared.
	stamp              string
	changeSeen, readAt time.Time
}

// current reports whether the cache holds the configuration that the status was made from. The change time
// counts whole seconds, so a copy taken within a second of seeing it may have missed a further change.
func (c configCache) current(s *Status) bool {
	return c.config != nil && s.configStamp != "" && c.stamp == s.configStamp &&
		c.readAt.Sub(c.changeSeen) > time.Second && time.Since(c.readAt) < maxConfigAge
}

const maxConfigAge = time.Minute

// Read returns the cluster as it is now. An unreadable configuration leaves the status usable.
func (r *Reader) Read(ctx context.Context) (Cluster, error) {
	status, err := r.readStatus(ctx)
	if err != nil {
		r.cache = configCache{}
		return Cluster{}, fmt.Errorf("%s: %w", r.Status.name(), err)
	}
	c := Cluster{Status: status}
	if r.Config.File == "" && r.Config.Command == nil {
		return c, nil
	}
	if c.Config, err = r.readConfig(ctx, status); err != nil {
		c.ConfigErr = fmt.Errorf("%s: %w", r.Config.name(), err)
	}
	return c, nil
}

func (r *Reader) readStatus(ctx context.Context) (*Status, error) {
	if r.MaxFileAge > 0 {
		if info, err := os.Stat(r.Status.File); err == nil && time.Since(info.ModTime()) > r.MaxFileAge {
			return nil, failure.Errorf(failure.NotRunning, "not written for over %s", r.MaxFileAge)
		}
	}
	text, err := r.fetch(ctx, r.Status)
	if err != nil {
		return nil, err
	}
	if r.Status.File != "" {
		return ParseStatus(text, time.Local)
	}
	return parseStatus(text, time.Local, time.Now())
}

func (r *Reader) readConfig(ctx context.Context, status *Status) (*Config, error) {
	if r.Config.File == "" && r.cache.current(status) {
		return r.cache.config, nil
	}
	if r.cache.changeSeen.IsZero() || r.cache.stamp != status.configStamp {
		r.cache.stamp, r.cache.changeSeen = status.configStamp, time.Now()
	}
	r.cache.config, r.cache.readAt = nil, time.Now()
	text, err := r.fetch(ctx, r.Config)
	if err != nil {
		return nil, err
	}
	r.cache.config, err = ParseConfig(text)
	return r.cache.config, err
}

func (r *Reader) fetch(ctx context.Context, source Source) ([]byte, error) {
	if source.File == "" {
		return source.Command.run(ctx, r.Timeout, r.MaxBytes)
	}
	text, err := textfile.ReadFile(source.File, r.MaxBytes)
	return text, explainOpen(err)
}
