package pacemaker

import (
	"os"
	"slices"
	"time"

	"github.com/outrigger/outrigger/internal/sys/failure"
)

// DefaultMaxFileAge is how long a served file stands for the present.
const DefaultMaxFileAge = 5 * time.Minute

// freshness follows a file that something else rewrites.
type freshness struct {
	// stamp is the file's modification time, and written when that really was at the latest.
	stamp, written time.Time
}

// check dates a file from the future by when its time was seen to change. With no limit, any age will do.
func (f *freshness) check(path string, limit time.Duration) error {
	info, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // reading the file says what is wrong
	}
	stamp := info.ModTime()
	if !stamp.Equal(f.stamp) && (!f.stamp.IsZero() || limit <= 0 || time.Until(stamp) <= limit) {
		f.written = slices.MinFunc([]time.Time{stamp, time.Now()}, time.Time.Compare)
	}
	switch f.stamp = stamp; {
	case limit <= 0:
		return nil
	case f.written.IsZero():
		return failure.Errorf(failure.NotRunning, "its time is in the future, and has not been seen to change")
	case time.Since(f.written) > limit:
		return failure.Errorf(failure.NotRunning, "not written for over %s; rewrite it on a schedule, or raise --pacemaker.file-max-age", limit)
	default:
		return nil
	}
}
