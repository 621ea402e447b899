// Package differential holds the workload forecast against Kubernetes itself. It loses or drains a node of many random clusters,
// under the real scheduler, controller manager and eviction API, and compares what happens with what was forecast.
//
// The clusters of a batch share a control plane, each with a namespace and nodes of its own, and take their steps together.
// The kubelets, the CSI attacher and the webhooks' servers are stand-ins. So is the timer that declares a silent node unreachable.
package differential
