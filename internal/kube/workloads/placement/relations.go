package placement

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// topology divides the nodes into domains, such as zones.
type topology struct {
	// domain is -1 for a node without the label.
	domain []int32
	size   int
}

// tie makes a pod's place depend on where some other pods are. They may include the pod itself.
type tie struct {
	*topology
	pods []*Pod
	Obstacle
}

// ties are all of one pod's.
type ties struct {
	// repelled keeps it out of their domains: anti-affinity either way, host ports and ReadWriteOncePod.
	repelled []*tie
	// attracted keeps it in them. Each has the pods that match every term.
	attracted []*tie
	spread    []spread
}

type spread struct {
	*tie
	*corev1.TopologySpreadConstraint
}

// relations holds what many pods share.
type relations struct {
	topologies map[string]*topology
	selections map[string][]*Pod
}

func (c *Cluster) topologyBy(key string) *topology {
	if c.topologies[key] == nil {
		c.topologies[key] = c.divide(func(n *Node) (string, bool) {
			value, has := n.Labels[key]
			return value, has
		})
	}
	return c.topologies[key]
}

func (c *Cluster) divide(domainOf func(*Node) (string, bool)) *topology {
	t, numbers := &topology{domain: make([]int32, len(c.Nodes))}, map[string]int32{}
	for i, n := range c.Nodes {
		value, has := domainOf(n)
		if _, seen := numbers[value]; has && !seen {
			numbers[value] = int32(len(numbers))
		}
		if t.domain[i] = -1; has {
			t.domain[i] = numbers[value]
		}
	}
	t.size = len(numbers)
	return t
}

func (c *Cluster) relate() {
	c.relations = relations{map[string]*topology{}, map[string][]*Pod{}}
	c.relateByAntiAffinity()
	c.relateByPorts()
	c.relateByClaims()
	for _, p := range c.Pods {
		c.attract(p)
		c.spreadOut(p)
	}
}

func (c *Cluster) relateByAntiAffinity() {
	type term struct{ selected, owners *tie }
	terms := map[string]term{}
	for _, p := range c.Pods {
		if p.Spec.Affinity == nil || p.Spec.Affinity.PodAntiAffinity == nil {
			continue
		}
		for _, required := range p.Spec.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
			key := termKey(p, required)
			t, known := terms[key]
			if !known {
				within, obstacle := c.topologyBy(required.TopologyKey), Obstacle{AntiAffinity, required.TopologyKey}
				t = term{&tie{within, c.selectTerm(p, required, true), obstacle}, &tie{within, nil, obstacle}}
				for _, selected := range t.selected.pods {
					selected.repelled = append(selected.repelled, t.owners)
				}
				terms[key] = t
			}
			t.owners.pods, p.repelled = append(t.owners.pods, p), append(p.repelled, t.selected)
		}
	}
}

func termKey(owner *Pod, term corev1.PodAffinityTerm) string {
	encoded, _ := term.Marshal() // generated code that cannot fail
	return owner.Namespace + "/" + string(encoded)
}

// selectTerm needs no matchLabelKeys, which the API server has merged into the selector.
func (c *Cluster) selectTerm(owner *Pod, term corev1.PodAffinityTerm, unknownMatches bool) (selected []*Pod) {
	selector := SelectorOf(term.LabelSelector)
	if term.NamespaceSelector == nil && len(term.Namespaces) == 0 {
		return c.Select(owner.Namespace, selector)
	}
	ofNamespace := SelectorOf(term.NamespaceSelector)
	for _, namespace := range slices.Sorted(maps.Keys(c.byNamespace)) {
		known, isKnown := c.namespaces[namespace]
		if slices.Contains(term.Namespaces, namespace) || term.NamespaceSelector != nil && (ofNamespace.Empty() || isKnown && ofNamespace.Matches(known) || !isKnown && unknownMatches) {
			selected = append(selected, c.Select(namespace, selector)...)
		}
	}
	return selected
}

