package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/prometheus/common/model"

	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/story"
)

// summarise prints, for each site, the reasons that its conditions gave during its story, and those that they still give.
func summarise(n *narrator, stage *story.Stage) {
	const notWell = `outrigger:condition{reason!="AsExpected"}`
	ever, err := stage.Prometheus.Query(fmt.Sprintf("last_over_time(%s[%dms])", notWell, time.Since(n.began).Milliseconds()))
	stack.Must(n, err)
	still, err := stage.Prometheus.Query(notWell)
	stack.Must(n, err)

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nSITE\tSTILL\tOUTRIGGER REPORTED")
	for _, site := range sites {
		fmt.Fprintf(table, "%s\t%s\t%s\n", site.name, reasons(still, site.name), reasons(ever, site.name))
	}
	stack.Must(n, table.Flush())
}

func reasons(conditions model.Vector, site string) string {
	var found []string
	for _, condition := range conditions {
		if string(condition.Metric["cluster"]) == site {
			found = append(found, string(condition.Metric["reason"]))
		}
	}
	if found == nil {
		return "-"
	}
	slices.Sort(found)
	return strings.Join(slices.Compact(found), ", ")
}

func report(n *narrator, stage *story.Stage) (path string) {
	path = stack.Path(n, ".artifacts/report.html")
	stack.Must(n, os.MkdirAll(filepath.Dir(path), 0o755))
	analyze := stack.Exec(n, stack.Binary(n, "outrigger"), "analyze",
		"--prometheus="+stage.Prometheus.URL, "--start="+n.began.Format(time.RFC3339), "--html="+path)
	analyze.Stderr = os.Stderr
	stack.Must(n, analyze.Run())
	return path
}

const suggestions = `
It all stays up until Ctrl-C. In another terminal:

  export PATH=%s:%s:$PATH KUBECONFIG=%s
  kubectl get pods --all-namespaces -o wide
  outrigger check
  outrigger remediations
  outrigger wait --prometheus=%[4]s --cluster=pools --for=Upgradeable --stable-for=5s
  outrigger analyze --prometheus=%[4]s --cluster=failover --start=%s
  outrigger query --prometheus=%[4]s 'outrigger:fault'

The kubeconfig is for the site "routers". Alertmanager's page is at %[6]s
`

func suggest(n *narrator, stage *story.Stage) {
	if keptCluster == nil {
		n.Fatalf("the cluster of the site routers did not start")
	}
	fmt.Printf(suggestions, filepath.Dir(stack.Binary(n, "outrigger")), filepath.Dir(stack.Tool(n, "kubectl")), keptCluster.Kubeconfig,
		stage.Prometheus.URL, n.began.UTC().Format(time.RFC3339), stage.Alertmanager.URL)
}
