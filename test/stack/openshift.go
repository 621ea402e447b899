package stack

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/outrigger/outrigger/collectors"
	"github.com/outrigger/outrigger/internal/kube"
	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/snapshot"
)

// CRD is a file in the module github.com/openshift/api.
type CRD string

// OpenShift's own definitions. Only the preview variants of Infrastructure allow DualReplica.
const (
	PoolCRD             CRD = "machineconfiguration/v1/zz_generated.crd-manifests/0000_80_machine-config_01_machineconfigpools-Default.crd.yaml"
	InfrastructureCRD   CRD = "config/v1/zz_generated.crd-manifests/0000_10_config-operator_01_infrastructures-TechPreviewNoUpgrade.crd.yaml"
	ClusterOperatorCRD  CRD = "config/v1/zz_generated.crd-manifests/0000_00_cluster-version-operator_01_clusteroperators.crd.yaml"
	ClusterVersionCRD   CRD = "config/v1/zz_generated.crd-manifests/0000_00_cluster-version-operator_01_clusterversions-Default.crd.yaml"
	PacemakerClusterCRD CRD = "etcd/v1alpha1/zz_generated.crd-manifests/0000_25_etcd_01_pacemakerclusters.crd.yaml"
)

// InstallCRDs installs those that are not there yet.
func (c *Cluster) InstallCRDs(crds ...CRD) {
	c.t.Helper()
	module := ModuleDir(c.t, "github.com/openshift/api")
	for _, crd := range crds {
		c.InstallCRDFile(filepath.Join(module, string(crd)))
	}
}

// InstallCRDFile installs any one definition, and waits until its resource is served.
func (c *Cluster) InstallCRDFile(path string) {
	c.t.Helper()
	manifest, err := os.ReadFile(path)
	Must(c.t, err)
	var crd struct {
		Spec struct {
			Group    string
			Names    struct{ Plural string }
			Versions []struct{ Name string }
		}
	}
	Must(c.t, yaml.Unmarshal(manifest, &crd))
	c.ensure("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", string(manifest))
	Eventually(c.t, crd.Spec.Names.Plural+" are served", func() error {
		return c.REST.Get().AbsPath("/apis", crd.Spec.Group, crd.Spec.Versions[0].Name, crd.Spec.Names.Plural).Do(c.t.Context()).Error()
	})
}

// SetTopology says what the control plane should look like, in an Infrastructure object that it makes if need be.
func (c *Cluster) SetTopology(topology nodes.Topology) {
	c.t.Helper()
	c.InstallCRDs(InfrastructureCRD)
	c.ensure("/apis/config.openshift.io/v1/infrastructures", "{apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster}, spec: {}}")
	patch := fmt.Appendf(nil, `{"status": {"controlPlaneTopology": %q}}`, topology)
	_, err := c.Infrastructures.Patch(c.t.Context(), "cluster", types.MergePatchType, patch, metav1.PatchOptions{}, "status")
	Must(c.t, err)
}

// needed reaches a cluster-wide resource that a collector reads.
func (c *Cluster) needed(resource string) kube.Resource[kube.Object] {
	needs := collectors.Needs()
	return c.Needed(needs[slices.IndexFunc(needs, func(need *snapshot.Need) bool { return need.Resource.Resource == resource })], "")
}
