# oc get machineconfigpools -o yaml
apiVersion: v1
items:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    generation: 4
    name: master
  spec:
    configuration:
      name: rendered-master-5c1f
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/master: ""
  status:
    conditions:
    - status: "True"
      type: Updated
    - status: "False"
      type: Updating
    - status: "False"
      type: Degraded
    configuration:
      name: rendered-master-5c1f
    machineCount: 2
    observedGeneration: 4
    readyMachineCount: 2
    updatedMachineCount: 2
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    generation: 4
    name: worker
  spec:
    configuration:
      name: rendered-worker-9e07
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/worker: ""
  status:
    conditions:
    - status: "True"
      type: Updated
    - status: "False"
      type: Updating
    - status: "False"
      type: Degraded
    configuration:
      name: rendered-worker-9e07
    machineCount: 0
    observedGeneration: 4
    readyMachineCount: 0
    updatedMachineCount: 0
kind: List
metadata:
  resourceVersion: ""
