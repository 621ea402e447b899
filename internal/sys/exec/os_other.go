//go:build !linux

package exec

import (
	"context"
	"errors"
	"os"
)

// Follow needs Linux.
func (Line) Follow(context.Context, func()) error { return errors.ErrUnsupported }

// MemoryFile needs Linux.
func MemoryFile() (*os.File, error) { return nil, errors.ErrUnsupported }
