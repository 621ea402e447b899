package program

import (
	"bufio"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// Each block is compressed by itself, so a smaller one would compress worse.
const compressBlock = 32<<10 - 1

// compress gzips a page for a client that accepts it. promhttp would do that with a pool of the standard library's
// writers, which hold 800 KiB for each core that has served a scrape. On two cores that doubles a small heap.
func compress(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Add("Vary", "Accept-Encoding")
		if !acceptsGzip(r) {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		zipped, _ := gzip.NewWriterLevel(w, gzip.StatelessCompression) // only a level can be wrong
		page := &gzipWriter{ResponseWriter: w, blocks: bufio.NewWriterSize(zipped, compressBlock)}
		next.ServeHTTP(page, r)
		// Writing fails only when the client has gone, and then there is nobody to tell.
		if page.blocks != nil && page.blocks.Flush() == nil {
			_ = zipped.Close()
		}
	})
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		if coding, params, _ := mime.ParseMediaType(offer); coding == "gzip" {
			weight, err := strconv.ParseFloat(params["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

type gzipWriter struct {
	http.ResponseWriter
	// blocks is nil for an error, which stays plain text.
	blocks *bufio.Writer
}

func (w *gzipWriter) WriteHeader(status int) {
	if status != http.StatusOK {
		w.blocks = nil
		w.Header().Del("Content-Encoding")
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *gzipWriter) Write(p []byte) (int, error) {
	if w.blocks == nil {
		return w.ResponseWriter.Write(p)
	}
	return w.blocks.Write(p)
}
