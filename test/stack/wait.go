package stack

import "time"

// Patience is how long Eventually waits. It is long enough for a heavily loaded machine.
const Patience = 2 * time.Minute

const pollInterval = 200 * time.Millisecond

// A Check returns nil if something holds now, and otherwise says what it saw.
type Check func() error

// All holds when every check does.
func All(checks ...Check) Check {
	return func() error {
		for _, check := range checks {
			if err := check(); err != nil {
				return err
			}
		}
		return nil
	}
}

// Eventually waits until check holds.
func Eventually(t T, what string, check Check) {
	t.Helper()
	EventuallyWithin(t, Patience, what, check)
}

// EventuallyWithin is Eventually with a time limit of the caller's.
func EventuallyWithin(t T, limit time.Duration, what string, check Check) {
	t.Helper()
	deadline := time.Now().Add(limit)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v until %s: %v", limit, what, err)
		}
		pause(t)
	}
}

// Consistently fails unless check holds each time that it is tried, for the whole duration.
func Consistently(t T, duration time.Duration, what string, check Check) {
	t.Helper()
	for began := time.Now(); ; pause(t) {
		elapsed := time.Since(began)
		if err := check(); err != nil {
			t.Fatalf("after %v it no longer holds that %s: %v", elapsed.Round(time.Millisecond), what, err)
		}
		if elapsed >= duration {
			return
		}
	}
}

func pause(t T) {
	t.Helper()
	select {
	case <-time.After(pollInterval):
	case <-t.Context().Done():
		t.Fatalf("stopped waiting: %v", t.Context().Err())
	}
}
