//go:build !linux

package exec

import (
	"context"
	"errors"
)

// Follow needs Linux.
func (Line) Follow(context.Context, func()) error { return errors.ErrUnsupported }

// RunOn needs Linux.
func (Line) RunOn(context.Context, Limits, []byte) (Output, []byte, error) {
	return Output{}, nil, errors.ErrUnsupported
}
