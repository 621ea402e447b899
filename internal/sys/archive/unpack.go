package archive

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"
)

const (
	// HeadSize is how much of a file is read to tell what it is, so that a huge log costs no more than a small one.
	HeadSize = 16 << 10
	// MaxLayers allows for a zip of a must-gather.tar.gz that holds an Insights tar.gz, and one more.
	MaxLayers = 6

	// The largest that `zstd --long` picks by itself.
	maxZstdWindow = 128 << 20
	// Even an empty member costs its header.
	memberCost = 512
)

// ErrTooLarge is for a file that unpacks to over [Walker.MaxBytes].
var ErrTooLarge = errors.New("it unpacks to over the limit")

// formats leaves out those with no magic number, for which the library would take some plain text.
var formats = []archives.Format{
	archives.Gz{}, archives.Bz2{}, archives.Xz{},
	archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecoderConcurrency(1)}},
	archives.Zip{}, archives.Tar{},
}

func identify(ctx context.Context, head []byte) archives.Format {
	for _, format := range formats {
		if match, err := format.Match(ctx, "", bytes.NewReader(head)); err == nil && match.ByStream {
			return format
		}
	}
	return nil
}

// unpacker opens the layers of one file on disk.
type unpacker struct {
	Walker
	// The bytes of a tar.gz are both, and must not count twice.
	members, decompressed budget
}

type budget struct{ spent, limit int64 }

func (b *budget) spend(n int64) error {
	if n < 0 || n > b.limit-b.spent {
		return fmt.Errorf("%w of %d bytes", ErrTooLarge, b.limit)
	}
	b.spent += n
	return nil
}

func (u *unpacker) read(ctx context.Context, f File, raw io.Reader, layers int) error {
	u.Progress.Show("reading %s", f.Name)
	r := bufio.NewReaderSize(raw, HeadSize)
	head, err := r.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	format := identify(ctx, head)
	if format == nil {
		return u.Visit(f, bytes.Clone(head), r)
	}
	if layers++; layers > MaxLayers {
		return fmt.Errorf("packed over %d times", MaxLayers)
	}
	if compression, ok := format.(archives.Decompressor); ok {
		unpacked, err := compression.OpenReader(r)
		if err != nil {
			return err
		}
		defer unpacked.Close()
		return u.read(ctx, f, &metered{ctx: ctx, from: unpacked, budget: &u.decompressed}, layers)
	}
	if !f.Named && !u.Enter(f.Name) {
		return passedOver("this archive is opened only when it is named")
	}
	if zip, ok := format.(archives.Zip); ok {
		return u.readZip(ctx, f, zip, raw, r, layers)
	}
	return u.readTar(ctx, f, r, layers)
}

func (u *unpacker) readZip(ctx context.Context, f File, zip archives.Zip, raw, buffered io.Reader, layers int) error {
	if file, ok := raw.(*os.File); !ok || !isRegular(file) {
		held, err := io.ReadAll(io.LimitReader(buffered, u.MaxZipBytes+1))
		if err != nil {
			return err
		}
		if int64(len(held)) > u.MaxZipBytes {
			return fmt.Errorf("a zip archive of over %d bytes must be a file of its own; save or unpack it first", u.MaxZipBytes)
		}
		raw = bytes.NewReader(held)
	}
	return u.readMembers(ctx, f, zip, raw, layers)
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// readTar also reads the end of the stream, where the compression keeps its checksum.
func (u *unpacker) readTar(ctx context.Context, f File, r io.Reader, layers int) error {
	// A tar reader takes a stream that stops between two members for a whole one. A whole one ends in a marker.
	if err := u.readMembers(ctx, f, archives.Tar{}, io.MultiReader(r, failing{io.ErrUnexpectedEOF}), layers); err != nil {
		return err
	}
	_, err := io.Copy(padding{}, r)
	return err
}

func (u *unpacker) readMembers(ctx context.Context, f File, format archives.Extractor, r io.Reader, layers int) error {
	var stopped error // as it was, before the library adds its own words
	err := format.Extract(ctx, r, func(ctx context.Context, entry archives.FileInfo) error {
		stopped = u.readMember(ctx, File{Name: f.Name + path.Clean("/"+entry.NameInArchive)}, entry, layers)
		return stopped
	})
	if stopped != nil {
		return stopped
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, ErrTooLarge) {
		return fmt.Errorf("the archive is damaged or cut short: %w", err)
	}
	return err
}

// readMember returns only an error that ends the whole archive.
func (u *unpacker) readMember(ctx context.Context, member File, entry archives.FileInfo, layers int) error {
	if err := u.members.spend(memberCost); err != nil || !entry.Mode().IsRegular() || entry.LinkTarget != "" {
		return err
	}
	// Refused by its stated size, a huge member is never unpacked. The format's reader holds it to that size.
	if err := u.members.spend(entry.Size()); err != nil || u.Skip(member.Name) {
		return err
	}
	content, err := entry.Open()
	if err == nil {
		defer content.Close()
		err = u.read(ctx, member, content, layers)
	}
	if errors.Is(err, ErrTooLarge) {
		return err
	}
	u.fail(member, err)
	return nil
}

// metered ends a decompression that runs on for too long.
type metered struct {
	ctx    context.Context
	from   io.Reader
	budget *budget
}

func (m *metered) Read(p []byte) (int, error) {
	if err := context.Cause(m.ctx); err != nil {
		return 0, err
	}
	n, err := m.from.Read(p)
	if over := m.budget.spend(int64(n)); over != nil {
		return 0, over
	}
	return n, err
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// padding takes only the zeros that fill a tar archive's last block.
type padding struct{}

func (padding) Write(p []byte) (int, error) {
	if len(bytes.TrimLeft(p, "\x00")) > 0 {
		return 0, errors.New("more follows the end of the archive; keep each archive in a file of its own")
	}
	return len(p), nil
}
