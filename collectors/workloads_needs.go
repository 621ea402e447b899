package collectors

import (
	configv1 "github.com/openshift/api/config/v1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/outrigger/outrigger/internal/kube/snapshot"
	"github.com/outrigger/outrigger/internal/kube/workloads/custom"
	"github.com/outrigger/outrigger/internal/kube/workloads/forecast"
)

const workloadsEvidence = snapshot.Evidence(WorkloadsName)

var (
	workloadMetadata = snapshot.Metadata.With("labels", nil).With("annotations", snapshot.Keep(forecast.Annotations()...)).
				With("ownerReferences", snapshot.Keep("apiVersion", "kind", "name", "controller"))
	containerFields = snapshot.Keep("name", "restartPolicy").With("resources", snapshot.Keep("requests")).With("ports", snapshot.Keep("hostPort", "hostIP", "protocol"))
	resizeFields    = snapshot.Keep("name", "allocatedResources").With("resources", snapshot.Keep("requests"))
	scaleFields     = snapshot.Fields{
		"spec":   snapshot.Keep("replicas", "podManagementPolicy").With("template", snapshot.Fields{"spec": snapshot.Keep("nodeName")}),
		"status": snapshot.Keep("readyReplicas"),
	}
	webhookFields = snapshot.Fields{
		"webhooks": snapshot.Keep("failurePolicy", "rules", "namespaceSelector", "objectSelector").
			With("matchConditions", snapshot.Keep("name")).With("clientConfig", snapshot.Keep("service")),
	}
	kubeVirt = schema.GroupVersion{Group: forecast.VMInstanceKind.Group, Version: "v1"}
	postgres = schema.GroupVersion{Group: forecast.PostgresClusterKind.Group, Version: "v1"}
)

// everywhere is the need for all objects of a kind that a forecast reads.
func everywhere(resource schema.GroupVersionResource, list runtime.Object, fields snapshot.Fields) snapshot.Need {
	return snapshot.Need{
		Resource: resource, List: list, Incidental: true, Evidence: []snapshot.Evidence{workloadsEvidence}, Fields: fields.With("metadata", workloadMetadata),
	}
}

func upTo(most int, need snapshot.Need) snapshot.Need {
	need.Most = most
	return need
}

func ofOperator(need snapshot.Need) snapshot.Need {
	need.Custom = true
	return need
}

