package exporter

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/outrigger/outrigger/internal/pacemaker"
	"github.com/outrigger/outrigger/internal/pacemaker/audit"
	"github.com/outrigger/outrigger/internal/pacemaker/corosync"
	"github.com/outrigger/outrigger/test/generate"
	"github.com/outrigger/outrigger/test/samples"
)

func TestTheAuditFollowsItsInputAndAsksEachAgentOnce(t *testing.T) {
	a := pacemakerFrom(On, pacemaker.Source{}, pacemaker.Source{}).newAuditor(quiet)
	asked := 0
	a.ask = func(_ context.Context, agent pacemaker.Agent) (audit.Metadata, error) {
		if asked++; agent.IsFenceDevice() {
			return audit.Metadata{}, errors.New("it is not installed")
		}
		return audit.Metadata{StopTimeout: time.Minute}, nil
	}
	configure := func(services int) samples.Lines {
		config, err := pacemaker.ParseConfig([]byte(generate.RunningCIB(2, services).XML()))
		if err != nil {
			t.Fatal(err)
		}
		a.observe(pacemaker.Cluster{Config: config})
		a.askAgents(t.Context())
		return samples.Of(t, a.metrics())
	}
	const slowStop = `pacemaker_risk{cause="under_advice",check="ShortStopTimeout",detail="60s",level="advice",object="service-0"} 1`
	configure(1).Expect(t, slowStop, `pacemaker_risks 2`, `no pacemaker_risk{cause="same_delay"`)
	a.observeCorosync(&corosync.State{Members: []corosync.Member{{}}, Flags: corosync.Flags{TwoNode: true, WaitForAll: true}})
	configure(2).Expect(t, slowStop, `pacemaker_risks 3`, `pacemaker_risk{cause="same_delay",check="FenceRace",detail="fence",level="warning",object="cluster"} 1`)
	if asked != 2 {
		t.Errorf("two agents were asked %d times", asked)
	}
	a.observe(pacemaker.Cluster{})
	samples.Of(t, a.metrics()).Expect(t, `no pacemaker_risk`)
}
