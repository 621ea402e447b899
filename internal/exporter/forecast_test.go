package exporter

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/forecast"
	"github.com/outrigger/outrigger/internal/sys/failure"
)

// scripted is a cluster in simulated time. Its CIB changes with a score, and each forecast names the score that it was made for.
type scripted struct {
	t *testing.T
	*forecaster

	state   sync.Mutex
	score   int
	rule    string
	readErr error

	reads, forecasts atomic.Int32

	status pacemaker.Status
	drawn  drawing
}

func startScripted(t *testing.T, work time.Duration, rule string) *scripted {
	c := &scripted{t: t, rule: rule, drawn: drawing{time.Now()}, status: pacemaker.Status{
		Updated: time.Now().UTC(), ZoneKnown: true, Quorate: new(true), Nodes: []pacemaker.Node{{Name: "a", Online: true}},
		Instances: []pacemaker.Instance{{Resource: "db"}}, Histories: []pacemaker.History{{Resource: "db", Node: "a"}},
	}}
	c.forecaster = &forecaster{
		retry: time.Minute, maxLag: DefaultForecastMaxLag, log: slog.New(slog.DiscardHandler), wake: make(chan struct{}, 1),
		readCIB: func(context.Context) (*pacemaker.CIB, time.Time, error) {
			c.state.Lock()
			defer c.state.Unlock()
			c.reads.Add(1)
			return c.cib(), time.Now(), c.readErr
		},
		simulate: func(ctx context.Context, in forecast.Input) (forecast.Forecast, error) {
			c.forecasts.Add(1)
			sleep(ctx, work)
			return forecast.Forecast{{Node: fmt.Sprint(in.CIB.FailCount("score", "a"))}}, nil
		},
	}
	go c.run(t.Context())
	c.refresh()
	return c
}

func (c *scripted) set(change func()) {
	c.state.Lock()
	defer c.state.Unlock()
	change()
}

// cib keeps the score as a fail count, which is the one attribute that a CIB gives back.
func (c *scripted) cib() *pacemaker.CIB {
	cib, err := pacemaker.ParseCIB(fmt.Appendf(nil, `<cib><configuration><constraints>%s</constraints></configuration><status><node_state uname="a">
		<transient_attributes><instance_attributes><nvpair name="fail-count-score" value="%d"/></instance_attributes></transient_attributes></node_state></status></cib>`, c.rule, c.score))
	if err != nil {
		c.t.Error(err)
	}
	return cib
}

func (c *scripted) refresh() {
	c.observe(pacemaker.Cluster{Status: new(c.status), AsOf: time.Now()}, c.drawn)
	synctest.Wait()
}

// change is one that Pacemaker announces, and that the status does not show.
func (c *scripted) change() {
	c.set(func() { c.score++ })
	c.drawn = drawing{time.Now()}
	c.refresh()
}

func (c *scripted) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// scrape returns the score of the forecast that is served, or -1, and the time for which it is claimed.
func (c *scripted) scrape() (score int, asOf time.Time) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(prometheus.CollectorFunc(c.metrics().Collect))
	families, err := registry.Gather()
	if err != nil {
		c.t.Fatal(err)
	}
	score = -1
	for _, family := range families {
		switch m := family.GetMetric()[0]; family.GetName() {
		case "outrigger_pacemaker_forecast_lost_resources":
			_, _ = fmt.Sscan(m.GetLabel()[0].GetValue(), &score)
		case "outrigger_pacemaker_forecast_age_seconds":
			asOf = time.Now().Add(-time.Duration(m.GetGauge().GetValue() * float64(time.Second)))
		}
	}
	return score, asOf
}

func (c *scripted) expect(when string, score int) {
	c.t.Helper()
	if got, _ := c.scrape(); got != score {
		c.t.Errorf("%s: the forecast is for score %d, want %d", when, got, score)
	}
}

func TestUnderChurnThereIsAlwaysAForecastOfTruthfulAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work, seconds = 5 * time.Second, 600
		c := startScripted(t, work, "")
		c.pass(work)
		var endedAt []time.Time
		for n := range seconds {
			if c.pass(time.Second); n%2 == 0 {
				endedAt = append(endedAt, time.Now())
				c.change()
			}
			score, asOf := c.scrape()
			if score < 0 || time.Since(asOf) > DefaultForecastMaxLag || asOf.After(endedAt[score]) {
				t.Fatalf("after %d s the forecast is for score %d of %d, and claims to be %v old", n, score, c.score, time.Since(asOf))
			}
		}
		if spent := time.Duration(c.forecasts.Load()) * work; spent > seconds*time.Second/cpuShare+cpuBurst+2*work {
			t.Errorf("forecasts took %v of %d s", spent, seconds)
		}
	})
}

func TestAForecastThatTakesLongerThanTheLagIsServedOnlyIfItStillFits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const work = time.Minute
		c := startScripted(t, work, "")
		c.pass(time.Second)
		c.status.Nodes = []pacemaker.Node{{Name: "a", Online: true, Attributes: map[string]string{"revision": "2"}}}
		c.refresh()
		c.pass(work)
		c.expect("overtaken by a change that the scheduler does not read", 0)

		c.change()
		c.pass(DefaultForecastMaxLag - 2*time.Second)
		c.expect("within the lag", 0)
		c.pass(2 * time.Second)
		c.expect("beyond the lag", -1)

		for c.forecasts.Load() < 2 {
			c.pass(time.Second)
		}
		c.change()
		c.pass(work)
		c.expect("overtaken by a change that counts", -1)
		c.pass(cpuShare * work)
		c.expect("at rest", 2)
	})
}

