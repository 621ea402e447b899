package pacemaker

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/outrigger/outrigger/internal/sys/exec"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/textfile"
)

// Source is a file or a command. The file wins; with neither, there is no source.
type Source struct {
	File    string
	Command exec.Line
}

// Given reports whether there is a source.
func (s Source) Given() bool { return s.File != "" || s.Command != nil }

func (s Source) name() string {
	if s.File != "" {
		return s.File
	}
	return s.Command[0]
}

// Reader reads a cluster again and again. It is not safe for concurrent use.
type Reader struct {
	Status, Config Source
	exec.Limits
	// MaxFileAge, if set, fails a file that has not been written for that long. A CIB that matches the status is as fresh as that.
	MaxFileAge time.Duration
	// Unchanged, if set, reports whether Pacemaker is known to have changed nothing since then.
	Unchanged func(since time.Time) bool

	cache                  configCache
	whole                  *CIBReader
	statusFile, configFile freshness
}

// configCache spares a second child process on refreshes that find the configuration unchanged.
type configCache struct {
	config *Config
	// stamp is the status's last-change time, and changeSeen when that value first appeared.
	stamp              string
	changeSeen, readAt time.Time
}

// cacheIsCurrent reports whether the cache holds the configuration that the status was made from. The change time
// counts whole seconds, so a copy taken within a second of seeing it may have missed a further change.
func (r *Reader) cacheIsCurrent(s *Status) bool {
	c := r.cache
	return c.config != nil && s.configStamp != "" && c.stamp == s.configStamp && time.Since(c.readAt) < maxConfigAge &&
		(c.readAt.Sub(c.changeSeen) > time.Second || r.Unchanged != nil && r.Unchanged(c.readAt))
}

const maxConfigAge = time.Minute

// Read returns the cluster as it is now. An unreadable configuration leaves the status usable.
func (r *Reader) Read(ctx context.Context) (Cluster, error) {
	began := time.Now()
	status, err := r.readStatus(ctx)
	if err != nil {
		r.cache = configCache{}
		return Cluster{}, fmt.Errorf("%s: %w", r.Status.name(), err)
	}
	c := Cluster{Status: status, AsOf: cmp.Or(r.statusFile.written, began)}
	if !r.Config.Given() {
		return c, nil
	}
	if c.Config, c.CIB, err = r.readConfig(ctx, status); err == nil && r.Config.File != "" {
		err = r.requireCurrentFile(&c)
	}
	if err != nil {
		c.Config, c.ConfigErr = nil, fmt.Errorf("%s: %w", r.Config.name(), err)
	}
	return c, nil
}

// requireCurrentFile refuses a saved configuration that may lack a later change.
func (r *Reader) requireCurrentFile(c *Cluster) error {
	if c.Config.CompareTo(c.Status) < 0 {
		return ErrOtherMoment
	}
	if c.Config.Dated() {
		return nil
	}
	err := r.configFile.check(r.Config.File, r.MaxFileAge)
	if err == nil && r.configFile.written.Before(c.AsOf) {
		c.AsOf = r.configFile.written
	}
	return err
}

func (r *Reader) readStatus(ctx context.Context) (*Status, error) {
	if err := r.statusFile.check(r.Status.File, r.MaxFileAge); err != nil {
		return nil, err
	}
	out, err := r.Status.fetch(ctx, r.Limits)
	if err != nil {
		return nil, err
	}
	if r.Status.File != "" {
		return ParseStatus(out.Text, time.Local)
	}
	status, err := parseStatus(out.Text, time.Local, time.Now())
	// In the old format, crm_mon prints an empty status and puts the cause on standard error.
	if failure.ReasonOf(err) == failure.NotRunning && out.Mentions(schemaPhrases...) {
		return nil, errSchema
	}
	return status, err
}

// readConfig takes a small CIB whole. That costs no more, and spares the forecast a command of its own.
func (r *Reader) readConfig(ctx context.Context, status *Status) (*Config, *CIB, error) {
	if r.Config.File == "" && r.cacheIsCurrent(status) {
		return r.cache.config, nil, nil
	}
	if r.cache.changeSeen.IsZero() || r.cache.stamp != status.configStamp {
		r.cache.stamp, r.cache.changeSeen = status.configStamp, time.Now()
	}
	r.cache.config, r.cache.readAt = nil, time.Now()
	if r.Config.File == "" && r.whole != nil && r.whole.small.Load() {
		switch cib, err := r.whole.read(ctx); {
		case err == nil:
			r.cache.config = cib.Config
			return cib.Config, cib, nil
		case failure.ReasonOf(err) == failure.Timeout:
			return nil, nil, err
		}
	}
	out, err := r.Config.fetch(ctx, r.Limits)
	if err != nil {
		return nil, nil, err
	}
	r.cache.config, err = ParseConfig(out.Text)
	return r.cache.config, nil, err
}

func (s Source) fetch(ctx context.Context, limits exec.Limits) (exec.Output, error) {
	if s.File == "" {
		out, err := s.Command.Run(ctx, limits)
		return out, explainExit(err, out)
	}
	text, err := textfile.ReadFile(s.File, limits.MaxBytes)
	return exec.Output{Text: text}, exec.ExplainOpen(err)
}
