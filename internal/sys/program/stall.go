package program

import (
	"net/http"
	"time"
)

// A reader that stalls holds one of the few places for a scrape. One on a slow link keeps moving, and gets longer.
const (
	maxStall  = 10 * time.Second
	maxScrape = 2 * time.Minute
)

func cutOffStalled(stall time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(impatientWriter{w, stall, time.Now().Add(maxScrape)}, r)
	})
}

type impatientWriter struct {
	http.ResponseWriter
	stall time.Duration
	end   time.Time
}

func (w impatientWriter) Write(p []byte) (int, error) {
	deadline := time.Now().Add(min(w.stall, time.Until(w.end)))
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(deadline); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(p)
}
