// Package install holds the slower tests of installing: the packages, upgrading and uninstalling the chart, and
// `outrigger doctor` on Kubernetes. `make e2e-install` runs them.
package install
