package twonode

import "errors"

// Sign is a cluster-scoped object that shows OpenShift's etcd operator to be installed.
type Sign struct{ Kind, Name string }

// The kinds of Sign.
const (
	ClusterOperatorKind = "ClusterOperator"
	NamespaceKind       = "Namespace"
)

// EtcdOperatorPresent asks exists about each sign. One that is there settles it; absence needs an answer for all.
func EtcdOperatorPresent(exists func(Sign) (bool, error)) (bool, error) {
	var errs []error
	for _, sign := range []Sign{{ClusterOperatorKind, EtcdClusterOperator}, {NamespaceKind, EtcdNamespace}, {NamespaceKind, EtcdOperatorNamespace}} {
		found, err := exists(sign)
		if found {
			return true, nil
		}
		errs = append(errs, err)
	}
	return false, errors.Join(errs...)
}
