package workloadtest

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The CSI drivers. The volumes of the first are attached to a node before they are mounted.
const (
	BlockDriver = "block.example.com"
	FileDriver  = "file.example.com"
)

func claimSpec(mode corev1.PersistentVolumeAccessMode, volume string) corev1.PersistentVolumeClaimSpec {
	return corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{mode}, VolumeName: volume, Resources: corev1.VolumeResourceRequirements{Requests: Resources("storage=1Gi")},
	}
}

// Claim adds one that is bound to a driver's volume. With nodes, only those can reach it.
func (c *Cluster) Claim(name, driver string, mode corev1.PersistentVolumeAccessMode, nodes ...string) {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace + "-" + name}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{mode}, Capacity: Resources("storage=1Gi"), ClaimRef: &corev1.ObjectReference{Namespace: c.Namespace, Name: name},
	}}
	volume.Spec.CSI = &corev1.CSIPersistentVolumeSource{Driver: driver, VolumeHandle: volume.Name}
	if len(nodes) > 0 {
		volume.Spec.NodeAffinity = &corev1.VolumeNodeAffinity{Required: nodesWhere(corev1.LabelHostname, corev1.NodeSelectorOpIn, nodes...)}
	}
	c.Volumes, c.Claims = append(c.Volumes, volume), append(c.Claims, &corev1.PersistentVolumeClaim{ObjectMeta: c.meta(name), Spec: claimSpec(mode, volume.Name)})
	if !slices.ContainsFunc(c.CSIDrivers, func(d *storagev1.CSIDriver) bool { return d.Name == driver }) {
		c.CSIDrivers = append(c.CSIDrivers, &storagev1.CSIDriver{ObjectMeta: metav1.ObjectMeta{Name: driver}, Spec: storagev1.CSIDriverSpec{AttachRequired: new(driver == BlockDriver)}})
	}
}

// Drivers says which CSI drivers a node has, each with room for so many volumes.
func (c *Cluster) Drivers(node string, volumes int32, drivers ...string) {
	csi := &storagev1.CSINode{ObjectMeta: metav1.ObjectMeta{Name: node}}
	for _, name := range drivers {
		csi.Spec.Drivers = append(csi.Spec.Drivers, storagev1.CSINodeDriver{Name: name, NodeID: node, Allocatable: &storagev1.VolumeNodeResources{Count: &volumes}})
	}
	c.CSINodes = append(c.CSINodes, csi)
}
