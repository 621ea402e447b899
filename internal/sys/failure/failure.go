// Package failure gives source errors an enumerated reason that is fit for a metric label.
package failure

import (
	"errors"
	"fmt"
)

// Reason says why a source could not be read.
type Reason string

// The reasons a collector can report.
const (
	NotInstalled Reason = "not_installed"
	NotRunning   Reason = "not_running"
	NoPermission Reason = "no_permission"
	Timeout      Reason = "timeout"
	BadXML       Reason = "bad_xml"
	BadSchema    Reason = "bad_schema"
	TooLarge     Reason = "too_large"
	Unreachable  Reason = "unreachable"
	BadData      Reason = "bad_data"
	Stale        Reason = "stale"
	Starting     Reason = "starting"
	Other        Reason = "other"
)

type reasoned struct {
	error
	reason Reason
}

func (e reasoned) Unwrap() error { return e.error }

// Errorf is fmt.Errorf with a reason attached.
func Errorf(reason Reason, format string, args ...any) error {
	return reasoned{fmt.Errorf(format, args...), reason}
}

// ReasonOf returns the outermost reason attached to err, or Other.
func ReasonOf(err error) Reason {
	if e, ok := errors.AsType[reasoned](err); ok {
		return e.reason
	}
	return Other
}