var (
	allPods = snapshot.Declare(upTo(MaxPods, everywhere(corev1.SchemeGroupVersion.WithResource("pods"), &corev1.PodList{}, snapshot.Fields{
		"spec": snapshot.Keep("nodeName", "nodeSelector", "tolerations", "topologySpreadConstraints", "priority", "preemptionPolicy", "schedulerName",
			"schedulingGates", "resourceClaims", "restartPolicy", "terminationGracePeriodSeconds", "overhead").
			With("containers", containerFields).With("initContainers", containerFields).With("resources", snapshot.Keep("requests")).
			With("volumes", snapshot.Keep("persistentVolumeClaim")).
			With("affinity", snapshot.Fields{"nodeAffinity": requiredAffinity, "podAffinity": requiredAffinity, "podAntiAffinity": requiredAffinity}),
		"status": snapshot.Keep("phase", "startTime").With("conditions", snapshot.Conditions.With("reason", nil)).
			With("containerStatuses", resizeFields).With("initContainerStatuses", resizeFields),
	})), forecast.PodTrimmer())

	allNamespaces = snapshot.Declare(everywhere(corev1.SchemeGroupVersion.WithResource("namespaces"), &corev1.NamespaceList{},
		snapshot.Fields{"status": snapshot.Keep("phase")}), forecast.TrimNamespace)
	allReplicaSets  = snapshot.Declare(everywhere(appsv1.SchemeGroupVersion.WithResource("replicasets"), &appsv1.ReplicaSetList{}, scaleFields), forecast.TrimReplicaSet)
	allDeployments  = snapshot.Declare(everywhere(appsv1.SchemeGroupVersion.WithResource("deployments"), &appsv1.DeploymentList{}, scaleFields), forecast.TrimDeployment)
	allStatefulSets = snapshot.Declare(everywhere(appsv1.SchemeGroupVersion.WithResource("statefulsets"), &appsv1.StatefulSetList{}, scaleFields), forecast.TrimStatefulSet)

	budgets = snapshot.Declare(everywhere(policyv1.SchemeGroupVersion.WithResource("poddisruptionbudgets"), &policyv1.PodDisruptionBudgetList{},
		snapshot.Fields{"spec": nil, "status": snapshot.Keep("expectedPods").With("conditions", snapshot.Conditions.With("reason", nil))}), forecast.TrimBudget)

	claims = snapshot.Declare(everywhere(corev1.SchemeGroupVersion.WithResource("persistentvolumeclaims"), &corev1.PersistentVolumeClaimList{},
		snapshot.Fields{"spec": snapshot.Keep("accessModes", "volumeName"), "status": snapshot.Keep("phase")}), forecast.TrimClaim)
	volumes = snapshot.Declare(everywhere(corev1.SchemeGroupVersion.WithResource("persistentvolumes"), &corev1.PersistentVolumeList{}, snapshot.Fields{
		"spec": snapshot.Keep("accessModes", "nodeAffinity").With("csi", snapshot.Keep("driver")).
			Present("iscsi", "fc", "rbd", "awsElasticBlockStore", "gcePersistentDisk", "azureDisk", "cinder", "vsphereVolume", "portworxVolume"),
	}), forecast.TrimVolume)
	csiDrivers = snapshot.Declare(everywhere(storagev1.SchemeGroupVersion.WithResource("csidrivers"), &storagev1.CSIDriverList{},
		snapshot.Fields{"spec": snapshot.Keep("attachRequired")}), func(o *storagev1.CSIDriver) { forecast.TrimMeta(&o.ObjectMeta) })
	csiNodes = snapshot.Declare(everywhere(storagev1.SchemeGroupVersion.WithResource("csinodes"), &storagev1.CSINodeList{},
		snapshot.Fields{"spec": {"drivers": snapshot.Keep("name", "allocatable")}}), func(o *storagev1.CSINode) { forecast.TrimMeta(&o.ObjectMeta) })

	mutatingWebhooks = snapshot.Declare(everywhere(admissionv1.SchemeGroupVersion.WithResource("mutatingwebhookconfigurations"),
		&admissionv1.MutatingWebhookConfigurationList{}, webhookFields), forecast.TrimMutating)
	validatingWebhooks = snapshot.Declare(everywhere(admissionv1.SchemeGroupVersion.WithResource("validatingwebhookconfigurations"),
		&admissionv1.ValidatingWebhookConfigurationList{}, webhookFields), forecast.TrimValidating)
	services = snapshot.Declare(everywhere(corev1.SchemeGroupVersion.WithResource("services"), &corev1.ServiceList{},
		snapshot.Fields{"spec": snapshot.Keep("selector")}), forecast.TrimService)

	vms = snapshot.Declare(ofOperator(everywhere(kubeVirt.WithResource("virtualmachines"), &custom.VirtualMachineList{},
		snapshot.Fields{"spec": snapshot.Keep("running", "runStrategy")})), func(o *custom.VirtualMachine) { forecast.TrimMeta(&o.ObjectMeta) })
	vmInstances = snapshot.Declare(ofOperator(everywhere(kubeVirt.WithResource("virtualmachineinstances"), &custom.VirtualMachineInstanceList{}, snapshot.Fields{
		"spec":   snapshot.Keep("evictionStrategy").With("domain", snapshot.Fields{"cpu": snapshot.Keep("model")}),
		"status": {"conditions": snapshot.Keep("type", "status")},
	})), func(o *custom.VirtualMachineInstance) { forecast.TrimMeta(&o.ObjectMeta) })
	databases = snapshot.Declare(ofOperator(everywhere(postgres.WithResource("clusters"), &custom.ClusterList{}, snapshot.Fields{})),
		func(o *custom.Cluster) { forecast.TrimMeta(&o.ObjectMeta) })
)

var workloadNeeds = []*snapshot.Need{
	allNodes.Need, infrastructure.Need, allNamespaces.Need, allPods.Need, allReplicaSets.Need, allDeployments.Need, allStatefulSets.Need, budgets.Need,
	claims.Need, volumes.Need, csiDrivers.Need, csiNodes.Need, mutatingWebhooks.Need, validatingWebhooks.Need, services.Need,
	vms.Need, vmInstances.Need, databases.Need, healthChecks.Need, selfNodeTemplates.Need, fenceAgentsTemplates.Need,
}

// WorkloadObjects is what a forecast reads of a snapshot. It asks for a kind that most clusters have no use for only once it matters.
func WorkloadObjects(s snapshot.Snapshot) forecast.Objects {
	o := forecast.Objects{
		Nodes: allNodes.From(s).Items, Namespaces: allNamespaces.From(s).Items, Pods: allPods.From(s).Items,
		ReplicaSets: allReplicaSets.From(s).Items, Deployments: allDeployments.From(s).Items, StatefulSets: allStatefulSets.From(s).Items,
		Budgets: budgets.From(s).Items, Claims: claims.From(s).Items, Volumes: volumes.From(s).Items,
		CSIDrivers: csiDrivers.From(s).Items, CSINodes: csiNodes.From(s).Items,
		Mutating: mutatingWebhooks.From(s).Items, Validating: validatingWebhooks.From(s).Items,
		NodeLocal: s.NodeLocal, Routers: s.Routers, Now: s.Now,
	}
	if cluster := infrastructure.From(s).Only(); cluster != nil {
		o.SingleInfrastructure = cluster.Status.InfrastructureTopology == configv1.SingleReplicaTopologyMode
	}
	if o.NeedsServices() {
		o.Services = services.From(s).Items
	}
	if o.Owns(forecast.VMInstanceKind) {
		o.VMs, o.VMInstances = vms.From(s).Items, vmInstances.From(s).Items
	}
	if o.Owns(forecast.PostgresClusterKind) {
		o.Databases = databases.From(s).Items
	}
	return o
}
