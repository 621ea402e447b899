// Command workload is the site's pause container and, given an address to listen on, its router.
package main

import (
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// drain is how long a router goes on answering while load balancers learn that it is leaving.
const drain = 10 * time.Second

func main() {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	if len(os.Args) == 1 {
		<-stop
		return
	}
	go func() {
		log.Fatal(http.ListenAndServe(os.Args[1], http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, os.Getenv("HOSTNAME"))
		})))
	}()
	<-stop
	time.Sleep(drain)
}
