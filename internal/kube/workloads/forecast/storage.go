package forecast

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"

	"github.com/outrigger/outrigger/internal/kube/workloads/placement"
)

// disk is a claim's volume.
type disk struct {
	placement.Volume
	// oneNode means that it is attached to one node at a time.
	oneNode bool
	// missing names the claim or the volume, if it was not found.
	missing string
	users   []*pod
}

type storage struct {
	claims  map[objectKey]*corev1.PersistentVolumeClaim
	volumes map[objectKey]*corev1.PersistentVolume
	drivers map[objectKey]*storagev1.CSIDriver
	disks   map[objectKey]*disk
}

func newStorage(o Objects) storage {
	return storage{byName(o.Claims), byName(o.Volumes), byName(o.CSIDrivers), map[objectKey]*disk{}}
}

// disksOf leaves out an ephemeral volume, since a replacement gets a new one.
func (s storage) disksOf(pod *corev1.Pod) (disks []*disk) {
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		key := objectKey{pod.Namespace, volume.PersistentVolumeClaim.ClaimName}
		if s.disks[key] == nil {
			s.disks[key] = s.find(key)
		}
		if !slices.Contains(disks, s.disks[key]) {
			disks = append(disks, s.disks[key])
		}
	}
	return disks
}

func (s storage) find(key objectKey) *disk {
	d, claim := &disk{Volume: placement.Volume{Claim: key.name}}, s.claims[key]
	if claim == nil {
		d.missing = "PersistentVolumeClaim/" + key.name
		return d
	}
	volume := s.volumes[objectKey{name: claim.Spec.VolumeName}]
	if volume == nil {
		d.missing = "PersistentVolume/" + cmp.Or(claim.Spec.VolumeName, key.name)
		return d
	}
	d.OnePod, d.Affinity = slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteOncePod), affinityOf(volume)
	source := volume.Spec.PersistentVolumeSource
	attached := attachedInTree(source)
	if source.CSI != nil {
		// A driver with no object is attached too.
		driver := s.drivers[objectKey{name: source.CSI.Driver}]
		d.Driver, attached = source.CSI.Driver, driver == nil || driver.Spec.AttachRequired == nil || *driver.Spec.AttachRequired
	}
	d.oneNode = attached && !slices.Contains(volume.Spec.AccessModes, corev1.ReadWriteMany) && !slices.Contains(volume.Spec.AccessModes, corev1.ReadOnlyMany)
	return d
}

func attachedInTree(source corev1.PersistentVolumeSource) bool {
	return source.ISCSI != nil || source.FC != nil || source.RBD != nil || source.AWSElasticBlockStore != nil || source.GCEPersistentDisk != nil ||
		source.AzureDisk != nil || source.Cinder != nil || source.VsphereVolume != nil || source.PortworxVolume != nil
}

func (s storage) volumesOf(pod *corev1.Pod) (volumes []*placement.Volume) {
	for _, d := range s.disksOf(pod) {
		volumes = append(volumes, &d.Volume)
	}
	return volumes
}

func (s storage) attach(p *pod) {
	p.disks = s.disksOf(p.Pod.Pod)
	for _, d := range p.disks {
		if d.users = append(d.users, p); d.missing != "" && p.replaces != never {
			p.unjudged = Reason{MissingObject, d.missing}
		}
	}
}

// heldElsewhere returns a disk that cannot be attached to the pod's node, or nil.
func (p *pod) heldElsewhere() *disk {
	for _, d := range p.disks {
		if d.oneNode && slices.ContainsFunc(d.users, func(user *pod) bool {
			return user.stuck || user != p && user.node != nil && user.node != p.node && user.phase != bound
		}) {
			return d
		}
	}
	return nil
}

func driversByNode(all []*storagev1.CSINode) map[string][]string {
	drivers := map[string][]string{}
	for _, node := range all {
		drivers[node.Name] = []string{}
		for _, driver := range node.Spec.Drivers {
			drivers[node.Name] = append(drivers[node.Name], driver.Name)
		}
	}
	return drivers
}

// missingDriver returns a CSI driver that the pod needs and the node is known to lack, or "". The scheduler does not look.
func (c *Cluster) missingDriver(p *pod, n *placement.Node) string {
	for _, d := range p.disks {
		if drivers, known := c.drivers[n.Name]; known && d.Driver != "" && !slices.Contains(drivers, d.Driver) {
			return d.Driver
		}
	}
	return ""
}

// The labels with which an old volume names its zones or its region, and the labels that took their place.
var zoneLabels = map[string]string{
	corev1.LabelFailureDomainBetaZone: corev1.LabelTopologyZone, corev1.LabelTopologyZone: corev1.LabelTopologyZone,
	corev1.LabelFailureDomainBetaRegion: corev1.LabelTopologyRegion, corev1.LabelTopologyRegion: corev1.LabelTopologyRegion,
}

func affinityOf(volume *corev1.PersistentVolume) *corev1.NodeSelector {
	if volume.Spec.NodeAffinity != nil {
		return volume.Spec.NodeAffinity.Required
	}
	var zoned, unzoned corev1.NodeSelectorTerm
	for _, label := range slices.Sorted(maps.Keys(zoneLabels)) {
		if zones, has := volume.Labels[label]; has {
			zoned.MatchExpressions = append(zoned.MatchExpressions, corev1.NodeSelectorRequirement{Key: zoneLabels[label], Operator: corev1.NodeSelectorOpIn, Values: strings.Split(zones, "__")})
		}
		unzoned.MatchExpressions = append(unzoned.MatchExpressions, corev1.NodeSelectorRequirement{Key: label, Operator: corev1.NodeSelectorOpDoesNotExist})
	}
	if zoned.MatchExpressions == nil {
		return nil
	}
	return &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{zoned, unzoned}}
}
