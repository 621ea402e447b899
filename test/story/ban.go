package story

import "github.com/outrigger/outrigger/test/stack"

// ForgottenBan is the forecast's story: all is green, and the cluster would not survive the loss of a node.
func ForgottenBan(t stack.T, stage *Stage) {
	const alert = "OutriggerPacemakerResourceWouldStop"
	replay := stack.NewReplay(t, "cleared")
	p := &PacemakerSite{Site: stage.NewSite(t, "ban")}
	p.Say("Two nodes run a web service, and Pacemaker's status is all green.")
	p.Scrape(stack.StartExporter(t, replay.ExporterArgs()...))
	p.Await("FailoverReady is True: web would move to the other node", p.Healthy(), p.Prometheus.Has(p.Series("outrigger_pacemaker_forecast_resource_moves", `resource="web"`)))

	p.Say("An admin bans web from master-1 for some work there, and forgets the ban.")
	replay.Show("ban")
	p.Await("nothing has failed, but FailoverReady is False: if master-0 fails, web stops, because of cli-ban-web-on-master-1",
		p.False(pacemaker, "Degraded", AsExpected), p.False(pacemaker, "FailoverReady", "ResourceWouldStop"),
		p.Prometheus.Has(p.Series("outrigger_pacemaker_forecast_stop_cause", `node="master-0"`, `resource="web"`, `object="cli-ban-web-on-master-1"`)))
	p.Await("after 15 minutes of rule time, "+alert+" tells the admin", p.Firing(alert, `node="master-0"`, `resource="web"`), p.OnlyAlerts(alert), p.Paged(alert))

	p.Say("The admin runs: crm_resource --clear --resource=web")
	replay.Show("cleared")
	p.Await("FailoverReady is True again", p.Healthy(), p.Silent(alert))
}
