package nodes

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Minor reads the Y of a Kubernetes version, v1.Y.Z with any suffix.
func Minor(version string) (minor int, ok bool) {
	rest, isVersion := strings.CutPrefix(version, "v1.")
	text, _, _ := strings.Cut(rest, ".")
	minor, err := strconv.Atoi(text)
	return minor, isVersion && err == nil
}

// MaxSkew is how many minor releases a kubelet may be behind an API server of this minor release.
func MaxSkew(minor int, openshift bool) int {
	// OpenShift allows what an upgrade with paused pools needs: one more in each release, until one with extended support.
	// That is every second release of OpenShift 4, and every third of 5. These are the Kubernetes releases of 4.0 and 5.0.
	const openshift4, openshift5, firstWithThree = 13, 36, 28
	switch {
	case openshift && minor >= openshift5:
		return 1 + (minor-openshift5)%3
	case openshift && (minor-openshift4)%2 != 0:
		return 1
	case openshift, minor < firstWithThree:
		return 2
	default:
		return 3
	}
}

// Managed reports whether OpenShift's machine config daemon has run on the node.
func Managed(node *corev1.Node) bool { return node.Annotations[currentConfigAnnotation] != "" }

// ConfigPool returns the pool whose config, rendered-POOL-HASH, the node runs.
func ConfigPool(node *corev1.Node) string {
	name := strings.TrimPrefix(node.Annotations[currentConfigAnnotation], "rendered-")
	return name[:max(strings.LastIndexByte(name, '-'), 0)]
}
