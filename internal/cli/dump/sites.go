package dump

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/pacemaker"
)

// SeveralClusters is the error for two sources that cannot be of one cluster.
func SeveralClusters(a, b, sign string) error {
	return fmt.Errorf("%s and %s are from different clusters, going by %s; give one cluster at a time", a, b, sign)
}

// trait is what one source says of something that stays the same throughout a cluster's life. Sites that were built alike
// share their nodes' names and little else. One part of a trait may change, as when a node is replaced.
type trait struct {
	sign, source string
	// parts are by what they belong to, such as a node. An unordered trait is a set of names.
	parts     map[string]string
	unordered bool
}

func (t trait) contradicts(other trait) bool {
	theirs, overlap := map[string]bool{}, t.unordered
	for _, value := range other.parts {
		theirs[value] = true
	}
	for name, value := range t.parts {
		if theirs[value] {
			return false
		}
		overlap = overlap || other.parts[name] != ""
	}
	return overlap
}

type traits []trait

func (all *traits) add(sign, source string, parts map[string]string) {
	parts = maps.Clone(parts)
	if maps.DeleteFunc(parts, func(_, value string) bool { return value == "" }); len(parts) > 0 {
		*all = append(*all, trait{sign: sign, source: source, parts: parts})
	}
}

func (all *traits) addValue(sign, source, value string) {
	all.add(sign, source, map[string]string{"": value})
}

func (all *traits) addNames(sign, source string, names []string) {
	t := trait{sign: sign, source: source, parts: map[string]string{}, unordered: true}
	for _, name := range names {
		t.parts[name] = name
	}
	if len(names) > 0 {
		*all = append(*all, t)
	}
}

// addPacemaker takes what a status and a CIB both show.
func (all *traits) addPacemaker(source string, site pacemaker.Site) {
	all.addNames("their nodes' names", source, slices.Collect(maps.Keys(site.NodeIDs)))
	all.add("their nodes' ids", source, site.NodeIDs)
	all.add("their nodes' addresses", source, site.NodeAddresses)
	all.add("their etcd's cluster id", source, site.EtcdClusterIDs)
	all.add("their fence devices' addresses", source, site.FenceAddresses)
	all.addValue(clusterName, source, site.Name)
}

const clusterName = "their cluster names"

// OneCluster fails if anything in the input shows that it is from more than one cluster.
func (s *Set) OneCluster() error {
	var all traits
	for _, status := range s.Statuses {
		if status.Err == nil {
			all.addPacemaker(status.Source, status.Site())
			all.addNames("their resources", status.Source, status.Site().Services)
		}
	}
	// A node keeps its earlier configurations, which go back to before it had its name.
	for _, c := range s.CIBs {
		if c.Whole != nil || c.File.Named {
			all.addPacemaker(c.File.Name, c.Site)
		}
	}
	for _, c := range s.Settings {
		all.addValue(clusterName, c.Source, c.ClusterName)
		all.addValue("their cluster UUIDs", c.Source, c.ClusterUUID)
		all.add("Corosync's addresses", c.Source, c.Addresses)
	}
	for _, page := range s.Pages {
		seen := map[string]bool{}
		for _, sample := range page.Samples {
			if name := sample.Labels.Get("cluster"); !seen[name] {
				seen[name] = true
				all.addValue("their cluster labels", fmt.Sprintf("%s (%s)", page.Source, name), name)
			}
		}
	}
	all.addObjects(s.Objects)
	return all.agree()
}

func (all *traits) addObjects(objects Objects) {
	lists := map[string]trait{}
	for _, o := range objects {
		switch node, isNode := o.Object.(*corev1.Node); {
		case o.Need.Kind() == "Infrastructure":
			all.addValue("the UID of their Infrastructure", o.Source, string(o.GetUID()))
		case isNode && o.list != "" && slices.Contains(nodes.Roles(node), nodes.ControlPlaneRole):
			if _, known := lists[o.list]; !known {
				lists[o.list] = trait{source: o.Source, parts: map[string]string{}}
			}
			lists[o.list].parts[node.Name] = string(node.UID)
		}
	}
	for _, list := range slices.Sorted(maps.Keys(lists)) {
		all.add("the UIDs of their control-plane nodes", lists[list].source, lists[list].parts)
	}
}

func (all traits) agree() error {
	distinct := map[string]traits{}
	for _, t := range all {
		for _, earlier := range distinct[t.sign] {
			if earlier.contradicts(t) {
				return SeveralClusters(earlier.source, t.source, t.sign)
			}
		}
		if !slices.ContainsFunc(distinct[t.sign], func(earlier trait) bool { return maps.Equal(earlier.parts, t.parts) }) {
			distinct[t.sign] = append(distinct[t.sign], t)
		}
	}
	return nil
}
