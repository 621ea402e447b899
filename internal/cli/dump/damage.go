package dump

import (
	"errors"
	"path"
	"regexp"

	"github.com/outrigger/outrigger/internal/sys/archive"
	"github.com/outrigger/outrigger/internal/verdict"
)

// Problem is why a file, or a part of it, was not used.
type Problem struct {
	File archive.File
	Err  error
}

// damage is the error of a dump that cannot be read, as opposed to a file that is none.
type damage struct {
	error
	held []verdict.EvidenceName
}

func (d damage) Unwrap() error { return d.error }

// damaged marks an error, if there is one, with the evidence that the dump is known to have held.
func damaged(err error, held ...verdict.EvidenceName) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[damage](err); ok {
		held = append(held, inner.held...)
	}
	return damage{err, held}
}

// Damaged reports whether the file shows signs of being a dump, which may then hide a fault.
func (p Problem) Damaged() bool { return errors.As(p.Err, new(damage)) }

// Held is the evidence that a damaged file is known to have held.
func (p Problem) Held() []verdict.EvidenceName {
	d, _ := errors.AsType[damage](p.Err)
	return d.held
}

var (
	dumpName    = regexp.MustCompile(`(?i)\.(xml|cib|json|ya?ml)(\.(gz|bz2|xz|zst))?\z`)
	archiveName = regexp.MustCompile(`(?i)\.(tar|t[gbx]z2?|zip)(\.\w+)?\z`)
)

// unopened is for a file whose content could not be had, so that its name is the only sign.
func unopened(f archive.File, err error) error {
	if name := path.Base(f.Name); errors.Is(err, archive.ErrPassedOver) || !dumpName.MatchString(name) && !archiveName.MatchString(name) {
		return err
	}
	return damaged(err)
}
