// Package collectors turns models into metrics. Each collector is a pure function, so the exporter
// and the offline checker state the same facts. The metrics are the interface; this Go API is not meant for import.
package collectors

import (
	"time"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/sys/failure"
	"github.com/outrigger/outrigger/internal/sys/metric"
)

// Name is the value of the collector label.
type Name string

// The collectors.
const (
	PacemakerName Name = "pacemaker"
	NodesName     Name = "nodes"
	SetupName     Name = "setup"
	PoolsName     Name = "pools"
	RoutersName   Name = "routers"
	OperatorsName Name = "operators"
	WorkloadsName Name = "workloads"
)

var (
	healthCatalog = &metric.Catalog{Title: "Every collector"}

	collectorSuccess = healthCatalog.Gauge("outrigger_collector_success",
		"Whether the last refresh worked. While it is 0 the collector exports no facts.", "collector")
	collectorLastSuccess = healthCatalog.Gauge("outrigger_collector_last_success_timestamp_seconds",
		"When a refresh last worked. Absent before the first success.", "collector")
	collectorAge = healthCatalog.Gauge("outrigger_collector_age_seconds",
		"How long before this scrape the facts were read from their source. Unlike a timestamp, it needs no two clocks to agree.", "collector")
	collectorRuns = healthCatalog.Counter("outrigger_collector_runs_total",
		"How often a Kubernetes collector has worked out its facts. It stands still while nothing that the collector reads changes.", "collector")
	collectorSeries = healthCatalog.Gauge("outrigger_collector_series",
		"How many other series the collector has on this page. It shows when a saved page is cut short.", "collector")
	collectorFailure = healthCatalog.Gauge("outrigger_collector_failure",
		"1 while the collector fails. The reason is not_installed, not_running, no_permission, timeout, bad_xml, bad_schema, too_large, unreachable, bad_data, starting or other.",
		"collector", "reason")
	permissionMissing = healthCatalog.Gauge("outrigger_collector_permission_missing",
		"1 for each Kubernetes resource that the collector may not read, and for etcd_heartbeat.", "collector", "resource")
	nodeAlias = healthCatalog.Gauge("outrigger_node_alias",
		"How many of the collector's Pacemaker or control-plane nodes have this host: the name's first label, in lower case. Left out where the name is the host, and no other node's.",
		"collector", "node", "host")
)

// Health states how a collector's last refresh went.
func Health(name Name, err error, lastSuccess time.Time) metric.Metrics {
	var out metric.Set
	out.PutBool(collectorSuccess, err == nil, string(name))
	out.PutTime(collectorLastSuccess, lastSuccess, string(name))
	if err != nil {
		out.Put(collectorFailure, 1, string(name), string(failure.ReasonOf(err)))
	}
	return out.Metrics()
}

// Age states how old a working collector's facts are.
func Age(name Name, age time.Duration) metric.Metrics {
	return collectorAge.Of(age.Seconds(), string(name))
}

// Runs states how often a collector has been run.
func Runs(name Name, runs uint64) metric.Metrics {
	return collectorRuns.Of(float64(runs), string(name))
}

// Counted adds to all of a collector's series their number.
func Counted(name Name, all metric.Metrics) metric.Metrics {
	return append(all, collectorSeries.Of(float64(len(all)), string(name))...)
}

// MissingPermissions states what a collector was refused.
func MissingPermissions(name Name, resources []string) metric.Metrics {
	var out metric.Set
	for _, resource := range resources {
		out.Put(permissionMissing, 1, string(name), resource)
	}
	return out.Metrics()
}

// putAliases lets the rules match these nodes with another collector's spelling of them.
func putAliases(out *metric.Set, name Name, all []string) {
	sharing := map[string]float64{}
	for _, node := range all {
		sharing[nodes.HostOf(node)]++
	}
	for _, node := range all {
		if host := nodes.HostOf(node); host != node || sharing[host] > 1 {
			out.Put(nodeAlias, sharing[host], string(name), node, host)
		}
	}
}

// Catalogs describes every metric of this package.
func Catalogs() []*metric.Catalog {
	all := []*metric.Catalog{healthCatalog, pacemakerCatalog, resourceCatalog, serviceCatalog, fencingCatalog, problemCatalog, riskCatalog, forecastCatalog, corosyncCatalog, sbdCatalog}
	for _, source := range Kubernetes() {
		all = append(all, source.Catalogs...)
	}
	return all
}
