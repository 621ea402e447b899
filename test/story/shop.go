package story

import (
	"fmt"

	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
	"github.com/outrigger/outrigger/test/stack"
)

const (
	// ShopPassword is in the environment of each of the shop's pods.
	ShopPassword = "hunter2-of-the-shop"

	shopDeployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s, namespace: shop}
spec:
  replicas: %[2]d
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec:
      nodeSelector: {%[3]s}
      containers: [{name: main, image: shop, env: [{name: PASSWORD, value: ` + ShopPassword + `}], resources: {requests: {cpu: 500m}}}]
`
	wouldStop, wouldBlock = "OutriggerWorkloadWouldStop", "OutriggerDrainWouldBlock"
)

// Shop is the story of the workloads' forecast: every pod is Ready, and the cluster could neither lose a node nor drain one.
type Shop struct{ *Site }

// AddShopNodes gives a cluster the nodes that a [Shop] runs on. It needs its scheduler and its controllers.
func AddShopNodes(c *stack.Cluster) {
	for _, node := range []string{stack.Master0, stack.Master1, "master-2"} {
		c.AddNode(node, stack.ControlPlane)
	}
	c.StartKubelet(stack.KubeletOptions{})
}

// Kubectl runs kubectl in the shop's namespace.
func (s Shop) Kubectl(args ...string) { s.Cluster.Kubectl(append(args, "--namespace=shop")...) }

func (s Shop) deploy(name string, replicas int, nodeSelector string) {
	s.Cluster.Apply(fmt.Sprintf(shopDeployment, name, replicas, nodeSelector))
}

func (s Shop) safe() stack.Check {
	return stack.All(s.True("workloads", "FailoverReady", AsExpected), s.True("workloads", "Upgradeable", AsExpected))
}

func (s Shop) forecasts(event forecast.Event, name string, outcome forecast.Outcome, matchers ...string) stack.Check {
	return s.Prometheus.Has(s.Series("outrigger_workload_forecast_outcome",
		append(matchers, fmt.Sprintf(`event=%q,workload="shop/Deployment/%s",outcome=%q`, event, name, outcome))...))
}

// Open starts the first workload. The site needs an exporter.
func (s Shop) Open() {
	s.Say("Three nodes run a shop, whose till is one pod.")
	s.Cluster.AddNamespace("shop")
	s.deploy("till", 1, "")
	s.Await("FailoverReady and Upgradeable are True: the till would come back on another node", s.forecasts(forecast.Loss, "till", forecast.Returns), s.safe())
}

// Weaken breaks nothing yet.
func (s Shop) Weaken() {
	s.Say("A team gives the till a budget of minAvailable: 1, and pins two new workloads, reports and scanner, to master-0.")
	s.Kubectl("create", "poddisruptionbudget", "till", "--selector=app=till", "--min-available=1")
	for _, name := range []string{"reports", "scanner"} {
		s.deploy(name, 1, "kubernetes.io/hostname: "+stack.Master0)
	}
	pinned := fmt.Sprintf("node=%q,cause=%q", stack.Master0, forecast.NodeSelector)
	s.Await("every pod is Ready, but FailoverReady is False: if master-0 fails, both stop, because of their node selector",
		s.forecasts(forecast.Loss, "reports", forecast.Stops, pinned), s.forecasts(forecast.Loss, "scanner", forecast.Stops, pinned),
		s.False("workloads", "FailoverReady", "WorkloadWouldStop"))
	s.Await("Upgradeable is False: the budget would never let the till's node drain",
		s.forecasts(forecast.Drain, "till", forecast.Blocks, `budget="till"`), s.False("workloads", "Upgradeable", "DrainWouldBlock"))
	s.Await("after 15 minutes of rule time, there is one "+wouldStop+" and one "+wouldBlock, s.OnlyAlerts(wouldStop, wouldBlock))
}

// Mend undoes what Weaken did, or accepts it.
func (s Shop) Mend() {
	s.Say("The team gives the till a second pod.")
	s.deploy("till", 2, "")
	s.Await("Upgradeable is True again", s.True("workloads", "Upgradeable", AsExpected), s.OnlyAlerts(wouldStop))

	s.Say("It unpins reports. The scanner is wired to master-0, so it gets the annotation %s.", forecast.NodeLocalAnnotation)
	s.deploy("reports", 1, "")
	s.Kubectl("annotate", "deployment/scanner", forecast.NodeLocalAnnotation+"=true")
	s.Await("FailoverReady is True again: reports would move, and the scanner's loss is accepted",
		s.forecasts(forecast.Loss, "reports", forecast.Returns), s.forecasts(forecast.Loss, "scanner", forecast.Accepted), s.safe(), s.Silent(wouldStop+"|"+wouldBlock))
}