// SelectorOf selects nothing if the selector is nil or malformed, as Kubernetes's controllers do.
func SelectorOf(s *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

func (c *Cluster) attract(p *Pod) {
	if p.Spec.Affinity == nil || p.Spec.Affinity.PodAffinity == nil {
		return
	}
	terms, key := p.Spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution, "all of "
	for _, term := range terms {
		key += termKey(p, term)
	}
	common, known := c.selections[key]
	for i := 0; !known && i < len(terms); i++ {
		selected := c.selectTerm(p, terms[i], false)
		if i > 0 {
			selected = slices.DeleteFunc(selected, func(q *Pod) bool { return !slices.Contains(common, q) })
		}
		common, c.selections[key] = selected, selected
	}
	for _, term := range terms {
		p.attracted = append(p.attracted, &tie{c.topologyBy(term.TopologyKey), common, Obstacle{Affinity, term.TopologyKey}})
	}
}

func (c *Cluster) spreadOut(p *Pod) {
	for i := range p.Spec.TopologySpreadConstraints {
		rule := &p.Spec.TopologySpreadConstraints[i]
		if rule.WhenUnsatisfiable != corev1.DoNotSchedule {
			continue
		}
		selector := SelectorOf(rule.LabelSelector)
		for _, key := range rule.MatchLabelKeys {
			if value, has := p.Labels[key]; has {
				if same, err := labels.NewRequirement(key, selection.Equals, []string{value}); err == nil {
					selector = selector.Add(*same)
				}
			}
		}
		// The scheduler counts no pod for an empty selector.
		key := p.Namespace + "/" + selector.String()
		if _, known := c.selections[key]; !known && selector.String() != "" {
			c.selections[key] = c.Select(p.Namespace, selector)
		}
		p.spread = append(p.spread, spread{&tie{c.topologyBy(rule.TopologyKey), c.selections[key], Obstacle{Spread, rule.TopologyKey}}, rule})
	}
}

// HostPorts lists the ports that a pod holds on its node for as long as it runs.
func HostPorts(pod *corev1.Pod) (ports []corev1.ContainerPort) {
	add := func(container *corev1.Container) {
		for _, port := range container.Ports {
			if port.HostPort != 0 {
				ports = append(ports, corev1.ContainerPort{HostPort: port.HostPort, HostIP: port.HostIP, Protocol: cmp.Or(port.Protocol, corev1.ProtocolTCP)})
			}
		}
	}
	for i := range pod.Spec.InitContainers {
		if sidecar := &pod.Spec.InitContainers[i]; sidecar.RestartPolicy != nil && *sidecar.RestartPolicy == corev1.ContainerRestartPolicyAlways {
			add(sidecar)
		}
	}
	for i := range pod.Spec.Containers {
		add(&pod.Spec.Containers[i])
	}
	return ports
}

func (c *Cluster) relateByPorts() {
	const anyAddress = "0.0.0.0"
	type socket struct{ port, address string }
	var eachNode *topology
	holders := map[socket]*tie{}
	on := func(s socket) *tie {
		if eachNode == nil {
			eachNode = c.divide(func(n *Node) (string, bool) { return n.Name, true })
		}
		if holders[s] == nil {
			holders[s] = &tie{eachNode, nil, Obstacle{HostPort, s.port}}
		}
		return holders[s]
	}
	for _, p := range c.Pods {
		for _, port := range HostPorts(p.Pod) {
			number, address := fmt.Sprint(port.HostPort, "/", port.Protocol), cmp.Or(port.HostIP, anyAddress)
			same, all := on(socket{number, address}), on(socket{port: number})
			same.pods, all.pods = append(same.pods, p), append(all.pods, p)
			if address == anyAddress {
				p.repelled = append(p.repelled, all)
			} else {
				p.repelled = append(p.repelled, same, on(socket{number, anyAddress}))
			}
		}
	}
}

func (c *Cluster) relateByClaims() {
	var everywhere *topology
	for _, p := range c.Pods {
		for _, v := range p.Volumes {
			if !v.OnePod {
				continue
			}
			if everywhere == nil {
				everywhere = c.divide(func(*Node) (string, bool) { return "", true })
			}
			v.users = cmp.Or(v.users, &tie{everywhere, nil, Obstacle{VolumeInUse, v.Claim}})
			v.users.pods, p.repelled = append(v.users.pods, p), append(p.repelled, v.users)
		}
	}
}

// Related yields the pods whose places can allow or forbid a place for this one, room aside. It may repeat one.
func (p *Pod) Related() iter.Seq[*Pod] {
	return func(yield func(*Pod) bool) {
		all := slices.Concat(p.repelled, p.attracted)
		for _, s := range p.spread {
			all = append(all, s.tie)
		}
		for _, t := range all {
			for _, q := range t.pods {
				if q != p && !yield(q) {
					return
				}
			}
		}
	}
}
