package pacemaker

import (
	"crypto/sha256"
	"fmt"
)

// Site is what tells one cluster from another that was built like it. The maps are by node, but for that of the fence devices.
type Site struct {
	Name                                   string
	NodeIDs, NodeAddresses, EtcdClusterIDs map[string]string
	// FenceAddresses are hashed, since an address may hold a login.
	FenceAddresses map[string]string
	Services       []string
}

func newSite() Site {
	return Site{NodeIDs: map[string]string{}, NodeAddresses: map[string]string{}, EtcdClusterIDs: map[string]string{}, FenceAddresses: map[string]string{}}
}

// addNode also takes two attributes of the etcd agent's.
func (s Site) addNode(name, id string, attribute func(string) string) {
	s.NodeIDs[name], s.NodeAddresses[name], s.EtcdClusterIDs[name] = id, attribute("node_ip"), attribute("cluster_id")
}

// Site is what the status shows of which cluster this is.
func (s *Status) Site() Site {
	site := newSite()
	for _, n := range s.Members() {
		site.addNode(n.Name, n.id, func(name string) string { return n.Attributes[name] })
	}
	for _, i := range s.Instances {
		if !i.Agent.IsFenceDevice() {
			site.Services = append(site.Services, i.Resource)
		}
	}
	return site
}

func (s Site) addDevice(id string, parameters settings) {
	if address := parameters.value("ip", "ipaddr"); address != "" {
		s.FenceAddresses[id] = fmt.Sprintf("%x", sha256.Sum256([]byte(address)))
	}
}
