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
