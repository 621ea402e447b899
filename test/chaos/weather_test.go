package chaos

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/outrigger/outrigger/test/stack"
)

const (
	remediatorUser = "remediator"
	dryUser        = remediatorUser + "-dry"
	// A write may be held this long after its sender is dead, which is within what docs/safety.md allows.
	longestDelay = 1500 * time.Millisecond
)

// weather is what the remediators have to put up with.
type weather struct {
	foul          atomic.Bool
	slowUntil     atomic.Int64
	kills, delays atomic.Int64
}

func (w *weather) slowFor(d time.Duration) { w.slowUntil.Store(time.Now().Add(d).UnixNano()) }

// replica is a remediator that is killed at random times, and just before or after random writes.
type replica struct {
	*stack.Server
	weather *weather
	dice    *dice
	// crash takes a channel that is closed once the process is dead.
	crash chan chan struct{}
	stop  func()
}

func startReplica(t *testing.T, c *stack.Cluster, options stack.RemediatorOptions, number int, w *weather) *replica {
	r := &replica{weather: w, dice: newDice(uint64(10 + number)), crash: make(chan chan struct{})}
	options.Kubeconfig = c.MeddledKubeconfig(fmt.Sprint(remediatorUser, "-", number), r.meddle)
	r.Server = stack.StartRemediator(t, options)
	ctx, cancel := context.WithCancel(t.Context())
	var supervising sync.WaitGroup
	r.Ready = nil // A restart does not wait: the alerts come whether it is ready or not.
	supervising.Go(func() { r.supervise(ctx) })
	r.stop = func() {
		cancel()
		supervising.Wait()
		r.Kill()
	}
	t.Cleanup(r.stop)
	return r
}

func (r *replica) supervise(ctx context.Context) {
	for {
		dead := make(chan struct{})
		select {
		case <-ctx.Done():
			return
		case dead = <-r.crash:
		case <-time.After(time.Duration(1+r.dice.below(20)) * time.Second):
			if !r.weather.foul.Load() {
				continue
			}
		}
		r.Kill()
		r.weather.kills.Add(1)
		close(dead)
		r.dice.dawdle(time.Second)
		r.Start()
	}
}

func (r *replica) maybeCrash(request *http.Request) bool {
	if request.Method == http.MethodGet || strings.HasSuffix(request.URL.Path, "/events") || !r.weather.foul.Load() || !r.dice.oneIn(30) {
		return false
	}
	dead := make(chan struct{})
	select {
	case r.crash <- dead:
		<-dead
		return true
	default:
		return false
	}
}

func (r *replica) maybeDelay() {
	if time.Now().UnixNano() < r.weather.slowUntil.Load() || r.weather.foul.Load() && r.dice.oneIn(200) {
		r.weather.delays.Add(1)
		r.dice.dawdle(longestDelay)
	}
}

func (r *replica) meddle(request *http.Request, apiServer http.RoundTripper) (*http.Response, error) {
	if request.URL.Query().Has("watch") {
		return apiServer.RoundTrip(request)
	}
	if request.Body != nil {
		// A slow server carries out a write whose sender has given up.
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		request = request.WithContext(context.WithoutCancel(request.Context()))
		request.Body = io.NopCloser(bytes.NewReader(body))
	}
	if r.maybeCrash(request) {
		return nil, errors.New("the sender died first")
	}
	r.maybeDelay()
	response, err := apiServer.RoundTrip(request)
	r.maybeCrash(request)
	r.maybeDelay()
	return response, err
}
