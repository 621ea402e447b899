package site

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	routerNamespace = "openshift-ingress"
	routerLabel     = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"
)

// colocateRouters starts two routers while the cluster has one node.
func (s *site) colocateRouters() {
	s.cluster.AddNamespace(routerNamespace)
	s.cluster.Apply(fmt.Sprintf(workload, "router-default", routerNamespace, 2, routerLabel+": default"))
	await(s.t, "two routers share a node", s.readyOn(routerNamespace, routerLabel, s.guests[0], s.guests[0]))
}

// visits is what a client of the routers has met with.
type visits struct {
	answersByPod map[string]int
	failures     []error
}

// visitRouters makes request after request, each on a new connection, until it is stopped.
func (s *site) visitRouters() (stop func() visits) {
	url := "http://" + s.expose(routerNamespace, "router-default")
	client := &http.Client{Timeout: time.Minute, Transport: &http.Transport{DisableKeepAlives: true}}
	visit := func() ([]byte, error) {
		response, err := client.Get(url)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		return io.ReadAll(response.Body)
	}
	ctx, cancel := context.WithCancel(s.t.Context())
	result := make(chan visits, 1)
	go func() {
		seen := visits{answersByPod: map[string]int{}}
		for ticks := time.Tick(time.Second); ctx.Err() == nil; <-ticks {
			if pod, err := visit(); err != nil {
				seen.failures = append(seen.failures, err)
			} else {
				seen.answersByPod[string(pod)]++
			}
		}
		result <- seen
	}()
	return func() visits {
		cancel()
		return <-result
	}
}