func TestOnlyAnUpheavalWithdrawsTheForecastAtOnce(t *testing.T) {
	type status = pacemaker.Status
	node := func(n pacemaker.Node) func(*status) {
		return func(s *status) { n.Name = "a"; s.Nodes = []pacemaker.Node{n} }
	}
	for want, changes := range map[int]map[string]func(*status){
		0: {
			"a promotion score": node(pacemaker.Node{Online: true, Attributes: map[string]string{"master-db": "5"}}),
			"a ban":             func(s *status) { s.Bans = []pacemaker.Ban{{Resource: "db"}} },
			"a start":           func(s *status) { s.Instances = []pacemaker.Instance{{Resource: "db", Active: true}} },
		},
		-1: {
			"a lost node":         node(pacemaker.Node{}),
			"an unclean node":     node(pacemaker.Node{Online: true, Unclean: true}),
			"standby":             node(pacemaker.Node{Online: true, Standby: true}),
			"maintenance":         node(pacemaker.Node{Online: true, Maintenance: true}),
			"red health":          node(pacemaker.Node{Online: true, Health: pacemaker.Red}),
			"a new node":          func(s *status) { s.Nodes = append(s.Nodes, pacemaker.Node{Name: "b"}) },
			"no quorum":           func(s *status) { s.Quorate = new(false) },
			"maintenance for all": func(s *status) { s.Options.Maintenance = new(true) },
			"a ticket":            func(s *status) { s.Tickets = []pacemaker.Ticket{{ID: "site"}} },
			"a fencing":           func(s *status) { s.FenceEvents = []pacemaker.FenceEvent{{Target: "a"}} },
			"a failed operation":  func(s *status) { s.Failures = []pacemaker.Operation{{Resource: "db"}} },
			"a blocked resource":  func(s *status) { s.Instances = []pacemaker.Instance{{Resource: "db", Blocked: true}} },
			"a fail count":        func(s *status) { s.Histories = []pacemaker.History{{Resource: "db", Node: "a", FailCount: 1}} },
		},
	} {
		for name, change := range changes {
			synctest.Test(t, func(t *testing.T) {
				c := startScripted(t, time.Second, "")
				c.pass(time.Second)
				// The change comes in the middle of a forecast.
				c.change()
				c.pass(time.Second / 2)
				change(&c.status)
				c.change()
				c.expect("after "+name, want)
				c.pass(time.Second / 2)
				c.expect("with a forecast begun before "+name, map[int]int{0: 1, -1: -1}[want])
				c.pass(10 * time.Second)
				c.expect("long after "+name, 2)
			})
		}
	}
}

func TestAnUpheavalEndsTheForecastThatIsUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := startScripted(t, time.Minute, "")
		c.pass(time.Second)
		c.status.Quorate = new(false)
		c.change()
		c.pass(time.Minute)
		c.expect("one forecast later", 1)
	})
}

func TestOnlyAWorkingWatchVouchesForTheCIB(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := startScripted(t, 0, "")
		began := time.Now()
		after := func(when string, d time.Duration, reads int32, want time.Time) {
			t.Helper()
			c.pass(d)
			c.refresh()
			if _, asOf := c.scrape(); !asOf.Equal(want) || c.reads.Load() != reads || c.forecasts.Load() != 1 {
				t.Errorf("%s: the forecast is as of %v, after %d reads and %d forecasts", when, asOf.Sub(began), c.reads.Load(), c.forecasts.Load())
			}
		}
		after("while crm_mon may be holding back", time.Second, 1, began)
		after("in silence", watchedInterval, 1, time.Now().Add(watchedInterval))
		after("in a long silence", maxCIBAge, 2, time.Now().Add(maxCIBAge))
		c.drawn = drawing{}
		after("once the watch has ended", time.Second, 3, time.Now().Add(time.Second))
		after("with no watch", pollInterval, 4, time.Now().Add(pollInterval))

		c.set(func() { c.readErr = failure.Errorf(failure.Timeout, "no answer") })
		c.pass(pollInterval)
		c.refresh()
		c.expect("with a CIB that cannot be read", -1)
	})
}

func TestTheRefreshsCIBIsUsedUnlessAChangeCameMeanwhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := startScripted(t, 0, "")
		offer := func(drawn time.Duration) {
			c.pass(time.Second)
			c.set(func() { c.score++ })
			c.observe(pacemaker.Cluster{Status: new(c.status), AsOf: time.Now(), CIB: c.cib()}, drawing{time.Now().Add(drawn)})
			synctest.Wait()
		}
		offer(-time.Millisecond)
		if c.expect("announced before the refresh", 1); c.reads.Load() != 1 {
			t.Error("the CIB was read twice")
		}
		offer(time.Millisecond)
		if c.expect("announced during the refresh", 2); c.reads.Load() != 2 {
			t.Error("the CIB was not read again")
		}
	})
}

func TestATimeBasedRuleBringsAForecastWhenItsValueChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Simulated time begins at midnight, in UTC.
		c := startScripted(t, time.Second, `<date_expression operation="date_spec"><date_spec hours="9-16"/></date_expression>`)
		for range 24 * time.Hour / watchedInterval {
			c.pass(watchedInterval)
			c.refresh()
			c.expect(time.Now().String(), 0)
		}
		if c.forecasts.Load() != 3 {
			t.Errorf("a day took %d forecasts, want the first and one at each end of business", c.forecasts.Load())
		}
		c.status.Updated = time.Now().In(time.FixedZone("", 3600))
		if c.refresh(); c.forecasts.Load() != 4 {
			t.Error("the node's clocks have changed, and the forecast has not")
		}
	})
}
