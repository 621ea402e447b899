apiVersion: v2
name: outrigger
description: Monitoring and guarded remediation for single-node and two-node clusters
type: application
version: 0.2.0
kubeVersion: ">=1.30.0-0"
home: https://github.com/outrigger/outrigger
keywords: [prometheus, pacemaker, openshift]
