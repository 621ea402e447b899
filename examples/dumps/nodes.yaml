# oc get nodes,infrastructures -o yaml
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-5c1f
      machineconfiguration.openshift.io/desiredConfig: rendered-master-5c1f
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: "2026-11-02T09:12:00Z"
    labels:
      kubernetes.io/hostname: master-0
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ""
      node-role.kubernetes.io/master: ""
      node-role.kubernetes.io/worker: ""
    name: master-0
    resourceVersion: "881200"
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T16:36:40Z"
      lastTransitionTime: "2026-11-02T09:15:00Z"
      reason: KubeletReady
      status: "True"
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-5c1f
      machineconfiguration.openshift.io/desiredConfig: rendered-master-5c1f
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: "2026-11-02T09:12:00Z"
    labels:
      kubernetes.io/hostname: master-1
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ""
      node-role.kubernetes.io/master: ""
      node-role.kubernetes.io/worker: ""
    name: master-1
    resourceVersion: "881201"
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-25T16:36:40Z"
      lastTransitionTime: "2026-12-25T16:35:30Z"
      reason: KubeletReady
      status: "True"
      type: Ready
- apiVersion: config.openshift.io/v1
  kind: Infrastructure
  metadata:
    name: cluster
  status:
    controlPlaneTopology: DualReplica
    infrastructureTopology: HighlyAvailable
kind: List
metadata:
  resourceVersion: ""
