# Generated from collectors/ by `make generate`. DO NOT EDIT.
cluster:
- apiGroups:
  - ""
  resources:
  - nodes
  verbs:
  - list
  - watch
- apiGroups:
  - config.openshift.io
  resourceNames:
  - cluster
  resources:
  - infrastructures
  verbs:
  - list
  - watch
- apiGroups:
  - machine.openshift.io
  resources:
  - machines
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - machineconfigpools
  verbs:
  - list
  - watch
- apiGroups:
  - config.openshift.io
  resources:
  - clusteroperators
  verbs:
  - list
  - watch
- apiGroups:
  - config.openshift.io
  resourceNames:
  - version
  resources:
  - clusterversions
  verbs:
  - list
  - watch
routers:
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - daemonsets
  verbs:
  - list
  - watch
setup/:
- apiGroups:
  - config.openshift.io
  resourceNames:
  - etcd
  resources:
  - clusteroperators
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - openshift-etcd
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - openshift-etcd-operator
  resources:
  - namespaces
  verbs:
  - list
  - watch
setup/openshift-etcd:
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - list
  - watch
setup/release:
- apiGroups:
  - batch
  resources:
  - jobs
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resourceNames:
  - outrigger-ledger
  resources:
  - configmaps
  verbs:
  - list
  - watch
workloads:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - replicasets
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - deployments
  verbs:
  - list
  - watch
- apiGroups:
  - apps
  resources:
  - statefulsets
  verbs:
  - list
  - watch
- apiGroups:
  - policy
  resources:
  - poddisruptionbudgets
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumeclaims
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - persistentvolumes
  verbs:
  - list
  - watch
- apiGroups:
  - storage.k8s.io
  resources:
  - csidrivers
  verbs:
  - list
  - watch
- apiGroups:
  - storage.k8s.io
  resources:
  - csinodes
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - mutatingwebhookconfigurations
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - services
  verbs:
  - list
  - watch
- apiGroups:
  - kubevirt.io
  resources:
  - virtualmachines
  verbs:
  - list
  - watch
- apiGroups:
  - kubevirt.io
  resources:
  - virtualmachineinstances
  verbs:
  - list
  - watch
- apiGroups:
  - postgresql.cnpg.io
  resources:
  - clusters
  verbs:
  - list
  - watch
- apiGroups:
  - remediation.medik8s.io
  resources:
  - nodehealthchecks
  verbs:
  - list
  - watch
- apiGroups:
  - self-node-remediation.medik8s.io
  resources:
  - selfnoderemediationtemplates
  verbs:
  - list
  - watch
- apiGroups:
  - fence-agents-remediation.medik8s.io
  resources:
  - fenceagentsremediationtemplates
  verbs:
  - list
  - watch
