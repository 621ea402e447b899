package differential

import (
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/outrigger/outrigger/internal/kube/nodes"
	"github.com/outrigger/outrigger/internal/kube/workloads"
	"github.com/outrigger/outrigger/test/stack"
	"github.com/outrigger/outrigger/test/workloadtest"
)

func serves(pod corev1.Pod) bool {
	_, ready := workloads.ReadySince(&pod)
	return ready && pod.DeletionTimestamp == nil
}

// kubelets acts for all live nodes, and for the CSI attacher.
type kubelets struct {
	*plane
	// attachable has the volumes that must be attached, and whether to one node only.
	attachable map[corev1.UniqueVolumeName]bool
	// stopped counts the pods of each workload that they have stopped.
	stopped map[string]int
	// restless are the clusters that they have given up, in which the scheduler preempts a pod and admits its replacement for ever.
	restless map[string]bool
}

func newKubelets(p *plane) kubelets {
	return kubelets{p, map[corev1.UniqueVolumeName]bool{}, map[string]int{}, map[string]bool{}}
}

const restlessAfter = 15

func volumeName(namespace, claim string) corev1.UniqueVolumeName {
	return corev1.UniqueVolumeName(fmt.Sprint("kubernetes.io/csi/", workloadtest.BlockDriver, "^", namespace, "-", claim))
}

func (k kubelets) learn(c *workloadtest.Cluster) {
	for _, v := range c.Volumes {
		if v.Spec.CSI.Driver == workloadtest.BlockDriver {
			k.attachable[volumeName(c.Namespace, v.Spec.ClaimRef.Name)] = v.Spec.AccessModes[0] != corev1.ReadWriteMany
		}
	}
}

func (k kubelets) volumesOf(pod corev1.Pod) (names []corev1.UniqueVolumeName) {
	for _, v := range pod.Spec.Volumes {
		name := volumeName(pod.Namespace, v.PersistentVolumeClaim.ClaimName)
		if _, attached := k.attachable[name]; attached {
			names = append(names, name)
		}
	}
	return names
}

func hasAttached(node *corev1.Node, name corev1.UniqueVolumeName) bool {
	return node != nil && slices.ContainsFunc(node.Status.VolumesAttached, func(v corev1.AttachedVolume) bool { return v.Name == name })
}

// step does all that can be done now. It says what it did, or what the attach controller still has to.
func (k kubelets) step(all map[string]*corev1.Node, pods []corev1.Pod) (busy error) {
	for _, a := range get[storagev1.VolumeAttachmentList](k.plane, collection(storagev1.GroupName, "", "volumeattachments")).Items {
		if !a.Status.Attached {
			_, err := k.REST.Patch(types.MergePatchType).AbsPath(collection(storagev1.GroupName, "", "volumeattachments/"+a.Name+"/status")).Body([]byte(`{"status": {"attached": true}}`)).DoRaw(k.t.Context())
			k.tolerate(err)
			busy = fmt.Errorf("%s was attached", *a.Spec.Source.PersistentVolumeName)
		}
	}
	for _, pod := range pods {
		node := all[pod.Spec.NodeName]
		if node == nil || !nodes.NodeReady(node) || k.restless[pod.Namespace] {
			continue
		}
		lacking := slices.DeleteFunc(k.volumesOf(pod), func(name corev1.UniqueVolumeName) bool { return hasAttached(node, name) })
		switch {
		case pod.DeletionTimestamp != nil:
			k.stopped[workloadOf(pod)]++
			k.restless[pod.Namespace] = k.stopped[workloadOf(pod)] > restlessAfter
			k.tolerate(k.REST.Delete().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).Body(&metav1.DeleteOptions{
				GracePeriodSeconds: new(int64(0)), Preconditions: &metav1.Preconditions{UID: &pod.UID},
			}).Do(k.t.Context()).Error())
		case pod.Status.Phase != corev1.PodPending:
			continue
		case len(lacking) == 0:
			workloadtest.Start(&pod, node.Name)
			k.report(pod)
		case k.attachable[lacking[0]] && slices.ContainsFunc(pods, func(other corev1.Pod) bool {
			return slices.Contains(k.volumesOf(other), lacking[0]) && hasAttached(all[other.Spec.NodeName], lacking[0])
		}):
			continue // the controller has given it to another node, where it is in use
		}
		busy = fmt.Errorf("%s/%s was starting or stopping on %s, which lacked the volumes %v", pod.Namespace, pod.Name, node.Name, lacking)
	}
	return busy
}

func (k kubelets) report(pod corev1.Pod) {
	pod.Status.StartTime = new(metav1.Now())
	status, err := json.Marshal(pod.Status)
	stack.Must(k.t, err)
	_, err = k.Pods(pod.Namespace).Patch(k.t.Context(), pod.Name, types.StrategicMergePatchType,
		fmt.Appendf(nil, `{"metadata": {"resourceVersion": %q}, "status": %s}`, pod.ResourceVersion, status), metav1.PatchOptions{}, "status")
	k.tolerate(err)
}

// tolerate an object that has changed, which the next step will see.
func (k kubelets) tolerate(err error) {
	k.t.Helper()
	if !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
		stack.Must(k.t, err)
	}
}

// lose does what the node lifecycle controller does when a node's lease has run out. The controller then taints it.
func (k kubelets) lose(node *corev1.Node, pods []corev1.Pod) {
	for _, pod := range pods {
		if pod.Spec.NodeName == node.Name {
			k.patch(collection("", pod.Namespace, "pods/"+pod.Name+"/status"), `{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}`)
		}
	}
	inUse := []corev1.UniqueVolumeName{}
	for _, v := range node.Status.VolumesAttached {
		inUse = append(inUse, v.Name)
	}
	list, err := json.Marshal(inUse)
	stack.Must(k.t, err)
	k.patch(collection("", "", "nodes/"+node.Name+"/status"), fmt.Sprintf(`{"status": {"conditions": [{"type": "Ready", "status": "Unknown"}], "volumesInUse": %s}}`, list))
}
