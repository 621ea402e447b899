# oc get pods -n openshift-ingress -o yaml
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-11-02T09:30:00Z"
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      ingresscontroller.operator.openshift.io/hash: 6d8f7b9c54
    name: router-default-7b6c9d5f48-k2xwq
    namespace: openshift-ingress
  spec:
    nodeName: master-0
    nodeSelector:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ""
  status:
    conditions:
    - lastTransitionTime: "2026-11-02T09:30:20Z"
      status: "True"
      type: Ready
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T16:28:00Z"
    labels:
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller: default
      ingresscontroller.operator.openshift.io/hash: 6d8f7b9c54
    name: router-default-7b6c9d5f48-t8mzd
    namespace: openshift-ingress
  spec:
    nodeName: master-0
    nodeSelector:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ""
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T16:28:20Z"
      status: "True"
      type: Ready
    phase: Running
kind: List
metadata:
  resourceVersion: ""
